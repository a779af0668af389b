#include "render/statement/pdf/tex_text.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <boost/locale/utf.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "render/statement/source/formula_signs.hpp"

namespace judge {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

std::string with_tabs_expanded(std::string_view line) {
  constexpr std::size_t tab_stop = 8;
  std::string expanded;
  std::size_t column = 0;
  for (const Character& character : characters_of(line)) {
    const bool is_tab = character.code == '\t';
    const std::size_t width = is_tab ? tab_stop - (column % tab_stop) : columns_of(character.bytes);
    expanded += is_tab ? std::string(width, ' ') : std::string(character.bytes);
    column += width;
  }
  return expanded;
}

// The bytes at the start of `line` that fill a row, which ends after a space if one is near.
std::size_t bytes_of_row(std::string_view line, std::size_t columns) {
  const std::size_t bytes = bytes_within(line, columns);
  if (bytes == line.size()) return bytes;
  const std::size_t space = line.substr(0, bytes).rfind(' ');
  return space != line.npos && space > bytes / 2 ? space + 1 : bytes;
}

}  // namespace

std::vector<Character> characters_of(std::string_view text) {
  std::vector<Character> characters;
  for (const char* at = text.begin(); at != text.end();) {
    const char* start = at;
    const auto code = static_cast<int>(Utf8::decode(at, text.end()));
    characters.push_back({{start, at}, code});
  }
  return characters;
}

std::string tex_of_text(std::string_view text) {
  std::string tex;
  for (const char letter : text) {
    if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) {
      tex += {'\\', letter};
    } else if (letter == '\\') {
      tex += "\\textbackslash{}";
    } else if (letter == '^' || letter == '~') {
      tex += letter == '^' ? "\\textasciicircum{}" : "\\textasciitilde{}";
    } else {
      tex += letter;
    }
  }
  return tex;
}

std::string tex_of_prose(std::string_view text) {
  static const RE2 joining(R"(([<>,!?-])([<>,`-]))");
  std::string tex = tex_of_text(printable(text));
  // Matches do not overlap, so three signs in a row take a second round.
  for (int round = 0; round < 2; ++round) RE2::GlobalReplace(&tex, joining, R"(\1\\kern0pt{}\2)");
  return tex;
}

std::string tex_of_title(std::string_view title) {
  const std::string line = composed(join(split_words(title), " "));
  std::string tex;
  bool is_formula = false;
  for (const std::string_view piece : split_at_formulas(line)) {
    tex += is_formula ? fmt::format("${}$", piece) : tex_of_prose(piece);
    is_formula = !is_formula;
  }
  return tex;
}

std::string tex_of_code(std::string_view code) {
  const std::string spaced = replace_all(tex_of_text(code), " ", "\\ ");
  return replace_all(replace_all(spaced, "'", "\\textquotesingle{}"), "`", "\\textasciigrave{}");
}

Listing::Listing(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::string shown = composed(printable(text));
  for (const std::string_view line : split(shown, '\n')) lines_.push_back(with_tabs_expanded(line));
}

std::size_t Listing::width() const {
  std::size_t most = 0;
  for (const std::string& line : lines_) most = std::max(most, columns_of(line));
  return most;
}

std::vector<std::string> Listing::rows(std::size_t columns) const {
  std::vector<std::string> rows;
  for (std::string_view line : lines_) {
    while (bytes_of_row(line, columns) < line.size()) {
      const std::size_t bytes = bytes_of_row(line, columns - 1);
      rows.push_back(tex_of_code(line.substr(0, bytes)) + "\\JudgeContinued");
      line.remove_prefix(bytes);
    }
    rows.push_back(tex_of_code(line));
  }
  return rows;
}

std::string tex_hex(std::string_view bytes) { return boost::algorithm::hex(std::string(bytes)); }

}  // namespace judge
