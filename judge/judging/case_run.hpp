#pragma once

#include "judging/case_judge.hpp"
#include "judging/compare.hpp"
#include "judging/validator_call.hpp"

namespace judge {

/// The judging of one case, from the first pass to the result. Faults of the problem or the machine
/// are thrown, or come back as JE.
class CaseRun {
 public:
  CaseRun(CaseJudge& case_judge, Sandbox& sandbox, const TestCase& test,
          const CaseOptions& options);

  CaseResult run(const Program& program);
  CaseResult check(const Fd& output);

 private:
  /// One run of the submission and, in an interactive problem, of its partner.
  struct Attempt {
    Outcome run;
    std::optional<Partner> partner;
    std::optional<Finding> finding;
    FeedbackFiles feedback;
    /// The processor time that the partner used or waited for.
    Seconds partner_busy{};
    std::string transcript;
  };

  Attempt attempt(const Program& program, const RunLimits& limits, bool alone, bool transcribe);
  std::optional<Attempt> brief_attempt(const Program& program, const RunRules& rules);
  Attempt fair_attempt(const Program& program, const RunRules& rules);
  RunLimits limits_for(Seconds cpu) const;
  std::optional<Finding> check_output(const Fd& output, const Program* submission);
  CaseResult result_of(const std::optional<Ruling>& ruling,
                       const std::optional<Finding>& finding) const;
  Evidence evidence_of(const Fd& output) const;
  std::string transcript_of(const Program& program, const Attempt& failed, const RunRules& rules);

  CaseJudge& case_judge_;
  Sandbox& sandbox_;
  const Problem& problem_;
  const CaseOptions& options_;
  /// Its input is that of the current pass.
  TestCase test_;
  std::shared_ptr<Fd> pass_input_;
  FeedbackFiles feedback_;
  std::optional<Difference> difference_;
};

}  // namespace judge
