// One call, made in a process of its own, and the verdict on it.
#pragma once

#include "judging/assignment/calls/ending_fault.hpp"
#include "judging/assignment/calls/expected_call.hpp"
#include "judging/assignment/runs/further_prompts.hpp"
#include "judging/assignment/test_context.hpp"
#include "judging/pass_runner.hpp"

namespace judge::calls {

/// Its members refer to one another, and to the context.
class MadeCall {
 public:
  /// Runs the program. For `skipped`, see python_request().
  MadeCall(const TestContext& context, bool is_model, const Words& skipped = {});
  MadeCall(const MadeCall&) = delete;
  MadeCall& operator=(const MadeCall&) = delete;

  const Ending& ending() const { return ending_; }
  const Outcome& run() const { return made_.run; }
  const PassRunner& runner() const { return runner_; }
  CallLanguage language() const { return language_; }

  /// Only once.
  CaseResult judge(const ExpectedCall& expected);

 private:
  TestCase case_to_run() const;
  RunExtras extras(bool is_model, const Words& skipped) const;
  void settle_run(const std::optional<EndingFault>& fault);
  std::optional<TextFault> fault_in_output(const ExpectedCall& expected,
                                           const CompareOptions& options);
  void explain(CaseResult& result, const Ruling& ruling, const ExpectedCall& expected) const;
  void add_evidence(Evidence& evidence, const ExpectedCall& expected) const;
  std::string comparison_that_passes(const ExpectedCall& expected);

  const TestContext& context_;
  const CallTest& call_;
  CallLanguage language_;
  TestCase test_;
  RunRules rules_;
  FeedbackFiles feedback_;
  PassRunner runner_;
  Attempt made_;
  Ending ending_;
  FurtherReadings further_readings_{runner_, made_.run};
};

}  // namespace judge::calls
