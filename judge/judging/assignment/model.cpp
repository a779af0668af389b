#include "judging/assignment/model.hpp"

#include "base/hash.hpp"
#include "judging/assignment/calls/calls.hpp"
#include "judging/assignment/runs/runs.hpp"
#include "judging/assignment/submission_builds.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "problem/formats/assignment/assignment.hpp"

namespace judge {
namespace {

void record_test(const TestContext& model, const fs::path& folder) {
  if (model.test.as<RunTest>()) record_run(model, folder);
  if (model.test.as<CallTest>()) record_call(model, folder);
  if (model.test.as<SuiteTest>()) record_suite(model, folder);
}

CacheEntry record_of(Engine& engine, SubmissionBuilds& builds, const TestCase& test) {
  CaseJudge& case_judge = builds.case_judge();
  const Build& build = builds.for_test(test);
  const CaseOptions options;
  try {
    if (!build.program) throw Error("does not build:\n{}", build.diagnostics);
    const Key key =
        Key("model record 1").add("run", case_judge.key_of(*build.program, test, options));
    // As a current entry, it is one that --no-cache drops.
    return engine.cache.obtain_current(
        key.digest(), [](const fs::path&) { return true; },
        [&](const fs::path& folder) {
          const fs::path record = folder / "record";
          fs::create_directory(record);
          record_test({case_judge, *build.program, test, options}, record);
        });
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& failure) {
    throw Error("{}: nobody can be marked on \"{}\", because the model solution {}",
                where_is(case_judge.problem(), test), test.name, failure.what());
  }
}

void record_tests(Engine& engine, Problem& problem) {
  std::vector<const TestCase*> tests;
  for (const TestCase& test : problem.cases) {
    if (!test.as<CheckTest>()) tests.push_back(&test);
  }
  const auto records = std::make_shared<std::vector<CacheEntry>>(tests.size());
  CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
  SubmissionBuilds builds(case_judge, case_judge.submission_request(problem.submissions[0].source));
  engine.observer.begin("Running the model solution", tests.size());
  builds.prepare(engine.pool, tests);
  engine.pool.for_each(tests.size(), [&](std::size_t index) {
    (*records)[index] = record_of(engine, builds, *tests[index]);
    engine.observer.advance(tests[index]->name);
  });
  for (std::size_t index = 0; index < tests.size(); ++index) {
    problem.cases[tests[index] - problem.cases.data()].model_record =
        (*records)[index].folder / "record";
  }
  problem.model_records = records;
}

}  // namespace

void consult_model(Engine& engine, Problem& problem) {
  if (problem.assignment->solution) record_tests(engine, problem);
  std::vector<TestCase> cases;
  for (TestCase& test : problem.cases) {
    if (test.as<SuiteTest>()) {
      std::ranges::move(cases_of_suite(test), std::back_inserter(cases));
    } else {
      cases.push_back(std::move(test));
    }
  }
  set_tests(problem, std::move(cases));
}

}  // namespace judge
