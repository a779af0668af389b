// Which of a student's attempts counts, and the mark that it gives. The class page, the report and
// the downloads all take it from here. It reads no judgement, and so is quick.
#pragma once

#include <span>

#include "server/queue/open_problem.hpp"
#include "server/state/submissions.hpp"

namespace judge::server {

enum class Counting { last, best };

struct Standing {
  Account account;
  Adjustment adjustment;
  /// Oldest first.
  std::vector<Submission> attempts;
  /// Absent only if nothing was handed in.
  std::optional<Submission> counted;
  /// The attempt, counted or not, that keeps the mark blank until it is judged, or judged again.
  std::optional<Submission> unsettled;
  /// Marked, but without results and files.
  Student student;
};

/// For a Standing's `unsettled`, with the remedy.
std::string why_unsettled(const Submission& attempt, const Problem& problem);

/// `classroom` has the one problem.
Standing standing_of(Database& database, const Classroom& classroom, const Account& account,
                     const Adjustment& adjustment, std::vector<Submission> attempts,
                     Counting counting);
/// Of each enrolled student.
std::vector<Standing> standings_in(Database& database, const Classroom& classroom,
                                   std::string_view problem, Counting counting);

/// Marks `student`, who has the counted attempt's work.
void mark_standing(const Classroom& classroom, const Standing& standing, Student& student);

/// In the order of their names.
std::vector<Account> enrolled_students(Database& database);

}  // namespace judge::server
