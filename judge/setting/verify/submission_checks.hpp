#pragma once

#include "setting/verify/verification.hpp"

namespace judge {

/// Settles the time limit, judges every jury submission and holds it to its expectations.
/// Fills in the limit, its marks and the submissions, and returns the checks on them.
std::vector<Check> check_submissions(const JuryRunner& runner, Verification& verification);

}  // namespace judge
