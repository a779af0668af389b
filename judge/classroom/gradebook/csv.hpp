// Tables in the form that spreadsheets read and save.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct CsvRow {
  std::vector<std::string> cells;
  /// Where it starts, from 1.
  std::size_t line = 0;
};

/// Rows with nothing in them are left out. An unclosed quote is an Error that begins with `name`.
std::vector<CsvRow> parse_csv(std::string_view text, char separator, std::string_view name);

/// One record, with commas and CRLF.
std::string plain_csv_record(const std::vector<std::string>& cells);

/// The same, but a cell that a spreadsheet would take for a formula gains a leading apostrophe.
std::string csv_record(const std::vector<std::string>& cells);

}  // namespace judge
