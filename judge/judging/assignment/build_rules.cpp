#include "judging/assignment/build_rules.hpp"

#include <algorithm>

namespace judge {

std::optional<AssignmentRules> rules_to_build(const Problem& problem) {
  if (!problem.assignment) return std::nullopt;
  const Assignment& assignment = *problem.assignment;
  const auto needs_driver = [](const TestCase& test) {
    return test.as<CallTest>() || test.as<SuiteTest>();
  };
  const auto is_run = [](const TestCase& test) { return test.as<RunTest>() != nullptr; };
  return AssignmentRules{.submit = assignment.submit,
                         .flags = assignment.flags,
                         .libraries = assignment.libraries,
                         .jars = assignment.jars,
                         .build_command = assignment.build_command,
                         .run_command = assignment.run_command,
                         .has_drivers = std::ranges::any_of(problem.cases, needs_driver),
                         .has_runs = std::ranges::any_of(problem.cases, is_run),
                         .starter = assignment.starter};
}

}  // namespace judge
