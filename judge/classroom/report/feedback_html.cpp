#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/feedback.hpp"
#include "classroom/report/student_views.hpp"
#include "render/html/page.hpp"
#include "render/html/result_views.hpp"

namespace judge {
namespace {

constexpr std::string_view feedback_template =
#include "classroom/report/embedded/feedback.html.inc"
    ;

Json feedback_view(const Work& work, const Feedback& feedback) {
  Json released = Json::array();
  for (const CaseResult& test : feedback.released) {
    // One compile error is shown once, however many tests it fails.
    const bool repeats = !feedback.tests.empty() && !test.evidence && test.verdict == Verdict::CE;
    if (!repeats) released.push_back(case_view(test));
  }
  std::vector<TestRow> rows;
  rows.reserve(feedback.tests.size());
  for (const auto& [name, verdict, points, max_points, hint] : feedback.tests) {
    rows.push_back({name, verdict, points, max_points, hint.empty() ? "" : "Hint: " + hint});
  }
  return {{"files", join(work.files, ", ")},
          {"diagnostics", block_view("Compiler messages", feedback.diagnostics)},
          {"tests", tests_view(rows)},
          {"hidden_summary", feedback.hidden_summary()},
          {"hints", feedback.hints},
          {"groups", groups_view(feedback.groups)},
          {"released", std::move(released)}};
}

}  // namespace

std::string feedback_html(const Classroom& classroom, const Student& student,
                          std::span<const Feedback> feedback) {
  static const HtmlTemplate body(feedback_template, student_partials());
  Json works = Json::array();
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    const bool is_judge_error = work.status == Status::judge_error;
    const bool has_feedback = work.result && !is_judge_error;
    works.push_back({{"heading", work_heading_view(classroom, student, i)},
                     {"is_judge_error", is_judge_error},
                     {"feedback", has_feedback ? feedback_view(work, feedback[i]) : Json()}});
  }
  return plain_page_start(classroom.title() + ": " + student.name) +
         body.render({{"header", student_header_view(classroom, student, classroom.title())},
                      {"sum", mark_sum_view(classroom, student)},
                      {"works", std::move(works)},
                      {"notes", join(student.notes, "; ")}});
}

}  // namespace judge
