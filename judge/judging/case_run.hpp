#pragma once

#include "judging/case_judge.hpp"
#include "judging/compare.hpp"
#include "judging/validator_call.hpp"

namespace judge {

/// The checking protocol of one case: which validator sees which output, pass after pass, up to the
/// result. Faults of the problem or the machine are thrown, or come back as JE.
class CaseRun {
 public:
  CaseRun(CaseJudge& case_judge, Sandbox& sandbox, const TestCase& test,
          const CaseOptions& options);

  CaseResult run(const Program& program);
  CaseResult check(const Fd& output);

 private:
  std::optional<Finding> check_output(const Fd& output, const Program* submission);
  CaseResult result_of(const std::optional<Ruling>& ruling,
                       const std::optional<Finding>& finding) const;
  Evidence evidence_of(const Fd& output) const;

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
