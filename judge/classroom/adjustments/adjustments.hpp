// What the teacher adds to the judge's findings in adjustments.csv: points by hand, overrides,
// extensions and comments. docs/marks.md has the rules.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/adjustments/adjustment_sheet.hpp"
#include "classroom/adjustments/roster.hpp"
#include "classroom/grade.hpp"

namespace judge {

class Adjustments {
 public:
  /// Reads the file in the output folder, if there is one. Throws Error, with the line, for
  /// anything in it that is not certain to be read as it was meant.
  Adjustments(const Classroom& classroom, Observer& observer);

  /// Those with an override who are not in the class.
  std::vector<ListedStudent> absent_with_override() const;
  void apply_to(Student& student) const;

  /// Gives a row to each student who has none, and a column to each new heading.
  void complete_file(Observer& observer) const;

 private:
  struct Entry {
    std::size_t line = 0;
    /// For each problem, and each of its manual items.
    std::vector<std::vector<std::optional<double>>> hand_points;
    std::optional<double> override_mark;
    std::optional<double> extension_days;
    std::string comment;
  };

  std::optional<double> number_at(const CsvRow& row, std::string_view heading,
                                  std::optional<double> most) const;
  Entry entry_in(const CsvRow& row, const Classroom& classroom) const;
  void read_rows(const Classroom& classroom);
  void check_against_last_run(const Classroom& classroom, Observer& observer) const;

  fs::path out_;
  Roster roster_;
  AdjustmentSheet sheet_;
  /// By id.
  std::map<std::string, Entry> entries_;
};

}  // namespace judge
