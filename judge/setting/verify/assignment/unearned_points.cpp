#include "setting/verify/assignment/unearned_points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

/// Of all points. Beyond it, a starter's chance passes spoil the marks, however they came about.
constexpr double most_earned_by_chance = 0.25;

bool earns(const SubmissionResult& result, std::size_t index) {
  return result.cases.at(index).points.value_or(0) > 0;
}

bool is_silent_run(const TestCase& test, const CaseResult& model) {
  const auto* run = test.as<RunTest>();
  return run != nullptr && run->writes.empty() && model.passed() && model.evidence &&
         trim(model.evidence->actual.text).empty();
}

bool may_suit_a_stub(const TestCase& test, const CaseResult& model) {
  static constexpr auto stub_values =
      std::to_array<std::string_view>({"none", "null", "nullptr", "false", "true", "0", "0.0", "-1",
                                       "\"\"", "''", "[]", "{}", "()", "set()"});
  // What a suite's test expects cannot be seen from outside.
  if (test.as<SuiteTest>() != nullptr) return true;
  return test.as<CallTest>() != nullptr && model.evidence &&
         std::ranges::count(stub_values, lowercase(trim(model.evidence->actual.text))) > 0;
}

std::string pass_of(const TestCase& test) {
  return fmt::format("earns {} on \"{}\" (line {})", count_of_points(test.points), test.name,
                     test.line);
}

std::string_view way_to_drop(const TestCase& test) {
  return test.as<SuiteTest>() ? "move it to a suite with points: 0" : "give it points: 0";
}

}  // namespace

UnearnedPoints points_of_empty_program(const Problem& problem, const SubmissionResult& model,
                                       const SubmissionResult& empty) {
  UnearnedPoints found;
  bool fails_a_test = false;
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    const TestCase& test = problem.cases[index];
    fails_a_test =
        fails_a_test || (!test.as<CheckTest>() && test.points > 0 && !earns(empty, index));
  }
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    const TestCase& test = problem.cases[index];
    if (!earns(empty, index)) continue;
    if (test.as<CheckTest>()) {
      found.warnings.push_back(pass_of(test) + ", as a check counts once any other test passes");
    } else if (is_silent_run(test, model.cases.at(index)) && fails_a_test) {
      found.warnings.push_back(
          pass_of(test) +
          ", where the right output is empty; to prevent that, also test an exit code or a file "
          "that it writes, or give it points: 0");
    } else {
      found.errors.push_back(
          fmt::format("{}, so that test checks nothing; make it expect something, or {}",
                      pass_of(test), way_to_drop(test)));
    }
  }
  return found;
}

UnearnedPoints points_of_starter(const Problem& problem, const SubmissionResult& model,
                                 const SubmissionResult& empty, const SubmissionResult& starter,
                                 const StarterFunctions& functions) {
  UnearnedPoints found;
  const double score = starter.score.value_or(0);
  const double most = starter.max_score.value_or(0);
  const bool is_little = score - empty.score.value_or(0) <= most_earned_by_chance * most + 1e-9;
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    const TestCase& test = problem.cases[index];
    if (!earns(starter, index) || earns(empty, index)) continue;
    if (test.as<CheckTest>()) {
      (is_little ? found.warnings : found.errors)
          .push_back(pass_of(test) + ", as a check counts once any other test passes");
      continue;
    }
    if (const auto solved = functions.solved_one_in(test)) {
      found.errors.push_back(
          fmt::format("{}, as `{}` is already written; take the answer out of starter/, or {}",
                      pass_of(test), *solved, way_to_drop(test)));
      continue;
    }
    const CaseResult& right = model.cases.at(index);
    const bool is_chance = may_suit_a_stub(test, right) || is_silent_run(test, right);
    (is_chance && is_little ? found.warnings : found.errors)
        .push_back(fmt::format("{}; take the answer out of starter/, {}or {}", pass_of(test),
                               is_chance ? "make its stubs throw or abort, " : "",
                               way_to_drop(test)));
  }
  if (!found.errors.empty()) {
    found.errors.insert(found.errors.begin(),
                        fmt::format("handed in untouched, it gets {} of {}", points_figure(score),
                                    count_of_points(most)));
  }
  return found;
}

}  // namespace judge
