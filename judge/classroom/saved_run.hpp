// The last run's students, with their files, results and feedback, kept in the output folder so
// that a later run can take them over without judging them. Marks are always worked out anew.
#pragma once

#include <span>

#include "base/files.hpp"
#include "classroom/adjustments/roster.hpp"
#include "classroom/grade.hpp"
#include "classroom/report/feedback.hpp"

namespace judge {

class RunSaver {
 public:
  explicit RunSaver(const Classroom& classroom);

  /// Each of the class must be added, with the feedback on each problem.
  void add(const Student& student, std::span<const Feedback> feedback) const;
  void commit() { file_.commit(); }

 private:
  AtomicFile file_;
};

/// Joins the last run's other students to those in `classroom`. Throws Error if there is no such
/// run, or if its marks were out of something else.
void keep_other_students(Classroom& classroom);

/// Appends students who are not in the download, with their work if the last run has it.
void add_absent_students(Classroom& classroom, std::span<const ListedStudent> absent);

}  // namespace judge
