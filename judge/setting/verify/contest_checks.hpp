#pragma once

#include <span>

#include "setting/problem_set.hpp"
#include "setting/verify/verification.hpp"

namespace judge {

/// Checks a contest's own files, and that its problems can be told apart. `problems` are those of
/// them that could be loaded.
Verification check_contest(Observer& observer, const ProblemSet& set,
                           std::span<const Problem* const> problems);

}  // namespace judge
