#pragma once

#include "setting/verify/verification.hpp"

namespace judge {

/// Judges an assignment's solution, its starter and a program that does nothing, and fills in the
/// checks, the submissions and the times.
void check_assignment(const JuryRunner& runner, Verification& verification);

}  // namespace judge
