#include "setting/verify/assignment/compared_prompts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "judging/assignment/submission_builds.hpp"

namespace judge {
namespace {

bool types_several_words_at_once(const TestCase& test) {
  const auto* run = test.as<RunTest>();
  if (run == nullptr || !run->ignores_prompts || run->output ||
      CompareOptions::parse(test.output_validator_arguments).numbers_only ||
      Fd::open(test.input).size() > kib(4)) {
    return false;
  }
  const std::string input = read_text(test.input);
  return std::ranges::any_of(split(input, '\n'),
                             [](std::string_view line) { return split_words(line).size() > 1; });
}

// A program that prints each result as it goes also leaves a line unfinished.
std::size_t count_questions(std::string_view output, const Outcome& run) {
  return std::ranges::count_if(prompts_in(output, run), [](std::string_view prompt) {
    const std::string_view text = trim(prompt);
    return !text.empty() && std::string_view(":?>=").find(text.back()) != std::string_view::npos;
  });
}

// Given one word to a line, the model prints just the same, and more of that turns out to be
// prompts.
bool has_compared_prompts(const TestContext& context) {
  const Fd input = Fd::sealed(join(split_words(read_text(context.test.input)), "\n") + "\n");
  TestCase word_by_word = context.test;
  word_by_word.input = input.path();
  const auto apart =
      try_typing({context.case_judge, context.program, word_by_word, context.options});
  if (!apart) return false;
  const std::string output = whole_output_of(apart->made().run);
  const std::size_t questions = count_questions(output, apart->made().run);
  const auto together = questions > 0 ? try_typing(context) : nullptr;
  return together && whole_output_of(together->made().run) == output &&
         count_questions(output, together->made().run) < questions;
}

}  // namespace

std::vector<std::string> find_compared_prompts(Engine& engine, CaseJudge& case_judge,
                                               const ProgramSource& model) {
  const Problem& problem = case_judge.problem();
  if (!problem.deciders().empty()) return {};
  std::vector<const TestCase*> tests;
  for (const TestCase& test : problem.cases) {
    if (types_several_words_at_once(test)) tests.push_back(&test);
  }
  const BuildRequest request = case_judge.submission_request(model);
  SubmissionBuilds builds(case_judge, request);
  builds.prepare(engine.pool, tests);
  const CaseOptions quiet = unobserved({});
  std::vector<std::string> warnings(tests.size());
  engine.pool.for_each(tests.size(), [&](std::size_t index) {
    const TestCase& test = *tests[index];
    const std::optional<Program>& program = builds.for_test(test).program;
    if (!program || !has_compared_prompts({case_judge, *program, test, quiet})) return;
    warnings[index] = fmt::format(
        "\"{}\" (line {}) answers several prompts on one line, so a student who words them "
        "otherwise fails; put each answer on its own line, as in stdin: \"3\\n4\"",
        test.name, test.line);
  });
  std::erase(warnings, "");
  return warnings;
}

}  // namespace judge
