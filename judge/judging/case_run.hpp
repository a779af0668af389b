#pragma once

#include "judging/case_judge.hpp"
#include "judging/compare.hpp"
#include "judging/pass_runner.hpp"

namespace judge {

/// The checking protocol of one case: which validator sees which output, pass after pass, up to the
/// result. Faults of the problem or the machine are thrown, or come back as JE.
class CaseRun {
 public:
  CaseRun(CaseJudge& case_judge, const TestCase& test, const CaseOptions& options);

  CaseResult run(const Program& program);
  CaseResult check(const Fd& output);

  /// The steps of one pass, for an assignment's run, which looks at more than the output.
  /// What the comparison, the validators or the interactor say. Nothing if none had a say.
  std::optional<Finding> finding_on(const Attempt& made, const PassRunner& runner);
  /// With evidence if the options ask for it.
  CaseResult conclude(const Attempt& made, const PassRunner& runner,
                      const std::optional<Finding>& finding) const;

 private:
  std::optional<Finding> check_output(const Fd& output, const Program* submission);
  CaseResult result_of(const std::optional<Ruling>& ruling,
                       const std::optional<Finding>& finding) const;
  Evidence evidence_of(const Fd& output) const;

  CaseJudge& case_judge_;
  const Problem& problem_;
  const CaseOptions& options_;
  /// Its input is that of the current pass.
  TestCase test_;
  std::shared_ptr<Fd> pass_input_;
  FeedbackFiles feedback_;
  std::optional<Difference> difference_;
};

}  // namespace judge
