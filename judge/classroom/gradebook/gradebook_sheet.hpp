// A gradebook as a table: its headings, its rows, and which system made it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "classroom/gradebook/csv.hpp"

namespace judge {

inline constexpr Bytes largest_gradebook = mib(32);

class GradebookSheet {
 public:
  /// Throws Error unless the file's bytes are a table with a column that identifies students.
  GradebookSheet(fs::path file, std::string_view bytes);

  const CsvRow& header() const { return header_; }
  /// Each is as wide as the header.
  const std::vector<CsvRow>& rows() const { return rows_; }
  bool is_canvas() const { return is_canvas_; }
  /// Whether it is the grading worksheet of a Moodle assignment.
  bool is_worksheet() const { return participant_column_.has_value(); }

  std::optional<std::size_t> find_column(std::string_view heading) const;
  /// Only a worksheet has these.
  std::optional<std::size_t> submission_time_column() const;
  std::optional<std::size_t> feedback_column() const;
  /// Those of ids, login names and email addresses, the system's own first.
  const std::vector<std::size_t>& id_columns() const { return id_columns_; }
  /// Folded; in a worksheet, the participant's number alone.
  std::string id_in(const CsvRow& row, std::size_t column) const;
  std::string name_in(const CsvRow& row) const;

  /// UTF-8 text as a cell of this file.
  std::string in_own_encoding(std::string_view text) const;
  /// The header and `rows`, in the file's own encoding unless that was UTF-16.
  std::string text_with(const std::vector<CsvRow>& rows) const;

  /// After the file and the line.
  std::string located(const CsvRow& row, std::string_view message) const;
  [[noreturn]] void fail(const CsvRow& row, std::string_view message) const;

 private:
  void split_into_cells(std::string_view text);
  void make_rectangular();
  void find_people();
  std::vector<std::size_t> time_columns() const;

  fs::path file_;
  bool is_utf8_ = true;
  CsvRow header_;
  std::vector<CsvRow> rows_;
  bool is_canvas_ = false;
  std::optional<std::size_t> participant_column_;
  std::vector<std::size_t> id_columns_;
  std::vector<std::size_t> name_columns_;
};

/// Folded, and "7" for "7.0".
std::string id_in_cell(std::string_view cell);

/// "Lab 2" and "30551" for "Lab 2 (30551)", folded.
std::optional<std::pair<std::string, std::string>> split_at_brackets(std::string_view heading);

}  // namespace judge
