// Prompts that a wait alone does not show: one that ends with a newline, and one between the words
// of a line of input, as with `stdin: 3 4`. Only their wording tells them from results.
//
// Whatever is dropped from the model's output is no longer checked, and "Too high, try again:" is a
// result. So the model loses only its opening prompt and those like it. A student's output may lose
// more, since the rest must still be what is expected. This adds these files to the model's record:
//
//   rest      its output without those prompts, if it has any
//   unread    with a rest, how many words of the input it never asked for
//   doubtful  the first text in the rest that looks like a prompt, if there is any
#pragma once

#include "judging/assignment/runs/text_rule.hpp"
#include "judging/pass_runner.hpp"

namespace judge {

/// `run` is the runner's, which this may start again. `counts_more` says that the test checks
/// something besides the output, so that no output need be left.
void record_further_prompts(const PassRunner& runner, const Outcome& run, bool counts_more,
                            const fs::path& folder);

/// What may be a prompt of the model's, but is compared despite `prompts: ignore`. May be empty.
std::string compared_prompt_of(const TestCase& test);

/// What shows when a program's input is also typed with one word to a line.
struct WordByWord {
  std::vector<InputWait> waits;
  std::size_t unread_words = 0;
};

/// More forms of a student's output than readings_of() gives. It refers to the runner and its run.
class FurtherReadings {
 public:
  FurtherReadings(const PassRunner& runner, const Outcome& run) : runner_(runner), run_(run) {}

  /// Whether any of them keeps any of the rules, or is the model's rest. The first call may start
  /// the program again.
  bool keep(std::vector<TextRule> rules, const CompareOptions& options);

 private:
  const PassRunner& runner_;
  const Outcome& run_;
  std::optional<WordByWord> word_by_word_;
};

}  // namespace judge
