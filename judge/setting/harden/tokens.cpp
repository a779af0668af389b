#include "setting/harden/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace judge {
namespace {

using TokenKind = SourceToken::Kind;

bool is_word_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 128; }

// The length of `rest` up to and including `closer`, which is looked for from `from`.
std::size_t length_through(std::string_view rest, std::size_t from, std::string_view closer,
                           bool has_escapes) {
  for (std::size_t at = from; at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(closer)) return at + closer.size();
    if (has_escapes && rest[at] == '\\') ++at;
  }
  return rest.size();
}

std::size_t length_of_ignored(std::string_view rest, Syntax syntax) {
  const bool is_python = syntax == Syntax::python;
  if (rest[0] == '#' || (!is_python && rest.starts_with("//"))) {
    return std::max<std::size_t>(length_through(rest, 0, "\n", !is_python) - 1, 1);
  }
  if (!is_python && rest.starts_with("/*")) return length_through(rest, 2, "*/", false);
  if (rest.starts_with("\\\n")) return 2;
  return std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
}

SourceToken next_token(std::string_view rest, Syntax syntax) {
  if (syntax == Syntax::cpp && rest.starts_with("R\"")) {
    const std::string closer = ')' + std::string(rest.substr(2, rest.find('(') - 2)) + '"';
    return {TokenKind::text, rest.substr(0, length_through(rest, 2, closer, false))};
  }
  for (const std::string_view quote : {"\"\"\"", "'''", "\"", "'"}) {
    if (!rest.starts_with(quote)) continue;
    return {TokenKind::text, rest.substr(0, length_through(rest, quote.size(), quote, true))};
  }
  if (is_word_character(rest[0])) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
    const auto end = std::ranges::find_if_not(rest, [&](char c) {
      return is_word_character(c) || (is_number && (c == '.' || c == '\''));
    });
    return {is_number ? TokenKind::number : TokenKind::word, {rest.begin(), end}};
  }
  constexpr std::array<std::string_view, 27> signs{
      ">>>", "<=>", "<<=", ">>=", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
      "--",  "->",  "::",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", ":=", "//"};
  const auto sign = std::ranges::find_if(signs, [&](auto s) { return rest.starts_with(s); });
  return {TokenKind::sign, rest.substr(0, sign == signs.end() ? 1 : sign->size())};
}

// The place of the bracket that closes a list of types opened at `open`, if it looks like one.
std::optional<std::size_t> end_of_type_list(const std::vector<SourceToken>& tokens,
                                            std::size_t open) {
  std::ptrdiff_t depth = 0;
  for (std::size_t at = open; at < std::min(tokens.size(), open + 100); ++at) {
    const std::string_view text = tokens[at].text;
    if (text == "<") {
      ++depth;
    } else if (text.find_first_not_of('>') == std::string_view::npos) {
      depth -= std::ssize(text);
      if (depth <= 0) return at;
    } else if (text == "(" || text == "[") {
      at = tokens[at].partner;
    } else if (tokens[at].kind == TokenKind::sign && text != "::" && text != "," && text != "*" &&
               text != "." && text != "+") {
      break;
    }
  }
  return std::nullopt;
}

void mark_angles(std::vector<SourceToken>& tokens) {
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].text != "<" || tokens[at - 1].kind != TokenKind::word) continue;
    const auto end = end_of_type_list(tokens, at);
    if (!end) continue;
    tokens[at].kind = tokens[*end].kind = TokenKind::angle;
    tokens[at].partner = *end;
    tokens[*end].partner = at;
    at = *end;
  }
}

}  // namespace

std::optional<Syntax> syntax_of(const fs::path& file) {
  const fs::path extension = file.extension();
  if (extension == ".c") return Syntax::c;
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return Syntax::cpp;
  if (extension == ".java") return Syntax::java;
  if (extension == ".py") return Syntax::python;
  return std::nullopt;
}

std::vector<SourceToken> tokenize(std::string_view source, Syntax syntax) {
  std::vector<SourceToken> tokens;
  std::vector<std::size_t> open;
  while (!source.empty()) {
    const bool ends_statement = syntax == Syntax::python && source[0] == '\n' && open.empty();
    if (const std::size_t ignored = ends_statement ? 0 : length_of_ignored(source, syntax)) {
      source.remove_prefix(ignored);
      continue;
    }
    SourceToken token = next_token(source, syntax);
    source.remove_prefix(token.text.size());
    if (token.text == "(" || token.text == "[" || token.text == "{") open.push_back(tokens.size());
    if (token.text == ")" || token.text == "]" || token.text == "}") {
      if (open.empty()) return {};
      token.partner = open.back();
      tokens[open.back()].partner = tokens.size();
      open.pop_back();
    }
    tokens.push_back(token);
  }
  if (!open.empty()) return {};
  if (syntax != Syntax::python) mark_angles(tokens);
  return tokens;
}

}  // namespace judge
