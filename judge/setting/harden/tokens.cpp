#include "setting/harden/tokens.hpp"

#include <algorithm>
#include <array>

namespace judge {
namespace {

using TokenKind = SourceToken::Kind;

// `rest` begins with a mark, which may be the start of a longer operator.
std::size_t length_of_sign(std::string_view rest) {
  constexpr std::array<std::string_view, 27> signs{
      ">>>", "<=>", "<<=", ">>=", "//=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
      "--",  "->",  "::",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", ":=", "//"};
  const auto sign = std::ranges::find_if(signs, [&](auto s) { return rest.starts_with(s); });
  return sign == signs.end() ? 1 : sign->size();
}

SourceToken token_from(const Lexeme& first, SourceScanner& scanner, std::string_view source) {
  switch (first.kind) {
    case Lexeme::Kind::word:
      return {TokenKind::word, first.text};
    case Lexeme::Kind::number:
      return {TokenKind::number, first.text};
    case Lexeme::Kind::literal:
      return {TokenKind::literal, first.text};
    case Lexeme::Kind::newline:
      return {TokenKind::sign, first.text.substr(first.text.size() - 1)};
    default:
      const std::string_view rest(first.text.begin(), source.end());
      const std::size_t length = length_of_sign(rest);
      for (std::size_t taken = 1; taken < length; ++taken) scanner.next();
      return {TokenKind::sign, rest.substr(0, length)};
  }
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
  SourceScanner scanner(source, syntax);
  for (Lexeme next = scanner.next_nonblank(); next.kind != Lexeme::Kind::end;
       next = scanner.next_nonblank()) {
    if (next.ends_line() && (syntax != Syntax::python || !open.empty())) continue;
    if (next.text == "#") {
      scanner.skip_line();
      continue;
    }
    SourceToken token = token_from(next, scanner, source);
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
