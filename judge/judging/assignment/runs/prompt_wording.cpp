#include "judging/assignment/runs/prompt_wording.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

bool plainly_asks(std::string_view text) {
  return trim(text).ends_with(':') || trim(text).ends_with('?') || is_request(text);
}

// As with "Wrong password:" after "Enter password:".
bool changes_meaning(const std::string& word, const std::string& replaced) {
  static const RE2 complaint("wrong|incorrect|invalid|valid|bad|again");
  return is_request(replaced) || RE2::FullMatch(word, complaint);
}

}  // namespace

std::vector<std::string> plain_words_of(std::string_view text) {
  static const RE2 punctuation("[[:punct:]]", RE2::Latin1);
  std::string words = lowercase(text);
  RE2::GlobalReplace(&words, punctuation, " ");
  return split_words(words);
}

bool may_be_prompt(std::string_view text) {
  static const RE2 asks(R"((?i)[>=]$|^(?:please|input|type|give)\b.*[^.!]$)", RE2::Latin1);
  return plainly_asks(text) || RE2::PartialMatch(std::string(trim(text)), asks);
}

bool looks_like_prompt(std::string_view text, std::string_view opening) {
  return plainly_asks(text) ||
         (may_be_prompt(text) && may_be_prompt(opening) && !plainly_asks(opening));
}

bool is_request(std::string_view text) {
  static const RE2 asks(R"((?i)^(?:enter|please,? +(?:enter|input|type|give))\b)", RE2::Latin1);
  return RE2::PartialMatch(std::string(trim(text)), asks);
}

bool looks_like_complaint(std::string_view text, std::string_view opening) {
  const auto is_sentence = [](std::string_view one) {
    return trim(one).ends_with('.') || trim(one).ends_with('!');
  };
  return is_sentence(text) && !is_sentence(opening);
}

bool asks_alike(std::string_view text, std::string_view earlier,
                std::span<const std::string> typed) {
  text = trim(text);
  earlier = trim(earlier);
  if (text == earlier) return true;
  // In a game of questions, which one is asked is the result.
  if (text.ends_with('?') || !looks_like_prompt(text, earlier)) return false;
  static const RE2 next(
      "(?i)(?:(?:please )?enter (?:the |a |your )?)?"
      "(?:second|third|fourth|2nd|3rd|4th|next|another)(?: [a-z]+)?:?");
  const std::vector<std::string> words = plain_words_of(text);
  const auto is_typed = [&](const std::string& word) {
    return std::ranges::count(typed, word) > 0;
  };
  if (RE2::FullMatch(std::string(text), next)) return !is_typed(words.back());
  const std::vector<std::string> before = plain_words_of(earlier);
  if (words.size() < 2 || words.size() != before.size()) return false;
  const auto [word, other] = std::ranges::mismatch(words, before);
  if (word == words.end() || !std::equal(word + 1, words.end(), other + 1)) return false;
  if (const auto number = parse_number(*word)) return parse_number(*other) == *number - 1;
  return !is_typed(*word) && !changes_meaning(*word, *other);
}

}  // namespace judge
