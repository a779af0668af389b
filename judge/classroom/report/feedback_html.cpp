#include <map>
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

// Canvas gives the page the name of the student's own file, so it first opens in an editor.
constexpr std::string_view canvas_preface =
    "<!-- This is your feedback, as a web page. If Canvas gave it the name of your own file,\n"
    "     rename it to feedback.html and open it again. -->\n";

std::string remark_on(const TestSummary& test) {
  const bool is_free = test.verdict != Verdict::AC && test.max_points == 0;
  std::vector<std::string> parts{test.limit, is_free ? "It carries no points" : ""};
  std::erase(parts, "");
  return join(parts, ". ");
}

// A hint follows the failure that it is for, or else all the failures that are shown.
Json feedback_view(const Work& work, const Feedback& feedback) {
  std::map<std::string_view, std::string_view> unplaced_hints;
  std::vector<TestRow> rows;
  for (const TestSummary& test : feedback.tests) {
    rows.push_back({test.name, test.verdict, test.points, test.max_points, remark_on(test)});
    if (!test.hint.empty()) unplaced_hints[test.name] = test.hint;
  }
  Json released = Json::array();
  for (const CaseResult& test : feedback.released) {
    // One compile error is shown once, however many tests it fails.
    if (!feedback.tests.empty() && !test.evidence && test.verdict == Verdict::CE) continue;
    const auto hint = unplaced_hints.extract(test.name);
    released.push_back({{"case", case_view(test)}, {"hint", hint ? hint.mapped() : ""}});
  }
  Json hints = Json::array();
  for (const std::string& hint : feedback.hints) hints.push_back({{"tests", ""}, {"text", hint}});
  for (const TestSummary& test : feedback.tests) {
    if (!unplaced_hints.contains(test.name)) continue;
    // All the tests of a suite have its hint.
    if (!hints.empty() && hints.back()["text"] == test.hint) {
      hints.back()["tests"] = hints.back()["tests"].get<std::string>() + ", " + test.name;
    } else {
      hints.push_back({{"tests", test.name}, {"text", test.hint}});
    }
  }
  const bool has_help = !hints.empty() || !feedback.advice.empty();
  return {{"files", join(work.files, ", ")},
          {"diagnostics", block_view("Compiler messages", feedback.diagnostics)},
          {"tests", tests_view(rows)},
          {"hidden_summary", feedback.hidden_summary()},
          {"groups", groups_view(feedback.groups)},
          {"group_rules", feedback.group_rules},
          {"released", std::move(released)},
          {"has_help", has_help},
          {"advice", feedback.advice},
          {"hints", std::move(hints)}};
}

}  // namespace

std::string feedback_body_html(const Classroom& classroom, const Student& student,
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
  return body.render({{"header", student_header_view(classroom, student, classroom.title())},
                      {"sum", mark_sum_view(classroom, student)},
                      {"works", std::move(works)},
                      {"notes", join(student.notes, "; ")}});
}

std::string feedback_html(const Classroom& classroom, const Student& student,
                          std::span<const Feedback> feedback) {
  return std::string(classroom.layout == Layout::canvas ? canvas_preface : "") +
         plain_page_start(classroom.title() + ": " + student.name) + "<main class=\"narrow\">\n" +
         feedback_body_html(classroom, student, feedback) + "</main>\n";
}

}  // namespace judge
