// Prompts that a wait alone does not show: one that ends with a newline, and one between the words
// of a line of input, as with `stdin: 3 4`. Only their wording tells them from results.
//
// Whatever is dropped from the model's output is no longer checked, so there only a sure prompt is.
// A student's output may lose more, since the rest must still be what is expected.
#pragma once

#include "judging/assignment/runs/text_rule.hpp"
#include "judging/pass_runner.hpp"

namespace judge {

struct ModelsPrompts {
  /// The output without its sure prompts, if that is less than without_prompts() leaves.
  std::optional<std::string> rest;
  /// The first text in that rest that may be a prompt too.
  std::string doubtful;
};

/// `run` is the runner's, which this may start again.
ModelsPrompts models_further_prompts(const PassRunner& runner, const Outcome& run);

/// More forms of a student's output than readings_of() gives. It refers to the runner and its run.
class FurtherReadings {
 public:
  FurtherReadings(const PassRunner& runner, const Outcome& run) : runner_(runner), run_(run) {}

  /// Whether any of them keeps any of the rules. The first call may start the program again.
  bool keep(std::span<const TextRule> rules, const CompareOptions& options);

 private:
  const PassRunner& runner_;
  const Outcome& run_;
  std::vector<Fd> readings_;
};

}  // namespace judge
