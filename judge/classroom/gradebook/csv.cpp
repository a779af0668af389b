#include "classroom/gradebook/csv.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

bool starts_formula(std::string_view cell) {
  const std::string_view text = trim(cell);
  if (text.empty() || parse_number(replace_all(text, ",", "."))) return false;
  return std::string_view("=+-@").find(text.front()) != std::string_view::npos;
}

// Where the list separator is not a comma, a spreadsheet starts new cells within ours, and pays
// no heed to our quotes.
std::string with_formulas_quoted(std::string_view cell) {
  std::string safe;
  for (std::size_t start = 0; start < cell.size();) {
    const std::size_t end = std::min(cell.find_first_of(";\t\r\n", start), cell.size() - 1) + 1;
    const std::string_view piece = cell.substr(start, end - start);
    if (starts_formula(replace_all(piece, "\"", ""))) safe += '\'';
    safe += piece;
    start = end;
  }
  return safe;
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char separator, std::string_view name) {
  std::vector<CsvRow> rows;
  std::size_t line = 1;
  CsvRow row{{""}, line};
  const auto end_row = [&] {
    const auto is_blank = [](const std::string& cell) { return trim(cell).empty(); };
    if (!std::ranges::all_of(row.cells, is_blank)) rows.push_back(std::move(row));
    row = {{""}, line};
  };
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    std::string& cell = row.cells.back();
    const bool ends_line = c == '\n' || c == '\r';
    if (ends_line && text.substr(at, 2) != "\r\n") ++line;
    if (quoted && text.substr(at, 2) == "\"\"") {
      cell += text[at++];
    } else if (c == '"' && (quoted || trim(cell).empty())) {
      if (!quoted) cell.clear();
      quoted = !quoted;
    } else if (!quoted && c == separator) {
      row.cells.emplace_back();
    } else if (!quoted && ends_line) {
      end_row();
    } else {
      cell += c;
    }
  }
  if (quoted) throw Error("{}:{}: a quote is never closed; export the file again", name, row.line);
  end_row();
  return rows;
}

std::string plain_csv_record(const std::vector<std::string>& cells) {
  std::vector<std::string> fields;
  for (const std::string& cell : cells) {
    const bool needs_quotes = cell.find_first_of(",;\"\t\r\n") != std::string::npos;
    fields.push_back(needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell);
  }
  return join(fields, ",") + "\r\n";
}

std::string csv_record(const std::vector<std::string>& cells) {
  std::vector<std::string> safe(cells.size());
  std::ranges::transform(cells, safe.begin(), with_formulas_quoted);
  return plain_csv_record(safe);
}

}  // namespace judge
