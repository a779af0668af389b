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
    released.push_back({{"name", test.name},
                        {"badge", badge_view(*test.verdict)},
                        {"message", test.message},
                        {"team_message", test.team_message},
                        {"evidence", test.evidence ? evidence_view(*test.evidence) : Json()}});
  }
  return {{"files", join(work.files, ", ")},
          {"diagnostics", block_view("Compiler messages", feedback.diagnostics)},
          {"hidden_summary", feedback.hidden_summary()},
          {"hints", feedback.hints},
          {"groups", groups_view(feedback.groups)},
          {"released", std::move(released)}};
}

}  // namespace

std::string feedback_html(const Classroom& classroom, std::span<const FeedbackRules> rules,
                          const Student& student) {
  static const HtmlTemplate body(feedback_template, student_partials());
  Json works = Json::array();
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    const bool is_judge_error = work.status == Status::judge_error;
    const bool has_feedback = work.result && !is_judge_error;
    works.push_back(
        {{"heading", work_heading_view(classroom, student, i)},
         {"is_judge_error", is_judge_error},
         {"feedback", has_feedback ? feedback_view(work, rules[i].feedback_on(work)) : Json()}});
  }
  return plain_page_start(classroom.title() + ": " + student.name) +
         body.render({{"header", student_header_view(classroom, student, classroom.title())},
                      {"works", std::move(works)},
                      {"notes", join(student.notes, "; ")}});
}

}  // namespace judge
