#include <nlohmann/json.hpp>

#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

Json json_of_mark(const std::optional<TimeMark>& mark) {
  if (!mark) return {};
  return {{"submission", mark->submission},
          {"case", mark->test},
          {"cpu_seconds", mark->cpu.count()},
          {"cut_short", mark->was_cut_short}};
}

Json json_of_row(const VerifiedSubmission& row) {
  Json json{{"name", row.name},
            {"verdict", nullptr},
            {"as_expected", row.result ? Json(row.as_expected()) : Json()},
            {"skipped", !row.result},
            {"remembered", row.is_remembered()},
            {"errors", row.breaches},
            {"message", row.why_skipped}};
  if (row.result) json.update(json_of(*row.result));
  return json;
}

Json json_of_problem(const Verification& problem) {
  Json json{{"name", problem.name}, {"ok", problem.ok()}};
  if (!problem.label.empty()) json["label"] = problem.label;
  if (!problem.failure.empty()) {
    json["error"] = problem.failure;
  } else if (problem.is_contest) {
    json["title"] = problem.title;
  } else {
    json["title"] = problem.title;
    json["format"] = problem.format;
    json["time_limit"] = {{"seconds", problem.time_limit.count()},
                          {"inferred", problem.time_limit_is_inferred},
                          {"slowest_within", json_of_mark(problem.time_marks.lower)},
                          {"fastest_beyond", json_of_mark(problem.time_marks.upper)}};
  }
  json["checks"] = Json::array();
  for (const Check& check : problem.checks) {
    json["checks"].push_back({{"name", check.name},
                              {"ok", problem.passes(check)},
                              {"summary", check.summary},
                              {"errors", check.errors},
                              {"warnings", check.warnings}});
  }
  if (problem.is_contest) return json;
  json["submissions"] = Json::array();
  for (const auto& row : problem.submissions) json["submissions"].push_back(json_of_row(row));
  return json;
}

}  // namespace

std::string verify_json(std::span<const Verification> problems) {
  Json json{{"problems", Json::array()}};
  for (const Verification& problem : problems) {
    json[problem.is_contest ? "contests" : "problems"].push_back(json_of_problem(problem));
  }
  return json_text(json);
}

}  // namespace judge
