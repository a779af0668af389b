#include "render/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
Terminal Terminal::of(std::FILE* stream) {
  Terminal terminal;
  terminal.interactive = isatty(fileno(stream)) != 0 && environment("TERM") != "dumb";
  terminal.coloured = terminal.interactive && !environment("NO_COLOR");
  if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    terminal.width = size.ws_col;
  }
  return terminal;
}

std::string Terminal::paint(Colour colour, std::string_view text) const {
  if (!coloured || colour == Colour::plain) return std::string(text);
  constexpr std::array codes{"0", "1", "2", "31", "32", "33", "34", "35", "1;7;31"};
  return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<std::size_t>(colour)), text);
}

std::string Terminal::paint(Verdict verdict) const {
  return paint(colour_of(verdict), pad(to_string(verdict), 3));
}

Colour colour_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::AC:
      return Colour::green;
    case Verdict::TLE:
    case Verdict::MLE:
    case Verdict::OLE:
      return Colour::yellow;
    case Verdict::JE:
      return Colour::magenta;
    default:
      return Colour::red;
  }
}

std::string fit(std::string_view bytes, std::size_t columns) {
  std::string line = printable(bytes);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  if (bytes_within(line, columns) == line.size()) return line;
  const std::size_t dots = std::min<std::size_t>(3, columns);
  return line.substr(0, bytes_within(line, columns - dots)).append(dots, '.');
}

std::string pad(std::string_view bytes, std::size_t columns) {
  std::string line = fit(bytes, columns);
  return line.append(columns - columns_of(line), ' ');
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw_errno("write to standard output");
  }
}

}  // namespace judge
