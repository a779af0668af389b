#include "setting/harden/cover.hpp"

#include <algorithm>
#include <optional>

namespace judge {
namespace {

struct CoverSearch {
  const std::vector<std::vector<std::size_t>>& choices;
  std::vector<std::size_t> chosen;
  std::optional<std::vector<std::size_t>> best;
  int steps_left = 20'000;

  // Some input must close the open hole that has the fewest choices, so each is tried in turn.
  void extend() {
    const std::vector<std::size_t>* hardest = nullptr;
    for (const auto& inputs : choices) {
      if (std::ranges::find_first_of(inputs, chosen) != inputs.end()) continue;
      if (!hardest || inputs.size() < hardest->size()) hardest = &inputs;
    }
    if (!hardest) {
      best = chosen;
      return;
    }
    for (const std::size_t input : *hardest) {
      if (best && (chosen.size() + 1 >= best->size() || --steps_left < 0)) return;
      chosen.push_back(input);
      extend();
      chosen.pop_back();
    }
  }
};

}  // namespace

std::vector<std::size_t> fewest_closing(const std::vector<std::vector<std::size_t>>& choices) {
  CoverSearch search{choices};
  search.extend();
  std::ranges::sort(*search.best);
  return *search.best;
}

}  // namespace judge
