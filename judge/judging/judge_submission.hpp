// One submission on a problem's cases: the step that run, verify and grade share.
#pragma once

#include <functional>

#include "judging/case_judge.hpp"
#include "judging/engine.hpp"

namespace judge {

class ResultStore;

struct JudgeOptions {
  /// Goes on past failures. Otherwise cases that cannot change the verdict or score are left out.
  bool all_cases = false;
  CaseOptions each_case;
  /// Where results are looked up before running, and stored at once. A JE is never stored.
  ResultStore* store = nullptr;
  /// Called once the submission has been built.
  std::function<void(const Program&)> on_built;
  /// Called from any thread as each case ends.
  std::function<void(const CaseResult&)> on_case;
  /// Runs every case even if `store` has its result, which is then replaced.
  bool reruns_stored = false;
  /// Picks failures that leave no case out, as `all_cases` does for all of them.
  std::function<bool(const CaseResult&)> goes_on_after;
};

/// For each case, the first one with the same files and arguments. Subtasks share cases through
/// links, often most of them, and one run serves all the copies.
std::vector<std::size_t> originals_of(const Problem& problem);

/// The result that the options' store has under `key`, or else that of `judge`, which is stored.
CaseResult recall_or_judge(const JudgeOptions& options, const std::function<std::string()>& key,
                           const std::function<CaseResult()>& judge);

/// The result does not depend on the number of jobs. A fault of the problem or the machine while
/// a case is judged comes back as JE; one while building throws, as Toolchain::build does.
/// A failure for want of a grader in its language is JE too, with no cases: see missing_grader.hpp.
SubmissionResult judge_submission(Engine& engine, CaseJudge& case_judge,
                                  const BuildRequest& submission, const JudgeOptions& options = {});

}  // namespace judge
