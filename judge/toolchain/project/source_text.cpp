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

// What a comment or a literal opens and closes with.
struct Enclosure {
  std::size_t opening = 0;
  std::string closing;
  bool is_literal = false;
  bool has_escapes = false;
};

// `word` is the name or number that ends where `rest` begins.
std::optional<Enclosure> enclosure_at(std::string_view rest, std::string_view word,
                                      Comments comments) {
  const bool has_slashes = comments == Comments::slashes;
  if (rest.starts_with(has_slashes ? "//" : "#")) return Enclosure{1, "\n"};
  if (has_slashes && rest.starts_with("/*")) return Enclosure{2, "*/"};
  const char quote = rest.front();
  const bool separates_digits = has_slashes && quote == '\'' && parse_integer(word.substr(0, 1));
  if ((quote != '"' && quote != '\'') || separates_digits) return std::nullopt;
  const std::size_t bracket = rest.substr(0, 18).find('(');
  if (has_slashes && quote == '"' && word == "R" && bracket != std::string_view::npos) {
    return Enclosure{bracket + 1, ")" + std::string(rest.substr(1, bracket - 1)) + '"', true};
  }
  const std::size_t quotes = rest.starts_with(std::string(3, quote)) ? 3 : 1;
  return Enclosure{quotes, std::string(quotes, quote), true, true};
}

// A plain literal that is not closed, such as a lifetime in Rust, ends with its line.
std::size_t closing_place(std::string_view rest, const Enclosure& enclosure) {
  std::size_t at = enclosure.opening;
  while (at < rest.size() && !rest.substr(at).starts_with(enclosure.closing) &&
         (enclosure.closing.size() > 1 || rest[at] != '\n')) {
    at += enclosure.has_escapes && rest[at] == '\\' ? 2 : 1;
  }
  return std::min(at, rest.size());
}

}  // namespace

bool is_identifier_letter(char c) { return is_name_letter(c) || c == '_' || c == '$'; }

ScannedSource scan_source(std::string_view text, Comments comments) {
  ScannedSource scanned{std::string(text)};
  for (std::size_t at = 0, word = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto enclosure = enclosure_at(rest, text.substr(word, at - word), comments);
    if (!enclosure) {
      ++at;
      if (!is_identifier_letter(rest.front()) && rest.front() != '\'') word = at;
      continue;
    }
    const std::size_t end = closing_place(rest, *enclosure);
    if (enclosure->is_literal) {
      scanned.literals.push_back(rest.substr(enclosure->opening, end - enclosure->opening));
    }
    word = std::min(at + end + enclosure->closing.size(), text.size());
    for (; at < word; ++at) {
      if (text[at] != '\n') scanned.code[at] = ' ';
    }
  }
  return scanned;
}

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
