// A file's code as a row of words and marks, without its comments and without what its strings say.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "toolchain/scanner.hpp"

namespace judge {

struct Token {
  /// A word, a number, a quote for any literal, or a mark. "::", "->", "==" and other marks with
  /// an "=" are one token. Empty beyond the ends of the file.
  std::string_view text;
  std::size_t line = 0;
  bool is_word = false;
  /// No code comes before it on its line, which is not joined to the line before.
  bool starts_line = false;
  /// How many blanks begin that line.
  std::size_t indent = 0;
  /// The place of the bracket that pairs with it, and of the innermost open one around it.
  std::size_t partner = nowhere;
  std::size_t around = nowhere;

  static constexpr std::size_t nowhere = -1;

  bool is(std::initializer_list<std::string_view> texts) const;
};

/// Whether `word` is among those that single spaces separate in `list`.
bool is_listed(std::string_view word, std::string_view list);

/// The tokens are views of the text. In Python, the code within an f-string's braces follows the
/// string in round brackets. In C, what `#if 0` leaves out is no code.
class Tokens {
 public:
  Tokens(std::string_view text, Syntax syntax);

  std::size_t size() const { return tokens_.size(); }
  /// Any place may be asked for, even that before 0.
  const Token& operator[](std::size_t place) const;
  /// The place after the token, or after its partner if it opens a bracket.
  std::size_t after(std::size_t place) const;
  /// The place of the first token on the next line.
  std::size_t next_line(std::size_t place) const;

 private:
  void read(std::string_view text, Syntax syntax, std::size_t line, int depth);
  void read_fields(std::string_view content, std::size_t line, int depth);
  void drop_disabled_code();
  void pair_brackets();

  std::vector<Token> tokens_;
};

}  // namespace judge
