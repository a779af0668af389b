// Narrows or reorders a problem's cases. What is left is judged pass-fail.
#pragma once

#include <set>

#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

/// A name is a case's, the last part of one, a group's, a suite's or an input file's. Throws Error
/// if one matches nothing.
std::set<std::string> cases_named(const Problem& problem, const std::vector<std::string>& names);
void keep_named_cases(Problem& problem, const std::vector<std::string>& names);

/// The one case has no answer, and is checked as the problem's first would be, unless that is an
/// assignment's.
void use_own_input(Problem& problem, const fs::path& input);

/// Does nothing if there is no such case.
void move_case_to_front(Problem& problem, const std::string& name);

/// In a contest's folder with a.cpp, b.cpp, a1.in and b1.in, b1 is no test of a.cpp.
void drop_other_sources_cases(Problem& problem, const fs::path& source, Observer& observer);

}  // namespace judge
