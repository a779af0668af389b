// A failure that most of a class shares is more likely the problem's or the machine's than theirs.
#pragma once

#include "classroom/grade.hpp"

namespace judge {

/// Notes what each program could not find, and turns a shared failure into a judge error for those
/// who have it. docs/grading.md has the rule.
void assign_blame(Classroom& classroom, const LanguageTable& languages, Observer& observer);

}  // namespace judge
