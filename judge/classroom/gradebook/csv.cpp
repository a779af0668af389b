#include "classroom/gradebook/csv.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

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

std::string quoted_if_needed(const std::string& cell) {
  const bool needs_quotes = cell.find_first_of(",;\"\t\r\n") != std::string::npos;
  return needs_quotes ? '"' + replace_all(cell, "\"", "\"\"") + '"' : cell;
}

}  // namespace

std::string csv_text_of(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    throw Error("{}:1: is a workbook; save it as CSV", name);
  }
  return without_byte_order_mark(bytes);
}

bool starts_formula(std::string_view cell) {
  const std::string_view text = trim(cell);
  if (text.empty() || parse_number(replace_all(text, ",", "."))) return false;
  return std::string_view("=+-@").find(text.front()) != std::string_view::npos;
}

std::string csv_field(std::string_view cell) {
  return quoted_if_needed(with_formulas_quoted(cell));
}

std::vector<CsvRow> parse_csv(std::string_view text, char separator, std::string_view name) {
  std::vector<CsvRow> rows;
  std::size_t line = 1;
  CsvRow row{{""}, line};
  const auto end_row = [&](std::size_t end) {
    row.end = end;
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
      end_row(at);
    } else {
      cell += c;
    }
  }
  if (quoted)
    throw Error("{}:{}: a quote is never closed; close it, or export the file again", name,
                row.line);
  end_row(text.size());
  return rows;
}

std::optional<CsvTable> table_in(std::string_view text, std::string_view name,
                                 const HeaderFinder& header_among) {
  std::optional<CsvTable> table;
  std::optional<Error> failure;
  for (const char separator : {',', ';', '\t'}) {
    try {
      const std::vector<CsvRow> rows = parse_csv(text, separator, name);
      const std::optional<std::size_t> at = header_among(rows);
      if (!at || (table && rows[*at].cells.size() <= table->header.cells.size())) continue;
      table = {
          separator, rows[*at], {rows.begin() + static_cast<std::ptrdiff_t>(*at) + 1, rows.end()}};
    } catch (const Error& error) {
      // Quotes pair up differently under the wrong separator.
      if (!failure) failure = error;
    }
  }
  if (!table && failure) throw Error("{}", failure->what());
  return table;
}

std::string plain_csv_record(const std::vector<std::string>& cells) {
  std::vector<std::string> fields(cells.size());
  std::ranges::transform(cells, fields.begin(), quoted_if_needed);
  return join(fields, ",") + "\r\n";
}

std::string csv_record(const std::vector<std::string>& cells) {
  std::vector<std::string> safe(cells.size());
  std::ranges::transform(cells, safe.begin(), with_formulas_quoted);
  return plain_csv_record(safe);
}

}  // namespace judge
