// The partials that a student's own page and the teacher's report share, and their views.
#pragma once

#include <string_view>

#include "classroom/grade.hpp"
#include "render/html/template.hpp"

namespace judge {

/// The partials of this file, and those that show a result.
Partials student_partials();

/// The student's name and mark, as the top of a page.
Json student_header_view(const Classroom& classroom, const Student& student,
                         std::string_view subtitle);
/// The sum that gives the mark, and the teacher's comment.
Json mark_sum_view(const Classroom& classroom, const Student& student);
/// A problem's verdict, and its name and its tests' points if there are several.
Json work_heading_view(const Classroom& classroom, const Student& student, std::size_t problem);

}  // namespace judge
