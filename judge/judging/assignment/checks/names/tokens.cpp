#include "judging/assignment/checks/names/tokens.hpp"

#include <algorithm>
#include <utility>

namespace judge {
namespace {

constexpr int deepest_f_string = 8;

std::size_t newlines_in(std::string_view text) { return std::ranges::count(text, '\n'); }

bool is_f_string(const Lexeme& lexeme) {
  const std::string_view prefix = lexeme.text.substr(0, lexeme.text.find_first_of("'\""));
  return lexeme.kind == Lexeme::Kind::literal && prefix.find_first_of("fFtT") != prefix.npos;
}

bool forms_one_mark(std::string_view first, std::string_view second) {
  if (first.size() != 1 || first.data() + 1 != second.data()) return false;
  return (second == "=" && std::string_view("=!<>+-*/%&|^:").find(first) != first.npos) ||
         (first == ":" && second == ":") || (first == "-" && second == ">");
}

// Where the expression of an f-string's field ends: at its conversion, its format or its brace.
std::size_t length_of_expression(std::string_view field) {
  SourceScanner scanner(field, Syntax::python);
  int depth = 0;
  for (Lexeme lexeme = scanner.next(); lexeme.kind != Lexeme::Kind::end; lexeme = scanner.next()) {
    const Token mark{lexeme.text};
    const std::size_t place = lexeme.text.data() - field.data();
    if (depth == 0 && mark.is({"}", ":", "!"}) && field.substr(place, 2) != "!=") return place;
    depth +=
        static_cast<int>(mark.is({"(", "[", "{"})) - static_cast<int>(mark.is({")", "]", "}"}));
  }
  return field.size();
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> texts) const {
  return std::ranges::find(texts, text) != texts.end();
}

bool is_listed(std::string_view word, std::string_view list) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == word) return true;
    start = end + 1;
  }
  return false;
}

Tokens::Tokens(std::string_view text, Syntax syntax) {
  read(text, syntax, 1, 0);
  if (syntax == Syntax::c || syntax == Syntax::cpp) drop_disabled_code();
  pair_brackets();
}

const Token& Tokens::operator[](std::size_t place) const {
  static const Token beyond;
  return place < size() ? tokens_[place] : beyond;
}

std::size_t Tokens::after(std::size_t place) const {
  const std::size_t partner = (*this)[place].partner;
  return (partner == Token::nowhere ? place : std::max(place, partner)) + 1;
}

std::size_t Tokens::next_line(std::size_t place) const {
  ++place;
  while (place < size() && !tokens_[place].starts_line) ++place;
  return place;
}

void Tokens::read(std::string_view text, Syntax syntax, std::size_t line, int depth) {
  using Kind = Lexeme::Kind;
  SourceScanner scanner(text, syntax);
  bool starts_line = depth == 0;
  std::size_t indent = 0;
  for (Lexeme lexeme = scanner.next(); lexeme.kind != Kind::end; lexeme = scanner.next()) {
    if (lexeme.kind == Kind::newline) {
      starts_line = depth == 0;
      indent = 0;
    } else if (lexeme.is_blank()) {
      if (starts_line) indent += lexeme.text.size();
    } else if (!tokens_.empty() && forms_one_mark(tokens_.back().text, lexeme.text)) {
      tokens_.back().text = {tokens_.back().text.begin(), lexeme.text.end()};
    } else {
      tokens_.push_back({.text = lexeme.kind == Kind::literal ? "\"" : lexeme.text,
                         .line = line,
                         .is_word = lexeme.kind == Kind::word,
                         .starts_line = std::exchange(starts_line, false),
                         .indent = indent});
      if (syntax == Syntax::python && is_f_string(lexeme) && depth < deepest_f_string) {
        read_fields(lexeme.content, line, depth + 1);
      }
    }
    line += newlines_in(lexeme.text);
  }
}

void Tokens::read_fields(std::string_view content, std::size_t line, int depth) {
  for (std::size_t brace = content.find('{'); brace != content.npos; brace = content.find('{')) {
    const bool is_text = content.substr(brace).starts_with("{{");
    const bool names_a_character = content.substr(0, brace).ends_with("\\N");
    line += newlines_in(content.substr(0, brace));
    content.remove_prefix(brace + (is_text ? 2 : 1));
    if (is_text || names_a_character) continue;
    std::string_view expression = content.substr(0, length_of_expression(content));
    content.remove_prefix(expression.size());
    tokens_.push_back({"(", line});
    read(expression, Syntax::python, line, depth);
    if (tokens_.back().text == "=") tokens_.pop_back();
    line += newlines_in(expression);
    tokens_.push_back({")", line});
  }
}

void Tokens::drop_disabled_code() {
  std::vector<Token> kept;
  int depth = 0;
  for (std::size_t place = 0; place < size(); ++place) {
    if (tokens_[place].starts_line && tokens_[place].text == "#") {
      const Token& directive = (*this)[place + 1];
      const bool disables =
          directive.text == "if" && (*this)[place + 2].text == "0" && next_line(place) == place + 3;
      if (depth > 0 ? directive.text.starts_with("if") : disables) ++depth;
      if (depth > 0 && directive.text == "endif") --depth;
      if (depth == 1 && directive.is({"else", "elif"})) depth = 0;
    }
    if (depth == 0) kept.push_back(tokens_[place]);
  }
  tokens_ = std::move(kept);
}

void Tokens::pair_brackets() {
  std::size_t open = Token::nowhere;
  for (std::size_t place = 0; place < size(); ++place) {
    Token& token = tokens_[place];
    if (token.is({")", "]", "}"}) && open != Token::nowhere) {
      token.partner = open;
      tokens_[open].partner = place;
      open = tokens_[open].around;
    }
    token.around = open;
    if (token.is({"(", "[", "{"})) open = place;
  }
}

}  // namespace judge
