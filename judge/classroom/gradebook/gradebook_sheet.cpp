#include "classroom/gradebook/gradebook_sheet.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/row_matching.hpp"

namespace judge {
namespace {

constexpr std::array id_headings{"id",        "sis user id", "sis login id", "identifier",
                                 "id number", "username",    "email address"};

// The number in "Participant 70311", whose word is in the site's language.
std::optional<std::string> participant_in(std::string_view cell) {
  const std::string text = folded_cell(cell);
  const std::size_t start = text.find_last_not_of("0123456789") + 1;
  if (start == 0 || start == text.size()) return std::nullopt;
  return text.substr(start);
}

bool names_an_id(const std::string& heading) {
  return std::ranges::count(id_headings, folded_cell(heading)) > 0;
}

// Titles may stand above the header. In another language, only the row below gives it away.
std::optional<std::size_t> header_among(const std::vector<CsvRow>& rows) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].cells.size() > 1 && std::ranges::any_of(rows[i].cells, names_an_id)) return i;
  }
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    std::vector<std::string> cells = rows[i].cells;
    while (trim(cells.back()).empty()) cells.pop_back();
    const bool is_full = cells.size() > 2 && std::ranges::count(cells, "") == 0;
    if (is_full && participant_in(rows[i + 1].cells[0])) return i;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::pair<std::string, std::string>> split_at_brackets(std::string_view heading) {
  const std::string text =
      replace_all(replace_all(folded_cell(heading), "\uff08", "("), "\uff09", ")");
  const std::size_t open = text.rfind('(');
  if (open == std::string::npos || !text.ends_with(')')) return std::nullopt;
  return std::pair(std::string(trim(text.substr(0, open))),
                   text.substr(open + 1, text.size() - open - 2));
}

std::string id_in_cell(std::string_view cell) {
  // A data tool turns a column of ids with gaps into one of decimals.
  const std::string id = folded_cell(cell);
  const std::string whole = id.substr(0, id.find('.'));
  return id == whole + ".0" && parse_integer(whole) ? whole : id;
}

GradebookSheet::GradebookSheet(fs::path file, std::string_view bytes) : file_(std::move(file)) {
  const std::string text = csv_text_of(bytes, file_.native());
  is_utf8_ = is_utf8(text);
  split_into_cells(text);
  make_rectangular();
  find_people();
}

std::string GradebookSheet::located(const CsvRow& row, std::string_view message) const {
  return fmt::format("{}:{}: {}", file_.native(), row.line, message);
}

void GradebookSheet::fail(const CsvRow& row, std::string_view message) const {
  throw Error("{}", located(row, message));
}

void GradebookSheet::split_into_cells(std::string_view text) {
  std::optional<CsvTable> table = table_in(text, file_.native(), header_among);
  if (!table) {
    fail({.line = 1},
         "no column identifies the students; give Canvas's gradebook export or "
         "Moodle's grading worksheet");
  }
  header_ = std::move(table->header);
  rows_ = std::move(table->rows);
}

void GradebookSheet::make_rectangular() {
  while (trim(header_.cells.back()).empty()) header_.cells.pop_back();
  for (std::string& heading : header_.cells) heading = std::string(trim(heading));
  const std::size_t width = header_.cells.size();
  for (CsvRow& row : rows_) {
    while (row.cells.size() > width && trim(row.cells.back()).empty()) row.cells.pop_back();
    if (row.cells.size() > width) {
      fail(row, fmt::format("has {} cells under {} headings; put quotes around a cell that holds "
                            "the separator",
                            row.cells.size(), width));
    }
    row.cells.resize(width);
  }
}

void GradebookSheet::find_people() {
  const auto add_columns = [&](std::vector<std::size_t>& columns, const auto& headings) {
    for (const char* heading : headings) {
      if (const auto column = find_column(heading)) columns.push_back(*column);
    }
  };
  add_columns(id_columns_, id_headings);
  add_columns(name_columns_, std::array{"student", "full name", "firstname", "first name",
                                        "lastname", "last name", "surname"});
  is_canvas_ = (find_column("student") || find_column("lastname")) && find_column("id");
  if (is_canvas_) return;

  // Some languages call the first column ID. "Last modified (grade)" has brackets in all of them.
  const bool has_brackets = std::ranges::any_of(header_.cells, [](const std::string& heading) {
    return split_at_brackets(heading).has_value();
  });
  const bool starts_with_participants = !rows_.empty() && participant_in(rows_[0].cells[0]);
  participant_column_ = find_column("identifier");
  if (participant_column_) {
    std::erase(id_columns_, *participant_column_);
  } else if (id_columns_.empty() ||
             (find_column("id") == 0 && has_brackets && starts_with_participants)) {
    participant_column_ = 0;
    std::erase(id_columns_, 0);
    if (name_columns_.empty() && header_.cells.size() > 1) name_columns_ = {1};
  }
  if (participant_column_) id_columns_.insert(id_columns_.begin(), *participant_column_);
}

std::optional<std::size_t> GradebookSheet::find_column(std::string_view heading) const {
  const auto found = std::ranges::find(header_.cells, folded_cell(heading), folded_cell);
  if (found == header_.cells.end()) return std::nullopt;
  return found - header_.cells.begin();
}

// In every language the two times have brackets in their headings, the submission's before the
// grade's, and the feedback follows them.
std::vector<std::size_t> GradebookSheet::time_columns() const {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; is_worksheet() && column < header_.cells.size(); ++column) {
    if (split_at_brackets(header_.cells[column])) columns.push_back(column);
  }
  return columns;
}

std::optional<std::size_t> GradebookSheet::submission_time_column() const {
  const std::vector<std::size_t> times = time_columns();
  if (const auto column = find_column("last modified (submission)")) return column;
  if (times.size() < 2 || find_column("last modified (grade)")) return std::nullopt;
  return times[times.size() - 2];
}

std::optional<std::size_t> GradebookSheet::feedback_column() const {
  const std::vector<std::size_t> times = time_columns();
  if (const auto column = find_column("feedback comments")) return column;
  const bool is_one_after = !times.empty() && times.back() + 2 == header_.cells.size();
  if (!is_one_after || find_column("last modified (grade)")) return std::nullopt;
  return times.back() + 1;
}

std::string GradebookSheet::in_own_encoding(std::string_view text) const {
  return is_utf8_ ? std::string(text) : as_windows_1252(text);
}

std::string GradebookSheet::id_in(const CsvRow& row, std::size_t column) const {
  const std::string& cell = row.cells[column];
  if (column == participant_column_) return participant_in(cell).value_or("");
  return id_in_cell(cell);
}

std::string GradebookSheet::name_in(const CsvRow& row) const {
  std::string name;
  for (const std::size_t column : name_columns_) name += " " + row.cells[column];
  return composed(as_utf8(trim(name)));
}

std::string GradebookSheet::text_with(const std::vector<CsvRow>& rows) const {
  std::string text = std::string(is_utf8_ ? byte_order_mark : "") + plain_csv_record(header_.cells);
  for (const CsvRow& row : rows) text += plain_csv_record(row.cells);
  return text;
}

}  // namespace judge
