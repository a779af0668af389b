// adjustments.csv as a table. The file is the teacher's: bytes are only ever added to it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "classroom/adjustments/roster.hpp"
#include "classroom/gradebook/csv.hpp"

namespace judge {

class AdjustmentSheet {
 public:
  /// `headings` begin with those of the id and the name.
  /// A file that is missing or blank is a table with no rows. Throws Error if it is no table with
  /// a column "id", or has one of `headings` twice.
  AdjustmentSheet(fs::path file, std::vector<std::string> headings);

  const fs::path& file() const { return file_; }
  const std::vector<CsvRow>& rows() const { return rows_; }
  /// The row's cell under one of the headings, as UTF-8; empty if there is no such column.
  std::string cell(const CsvRow& row, std::string_view heading) const;
  /// Those of the headings that the file lacks.
  std::vector<std::string> missing_headings() const;
  /// Whether any row has more than an id and a name, under whatever heading.
  bool is_filled_in() const;
  bool is_new() const { return header_.cells.empty(); }

  /// Whether the file is no longer what was read.
  bool has_changed() const;
  /// Adds the missing columns, and a row for each of `students`.
  void extend(std::span<const ListedStudent> students) const;

  [[noreturn]] void fail(const CsvRow& row, std::string_view message) const;

 private:
  void split_into_cells();
  void find_columns();
  void check_width(const CsvRow& row) const;
  std::string field(std::string_view text) const;
  std::string with_missing_columns() const;

  fs::path file_;
  std::vector<std::string> headings_;
  std::string bytes_;
  /// Without the byte-order mark, and UTF-8 if `bytes_` are UTF-16.
  std::string text_;
  bool is_windows_1252_ = false;
  char separator_ = ',';
  CsvRow header_;
  std::vector<CsvRow> rows_;
  /// For each heading. Those that are missing get the columns after the file's last.
  std::vector<std::size_t> columns_;
};

/// What is left of a heading once letter case, spacing and a formula guard do not count.
std::string heading_key(std::string_view heading);

}  // namespace judge
