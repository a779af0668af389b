#include "render/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "render/evidence_parts.hpp"

namespace judge {
namespace {

constexpr std::size_t pane_rows = 8;
constexpr std::size_t narrowest_pane = 24;

struct PaneRow {
  std::string painted;
  std::size_t columns = 0;
};
using Pane = std::vector<PaneRow>;

std::vector<std::string_view> lines_of(std::string_view text) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  return split(text, '\n');
}

PaneRow row_of(std::string_view text, Colour colour, std::size_t width, const Terminal& terminal) {
  const std::string fitted = fit(text, width);
  return {terminal.paint(colour, fitted), columns_of(fitted)};
}

// The line, moved left if need be so that the mark shows, and beneath it a row of carets.
std::pair<PaneRow, PaneRow> marked_rows(std::string_view line, std::size_t at, std::size_t length,
                                        std::size_t width, const Terminal& terminal) {
  std::string before = fit(line.substr(0, at), std::string::npos);
  for (std::size_t skip = 1; columns_of(before) > width / 2 && skip <= at; ++skip) {
    before = "..." + fit(line.substr(0, at).substr(std::max(skip, at - std::min(at, width / 2))),
                         std::string::npos);
  }
  const std::size_t indent = std::min(width, columns_of(before));
  const PaneRow mark = row_of(line.substr(at, length), Colour::marked, width - indent, terminal);
  const PaneRow after = row_of(line.substr(std::min(line.size(), at + length)), Colour::plain,
                               width - indent - mark.columns, terminal);
  const std::size_t carets = std::max<std::size_t>(1, mark.columns);
  return {{before + mark.painted + after.painted, indent + mark.columns + after.columns},
          {std::string(indent, ' ') + terminal.paint(Colour::red, std::string(carets, '^')),
           indent + carets}};
}

Pane pane_of(std::string_view title, const Excerpt& excerpt, std::size_t width,
             const Terminal& terminal) {
  Pane pane{row_of(title, Colour::bold, width, terminal)};
  if (excerpt.text.empty() && excerpt.first_line == 1 && !excerpt.continues) {
    pane.push_back(row_of("(empty)", Colour::dim, width, terminal));
    return pane;
  }
  const std::string_view text = excerpt.text;
  const std::size_t mark = std::min(excerpt.mark.value_or(0), text.size());
  const auto marked_line = static_cast<std::size_t>(std::ranges::count(text.substr(0, mark), '\n'));
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty() && lines.size() > marked_line + 1) lines.pop_back();
  const std::size_t first = marked_line - std::min(marked_line, pane_rows / 2);
  const std::size_t end = std::min(lines.size(), first + pane_rows);
  const std::size_t digits = std::to_string(excerpt.first_line + end).size();
  const std::size_t room = width - std::min(width - 1, digits + 2);
  const auto add = [&](const std::string& number, const PaneRow& row) {
    pane.push_back(
        {terminal.paint(Colour::dim, fmt::format("{:>{}}| ", number, digits)) + row.painted,
         digits + 2 + row.columns});
  };
  for (std::size_t i = first; i < end; ++i) {
    const std::string number = std::to_string(excerpt.first_line + i);
    if (!excerpt.mark || i != marked_line) {
      add(number, row_of(lines[i], Colour::plain, room, terminal));
      continue;
    }
    const auto at = static_cast<std::size_t>(text.data() + mark - lines[i].data());
    const auto [line, carets] = marked_rows(lines[i], at, excerpt.mark_length, room, terminal);
    add(number, line);
    add("", carets);
  }
  if (end < lines.size() || excerpt.continues) add("", row_of("...", Colour::dim, room, terminal));
  return pane;
}

std::string lay_out(const Pane& left, const Pane& right = {}) {
  const std::size_t gap_at =
      std::max(narrowest_pane - 4, std::ranges::max(left, {}, &PaneRow::columns).columns) + 2;
  std::string text = "\n";
  for (std::size_t i = 0; i < std::max(left.size(), right.size()); ++i) {
    const PaneRow row = i < left.size() ? left[i] : PaneRow{};
    text += row.painted;
    if (i < right.size()) text.append(gap_at - row.columns, ' ').append(right[i].painted);
    text += '\n';
  }
  return text;
}

