#include "classroom/report/student_views.hpp"

#include <nlohmann/json.hpp>

#include "render/html/result_views.hpp"

namespace judge {
namespace {

constexpr std::string_view student_header_partial =
#include "classroom/report/embedded/student_header.html.inc"
    ;
constexpr std::string_view work_heading_partial =
#include "classroom/report/embedded/work_heading.html.inc"
    ;

}  // namespace

Partials student_partials() {
  return result_partials(
      {{"student_header", student_header_partial}, {"work_heading", work_heading_partial}});
}

Json student_header_view(const Classroom& classroom, const Student& student,
                         std::string_view subtitle) {
  return {{"name", student.full_name.value_or(student.name)},
          {"subtitle", subtitle},
          {"late", student.late},
          {"score", mark_text(student.score)},
          {"maximum", mark_text(classroom.maximum)}};
}

Json work_heading_view(const Classroom& classroom, const Student& student, std::size_t problem) {
  const Work& work = student.work[problem];
  const std::optional<Verdict> verdict = work.verdict();
  return {{"is_one_of_several", student.work.size() > 1},
          {"problem", classroom.problems[problem].name},
          {"mark", mark_text(work.mark)},
          {"badge", verdict ? badge_view(*verdict) : Json()},
          {"why_not_judged", work.why_not_judged}};
}

}  // namespace judge
