#pragma once

#include "practice/run.hpp"
#include "render/terminal.hpp"

namespace judge {

/// A line for each test, the total, and then what went wrong.
std::string format_assignment_run(const RunResult& run, const Terminal& terminal);

}  // namespace judge
