// As much of TeX's syntax as is needed to find commands and their arguments. Nothing is expanded.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

struct TexToken {
  enum class Kind {
    /// One byte.
    character,
    /// With its backslash.
    command,
    /// All of a \verb, a listing or a web address, in which nothing has a meaning.
    verbatim,
    /// From % to before the line's end, or all of a `comment` environment or of \iffalse ... \fi.
    comment,
  };

  Kind kind = Kind::character;
  std::string_view text;

  /// `names` are separated by spaces, and have no backslashes.
  bool is_command_among(std::string_view names) const;
};

/// Whether `word` is one of `words`, which are separated by spaces.
bool is_word_among(std::string_view word, std::string_view words);

class TexCursor {
 public:
  explicit TexCursor(std::string_view text) : text_(text) {}

  bool at_end() const { return offset_ >= text_.size(); }
  std::size_t offset() const { return offset_; }
  std::string_view rest() const { return text_.substr(offset_); }

  TexToken next();
  /// Takes `word` if it comes next.
  bool skip(std::string_view word);
  /// What is between the braces or brackets that come next. If none do, nothing is taken.
  std::optional<std::string_view> argument() { return between('{', '}'); }
  std::optional<std::string_view> option() { return between('[', ']'); }

 private:
  std::optional<std::string_view> between(char opening, char closing);

  std::string_view text_;
  std::size_t offset_ = 0;
};

/// A title as plain text. Formulas keep their dollar signs, and unknown commands are dropped.
std::string plain_text_of_tex(std::string_view tex);

}  // namespace judge
