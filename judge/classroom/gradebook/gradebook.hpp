// The teacher's own export from Canvas or Moodle, to be filled in and uploaded again.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "classroom/gradebook/csv.hpp"
#include "classroom/gradebook/gradebook_sheet.hpp"
#include "classroom/gradebook/row_matching.hpp"
#include "classroom/intake/lms_names.hpp"
#include "classroom/student.hpp"

namespace judge {

struct Person {
  std::string id;
  std::string name;
  /// Why the person is listed, where the list alone does not say.
  std::string reason;
};

struct FilledGradebook {
  std::string csv;
  std::string column;
  /// What the marks in `csv` are out of.
  std::optional<double> maximum;
  /// What the system shows them as out of, even if the score has no bound.
  std::optional<double> shown_maximum;
  std::size_t filled = 0;
  /// The work was handed in by Moodle's teams.
  bool has_teams = false;
  /// The marks in `csv`, by the students' ids.
  std::map<std::string, double> entered;
  std::vector<Person> handed_in_nothing;
  /// They handed something in, but have no row.
  std::vector<Person> not_listed;
  /// They handed something in, but which row is theirs is not certain, so none is filled.
  std::vector<Person> not_matched;
  /// Their cell says EX, and stays so.
  std::vector<Person> excused;
};

struct GradebookRequest {
  fs::path file;
  /// The heading of the column to fill. Otherwise it is the only possible one, or the one that
  /// has one of `titles`.
  std::optional<std::string> column;
  std::vector<std::string> titles;
  Layout layout = Layout::plain;
  /// What the marks are out of. They are scaled to the gradebook's maximum.
  std::optional<double> out_of;
  /// The teacher chose `out_of`, so a column with another maximum is refused.
  bool is_fixed = false;
  /// Stands in if the file states none.
  std::optional<double> assumed_maximum;
  /// Errors then name no option.
  bool is_served = false;
  /// Whether the only assignment's column may be taken whatever its title.
  bool takes_lone_column = true;
  /// The file's bytes, if they are not to be read from it.
  std::optional<std::string> content;
};

class UncertainColumn : public Error {
 public:
  UncertainColumn(const std::string& message, std::vector<std::string> headings)
      : Error("{}", message), choices(std::move(headings)) {}
  /// The headings of the columns that could take the marks.
  std::vector<std::string> choices;
};

class Gradebook {
 public:
  /// Throws Error for whatever would keep it from being filled, so that this comes before judging.
  Gradebook(GradebookRequest request, const std::vector<Student>& students);

  bool has_maximum() const { return maximum_.has_value(); }

  /// Here and in fill, `students` are those of the constructor, in the same order.
  void set_full_names(std::vector<Student>& students) const;
  /// Gives those who have none the time of handing in that Moodle's worksheet has.
  void set_times(std::vector<Student>& students) const;
  /// Enters the marks, and in a worksheet the comments. All other cells stay as they were.
  FilledGradebook fill(const std::vector<Student>& students) const;

 private:
  void choose_id_column(const std::vector<Student>& students);
  void choose_mark_column();
  std::optional<std::size_t> team_column(const std::vector<Student>& students) const;
  void match_rows(const std::vector<Student>& students);
  void read_maximum();
  void set_maximum(const CsvRow& row, std::size_t column);
  void find_decimal_mark();

  GradebookRequest request_;
  GradebookSheet sheet_;
  std::size_t id_column_ = 0;
  std::size_t mark_column_ = 0;
  /// One for each row.
  std::vector<RowIdentity> people_;
  RowMatches matches_;
  std::optional<double> maximum_;
  std::optional<char> decimal_mark_;
};

}  // namespace judge
