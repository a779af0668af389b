// Runs a submission through one pass of a case, as often as the timing policy asks. What its output
// is worth is for CaseRun to find out.
#pragma once

#include "judging/case_judge.hpp"
#include "judging/timing_policy.hpp"
#include "judging/validator_call.hpp"

namespace judge {

/// One run of the submission and, in an interactive problem, of the interactor.
struct Attempt {
  Outcome run;
  std::optional<Partner> partner;
  /// The interactor's, as are the feedback files.
  std::optional<Finding> finding;
  FeedbackFiles feedback;
  /// The processor time that the interactor used or waited for.
  Seconds interactor_busy{};
  std::string transcript;
  /// Those of RunExtras::kept_files that the program left, as sealed in-memory files.
  std::map<std::string, Fd> files;
};

/// What an assignment's test adds to a run.
struct RunExtras {
  /// Files for the working folder, by name, with their content.
  std::map<std::string, std::string> given_files;
  std::vector<std::string> kept_files;
  /// Adds to the working folder, after the program's own files and before the case's.
  std::function<void(const Scratch&)> prepare;
  /// See RunRequest. It has no effect with an interactor, or where the output is a file.
  bool types_input = false;
  bool keeps_all_errors = false;
  /// Rules out a warm start.
  bool starts_fresh = false;
  /// A further condition for a warm run to count.
  std::function<bool(const Outcome&)> trusts_warm_run;
};

struct PassRunner {
  CaseJudge& case_judge;
  const Program& program;
  /// Its input is that of this pass.
  const TestCase& test;
  const RunRules& rules;
  const CaseOptions& options;
  /// What the earlier passes left for the interactor.
  const FeedbackFiles& feedback;
  RunExtras extras;

  /// Whether RunExtras::types_input takes effect.
  bool types_input() const;
  /// The attempt that counts.
  Attempt run() const;
  /// Recording slows an exchange down, so it is done in a run of its own, which decides nothing.
  std::string transcript_of(const Attempt& failed) const;
};

}  // namespace judge
