#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "render/statement/source/source.hpp"

namespace judge {

std::string to_string(const SourceLine& place) {
  std::error_code is_gone;
  const fs::path here = fs::current_path(is_gone);
  const bool is_beneath = here.has_relative_path() && is_within(place.file, here);
  const fs::path file = is_beneath ? place.file.lexically_relative(here) : place.file;
  return place.line == 0 ? file.native() : fmt::format("{}:{}", file.native(), place.line);
}

StatementMistake::StatementMistake(SourceLine place, std::string_view fault,
                                   std::string_view remedy, Certainty how_sure)
    : Error("{}: {}; {}", to_string(place), fault, remedy),
      where(std::move(place)),
      certainty(how_sure) {}

void SourceText::append(std::string_view piece, SourceLine start) {
  for (; !piece.empty(); ++start.line) {
    if (text.empty() || text.back() == '\n') lines.push_back(start);
    const std::size_t length = std::min(piece.find('\n'), piece.size() - 1) + 1;
    text += piece.substr(0, length);
    piece.remove_prefix(length);
  }
}

SourceLine SourceText::place_of_line(std::size_t line) const {
  return lines.empty() ? SourceLine() : lines[std::clamp<std::size_t>(line, 1, lines.size()) - 1];
}

SourceLine SourceText::place_of_offset(std::size_t offset) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  return place_of_line(static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1);
}

std::string read_statement_text(const fs::path& file) {
  const std::string text = as_utf8(without_byte_order_mark(read_file(file, most_statement_text)));
  std::string plain = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  // Each line's place takes far more memory than its text.
  constexpr std::ptrdiff_t most_lines = 20'000;
  if (std::ranges::count(plain, '\n') <= most_lines) return plain;
  throw StatementMistake({file}, fmt::format("it has more than {} lines", most_lines),
                         "shorten it");
}

StatementMistake no_sample_left(const Statement& statement, const SourceLine& where) {
  return {where,
          fmt::format("no sample is left to show here, as the problem has {}",
                      count_of(statement.samples.size(), "sample")),
          "remove this, or add a sample", Certainty::certain};
}

StatementMistake unknown_constant(const Problem& problem, std::string_view name,
                                  const SourceLine& where) {
  std::vector<std::string_view> names;
  names.reserve(problem.constants.size());
  for (const auto& [known, value] : problem.constants) names.emplace_back(known);
  return {where, fmt::format("there is no constant \"{}\"", name),
          "add it to `constants` in problem.yaml" + did_you_mean(name, names),
          name.find_first_of("#\\") == name.npos ? Certainty::certain : Certainty::doubtful};
}

}  // namespace judge
