// One submission on an assignment's tests. Each test has its own points, so none is left out.
#pragma once

#include <set>
#include <span>

#include "judging/assignment/submission_builds.hpp"
#include "judging/judge_submission.hpp"

namespace judge {

/// A result for each of `tests`, none of which is a check. One whose program does not build gets
/// CE.
std::vector<CaseResult> judge_tests(Engine& engine, SubmissionBuilds& builds,
                                    std::span<const TestCase* const> tests,
                                    const JudgeOptions& options);

/// What judge_submission() does for an assignment. With names in `only`, the result is of just
/// those tests, although a check among them has the others run too.
SubmissionResult judge_assignment(Engine& engine, CaseJudge& case_judge,
                                  const BuildRequest& submission, const JudgeOptions& options,
                                  const std::set<std::string>& only = {});

}  // namespace judge
