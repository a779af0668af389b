#include "classroom/report/hidden_code.hpp"

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

constexpr std::string_view hidden_line_notice = "    (a line of the teacher's code)";

bool is_word_letter(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }

// Only ASCII, since compilers write other bytes in several ways.
std::string visible_letters(std::string_view line) {
  std::string letters(line);
  std::erase_if(letters, [](unsigned char c) { return c <= ' ' || c >= 0x7f; });
  return letters;
}

// GCC, Clang and rustc put "  12 | " before a line that they quote.
std::string_view without_gutter(std::string_view line) {
  const std::size_t bar = line.find_first_not_of(" 0123456789+");
  return bar != std::string_view::npos && line[bar] == '|' ? line.substr(bar + 1) : line;
}

// What points into the line above it.
bool is_underlining(std::string_view line) {
  return line.find_first_not_of(" \t^~|") == std::string_view::npos && !trim(line).empty();
}

struct Literal {
  std::size_t start = 0;
  std::size_t size = 0;
  /// A short number is common in any message, so it is known by the sign before it, as in "(7".
  std::string identity;
};

std::size_t end_of_string(std::string_view line, std::size_t start) {
  for (std::size_t at = start + 1; at < line.size(); at += line[at] == '\\' ? 2 : 1) {
    if (line[at] == '"') return at + 1;
  }
  return line.size();
}

std::vector<Literal> literals_in(std::string_view line) {
  constexpr std::size_t shortest_telling = 4;
  std::vector<Literal> literals;
  char sign = ':';
  for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
    const auto first = static_cast<unsigned char>(line[at]);
    end = first == '"' ? end_of_string(line, at) : at + 1;
    while (is_word_letter(first) && end < line.size() && is_word_letter(line[end])) ++end;
    const bool is_line_number = at > 0 && line[at - 1] == ':';
    if (first == '"' || (std::isdigit(first) != 0 && !is_line_number)) {
      // A compiler may leave out a number's suffix.
      const std::size_t size =
          first == '"' ? end - at : std::min(line.find_first_not_of("0123456789", at), end) - at;
      const std::string text(line.substr(at, line.substr(at).starts_with("0x") ? end - at : size));
      if (text.size() >= shortest_telling) {
        literals.push_back({at, end - at, text});
      } else if (sign != ':' && !is_word_letter(sign)) {
        literals.push_back({at, end - at, sign + text});
      }
    }
    if (std::isspace(first) == 0) sign = line[end - 1];
  }
  return literals;
}

}  // namespace

void LineSet::add(std::string_view text) {
  for (const std::string_view line : split(text, '\n')) {
    // A lone bracket tells nothing.
    if (std::ranges::any_of(line, is_word_letter)) lines_.insert(visible_letters(line));
  }
}

bool LineSet::has(std::string_view line) const {
  const std::string whole = visible_letters(without_gutter(line));
  if (whole.empty()) return false;
  if (lines_.contains(whole) || lines_.contains(visible_letters(line))) return true;
  if (!whole.ends_with("...") || whole.size() == 3) return false;
  const std::string_view start(whole.data(), whole.size() - 3);
  const auto next = lines_.lower_bound(start);
  return next != lines_.end() && next->starts_with(start);
}

bool LineSet::has_part_of(std::string_view line, const LineSet& known) const {
  constexpr std::size_t shortest_line = 16;
  const std::string letters = visible_letters(line);
  for (std::string_view rest = letters; rest.size() >= shortest_line; rest.remove_prefix(1)) {
    const std::string_view start = rest.substr(0, shortest_line);
    for (auto at = lines_.lower_bound(start);
         at != lines_.end() && at->starts_with(start) && *at <= rest; ++at) {
      if (rest.starts_with(*at) && !known.lines_.contains(*at)) return true;
    }
  }
  return false;
}

HiddenCode::HiddenCode(const Problem& problem) {
  for (const auto& [language, folder] : problem.includes) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (!entry.is_regular_file()) continue;
      const std::string text = expand_constants(read_file(entry.path()), problem.constants);
      if (text.find('\0') != std::string::npos) continue;
      is_empty_ = false;
      lines_.add(text);
      // Where a tool takes only UTF-8, it is given the other bytes as escapes.
      lines_.add(printable(replace_all(text, "\r", "")));
      for (const std::string_view line : split(text, '\n')) {
        for (Literal& literal : literals_in(line)) literals_.insert(std::move(literal.identity));
      }
    }
  }
}

std::string HiddenCode::without_lines(std::string_view text, const LineSet& known) const {
  std::vector<std::string> kept;
  bool follows_hidden = false;
  for (const std::string_view line : split(text, '\n')) {
    // GCC writes types and suggestions beneath a line, beside an empty gutter.
    if (follows_hidden && (is_underlining(line) || trim(line).starts_with('|'))) continue;
    follows_hidden = (lines_.has(line) || lines_.has_part_of(line, known)) && !known.has(line);
    kept.emplace_back(follows_hidden ? hidden_line_notice : line);
  }
  return join(kept, "\n");
}

std::string HiddenCode::without_literals(std::string_view messages, const LineSet& known,
                                         bool are_all_numbers_hidden) const {
  const std::string text = without_lines(messages, known);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    std::string& shown = lines.emplace_back();
    std::size_t done = 0;
    for (const Literal& literal : known.has(line) ? std::vector<Literal>() : literals_in(line)) {
      const bool is_number = line[literal.start] != '"';
      if (!(is_number && are_all_numbers_hidden) && !literals_.contains(literal.identity)) continue;
      shown.append(line.substr(done, literal.start - done)).append("...");
      done = literal.start + literal.size;
    }
    shown.append(line.substr(done));
  }
  return join(lines, "\n");
}

std::string HiddenCode::without_quotations(std::string_view messages, const LineSet& known) const {
  return without_literals(messages, known, false);
}

std::string HiddenCode::without_values(std::string_view diagnostics, const LineSet& known) const {
  return without_literals(diagnostics, known, true);
}

}  // namespace judge
