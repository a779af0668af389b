#pragma once

#include "practice/explain.hpp"
#include "practice/run.hpp"
#include "render/terminal.hpp"

namespace judge {

std::string format_run(const RunResult& run, const Terminal& terminal);
std::string format_run_json(const RunResult& run, const std::optional<Explanation>& explanation);

/// With none, says that nothing was found.
std::string format_explanation(const std::optional<Explanation>& explanation,
                               const Terminal& terminal);

/// Prints all that the submission wrote for an input of the user's own, unless that was checked.
void print_own_output(const RunResult& run);

}  // namespace judge
