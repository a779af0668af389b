#include "toolchain/scanner.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/text.hpp"

namespace judge {
namespace {

// Finds the lexeme with which a text begins. Places count from there, and may lie past the end.
class FirstLexeme {
 public:
  FirstLexeme(std::string_view text, Syntax syntax) : text_(text), syntax_(syntax) {}

  Lexeme read() const {
    if (text_.empty()) return {.text = text_};
    if (const std::size_t end = after_newline(0); end > 0) return up_to(end, Kind::newline);
    if (const std::size_t end = after_blanks(0); end > 0) return up_to(end, Kind::space);
    if (const std::size_t end = after_splices(0); end > 0) return up_to(end, Kind::space);
    if (const std::size_t end = after_comment(); end > 0) return up_to(end, Kind::comment);
    if (text_[0] >= '0' && text_[0] <= '9') return up_to(after_number(), Kind::number);
    std::size_t word = 0;
    while (is_identifier_letter(at(word))) ++word;
    if (const auto literal = literal_after(text_.substr(0, word))) return *literal;
    return word > 0 ? up_to(word, Kind::word) : up_to(1, Kind::mark);
  }

 private:
  using Kind = Lexeme::Kind;

  bool is_c() const { return syntax_ == Syntax::c || syntax_ == Syntax::cpp; }
  // GNU C has C++'s raw strings too.
  bool has_cpp_literals() const { return is_c() || syntax_ == Syntax::other; }

  char at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }
  bool has(std::size_t place, std::string_view wanted) const {
    return place < text_.size() && text_.substr(place).starts_with(wanted);
  }
  bool ends_line(std::size_t place) const {
    return place >= text_.size() || after_newline(place) > place;
  }
  Lexeme up_to(std::size_t end, Kind kind) const { return {kind, text_.substr(0, end)}; }

  // Each after_x returns where it started if there is no x.
  std::size_t after_newline(std::size_t place) const {
    if (at(place) == '\r') ++place;
    return at(place) == '\n' ? place + 1 : place;
  }

  std::size_t after_blanks(std::size_t place) const {
    return std::min(text_.find_first_not_of(" \t\v\f", place), text_.size());
  }

  // C compilers allow blanks after the backslash.
  std::size_t after_splices(std::size_t place) const {
    while (at(place) == '\\' && (is_c() || syntax_ == Syntax::python)) {
      const std::size_t line_end = is_c() ? after_blanks(place + 1) : place + 1;
      if (after_newline(line_end) == line_end) break;
      place = after_newline(line_end);
    }
    return place;
  }

  // Only C joins lines before it looks for comments, so there a splice may stand anywhere.
  std::size_t following(std::size_t place) const {
    return is_c() ? after_splices(place + 1) : place + 1;
  }
  bool has_pair(std::size_t place, char first, char second) const {
    return at(place) == first && at(following(place)) == second;
  }

  std::size_t after_comment() const {
    std::size_t place = 0;
    if (syntax_ == Syntax::python ? at(0) == '#' : has_pair(0, '/', '/')) {
      while (!ends_line(place)) place = following(place);
      return place;
    }
    if (syntax_ == Syntax::python || !has_pair(0, '/', '*')) return 0;
    for (std::size_t depth = 0; place < text_.size(); ++place) {
      if ((place == 0 || syntax_ == Syntax::kotlin) && has_pair(place, '/', '*')) {
        ++depth;
        place = following(place);
      } else if (has_pair(place, '*', '/')) {
        place = following(place);
        if (--depth == 0) return place + 1;
      }
    }
    return place;
  }

  std::size_t after_number() const {
    std::size_t place = 0;
    while (is_identifier_letter(at(place)) || at(place) == '.' ||
           (has_cpp_literals() && at(place) == '\'' && is_identifier_letter(at(place + 1)))) {
      ++place;
    }
    return place;
  }

  bool is_prefix(std::string_view word) const {
    const auto is_among = [](std::string_view text, std::initializer_list<std::string_view> all) {
      return std::ranges::count(all, text) > 0;
    };
    if (syntax_ == Syntax::python) {
      return is_among(lowercase(word),
                      {"r", "u", "b", "f", "t", "ur", "br", "rb", "fr", "rf", "tr", "rt"});
    }
    return has_cpp_literals() &&
           is_among(word, {"L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"});
  }

