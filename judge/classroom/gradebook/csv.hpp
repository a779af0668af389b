// Tables in the form that spreadsheets read and save.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct CsvRow {
  std::vector<std::string> cells;
  /// Where it starts, from 1.
  std::size_t line = 0;
  /// The offset in the text of what ends it.
  std::size_t end = 0;
};

/// Rows with nothing in them are left out. An unclosed quote is an Error that begins with `name`.
std::vector<CsvRow> parse_csv(std::string_view text, char separator, std::string_view name);

struct CsvTable {
  char separator = ',';
  CsvRow header;
  /// Those below the header.
  std::vector<CsvRow> rows;
};

using HeaderFinder = std::function<std::optional<std::size_t>(const std::vector<CsvRow>&)>;
/// By the separator under which `header_among` finds the widest header; nothing if it finds none.
std::optional<CsvTable> table_in(std::string_view text, std::string_view name,
                                 const HeaderFinder& header_among);

/// Throws Error if the bytes are a workbook's, and otherwise drops a byte-order mark and UTF-16.
std::string csv_text_of(std::string_view bytes, std::string_view name);

/// Whether a spreadsheet would take the cell for a formula.
bool starts_formula(std::string_view cell);
/// A cell as csv_record() writes it, fit for any separator.
std::string csv_field(std::string_view cell);

/// One record, with commas and CRLF.
std::string plain_csv_record(const std::vector<std::string>& cells);

/// The same, but a cell that a spreadsheet would take for a formula gains a leading apostrophe.
std::string csv_record(const std::vector<std::string>& cells);

}  // namespace judge
