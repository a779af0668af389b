#include "judging/assignment/judge_tests.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "judging/assignment/checks/checks.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "judging/scoring.hpp"
#include "problem/formats/assignment/assignment.hpp"

namespace judge {
namespace {

CaseResult unbuilt(const Build& build, const CaseOptions& options) {
  const auto lines = split(build.diagnostics, '\n');
  const auto error = std::ranges::find_if(
      lines, [](std::string_view line) { return lowercase(line).find("error") != line.npos; });
  CaseResult result{.verdict = Verdict::CE,
                    .message = shorten(trim(error == lines.end() ? lines.front() : *error), 300)};
  if (options.evidence) result.evidence = Evidence{.report = build.diagnostics};
  return result;
}

/// The indexes of tests that are run together: all of one suite, or any other test alone.
std::vector<std::vector<std::size_t>> runs_among(std::span<const TestCase* const> tests) {
  std::vector<std::vector<std::size_t>> runs;
  std::map<std::string_view, std::size_t> by_suite;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const auto* suite = tests[index]->as<SuiteTest>();
    const std::size_t run =
        suite ? by_suite.emplace(suite->suite_name, runs.size()).first->second : runs.size();
    if (run == runs.size()) runs.emplace_back();
    runs[run].push_back(index);
  }
  return runs;
}

/// Those to run, which are no checks.
std::vector<const TestCase*> tests_needed_for(const Problem& problem,
                                              const std::set<std::string>& only) {
  const bool needs_all =
      only.empty() || std::ranges::any_of(problem.cases, [&](const TestCase& test) {
        return test.as<CheckTest>() && only.contains(test.name);
      });
  std::vector<const TestCase*> tests;
  for (const TestCase& test : problem.cases) {
    if (!test.as<CheckTest>() && (needs_all || only.contains(test.name))) tests.push_back(&test);
  }
  return tests;
}

SubmissionResult score_only(const Problem& problem, std::vector<std::optional<CaseResult>> results,
                            const std::set<std::string>& only) {
  if (only.empty()) return score_submission(problem, std::move(results), {}, true);
  Problem narrowed = problem;
  std::erase_if(narrowed.cases, [&](const TestCase& test) { return !only.contains(test.name); });
  set_tests(narrowed, std::move(narrowed.cases));
  std::erase_if(results,
                [&](const auto& result) { return !result || !only.contains(result->name); });
  return score_submission(narrowed, std::move(results), {}, true);
}

}  // namespace

std::vector<CaseResult> judge_tests(Engine& engine, SubmissionBuilds& builds,
                                    std::span<const TestCase* const> tests,
                                    const JudgeOptions& options) {
  builds.prepare(engine.pool, tests);
  CaseJudge& case_judge = builds.case_judge();
  const CaseOptions& each_case = options.each_case;
  const auto runs = runs_among(tests);
  std::vector<CaseResult> results(tests.size());
  engine.pool.for_each(runs.size(), [&](std::size_t run) {
    std::optional<std::map<std::string, CaseResult>> of_suite;
    for (const std::size_t index : runs[run]) {
      const TestCase& test = *tests[index];
      const Build& build = builds.for_test(test);
      const auto judge = [&] {
        const auto* suite = test.as<SuiteTest>();
        if (suite == nullptr) return case_judge.judge(*build.program, test, each_case);
        return faults_as_verdict(test, [&] {
          if (!of_suite) of_suite = judge_suite({case_judge, *build.program, test, each_case});
          return of_suite->at(suite->id);
        });
      };
      const auto key = [&] { return case_judge.key_of(*build.program, test, each_case); };
      results[index] =
          build.program ? recall_or_judge(options, key, judge) : unbuilt(build, each_case);
      results[index].name = test.name;
      if (options.on_case) options.on_case(results[index]);
    }
  });
  return results;
}

SubmissionResult judge_assignment(Engine& engine, CaseJudge& case_judge,
                                  const BuildRequest& submission, const JudgeOptions& options,
                                  const std::set<std::string>& only) {
  const Problem& problem = case_judge.problem();
  const std::vector<const TestCase*> tests = tests_needed_for(problem, only);
  SubmissionBuilds builds(case_judge, submission);
  builds.prepare(engine.pool, tests);
  const Program* built = nullptr;
  bool shows_diagnostics = false;
  for (const TestCase* test : tests) {
    const Build& build = builds.for_test(*test);
    if (built == nullptr && build.program) built = &*build.program;
    shows_diagnostics = shows_diagnostics || !build.program || test->as<RunTest>();
  }
  if (built != nullptr && options.on_built) options.on_built(*built);

  std::vector<std::optional<CaseResult>> results(problem.cases.size());
  std::vector<CaseResult> judged = judge_tests(engine, builds, tests, options);
  for (std::size_t index = 0; index < tests.size(); ++index) {
    // Python's syntax errors come to light only when a test imports the module.
    shows_diagnostics = shows_diagnostics || judged[index].verdict == Verdict::CE;
    results[tests[index] - problem.cases.data()] = std::move(judged[index]);
  }
  const auto of_other_tests = results;
  engine.pool.for_each(results.size(), [&](std::size_t index) {
    const TestCase& check = problem.cases[index];
    if (!check.as<CheckTest>() || (!only.empty() && !only.contains(check.name))) return;
    results[index] = faults_as_verdict(
        check, [&] { return judge_check(engine, builds, check, of_other_tests, options); });
    results[index]->name = check.name;
    if (options.on_case) options.on_case(*results[index]);
  });
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (!results[index]) continue;
    CaseResult& result = *results[index];
    result.max_points = problem.cases[index].points;
    if (result.verdict != Verdict::JE) result.points = result.passed() ? *result.max_points : 0;
  }

  SubmissionResult result = score_only(problem, std::move(results), only);
  if (built != nullptr) result.language = built->language;
  if (shows_diagnostics) result.diagnostics = builds.alone().diagnostics;
  return result;
}

}  // namespace judge
