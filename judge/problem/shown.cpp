#include "problem/shown.hpp"

namespace judge {

void settle_shown_files(Problem& problem) {
  const auto settle = [&](std::optional<fs::path>& shown, const std::optional<fs::path>& real) {
    if (shown && shown != real) return;
    // In a dialogue the real files are for the validator, and may hold what is to be guessed.
    shown = problem.is_dialogue() ? std::nullopt : real;
  };
  for (TestCase& test : problem.cases) {
    settle(test.shown.input, test.input);
    settle(test.shown.answer, test.answer);
  }
}

}  // namespace judge
