// The first of a run's streams and files that is not as expected.
#pragma once

#include "judging/assignment/runs/run_record.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "judging/assignment/runs/text_rule.hpp"

namespace judge {

inline constexpr std::string_view compared_output = "output";

struct RunFault {
  /// See Evidence::compared.
  std::string compared;
  TextFault text;
};

/// It may run the program again.
std::optional<RunFault> first_fault(const ExpectedRun& expected, StartedRun& started,
                                    const CompareOptions& options);

/// For CaseResult::would_pass_with, where the run ended as it should and `fault` is its first. It
/// may run the program again.
std::string setting_that_passes(const TestContext& context, const ExpectedRun& expected,
                                StartedRun& started, const RunFault& fault);

}  // namespace judge
