#include "classroom/report/student_views.hpp"

#include <nlohmann/json.hpp>

#include "classroom/report/mark_sum.hpp"
#include "classroom/report/tests_outcome.hpp"
#include "render/html/result_views.hpp"

namespace judge {
namespace {

constexpr std::string_view student_header_partial =
#include "classroom/report/embedded/student_header.html.inc"
    ;
constexpr std::string_view mark_sum_partial =
#include "classroom/report/embedded/mark_sum.html.inc"
    ;
constexpr std::string_view work_heading_partial =
#include "classroom/report/embedded/work_heading.html.inc"
    ;

}  // namespace

Partials student_partials() {
  return result_partials({{"student_header", student_header_partial},
                          {"mark_sum", mark_sum_partial},
                          {"work_heading", work_heading_partial}});
}

Json student_header_view(const Classroom& classroom, const Student& student,
                         std::string_view subtitle) {
  return {{"name", student.full_name.value_or(student.name)},
          {"subtitle", subtitle},
          {"late", student.is_late()},
          {"score", mark_text(student.score)},
          {"maximum", mark_text(classroom.maximum)}};
}

Json mark_sum_view(const Classroom& classroom, const Student& student) {
  Json lines = Json::array();
  for (const auto& [label, figure, detail, is_final] : mark_sum_of(classroom, student)) {
    lines.push_back(
        {{"label", label}, {"figure", figure}, {"detail", detail}, {"is_final", is_final}});
  }
  const bool has_lines = !lines.empty();
  return {{"has_lines", has_lines}, {"lines", std::move(lines)}, {"comment", student.comment}};
}

Json work_heading_view(const Classroom& classroom, const Student& student, std::size_t problem) {
  const Work& work = student.work[problem];
  const TestsOutcome outcome = tests_outcome_of(classroom, student, problem);
  const std::optional<double> maximum = test_maximum_of(classroom.problems[problem]);
  const char letter = outcome.colour ? verdict_letter(*outcome.colour) : '-';
  return {{"is_one_of_several", student.work.size() > 1},
          {"problem", classroom.problems[problem].name},
          {"points", work.test_points ? figure_of(work.test_points, maximum) : ""},
          {"badge", {{"letter", std::string{letter}}, {"verdict", outcome.label}}},
          {"note", outcome.note},
          {"why_not_judged", work.verdict() ? "" : work.why_not_judged}};
}

}  // namespace judge
