#include "toolchain/project/source_text.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

bool is_name_letter(unsigned char c) { return std::isalnum(c) != 0 || c >= 0x80; }

template <typename IsLetter>
WordSet runs_of(std::string_view text, IsLetter is_letter) {
  WordSet words;
  for (const char* at = text.begin(); at != text.end();) {
    const char* start = std::find_if(at, text.end(), is_letter);
    at = std::find_if_not(start, text.end(), is_letter);
    if (at != start) words.emplace(start, at);
  }
  return words;
}

}  // namespace

std::string_view CodeTokens::next() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\v\f\r"), rest_.size()));
  const auto name = std::ranges::find_if_not(rest_, is_identifier_letter) - rest_.begin();
  const std::string_view token = rest_.substr(0, std::max<std::size_t>(name, 1));
  rest_.remove_prefix(token.size());
  return token;
}

bool has_function(std::string_view code, std::string_view name) {
  CodeTokens tokens(code);
  std::string_view previous;
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    if (token == name && previous != "." && previous != ":" && tokens.peek() == "(") return true;
  }
  return false;
}

WordSet identifiers_in(std::string_view text) { return runs_of(text, is_identifier_letter); }

WordSet file_names_in(std::string_view text) {
  WordSet words =
      runs_of(text, [](char c) { return is_identifier_letter(c) || c == '.' || c == '-'; });
  std::erase_if(words, [](const std::string& word) { return word.find('.') == std::string::npos; });
  return words;
}

std::string squeezed(std::string_view name) {
  std::string text = case_folded(name);
  std::erase_if(text, [](char c) { return !is_name_letter(c); });
  return text;
}

}  // namespace judge
