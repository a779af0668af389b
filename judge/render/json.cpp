#include "render/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace judge {
namespace {

double to_microseconds(Seconds time) { return std::round(time.count() * 1e6) / 1e6; }

}  // namespace

Json json_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json json_or_null(std::optional<Verdict> verdict) {
  return verdict ? Json(to_string(*verdict)) : Json();
}

Json json_of(const CaseResult& result) {
  Json json = Json::object();
  json["name"] = result.name;
  json["verdict"] = json_or_null(result.verdict);
  json["cpu_seconds"] = to_microseconds(result.cpu);
  json["wall_seconds"] = to_microseconds(result.wall);
  json["peak_bytes"] = result.peak_memory.count;
  json["message"] = result.message;
  if (!result.team_message.empty()) json["team_message"] = result.team_message;
  if (result.max_points) {
    json["points"] = json_or_null(result.points);
    json["max_points"] = *result.max_points;
  }
  if (result.was_warm) json["warm"] = true;
  if (result.remembered) json["remembered"] = true;
  return json;
}

Json json_of(const SubmissionResult& result) {
  Json json = Json::object();
  json["verdict"] = to_string(result.verdict);
  json["score"] = json_or_null(result.score);
  json["message"] = result.message;
  json["language"] = result.language;
  if (!result.diagnostics.empty()) json["diagnostics"] = result.diagnostics;
  if (result.max_score) json["max_score"] = *result.max_score;
  for (const GroupResult& group : result.groups) {
    json["groups"].push_back({{"name", group.name},
                              {"verdict", to_string(group.verdict)},
                              {"score", group.score},
                              {"max_score", json_or_null(group.max_score)}});
  }
  Json& cases = json["cases"] = Json::array();
  for (const CaseResult& test : result.cases) cases.push_back(json_of(test));
  return json;
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace judge
