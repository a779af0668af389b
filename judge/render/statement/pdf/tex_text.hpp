// Text that must stay text when TeX reads it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Character {
  std::string_view bytes;
  /// Negative if the bytes are not UTF-8.
  int code = 0;
};

std::vector<Character> characters_of(std::string_view text);

/// Plain text, with all that TeX would act on escaped.
std::string tex_of_text(std::string_view text);

/// The same for the fonts of our class, in which signs such as << would join into one.
std::string tex_of_prose(std::string_view text);

/// The same on one line, but for formulas between dollar signs.
std::string tex_of_title(std::string_view title);

/// For a typewriter font: spaces and quotation marks too stay as they are.
std::string tex_of_code(std::string_view code);

/// Lines of code or data as they are shown: tabs are spaces, and control codes are escapes.
class Listing {
 public:
  explicit Listing(std::string_view text);

  /// In columns of a typewriter font.
  std::size_t width() const;
  /// As TeX. A line of more than `columns` takes several rows, and a mark ends all but the last.
  std::vector<std::string> rows(std::size_t columns) const;

 private:
  std::vector<std::string> lines_;
};

/// As \pdfescapehex writes it, so that any name can pass through TeX.
std::string tex_hex(std::string_view bytes);

}  // namespace judge
