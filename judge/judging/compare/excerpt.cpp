#include <algorithm>

#include "base/text.hpp"
#include "judging/compare.hpp"
#include "judging/compare/window.hpp"

namespace judge {
namespace {

using comparing::Window;

constexpr std::size_t excerpt_lines = 12;
constexpr std::size_t lines_before_mark = 3;
constexpr std::size_t excerpt_width = 200;
// The mark must be in sight on a narrow terminal, beside the other file's excerpt.
constexpr std::size_t widest_lead_in = 24;

// Moves past the line's end and returns its start, cut to the width.
std::string take_line(Window& window) {
  const std::string_view start = window.view().substr(0, excerpt_width + 1);
  std::string line = shorten(start.substr(0, start.find('\n')), excerpt_width);
  while (window.top_up()) {
    const std::size_t end = window.view().find('\n');
    window.advance(end == std::string_view::npos ? window.view().size() : end + 1);
    if (end != std::string_view::npos) break;
  }
  return line;
}

void take_lines(Window& window, std::size_t count, Excerpt& excerpt) {
  for (std::size_t taken = 0; taken < count && window.top_up(); ++taken) {
    if (taken > 0) excerpt.text += '\n';
    excerpt.text += take_line(window);
  }
  excerpt.continues = window.top_up();
}

// The part of the marked line that comes before the mark.
std::string lead_in_of(std::string_view line) {
  if (line.size() <= widest_lead_in + 3) return std::string(line);
  line.remove_prefix(line.size() - widest_lead_in);
  const auto continues_character = [](char byte) { return (byte & 0xc0) == 0x80; };
  while (!line.empty() && continues_character(line.front())) line.remove_prefix(1);
  return "..." + std::string(line);
}

}  // namespace

Excerpt excerpt_of(FileReader file) {
  Window window(std::move(file));
  Excerpt excerpt;
  take_lines(window, excerpt_lines, excerpt);
  return excerpt;
}

Excerpt excerpt_of(FileReader file, std::uint64_t offset, std::size_t length) {
  Window window(std::move(file));
  const std::uint64_t context = std::min<std::uint64_t>(offset, Window::reach);
  const std::size_t lines_passed = window.skip_to(offset - context);
  const std::string_view before = window.view().substr(0, context);
  const std::vector<std::string_view> lines = split(before, '\n');

  // The first of these lines may have begun out of view.
  const std::size_t marked = lines.size() - 1;
  const std::size_t whole = marked - (context < offset && marked > 0 ? 1 : 0);
  const std::size_t shown = std::min(whole, lines_before_mark);
  Excerpt excerpt{.first_line = 1 + lines_passed + marked - shown};
  for (std::size_t line = marked - shown; line < marked; ++line) {
    excerpt.text += shorten(lines[line], excerpt_width) + '\n';
  }
  excerpt.text += lead_in_of(lines.back());
  excerpt.mark = excerpt.text.size();

  window.advance(before.size());
  take_lines(window, excerpt_lines - shown, excerpt);
  const std::string_view after = std::string_view(excerpt.text).substr(*excerpt.mark);
  excerpt.mark_length = std::min(length, after.substr(0, after.find('\n')).size());
  return excerpt;
}

}  // namespace judge
