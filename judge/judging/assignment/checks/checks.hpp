// A test of the submission as a whole: its use of memory, its warnings, the names in its code.
#pragma once

#include <span>

#include "judging/assignment/submission_builds.hpp"
#include "judging/judge_submission.hpp"

namespace judge {

/// `results` has a place for each of the problem's cases, filled for all that are not checks.
/// Throws Error if the check cannot be made.
CaseResult judge_check(Engine& engine, SubmissionBuilds& builds, const TestCase& check,
                       std::span<const std::optional<CaseResult>> results,
                       const JudgeOptions& options);

}  // namespace judge
