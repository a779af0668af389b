#include "classroom/gradebook/gradebook.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/marks.hpp"

namespace judge {
namespace {

// The point or the comma of a number with decimals, such as "7,5" or "1,000.00".
std::optional<char> decimal_mark_in(std::string_view cell) {
  const std::string_view text = trim(cell);
  const std::size_t at = text.find_last_of(".,");
  const bool is_number = text.find_first_not_of("0123456789.,") == std::string_view::npos;
  if (!is_number || at == std::string_view::npos || at + 1 == text.size()) return std::nullopt;
  return text[at];
}

// Nothing for "1,000" or "1.000" where the mark may stand between thousands.
std::optional<double> number_in(std::string_view cell, bool may_have_thousands) {
  const std::string text = replace_all(replace_all(folded_cell(cell), " ", ""), "\u202f", "");
  const char mark = decimal_mark_in(text).value_or('.');
  const std::string plain = replace_all(text, mark == '.' ? "," : ".", "");
  if (may_have_thousands && plain == text && text.size() > 4 && text[text.size() - 4] == mark) {
    return std::nullopt;
  }
  return parse_number(replace_all(plain, ",", "."));
}

// Moodle reads the cell as HTML, in which a tag also keeps a spreadsheet from seeing a formula.
std::string moodle_comment(std::string_view comment) {
  std::string html = replace_all(printable(comment), "&", "&amp;");
  html = replace_all(replace_all(replace_all(html, "<", "&lt;"), ">", "&gt;"), "\n", "<br>");
  return starts_formula(html) ? "<p>" + html + "</p>" : html;
}

}  // namespace

Gradebook::Gradebook(GradebookRequest request, const std::vector<Student>& students)
    : request_(std::move(request)),
      sheet_(request_.file,
             request_.content ? *request_.content : read_file(request_.file, largest_gradebook)) {
  choose_id_column(students);
  choose_mark_column();
  match_rows(students);
  read_maximum();
  if (!maximum_) maximum_ = request_.assumed_maximum;
  find_decimal_mark();
}

void Gradebook::choose_id_column(const std::vector<Student>& students) {
  if (request_.layout == Layout::moodle && !sheet_.is_worksheet()) {
    sheet_.fail(sheet_.header(),
                "a Moodle download's ids appear only in the assignment's grading worksheet; "
                "export that");
  }
  if (request_.layout == Layout::canvas && !sheet_.is_canvas()) {
    sheet_.fail(sheet_.header(), "a Canvas download needs Canvas's export, with Student and ID");
  }
  id_column_ = sheet_.id_columns().front();
  // Each system's own numbers could match another column's by chance.
  if (request_.layout == Layout::moodle || request_.layout == Layout::canvas) return;

  std::set<std::string> ids;
  for (const Student& student : students) ids.insert(folded_cell(student.id));
  const auto matched_rows = [&](std::size_t column) {
    std::map<std::string, std::size_t> lines;
    for (const CsvRow& row : sheet_.rows()) {
      if (const std::string id = sheet_.id_in(row, column); ids.contains(id)) lines[id] = row.line;
    }
    return lines;
  };
  id_column_ = std::ranges::max(sheet_.id_columns(), {},
                                [&](std::size_t column) { return matched_rows(column).size(); });
  const auto chosen = matched_rows(id_column_);
  for (const std::size_t column : sheet_.id_columns()) {
    const auto other = matched_rows(column);
    if (other.size() < chosen.size() || other == chosen) continue;
    const std::vector<std::string>& headings = sheet_.header().cells;
    sheet_.fail(sheet_.header(),
                fmt::format(R"(the submissions' ids fit "{}" as well as "{}", in other rows; )"
                            "delete the column that they are not from",
                            headings[id_column_], headings[column]));
  }
}

void Gradebook::choose_mark_column() {
  const std::vector<std::string>& headings = sheet_.header().cells;
  std::vector<std::string> titles = request_.titles;
  if (sheet_.is_worksheet()) {
    // "Last modified (grade)" is the last heading with brackets, and has the site's word in them.
    std::string word = "grade";
    for (const std::string& heading : headings) {
      if (const auto parts = split_at_brackets(heading)) word = parts->second;
    }
    titles = {sheet_.find_column("grade") ? "grade" : word};
  }
  if (request_.column) titles = {*request_.column};
  std::ranges::transform(titles, titles.begin(), folded_cell);

  std::vector<std::size_t> named;
  std::vector<std::size_t> assignments;
  std::vector<std::string> choices;
  for (std::size_t column = 0; column < headings.size(); ++column) {
    if (std::ranges::count(sheet_.id_columns(), column) > 0) continue;
    const std::string& heading = headings[column];
    const auto parts = split_at_brackets(heading);
    const bool is_assignment = parts && parse_integer(parts->second);
    if (is_assignment) assignments.push_back(column);
    if (is_assignment || !sheet_.is_canvas()) choices.push_back(as_utf8(heading));
    const auto is_wanted = [&](const std::string& wanted) {
      return wanted == folded_cell(heading) || (is_assignment && wanted == parts->first);
    };
    if (std::ranges::any_of(titles, is_wanted)) named.push_back(column);
  }
  if (named.empty() && !request_.column && request_.takes_lone_column) named = assignments;
  if (named.size() != 1) {
    const std::string list =
        choices.empty() ? "(none: it has no assignment)" : '"' + join(choices, "\", \"") + '"';
    throw UncertainColumn(
        sheet_.located(
            sheet_.header(),
            "cannot tell which column takes the marks; give --column with one of: " + list),
        std::move(choices));
  }
  mark_column_ = named.front();
}

// In any language it lies between the status and the grade, and holds the folders' names.
std::optional<std::size_t> Gradebook::team_column(const std::vector<Student>& students) const {
  for (const char* heading : {"group", "submission team"}) {
    if (const auto column = sheet_.find_column(heading)) return column;
  }
  std::map<std::string, std::string> participants;
  for (const CsvRow& row : sheet_.rows()) {
    participants[sheet_.id_in(row, id_column_)] = sheet_.name_in(row);
  }
  // A person's name may stand there too, as that of a marker.
  std::set<std::string> names;
  for (const Student& student : students) {
    const auto own = participants.find(student.id);
    const bool is_person = own != participants.end() && names_agree(own->second, student.name);
    if (!is_person) names.insert(team_key(student.name));
  }
  names.erase("");
  for (std::size_t column = 2; column < mark_column_; ++column) {
    const auto names_a_folder = [&](const CsvRow& row) {
      const std::string key = team_key(row.cells[column]);
      return names.contains(key) && key != team_key(sheet_.name_in(row));
    };
    if (std::ranges::any_of(sheet_.rows(), names_a_folder)) return column;
  }
  return std::nullopt;
}

void Gradebook::match_rows(const std::vector<Student>& students) {
  const bool is_moodle = request_.layout == Layout::moodle;
  const std::optional<std::size_t> teams = is_moodle ? team_column(students) : std::nullopt;
  for (const CsvRow& row : sheet_.rows()) {
    const std::string id = sheet_.id_in(row, id_column_);
    people_.push_back({id, sheet_.name_in(row),
                       teams && !id.empty() ? composed(as_utf8(trim(row.cells[*teams]))) : ""});
  }
  if (is_moodle && !people_.empty()) {
    const std::string& identifier = sheet_.rows().front().cells[id_column_];
    matches_ = match_in_worksheet(
        people_, students, identifier.substr(0, identifier.find_last_not_of("0123456789 ") + 1));
  } else {
    matches_ = match_by_id(people_, students);
  }
  if (std::ranges::any_of(matches_.students, &std::optional<std::size_t>::has_value)) return;
  const auto doubt = matches_.doubts.begin();
  const std::string what =
      doubt == matches_.doubts.end()
          ? fmt::format("no row has the id of anyone who handed in, such as \"{}\"",
                        students.front().id)
          : fmt::format("no row is surely that of anyone who handed in ({}: {})",
                        students[doubt->first].name, doubt->second);
  sheet_.fail(sheet_.header(), what + "; export it from the same course and assignment");
}

void Gradebook::read_maximum() {
  const std::vector<std::string>& headings = sheet_.header().cells;
  for (const CsvRow& row : sheet_.rows()) {
    const bool is_person = !sheet_.id_in(row, sheet_.id_columns().front()).empty();
    // "Points Possible", in the site's language, is above the students and has no id.
    if (sheet_.is_canvas() && is_person) return;
    if (sheet_.is_canvas() &&
        (!sheet_.name_in(row).empty() || number_in(row.cells[mark_column_], false))) {
      set_maximum(row, mark_column_);
      return;
    }
    if (!sheet_.is_worksheet() || !is_person) continue;
    // Whatever the language, Moodle puts the maximum after the grade, or else the scale, with an
    // item a line.
    const std::optional<std::size_t> stated = sheet_.find_column("maximum grade");
    const std::size_t column = stated.value_or(mark_column_ + 1);
    const std::string cell = column < headings.size() ? row.cells[column] : "";
    if (sheet_.find_column("scale") || trim(cell).find_first_of("\r\n") != std::string::npos) {
      sheet_.fail(row, fmt::format("the assignment is graded on a scale, for which Moodle takes no "
                                   "number; set its grade type to Point and export again{}",
                                   request_.is_served ? "" : ", or leave out --gradebook"));
    }
    if (stated || number_in(cell, false)) set_maximum(row, column);
    if (!trim(cell).empty()) return;
  }
}

void Gradebook::set_maximum(const CsvRow& row, std::size_t column) {
  const std::string_view cell = trim(row.cells[column]);
  if (cell.empty()) return;
  maximum_ = number_in(cell, sheet_.is_canvas());
  if (!maximum_) {
    sheet_.fail(row,
                fmt::format("cannot read the maximum \"{}\"; write it as a plain number", cell));
  }
  decimal_mark_ = decimal_mark_in(cell);
  if (maximum_ <= 0) {
    if (!request_.is_fixed) {
      sheet_.fail(
          row, fmt::format("the maximum is {}; {}", cell,
                           request_.is_served ? "give the assignment its points, and export again"
                                              : "give --points for full marks"));
    }
    maximum_.reset();
  }
  if (request_.is_fixed && maximum_ && request_.out_of != to_hundredths(*maximum_)) {
    sheet_.fail(row,
                fmt::format("the column is out of {0}, but --points is {1}; leave out --points to "
                            "scale the marks to {0}, or use a column that is out of {1}",
                            mark_text(maximum_), mark_text(request_.out_of)));
  }
}

// The marks' own column counts first, and then those after it. Ids and sections come before it.
void Gradebook::find_decimal_mark() {
  const std::size_t width = sheet_.header().cells.size();
  for (std::size_t step = 0; step < width; ++step) {
    const std::size_t column = (mark_column_ + step) % width;
    if (column < mark_column_ && !split_at_brackets(sheet_.header().cells[column])) continue;
    for (const CsvRow& row : sheet_.rows()) {
      if (decimal_mark_) return;
      if (number_in(row.cells[column], true)) decimal_mark_ = decimal_mark_in(row.cells[column]);
    }
  }
}

void Gradebook::set_full_names(std::vector<Student>& students) const {
  for (std::size_t row = 0; row < people_.size(); ++row) {
    const std::optional<std::size_t> student = matches_.students[row];
    if (student && !people_[row].name.empty()) students[*student].full_name = people_[row].name;
  }
}

void Gradebook::set_times(std::vector<Student>& students) const {
  const std::optional<std::size_t> column = sheet_.submission_time_column();
  for (std::size_t row = 0; column && row < people_.size(); ++row) {
    const std::optional<std::size_t> student = matches_.students[row];
    if (!student || students[*student].handed_in_at) continue;
    students[*student].handed_in_at = time_in_words(folded_cell(sheet_.rows()[row].cells[*column]));
  }
}

FilledGradebook Gradebook::fill(const std::vector<Student>& students) const {
  const bool scales = maximum_ && request_.out_of > 0;
  const double factor = scales ? *maximum_ / *request_.out_of : 1;
  FilledGradebook book{.column = as_utf8(sheet_.header().cells[mark_column_]),
                       .maximum = scales ? maximum_ : request_.out_of,
                       .shown_maximum = maximum_ ? maximum_ : request_.out_of};
  book.has_teams =
      std::ranges::any_of(people_, [](const RowIdentity& row) { return !row.team.empty(); });
  std::vector<CsvRow> rows = sheet_.rows();
  const std::optional<std::size_t> feedback = sheet_.feedback_column();
  std::vector<bool> is_listed(students.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Person person{people_[row].id, people_[row].name};
    const std::optional<std::size_t> student = matches_.students[row];
    std::string& cell = rows[row].cells[mark_column_];
    if (student) is_listed[*student] = true;
    if (student && feedback && feedback != mark_column_ && !students[*student].comment.empty()) {
      rows[row].cells[*feedback] =
          sheet_.in_own_encoding(moodle_comment(students[*student].comment));
    }
    if (folded_cell(cell) == "ex") {
      book.excused.push_back(person);
    } else if (student && students[*student].score) {
      cell = mark_text(book.entered[students[*student].id] = *students[*student].score * factor);
      std::ranges::replace(cell, '.', decimal_mark_.value_or('.'));
      ++book.filled;
    } else if (!student && !matches_.is_in_doubt[row] && !person.id.empty()) {
      book.handed_in_nothing.push_back(person);
    }
  }
  book.csv = sheet_.text_with(rows);
  for (std::size_t i = 0; i < students.size(); ++i) {
    if (const auto doubt = matches_.doubts.find(i); doubt != matches_.doubts.end()) {
      book.not_matched.push_back({students[i].id, students[i].name, doubt->second});
    } else if (!is_listed[i]) {
      book.not_listed.push_back({students[i].id, students[i].name});
    }
  }
  return book;
}

}  // namespace judge
