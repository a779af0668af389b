// Judges a package's own submissions, for verify and for inferring the time limit.
#pragma once

#include "judging/case_judge.hpp"
#include "judging/engine.hpp"
#include "judging/result_store.hpp"

namespace judge {

struct JuryRun {
  /// Absent if it was skipped.
  std::optional<SubmissionResult> result;
  std::string why_skipped;
};

/// The results of the jury's submissions and validators. Those in a cache that this one supersedes
/// are forgotten, so that none comes back after a run that did without them.
ResultStore open_jury_results(const Cache& cache);

bool marks_time_bound(const JurySubmission& submission, Expectation::TimeBound side);

struct JuryRunner {
  Engine& engine;
  CaseJudge& case_judge;
  ResultStore& store;
  /// Otherwise a submission is judged only as far as its expectations need.
  bool all_cases = false;
  /// Stored results are replaced rather than used.
  bool is_fresh = false;
  /// Failures come with their evidence.
  bool with_evidence = false;

  /// One that must exceed the limit may go on until it shows the problem's margin. With no
  /// `time_limit`, the submission is being measured and has a generous one.
  JuryRun run(const JurySubmission& submission, std::optional<Seconds> time_limit) const;
};

}  // namespace judge
