#pragma once

#include <optional>

#include "problem/problem.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

/// How a submission's files are taken and built. Nothing unless the problem is an assignment.
std::optional<AssignmentRules> rules_to_build(const Problem& problem);

}  // namespace judge
