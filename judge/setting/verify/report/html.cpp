#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/html/page.hpp"
#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

constexpr std::string_view verify_report_script =
#include "setting/verify/report/embedded/verify_report.js.inc"
    ;

std::string jury_template_html(const VerifiedSubmission& submission, std::string_view id) {
  std::string body = block_html("Not as expected", join(submission.breaches, "\n")) +
                     block_html("Skipped", submission.why_skipped);
  if (submission.result)
    body = "<h2>" + badge_html(submission.result->verdict) + "</h2>" + body +
           result_html(*submission.result);
  return fmt::format("<template id=\"{}\"><h1>{}</h1><section>{}</section></template>\n", id,
                     escape_html(submission.name), body);
}

Json jury_row_json(const Verification& problem, const VerifiedSubmission& submission,
                   std::string_view id) {
  const SubmissionResult result = submission.result.value_or(SubmissionResult());
  Json times = Json::array();
  for (const CaseResult& test : result.cases) {
    if (!test.verdict) continue;
    times.push_back({{"name", printable(test.name)},
                     {"verdict", to_string(*test.verdict)},
                     {"cpu", test.cpu.count()}});
  }
  return {{"name", printable(submission.name)},
          {"verdict", submission.result ? Json(to_string(result.verdict)) : Json()},
          {"score", result.score ? Json(*result.score) : Json()},
          {"asExpected", submission.as_expected()},
          {"remembered", submission.is_remembered()},
          {"slowest", submission.slowest().count()},
          {"cells", heat_letters(problem.case_names, result)},
          {"times", std::move(times)},
          {"details", id}};
}

Json findings_json(const Verification& problem) {
  Json findings = Json::array();
  const auto add = [&](const char* level, const std::string& subject, const std::string& text) {
    findings.push_back({{"level", level}, {"text", printable(subject + ": " + text)}});
  };
  if (!problem.failure.empty()) add("error", "problem", problem.failure);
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
  std::string page = report_start("Verification") + "<main id=\"problems\"></main>\n";
  Json data = Json::array();
  for (const Verification& problem : problems) {
    Json json{{"title", printable(problem.title.empty() ? problem.name : problem.title)},
              {"ok", problem.ok()},
              {"limit", problem.time_limit.count()},
              {"inferred", problem.time_limit_is_inferred},
              {"findings", findings_json(problem)},
              {"cases", Json::array()},
              {"rows", Json::array()}};
    for (const std::string& name : problem.case_names) json["cases"].push_back(printable(name));
    for (const VerifiedSubmission& submission : problem.submissions) {
      const std::string id = fmt::format("s{}-{}", data.size(), json["rows"].size());
      page += jury_template_html(submission, id);
      json["rows"].push_back(jury_row_json(problem, submission, id));
    }
    data.push_back(std::move(json));
  }
  return page + report_end(data, verify_report_script);
}

}  // namespace judge
