#include "judging/assignment/runs/prompt_wording.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

std::vector<std::string> plain_words_of(std::string_view text) {
  static const RE2 punctuation("[[:punct:]]", RE2::Latin1);
  std::string words = lowercase(text);
  RE2::GlobalReplace(&words, punctuation, " ");
  return split_words(words);
}

std::string without_numbers(std::string_view text) {
  static const RE2 number(R"(\d+)", RE2::Latin1);
  std::string rest(trim(text));
  RE2::GlobalReplace(&rest, number, "0");
  return rest;
}

}  // namespace

bool may_be_prompt(std::string_view text) {
  static const RE2 asks(R"((?i)[:?>=]$|^(?:please|enter|input|type|give)\b)", RE2::Latin1);
  return RE2::PartialMatch(std::string(trim(text)), asks);
}

SurePrompts::SurePrompts(std::string_view input) : input_(input) {
  for (std::string& word : plain_words_of(input)) input_words_.insert(std::move(word));
}

bool SurePrompts::includes(std::string_view text) const {
  static const RE2 asks(R"((?i)^(?:(?:please,? +)?enter|please,? +(?:type|input|give))\b)",
                        RE2::Latin1);
  static const RE2 has_no_number(R"((?:\D|\d(?:st|nd|rd|th)\b)*[:?])", RE2::Latin1);
  const std::string prompt(trim(text));
  if (earlier_.contains(without_numbers(prompt))) return true;
  if (RE2::PartialMatch(prompt, asks)) return !input_words_.contains("enter");
  const auto is_typed = [&](const std::string& word) { return input_words_.contains(word); };
  // A program that prints each result as it goes may put its next prompt behind the result.
  const auto ends_it = [&](const std::string& earlier) { return prompt.ends_with(earlier); };
  return RE2::FullMatch(prompt, has_no_number) && input_.find(prompt.back()) == std::string::npos &&
         std::ranges::none_of(plain_words_of(prompt), is_typed) &&
         std::ranges::none_of(earlier_, ends_it);
}

void SurePrompts::add(std::string_view prompt) {
  // A result on an unfinished line is taken for a prompt too, but must not make others so.
  if (may_be_prompt(prompt)) earlier_.insert(without_numbers(prompt));
}

}  // namespace judge