std::size_t pane_width_on(const Terminal& terminal) {
  return std::max<std::size_t>(terminal.width, 12);
}

// One above the other in a narrow terminal.
std::string side_by_side(const NamedExcerpt& first, const NamedExcerpt& second,
                         const Terminal& terminal) {
  const std::size_t width = pane_width_on(terminal);
  const bool both_fit = width >= 2 * narrowest_pane;
  const std::size_t pane_width = both_fit ? width / 2 - 1 : width;
  const Pane left = pane_of(first.name, first.content, pane_width, terminal);
  const Pane right = pane_of(second.name, second.content, pane_width, terminal);
  return both_fit ? lay_out(left, right) : lay_out(left) + lay_out(right);
}

// Long lines are left for the terminal to fold, as the end of a message is often its point.
std::string format_both_ends(std::string_view heading, std::string_view bytes,
                             std::size_t most_lines, const Terminal& terminal) {
  constexpr std::size_t longest_line = 400;
  if (trim(bytes).empty()) return {};
  const std::vector<std::string_view> lines = lines_of(bytes);
  const std::size_t skipped = lines.size() - std::min(lines.size(), most_lines);
  std::string text = '\n' + terminal.paint(Colour::bold, heading) + '\n';
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (skipped > 0 && i == most_lines * 3 / 4) {
      text += terminal.paint(Colour::dim, "...") + '\n';
      i += skipped;
    }
    text += printable(shorten(lines[i], longest_line)) + '\n';
  }
  return text;
}

}  // namespace

std::string format_tail(std::string_view heading, std::string_view bytes, std::size_t most_lines,
                        const Terminal& terminal) {
  if (trim(bytes).empty()) return {};
  const std::vector<std::string_view> lines = lines_of(bytes);
  const std::size_t skipped = lines.size() - std::min(lines.size(), most_lines);
  Pane pane{row_of(heading, Colour::bold, terminal.width, terminal)};
  if (skipped > 0) pane.push_back(row_of("...", Colour::dim, terminal.width, terminal));
  for (std::size_t i = skipped; i < lines.size(); ++i) {
    pane.push_back(row_of(lines[i], Colour::plain, terminal.width, terminal));
  }
  return lay_out(pane);
}

std::string format_evidence(const Evidence& evidence, const Terminal& terminal, bool has_answer) {
  return lay_out(pane_of("Input", evidence.input, pane_width_on(terminal), terminal)) +
         format_outputs(evidence, terminal, has_answer);
}

std::string format_outputs(const Evidence& evidence, const Terminal& terminal, bool has_answer) {
  std::string text;
  if (!evidence.transcript.empty()) {
    text +=
        format_tail("Exchange (< judge, > program)", evidence.transcript, 2 * pane_rows, terminal);
  } else if (!has_answer) {
    text += lay_out(pane_of("Got", evidence.actual, pane_width_on(terminal), terminal));
  } else {
    text += side_by_side({"Expected", evidence.expected}, {"Got", evidence.actual}, terminal);
  }
  return text + format_tail("Standard error", evidence.errors, pane_rows, terminal);
}

std::string format_test_evidence(const Evidence& evidence, const Terminal& terminal) {
  std::string text;
  const auto add_whole = [&](const NamedExcerpt& part, std::size_t most_lines) {
    text += format_both_ends(part.name, part.content.text, most_lines, terminal);
  };
  const EvidenceParts parts = parts_of(evidence);
  for (const NamedExcerpt& part : parts.opening) add_whole(part, 2 * pane_rows);
  for (const std::vector<NamedExcerpt>& row : parts.rows) {
    if (std::ranges::all_of(row,
                            [](const NamedExcerpt& part) { return part.content.text.empty(); }))
      continue;
    if (row.size() == 2 && row.front().name.starts_with("Expected")) {
      text += side_by_side(row.front(), row.back(), terminal);
      continue;
    }
    for (const NamedExcerpt& part : row) {
      if (part.content.text.empty()) continue;
      if (part.content.text == evidence.dialogue) {
        add_whole(part, 2 * pane_rows);
      } else {
        text += lay_out(pane_of(part.name, part.content, pane_width_on(terminal), terminal));
      }
    }
  }
  for (const NamedExcerpt& part : parts.closing) add_whole(part, 4 * pane_rows);
  return text;
}

}  // namespace judge
