// Tells a prompt from a result by its words.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace judge {

/// Whether it ends or begins as prompts do.
bool may_be_prompt(std::string_view text);

/// Follows one run's output, from its start.
class SurePrompts {
 public:
  explicit SurePrompts(std::string_view input);

  /// Whether `text` asks for input, and holds nothing that may have been worked out from it.
  bool includes(std::string_view text) const;
  /// Takes note of a prompt, which later ones may repeat.
  void add(std::string_view prompt);

 private:
  std::string input_;
  std::set<std::string> input_words_;
  /// Without their numbers.
  std::set<std::string> earlier_;
};

}  // namespace judge
