#include "setting/verify/assignment/compared_prompts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "judging/assignment/submission_builds.hpp"

namespace judge {
namespace {

/// An assignment's tests are mostly written alike, and each trial takes two runs.
constexpr std::size_t most_tried = 5;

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
// prompts. Nothing if that input does not suit it, as it may then ask again without end.
std::optional<bool> has_compared_prompts(const TestContext& context) {
  const auto together = try_typing(context);
  if (!together) return std::nullopt;
  const Outcome& usual = together->made().run;
  const Fd input = Fd::sealed(join(split_words(read_text(context.test.input)), "\n") + "\n");
  TestCase word_by_word = context.test;
  word_by_word.input = input.path();
  const CaseOptions brief = unobserved({.time_limit = 2 * usual.cpu + Seconds(0.1)});
  const auto apart = try_typing({context.case_judge, context.program, word_by_word, brief});
  if (!apart || apart->made().run.stop != Stop::none) return std::nullopt;
  const std::string output = whole_output_of(usual);
  return whole_output_of(apart->made().run) == output &&
         count_questions(output, apart->made().run) > count_questions(output, usual);
}

}  // namespace

std::vector<std::string> find_compared_prompts(CaseJudge& case_judge, const ProgramSource& model) {
  const Problem& problem = case_judge.problem();
  if (!problem.deciders().empty()) return {};
  SubmissionBuilds builds(case_judge, case_judge.submission_request(model));
  const CaseOptions quiet = unobserved({});
  std::vector<std::string> warnings;
  for (std::size_t tried = 0; const TestCase& test : problem.cases) {
    if (!types_several_words_at_once(test)) continue;
    const std::optional<Program>& program = builds.for_test(test).program;
    if (!program || ++tried > most_tried) break;
    const std::optional<bool> has_any = has_compared_prompts({case_judge, *program, test, quiet});
    if (!has_any) break;
    if (!*has_any) continue;
    warnings.push_back(fmt::format(
        "\"{}\" (line {}) answers several prompts on one line, so a student who words them "
        "otherwise fails; put each answer on its own line, as in stdin: \"3\\n4\"",
        test.name, test.line));
  }
  return warnings;
}

}  // namespace judge
