#include "render/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <clocale>
#include <cwchar>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

struct Prefix {
  std::size_t bytes = 0;
  std::size_t columns = 0;
};

std::size_t width_of(std::uint32_t code) {
  if (code < 0x80) return 1;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t usual = uselocale(unicode);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(usual);
  return width < 0 ? 1 : width;
}

Prefix longest_prefix(std::string_view text, std::size_t columns) {
  Prefix prefix;
  for (const char* at = text.begin(); at != text.end();) {
    const std::size_t width =
        width_of(boost::locale::utf::utf_traits<char>::decode(at, text.end()));
    if (prefix.columns + width > columns) break;
    prefix = {static_cast<std::size_t>(at - text.begin()), prefix.columns + width};
  }
  return prefix;
}

}  // namespace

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

std::size_t columns_of(std::string_view text) {
  return longest_prefix(text, 2 * text.size()).columns;
}

std::string fit(std::string_view bytes, std::size_t columns) {
  std::string line = printable(bytes);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  if (longest_prefix(line, columns).bytes == line.size()) return line;
  const std::size_t dots = std::min<std::size_t>(3, columns);
  return line.substr(0, longest_prefix(line, columns - dots).bytes).append(dots, '.');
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
