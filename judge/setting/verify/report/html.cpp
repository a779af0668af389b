#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/html/case_lists.hpp"
#include "render/html/page.hpp"
#include "render/html/result_views.hpp"
#include "setting/problem_set.hpp"
#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

constexpr std::string_view verify_report_script =
#include "setting/verify/report/embedded/verify_report.js.inc"
    ;
constexpr std::string_view verify_report_template =
#include "render/json.hpp"
#include "setting/verify/report/embedded/verify_report.html.inc"
    ;

Json submission_view(const VerifiedSubmission& submission, std::string_view id,
                     std::size_t case_list) {
  return {{"element_id", id},
          {"name", submission.name},
          {"badge", submission.result ? badge_view(submission.result->verdict) : Json()},
          {"breaches", block_view("Not as expected", join(submission.breaches, "\n"))},
          {"why_skipped", block_view("Skipped", submission.why_skipped)},
          {"result", submission.result ? result_view(*submission.result, case_list) : Json()}};
}

Json submission_row_json(const Verification& problem, const VerifiedSubmission& submission,
                         std::string_view id) {
  const SubmissionResult result = submission.result.value_or(SubmissionResult());
  Json times = Json::array();
  for (const CaseResult& test : result.cases) {
    if (!test.verdict) continue;
    times.push_back(
        {{"name", test.name}, {"verdict", to_string(*test.verdict)}, {"cpu", test.cpu.count()}});
  }
  Json scores = Json::array();
  for (const Subtask& subtask : problem.subtasks()) {
    const auto score = submission.score_in(subtask.name);
    scores.push_back(json_or_null(score));
  }
  return {{"name", submission.name},
          {"subtaskScores", std::move(scores)},
          {"verdict", submission.result ? Json(to_string(result.verdict)) : Json()},
          {"score", json_or_null(result.score)},
          {"asExpected", submission.as_expected()},
          {"remembered", submission.is_remembered()},
          {"cells", heat_map_row(problem.case_names, result)},
          {"times", std::move(times)},
          {"details", id}};
}

Json findings_json(const Verification& problem) {
  Json findings = Json::array();
  const auto add = [&](const char* level, const std::string& subject, const std::string& text) {
    findings.push_back({{"level", level}, {"text", subject + ": " + text}});
  };
  if (!problem.failure.empty())
    add("error", problem.is_contest ? "contest" : "problem", problem.failure);
  for (const Check& check : problem.checks) {
    for (const std::string& text : check.errors) add("error", check.name, text);
    for (const std::string& text : check.warnings) add("warning", check.name, text);
    if (check.errors.empty() && check.warnings.empty()) add("ok", check.name, check.summary);
  }
  for (const VerifiedSubmission& submission : problem.submissions) {
    for (const std::string& text : submission.breaches) add("error", submission.name, text);
  }
  return findings;
}

}  // namespace

std::string verify_html(std::span<const Verification> problems) {
  static const HtmlTemplate body(verify_report_template, result_partials());
  Json submissions = Json::array();
  Json data = Json::array();
  std::size_t count = 0;
  for (const Verification& problem : problems) count += problem.submissions.size();
  CaseLists lists(count);
  std::string case_lists;
  for (const Verification& problem : problems) {
    Json json{
        {"title", labelled(problem.label, problem.title.empty() ? problem.name : problem.title)},
        {"ok", problem.ok()},
        {"limit", problem.time_limit.count()},
        {"inferred", problem.time_limit_is_inferred},
        {"findings", findings_json(problem)},
        {"cases", problem.case_names},
        {"subtasks", Json::array()},
        {"rows", Json::array()}};
    for (const Subtask& subtask : problem.subtasks()) {
      json["subtasks"].push_back(
          {{"name", subtask.label()}, {"most", json_or_null(subtask.max_score)}});
    }
    for (const VerifiedSubmission& submission : problem.submissions) {
      const std::string id = fmt::format("s{}-{}", data.size(), json["rows"].size());
      submissions.push_back(submission_view(submission, id, lists.next()));
      case_lists +=
          lists.add(submission.result.value_or(SubmissionResult()),
                    {.command = "judge run . " + shell_quoted("submissions/" + submission.name),
                     .preparation = "run this in the problem's folder",
                     .has_visualizer = problem.has_visualizer});
      json["rows"].push_back(submission_row_json(problem, submission, id));
    }
    data.push_back(std::move(json));
  }
  return report_start("Verification") + body.render({{"submissions", std::move(submissions)}}) +
         case_lists + report_end(std::move(data), verify_report_script);
}

}  // namespace judge
