#include "render/picture.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

constexpr std::size_t most_picture_lines = 60;

// The length of the colour code, ESC [ numbers m, that starts `text`; 0 if none does.
std::size_t colour_code_length(std::string_view text) {
  if (!text.starts_with("\x1b[")) return 0;
  const std::size_t end = text.find_first_not_of("0123456789;", 2);
  return end != std::string_view::npos && text[end] == 'm' ? end + 1 : 0;
}

std::string picture_line(std::string_view line, bool coloured) {
  std::string shown;
  while (!line.empty()) {
    const std::size_t code = colour_code_length(line);
    const std::string_view piece = line.substr(0, code > 0 ? code : line.find('\x1b', 1));
    if (code == 0) shown += printable(piece);
    if (code > 0 && coloured) shown += piece;
    line.remove_prefix(piece.size());
  }
  return coloured ? shown + "\x1b[0m" : shown;
}

}  // namespace

std::string format_picture(const Picture& picture, const Terminal& terminal) {
  const std::vector<std::string_view> lines = split(picture.text, '\n');
  if (lines.size() > most_picture_lines) return "";
  std::string text;
  for (const std::string_view line : lines) {
    if (columns_of(picture_line(line, false)) > terminal.width) return "";
    if (!line.empty()) text += picture_line(line, terminal.coloured) + '\n';
  }
  return text;
}

}  // namespace judge
