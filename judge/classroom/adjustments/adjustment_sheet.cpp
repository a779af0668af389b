#include "classroom/adjustments/adjustment_sheet.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/row_matching.hpp"

namespace judge {
namespace {

std::string bytes_if_any(const fs::path& file) {
  return fs::exists(fs::symlink_status(file)) ? read_file(file, mib(32)) : "";
}

bool is_header(const CsvRow& row) {
  return row.cells.size() > 1 && std::ranges::count(row.cells, std::string("id"), heading_key) > 0;
}

bool is_whole_number(const std::string& cell) { return parse_integer(cell).has_value(); }

}  // namespace

std::string heading_key(std::string_view heading) {
  return folded_cell(replace_all(replace_all(heading, "_", " "), "'", ""));
}

AdjustmentSheet::AdjustmentSheet(fs::path file, std::vector<std::string> headings)
    : file_(std::move(file)),
      headings_(std::move(headings)),
      bytes_(bytes_if_any(file_)),
      text_(csv_text_of(bytes_, file_.native())),
      is_windows_1252_(!is_utf8(text_)) {
  if (!trim(text_).empty()) split_into_cells();
  find_columns();
  for (const CsvRow& row : rows_) check_width(row);
}

void AdjustmentSheet::fail(const CsvRow& row, std::string_view message) const {
  throw Error("{}:{}: {}", file_.native(), row.line, message);
}

void AdjustmentSheet::split_into_cells() {
  auto table = table_in(text_, file_.native(), [](const std::vector<CsvRow>& rows) {
    const auto header = std::ranges::find_if(rows, is_header);
    return header == rows.end() ? std::nullopt : std::optional<std::size_t>(header - rows.begin());
  });
  if (!table) fail({.line = 1}, "no column has the heading id; put that row of headings back");
  separator_ = table->separator;
  header_ = std::move(table->header);
  rows_ = std::move(table->rows);
}

void AdjustmentSheet::find_columns() {
  std::size_t next = header_.cells.size();
  for (const std::string& heading : headings_) {
    const std::string key = heading_key(heading);
    if (std::ranges::count(header_.cells, key, heading_key) > 1) {
      fail(header_, fmt::format("two columns have the heading {}; rename one", heading));
    }
    const auto found = std::ranges::find(header_.cells, key, heading_key);
    columns_.push_back(found == header_.cells.end() ? next++ : found - header_.cells.begin());
  }
}

// A decimal comma without quotes moves every later cell of its row, empty ones too.
void AdjustmentSheet::check_width(const CsvRow& row) const {
  const std::vector<std::string>& cells = row.cells;
  if (cells.size() <= header_.cells.size()) return;
  const auto are_halves = [](const std::string& first, const std::string& second) {
    return is_whole_number(std::string(trim(first))) && is_whole_number(second);
  };
  const bool may_be_split =
      separator_ == ',' && std::ranges::adjacent_find(cells, are_halves) != cells.end();
  const bool has_more = std::ranges::any_of(std::span(cells).subspan(header_.cells.size()),
                                            [](const auto& cell) { return !trim(cell).empty(); });
  if (!may_be_split && !has_more) return;
  fail(row, fmt::format("has {} cells under {} headings; put quotes around a cell that holds the "
                        "separator, and give every column a heading",
                        cells.size(), header_.cells.size()));
}

std::string AdjustmentSheet::cell(const CsvRow& row, std::string_view heading) const {
  const std::size_t column = columns_.at(std::ranges::find(headings_, heading) - headings_.begin());
  if (column >= row.cells.size()) return "";
  return std::string(trim(replace_all(as_utf8(row.cells[column]), "\u00a0", " ")));
}

std::vector<std::string> AdjustmentSheet::missing_headings() const {
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < headings_.size(); ++i) {
    if (columns_[i] >= header_.cells.size()) missing.push_back(headings_[i]);
  }
  return missing;
}

bool AdjustmentSheet::is_filled_in() const {
  for (const CsvRow& row : rows_) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const bool is_entry = column != columns_.at(0) && column != columns_.at(1);
      if (is_entry && !trim(row.cells[column]).empty()) return true;
    }
  }
  return false;
}

bool AdjustmentSheet::has_changed() const { return bytes_if_any(file_) != bytes_; }

std::string AdjustmentSheet::field(std::string_view text) const {
  const std::string shown = printable(text);
  return csv_field(is_windows_1252_ ? as_windows_1252(shown) : shown);
}

std::string AdjustmentSheet::with_missing_columns() const {
  std::vector<std::string> added = missing_headings();
  for (std::string& heading : added) heading = field(heading);
  std::string headings = join(added, std::string(1, separator_));
  if (is_new()) return headings;
  if (added.empty()) return text_;
  const std::size_t width = header_.cells.size() + added.size();
  std::string text = text_.substr(0, header_.end) + separator_ + headings;
  std::size_t done = header_.end;
  for (const CsvRow& row : rows_) {
    text.append(text_, done, row.end - done);
    text.append(width - std::min(width, row.cells.size()), separator_);
    done = row.end;
  }
  return text + text_.substr(done);
}

void AdjustmentSheet::extend(std::span<const ListedStudent> students) const {
  const std::size_t added = missing_headings().size();
  if (added == 0 && students.empty()) return;
  const std::string_view after_header = std::string_view(text_).substr(header_.end, 2);
  const bool has_crlf = is_new() || after_header.empty() || after_header == "\r\n";
  const std::string_view line_end = has_crlf ? "\r\n" : after_header.substr(0, 1);
  std::string text = with_missing_columns();
  if (!text.ends_with('\n') && !text.ends_with('\r')) text += line_end;
  for (const ListedStudent& student : students) {
    std::vector<std::string> fields(header_.cells.size() + added);
    fields[columns_.at(0)] = field(student.id);
    fields[columns_.at(1)] = field(student.name);
    text.append(join(fields, std::string(1, separator_))).append(line_end);
  }
  if (is_utf16(bytes_)) {
    text = as_utf16(text, bytes_.starts_with('\xfe'));
  } else if (is_new() || bytes_.starts_with(byte_order_mark)) {
    text.insert(0, byte_order_mark);
  }
  // It may be a link to where several markers can reach it.
  rewrite_file(file_, text);
}

}  // namespace judge
