#include "judging/assignment/build_rules.hpp"

#include <algorithm>

#include "base/text_file.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

WordSet names_in_java_tests(const Problem& problem) {
  std::string text;
  std::set<fs::path> suites;
  for (const TestCase& test : problem.cases) {
    if (const auto* call = test.as<CallTest>())
      text += call->setup + '\n' + call->expression + '\n';
    const auto* suite = test.as<SuiteTest>();
    if (suite && suites.insert(suite->file).second) text += read_text(suite->file) + '\n';
  }
  return identifiers_in(scan_source(text, Syntax::java).code);
}

Words tested_classes_of(const Problem& problem) {
  Words classes;
  for (const std::string& entry : problem.assignment->submit) {
    if (entry.ends_with(".java") && !is_pattern(entry)) classes.push_back(fs::path(entry).stem());
  }
  if (classes.empty()) return classes;
  const WordSet names = names_in_java_tests(problem);
  std::erase_if(classes, [&](const std::string& name) { return !names.contains(name); });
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
