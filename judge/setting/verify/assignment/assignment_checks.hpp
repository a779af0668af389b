#pragma once

#include "setting/verify/verification.hpp"

namespace judge {

/// Looks for the solution in starter/ and provided/. It runs nothing, and so can show why a model
/// does not build.
Check check_handed_out(const Problem& problem, const LanguageTable& languages);

/// Judges an assignment's solution, its starter and a program that does nothing, and adds the
/// other checks, the submissions and the times.
void check_assignment(const JuryRunner& runner, Verification& verification);

}  // namespace judge
