#include "judging/assignment/runs/further_prompts.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"

namespace judge {
namespace {

// A program that prints each result as it goes also leaves its line unfinished, and may even put
// its next prompt behind the result. A result often begins with a word of the input.
bool is_only_a_prompt(std::string_view text, std::string_view earlier_prompt,
                      const std::vector<std::string>& typed_words) {
  static const RE2 asks(R"((?i)^(?:[^-\d].*)?[:?>=]$|^(?:please|enter|input|type|give)\b)",
                        RE2::Latin1);
  text = trim(text);
  earlier_prompt = trim(earlier_prompt);
  if (!earlier_prompt.empty() && text != earlier_prompt && text.ends_with(earlier_prompt))
    return false;
  const std::string_view first_word = text.substr(0, text.find_first_of(" \t:?>="));
  return RE2::PartialMatch({text.data(), text.size()}, asks) &&
         std::ranges::count(typed_words, first_word) == 0;
}

std::optional<Fd> one_word_to_a_line(const fs::path& file) {
  if (Fd::open(file).size() > kib(4)) return std::nullopt;
  const std::string input = read_text(file);
  std::string typed;
  bool is_changed = false;
  for (const std::string_view line : split(input, '\n')) {
    const std::vector<std::string> words = split_words(line);
    is_changed |= words.size() > 1;
    typed += join(words, "\n") + '\n';
  }
  if (input.ends_with('\n')) typed.pop_back();
  return is_changed ? std::optional(Fd::sealed(typed)) : std::nullopt;
}

Outcome run_on(const Fd& input, const PassRunner& runner, const Outcome& usual) {
  TestCase test = runner.test;
  test.input = input.path();
  // A program that wants several words on a line may ask again without end.
  RunRules rules = runner.rules;
  rules.output = usual.output_size + usual.errors_size + kib(4);
  const CaseOptions quiet = unobserved(runner.options);
  RunExtras extras = runner.extras;
  extras.starts_fresh = true;
  return PassRunner{runner.case_judge, runner.program,   test, rules, quiet,
                    runner.feedback,   std::move(extras)}
      .run()
      .run;
}

}  // namespace

std::optional<Fd> without_further_prompts(const PassRunner& runner, const Outcome& run) {
  if (run.waits.empty() || run.output_size > kib(64)) return std::nullopt;
  const std::optional<Fd> input = one_word_to_a_line(runner.test.input);
  if (!input) return std::nullopt;
  const Outcome apart = run_on(*input, runner, run);
  const std::string output = whole_output_of(run);
  if (apart.stop != Stop::none || whole_output_of(apart) != output) return std::nullopt;

  const std::vector<std::string> words = split_words(input->read(input->size()));
  std::vector<std::string_view> prompts;
  std::string_view earlier;
  for (std::size_t done = 0; const InputWait& wait : apart.waits) {
    const std::string_view text = unfinished_line(output, done, wait);
    const bool is_usual =
        std::ranges::binary_search(run.waits, wait.output_written, {}, &InputWait::output_written);
    if (!is_usual && !is_only_a_prompt(text, earlier, words)) continue;
    prompts.push_back(text);
    if (!text.empty()) earlier = text;
    done = wait.output_written;
  }
  const std::string rest = text_between(output, prompts);
  if (trim(rest).empty() || rest.size() >= without_prompts(run).size().count) return std::nullopt;
  return Fd::sealed(rest);
}

std::optional<Fd> models_without_further_prompts(const PassRunner& runner, const Outcome& run) {
  if (run.waits.empty() || without_prompts(run).size() == run.output_size) return std::nullopt;
  return without_further_prompts(runner, run);
}

}  // namespace judge