  std::optional<Lexeme> literal_after(std::string_view prefix) const {
    const std::size_t start = prefix.size();
    const char quote = at(start);
    if ((quote != '"' && quote != '\'') || (start > 0 && !is_prefix(prefix))) return std::nullopt;
    if (has_cpp_literals() && prefix.ends_with('R')) return raw_string(start);
    const bool has_triples =
        syntax_ == Syntax::python || syntax_ == Syntax::other || (!is_c() && quote == '"');
    const std::string triple(3, quote);
    return has_triples && has(start, triple) ? text_block(start, triple) : plain_literal(start);
  }

  Lexeme literal(std::size_t begin, std::size_t end, std::size_t closer_size) const {
    return {Kind::literal, text_.substr(0, end + closer_size), text_.substr(begin, end - begin)};
  }

  // R"tag(...)tag"
  std::optional<Lexeme> raw_string(std::size_t quote) const {
    constexpr std::size_t longest_tag = 16;
    const std::string_view head = text_.substr(quote + 1, longest_tag + 1);
    const std::size_t tag = head.find_first_of("() \\\t\r\n");
    if (at(quote) != '"' || tag == head.npos || head[tag] != '(') return std::nullopt;
    const std::string closer = ')' + std::string(head.substr(0, tag)) + '"';
    const std::size_t begin = quote + tag + 2;
    return literal(begin, std::min(text_.find(closer, begin), text_.size()), closer.size());
  }

  // Kotlin's has no escapes, and ends with the last three of a run of quotes.
  Lexeme text_block(std::size_t start, std::string_view triple) const {
    const bool is_kotlin = syntax_ == Syntax::kotlin;
    std::size_t end = start + 3;
    while (end < text_.size() && !has(end, triple)) end += !is_kotlin && at(end) == '\\' ? 2 : 1;
    while (is_kotlin && has(end + 1, triple)) ++end;
    return literal(start + 3, end, 3);
  }

  // One that is not closed, such as a lifetime in Rust, ends with its line. Even in Python's raw
  // strings, a backslash keeps a quote from closing it.
  Lexeme plain_literal(std::size_t quote) const {
    std::size_t end = following(quote);
    for (; !ends_line(end) && at(end) != at(quote); end = following(end)) {
      if (at(end) != '\\') continue;
      end = following(end);
      if (has(end, "\r\n")) ++end;
    }
    return literal(quote + 1, end, ends_line(end) ? 0 : 1);
  }

  std::string_view text_;
  Syntax syntax_;
};

}  // namespace

Syntax syntax_of(const Language* language) {
  if (language == nullptr || language->family == "cpp") return Syntax::cpp;
  if (language->family == "c") return Syntax::c;
  if (language->entry == EntryKind::java_class) return Syntax::java;
  if (language->entry == EntryKind::kotlin_class) return Syntax::kotlin;
  // The shell's comments and quotes are near enough to Python's.
  if (language->family.starts_with("python") || language->family == "bash") return Syntax::python;
  return Syntax::other;
}

Lexeme SourceScanner::next() {
  const Lexeme lexeme = FirstLexeme(rest_, syntax_).read();
  rest_.remove_prefix(lexeme.text.size());
  return lexeme;
}

Lexeme SourceScanner::next_nonblank() {
  Lexeme lexeme = next();
  while (lexeme.is_blank()) lexeme = next();
  return lexeme;
}

void SourceScanner::skip_line() {
  while (!next().ends_line()) {
  }
}

ScannedSource scan_source(std::string_view text, Syntax syntax) {
  using Kind = Lexeme::Kind;
  ScannedSource scanned{std::string(text)};
  SourceScanner scanner(text, syntax);
  for (Lexeme lexeme = scanner.next(); lexeme.kind != Kind::end; lexeme = scanner.next()) {
    if (lexeme.kind == Kind::literal) scanned.literals.push_back(lexeme.content);
    if (lexeme.kind != Kind::literal && lexeme.kind != Kind::comment) continue;
    const auto begin = scanned.code.begin() + (lexeme.text.data() - text.data());
    std::replace_if(begin, begin + std::ssize(lexeme.text), [](char c) { return c != '\n'; }, ' ');
  }
  return scanned;
}

bool is_identifier_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || byte >= 0x80 || c == '_' || c == '$';
}

}  // namespace judge
