#include "judging/assignment/build_rules.hpp"

#include <algorithm>

#include "toolchain/project/file_names.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

Words tested_classes_of(const Problem& problem) {
  Words classes;
  for (const std::string& entry : problem.assignment->submit) {
    if (!entry.ends_with(".java") || is_pattern(entry)) continue;
    const std::string name = fs::path(entry).stem();
    const auto may_use_it = [&](const TestCase& test) {
      const auto* call = test.as<CallTest>();
      return call ? identifiers_in(call->setup + '\n' + call->expression).contains(name)
                  : test.as<SuiteTest>() != nullptr;
    };
    if (std::ranges::any_of(problem.cases, may_use_it)) classes.push_back(name);
  }
  return classes;
}

}  // namespace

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
                         .starter = assignment.starter,
                         .tested_classes = tested_classes_of(problem)};
}

}  // namespace judge
