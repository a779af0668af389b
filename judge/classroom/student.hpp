// What grading finds out about a class, as plain values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "classroom/saved_result.hpp"
#include "judging/result.hpp"

namespace judge {

/// All but `graded`, `missing` and `overridden` leave the mark blank, for a person to decide.
enum class Status {
  graded,
  /// Of several problems, the student handed in only others. It counts as 0.
  missing,
  no_program,
  /// An archive is damaged, or the submission is past a limit.
  unreadable,
  /// There are rival programs, or files that belong to no one problem.
  ambiguous,
  judge_error,
  /// These two are of a student's mark alone, and never of a Work.
  awaiting_points,
  overridden,
};

/// "graded", "no-program" and so on.
std::string_view to_string(Status status);

/// One student's work on one problem.
struct Work {
  Status status = Status::graded;
  /// Why there is nothing to judge, in words that the student may see.
  std::string why_not_judged;
  /// Why the wrong files may have been judged. Only a program that fails no case dispels it.
  std::string doubt;
  /// The tidy copy, with `files` named relative to it. Rival programs are kept too.
  fs::path folder;
  std::vector<std::string> files;
  /// Covers the names and contents of those files. Empty unless they are a program to judge.
  std::string digest;
  std::optional<std::string> entry_point;
  /// The family of its language, such as "cpp".
  std::string language;
  std::optional<SavedResult> result;
  /// For the teacher alone, since a hidden case may have shaped them: why the status is a judge
  /// error, and which library or command the program could not find.
  std::string judge_error;
  std::string not_found;
  /// Set if the work is taken over from the last run: the file with what its student was told
  /// then. The problem may have changed since, so its status and its tests' points stay.
  std::optional<fs::path> kept_feedback;

  /// These are in the problem's own points, before any scaling. Marking keeps the first if it is
  /// set.
  std::optional<double> test_points;
  /// One for each of the assignment's manual items; absent until the teacher gives them.
  std::vector<std::optional<double>> hand_points;
  double penalty = 0;
  /// Started days, after any extension.
  int days_late = 0;
  std::optional<double> mark;

  /// A JE on any case makes the status a judge error, even if an earlier case gave the verdict.
  void set_result(const SubmissionResult& judged);
  void set_judge_error(std::string why);
  /// Makes the status ambiguous if there is a doubt that the result leaves open.
  void settle_doubt();
  std::optional<double> points_by_hand(std::size_t item) const;
  /// Absent if it was not judged.
  std::optional<Verdict> verdict() const;
};

/// Where a student's row comes from.
enum class Origin {
  download,
  /// The student handed in for an earlier run into the same folder.
  earlier_run,
  /// The student is in the gradebook, and handed in nothing.
  gradebook,
};

struct Student {
  std::string id;
  std::string name;
  /// For pages: the gradebook's, where Canvas's own is squeezed into one word.
  std::optional<std::string> full_name;
  /// The id as a safe file name, unique in the class whatever its letter case.
  std::string file_name;
  /// The name of the page in feedback.zip; empty if the download gives none.
  std::string return_name;
  Origin origin = Origin::download;
  /// The download says so, as Canvas's does.
  bool late = false;
  /// On the download's clock, as DueDate counts.
  std::optional<std::int64_t> handed_in_at;
  /// What intake did that a teacher may want to check.
  std::vector<std::string> notes;
  /// One for each problem.
  std::vector<Work> work;
  /// From adjustments.csv.
  std::optional<double> override_mark;
  double extension_days = 0;
  std::string comment;
  /// The override, or else the sum of the marks if none is blank.
  std::optional<double> score;

  bool is_late() const;
  /// There is only the teacher's override to go by.
  bool has_no_work() const;
};

/// "Name (id)", or the id alone if they are the same.
std::string label_of(std::string_view name, std::string_view id);

/// That of the first work whose mark is blank, with a judge error before all.
Status status_of(const Student& student);
/// Why the student has a mark or has none, once the marks are given.
Status mark_status_of(const Student& student);
/// The first that is not AC, with JE before all. Absent if the student's work was not judged.
std::optional<Verdict> verdict_of(const Student& student);

}  // namespace judge
