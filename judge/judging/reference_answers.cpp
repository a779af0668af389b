#include "judging/reference_answers.hpp"

#include "base/hash.hpp"
#include "judging/case_judge.hpp"

namespace judge {

std::vector<CacheEntry> supply_missing_answers(Engine& engine, Problem& problem,
                                               const fs::path& reference,
                                               const std::stop_token& cancel) {
  if (problem.interactor) throw Error("a reference has no part in an interactive problem");
  Problem lenient = problem;
  lenient.limits.time =
      std::max(problem.limits.generator_time, problem.limits.time.value_or(Seconds()));
  lenient.limits.memory = std::max(problem.limits.memory, problem.limits.validation_memory);
  CaseJudge case_judge(lenient, engine.sandbox, engine.toolchain, engine.cache);
  BuildRequest request = case_judge.submission_request({reference.filename(), reference}, true);
  request.cancel = cancel;
  const Build build = engine.toolchain.build(request);
  if (!build.program) throw Error("{} does not build:\n{}", reference.native(), build.diagnostics);

  std::vector<CacheEntry> answers(problem.cases.size());
  engine.observer.begin("Running the reference", answers.size());
  engine.pool.for_each(answers.size(), [&](std::size_t index) {
    TestCase& test = problem.cases[index];
    engine.observer.advance(test.name);
    if (test.answer) return;
    Fd output;
    const CaseOptions options{.evidence = false, .output = &output, .cancel = cancel};
    const Key key =
        Key("reference answer 1").add("run", case_judge.key_of(*build.program, test, options));
    // As a current entry, it is one that --no-cache drops.
    const auto always = [](const fs::path&) { return true; };
    answers[index] = engine.cache.obtain_current(key.digest(), always, [&](const fs::path& folder) {
      const CaseResult result = case_judge.judge(*build.program, test, options);
      if (result.failed()) {
        throw Error("{} gives no answer to {}: {}", reference.native(), test.name, result.message);
      }
      write_file(folder / "answer", output);
    });
    test.answer = answers[index].folder / "answer";
  });
  return answers;
}

}  // namespace judge
