#pragma once

#include <string>
#include <vector>

#include "setting/new/problem_list.hpp"

namespace judge {

std::string format_new_problem(const std::string& folder, const std::vector<std::string>& files,
                               const std::optional<ListedProblem>& listed);
std::string format_new_contest(const std::string& folder, const std::vector<std::string>& files);
std::string format_new_assignment(const std::string& folder, const std::vector<std::string>& files);
std::string format_new_problem_json(const std::string& folder,
                                    const std::vector<std::string>& files,
                                    const std::optional<ListedProblem>& listed);

}  // namespace judge
