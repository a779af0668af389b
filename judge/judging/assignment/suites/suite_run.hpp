// One process of a suite, and what it shows about each test in it.
#pragma once

#include "judging/assignment/suites/report.hpp"
#include "judging/assignment/test_context.hpp"

namespace judge {

/// See report.hpp.
struct SuitePlan {
  std::vector<std::string> wanted;
  std::vector<std::string> stopped;
  /// What the run may take on top of one test's time limit.
  Seconds extra_time{};
};

class SuiteRun {
 public:
  /// Runs it. Throws Error if the machine is at fault.
  SuiteRun(const TestContext& context, const SuitePlan& plan);

  const SuiteReport& report() const { return report_; }
  const Outcome& outcome() const { return outcome_; }
  /// Whether no test began before this one, so that all it met was its own doing.
  bool is_first(const ReportedTest& test) const;

  /// By the test's own use of time, and by the whole process's memory and output until then.
  CaseResult result_of(const ReportedTest& test) const;
  /// For the tests that the run did not reach.
  CaseResult result_of_rest() const;

 private:
  Outcome share_of(const ReportedTest& test) const;
  Evidence evidence_of(const ReportedTest& test) const;

  const TestContext& context_;
  /// One test's, and the whole run's.
  RunRules rules_;
  RunRules run_rules_;
  Outcome outcome_;
  SuiteReport report_;
};

}  // namespace judge
