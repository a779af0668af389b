// Tells code from comments and literals. Nothing else in the judge knows where those begin and end.
//
// Any text can be scanned, in time proportional to its length, and every byte belongs to exactly
// one lexeme. What is never closed ends with its line if it must, and otherwise with the text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "toolchain/language.hpp"

namespace judge {

/// `other` is a best guess: C's comments, and the literals of all the rest.
enum class Syntax { c, cpp, java, kotlin, python, other };

/// A header has no language.
Syntax syntax_of(const Language* language);

struct Lexeme {
  enum class Kind {
    /// Blanks within a line, or a line splice: a backslash that joins two lines.
    space,
    newline,
    comment,
    word,
    number,
    /// A string or a character, with any prefix such as u8R or rb.
    literal,
    /// One byte of punctuation.
    mark,
    end,
  };

  Kind kind = Kind::end;
  std::string_view text;
  /// What stands between a literal's delimiters.
  std::string_view content;

  bool is_blank() const { return kind == Kind::space || kind == Kind::comment; }
  bool ends_line() const { return kind == Kind::newline || kind == Kind::end; }
};

/// Its lexemes are views of the text. A splice in the middle of a word makes two words of it.
class SourceScanner {
 public:
  SourceScanner(std::string_view text, Syntax syntax) : rest_(text), syntax_(syntax) {}

  Lexeme next();
  /// Passes over spaces and comments, but not over the end of a line.
  Lexeme next_nonblank();
  /// Goes to the start of the next line that is not joined to this one.
  void skip_line();

 private:
  std::string_view rest_;
  Syntax syntax_;
};

struct ScannedSource {
  /// The text with spaces in place of its comments and literals, so that all else keeps its place.
  std::string code;
  /// The content of each literal, as views of the text.
  std::vector<std::string_view> literals;
};

ScannedSource scan_source(std::string_view text, Syntax syntax);

bool is_identifier_letter(char c);

}  // namespace judge
