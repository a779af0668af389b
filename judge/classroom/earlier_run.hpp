// What an output folder holds from the last run into it. No mark given there is ever lost.
#pragma once

#include "classroom/grade.hpp"

namespace judge {

/// What the last run's results.json says of it.
bool was_of_other_problems(const Classroom& classroom);
std::optional<double> earlier_maximum(const Classroom& classroom);

/// Sets `classroom.earlier` and `classroom.changes`, once the marks are given.
void compare_with_earlier_run(Classroom& classroom);

/// Copies the last run's files to `classroom.earlier.kept_in`, if that is set.
void keep_earlier_run(const Classroom& classroom);

/// Makes these marks the ones that the next run compares with.
void remember_marks(const Classroom& classroom);

}  // namespace judge
