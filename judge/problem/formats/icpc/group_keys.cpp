#include "problem/formats/icpc/group_keys.hpp"

#include <array>

#include "base/text.hpp"
#include "problem/formats/icpc/keys.hpp"

namespace judge::icpc {
namespace {

constexpr auto draft_scoring_keys = std::to_array<std::string_view>(
    {"score", "max_score", "aggregation", "score_aggregation", "require_pass", "require-pass"});
constexpr auto draft_static_keys = std::to_array<std::string_view>({"args", "score"});

/// A key of 2025-09, or its spelling in a draft's `scoring` map.
const Yaml& scoring_key(const DataFolder& folder, std::string_view key, std::string_view in_draft) {
  if (const Yaml& value = folder.settings[key]) return value;
  const Yaml& scoring = folder.settings["scoring"];
  return scoring[key] ? scoring[key] : scoring[in_draft];
}

const Yaml& stated_static_check(const DataFolder& folder) {
  const Yaml& score = folder.settings["static_validation_score"];
  return score ? score : folder.settings["static_validation"];
}

}  // namespace

const Yaml& stated_maximum(const DataFolder& folder) {
  return scoring_key(folder, "max_score", "score");
}

const Yaml& stated_aggregation(const DataFolder& folder) {
  return scoring_key(folder, "score_aggregation", "aggregation");
}

const Yaml& stated_prerequisites(const DataFolder& folder) {
  return scoring_key(folder, "require_pass", "require-pass");
}

bool has_later_group_keys(const DataFolder& folder) {
  return stated_maximum(folder) || stated_aggregation(folder) || stated_prerequisites(folder) ||
         stated_static_check(folder);
}

void check_group_keys(Problem& problem, const DataFolder& folder) {
  note_unknown_keys(problem, folder.settings["scoring"], draft_scoring_keys);
  if (const Yaml& draft = folder.settings["static_validation"]; draft.is_map()) {
    note_unknown_keys(problem, draft, draft_static_keys);
  }
  const Yaml& maximum = stated_maximum(folder);
  const Yaml& aggregation = stated_aggregation(folder);
  const std::string top = lowercase(split(folder.name, '/').front());
  if (maximum && parse_number(maximum.text()) != 0) {
    if (!problem.is_scoring) maximum.fail("`max_score` needs `type: scoring` in problem.yaml");
    if (top == "sample") maximum.fail("samples score nothing; remove this `max_score`");
  }
  if (!problem.is_scoring && top != "sample" && aggregation && aggregation.text() != "pass-fail") {
    aggregation.fail("`score_aggregation` needs `type: scoring` in problem.yaml");
  }
  if (!top.empty()) return;
  const std::string_view remedy = "this has no effect on data/ itself; move it to data/secret/";
  if (problem.is_scoring && aggregation && aggregation.text() != "sum") aggregation.fail(remedy);
  if (const Yaml& required = stated_prerequisites(folder)) required.fail(remedy);
  if (const Yaml& check = stated_static_check(folder)) check.fail(remedy);
}

}  // namespace judge::icpc
