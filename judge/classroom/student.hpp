// What grading finds out about a class, as plain values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "classroom/saved_result.hpp"
#include "judging/result.hpp"

namespace judge {

/// All but `graded` and `missing` leave the mark blank, for a person to decide.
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
  /// Evidence is kept for the first failure, the first crash, and the first few that the student
  /// may see.
  std::optional<SavedResult> result;
  /// For the teacher alone, since a hidden case may have shaped them: why the status is a judge
  /// error, and which library or command the program could not find.
  std::string judge_error;
  std::string not_found;
  std::optional<double> mark;

  /// A JE on any case makes the status a judge error, even if an earlier case gave the verdict.
  void set_result(const SubmissionResult& judged);
  void set_judge_error(std::string why);
  /// Makes the status ambiguous if there is a doubt that the result leaves open.
  void settle_doubt();
  /// Absent if it was not judged.
  std::optional<Verdict> verdict() const;
};

struct Student {
  std::string id;
  std::string name;
  /// For pages: the gradebook's, where Canvas's own is squeezed into one word.
  std::optional<std::string> full_name;
  /// The id as a safe file name, unique in the class whatever its letter case.
  std::string file_name;
  bool late = false;
  /// What intake did that a teacher may want to check.
  std::vector<std::string> notes;
  /// One for each problem.
  std::vector<Work> work;
  /// The sum of the marks, if none is blank.
  std::optional<double> score;
};

/// "Name (id)", or the id alone if they are the same.
std::string label_of(std::string_view name, std::string_view id);

/// That of the first work whose mark is blank, with a judge error before all.
Status status_of(const Student& student);
/// The first that is not AC, with JE before all. Absent if the student's work was not judged.
std::optional<Verdict> verdict_of(const Student& student);

}  // namespace judge
