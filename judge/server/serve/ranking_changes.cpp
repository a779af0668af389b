#include "server/serve/ranking_changes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.hpp"
#include "server/state/settings.hpp"

namespace judge::server {
namespace {

constexpr std::string_view ranking_setting = "contest ranking";

using IdSet = std::set<std::string>;

/// Of problems, and of teams.
struct RankedIds {
  IdSet problems;
  IdSet teams;
};

RankedIds ranked_by(const ContestSetup& setup) {
  RankedIds ids;
  for (const ContestProblem& problem : setup.problems) ids.problems.insert(problem.id);
  for (const Team& team : setup.participants.teams) {
    if (!team.is_hidden) ids.teams.insert(team.id);
  }
  return ids;
}

std::int64_t penalty_of(const ContestSetup& setup) {
  return setup.ranks_by_score ? 0 : setup.rules.penalty.count();
}

RankedIds with_submissions(const ContestState& stored) {
  RankedIds ids;
  for (const auto& one : stored.submissions) {
    if (one->team.empty() || !stored.control.schedule.is_running(one->time)) continue;
    ids.problems.insert(one->problem);
    ids.teams.insert(one->team);
  }
  return ids;
}

void refuse_renamed_problem(const IdSet& used, const IdSet& before, const IdSet& now) {
  const auto gone = std::ranges::find_if(
      used, [&](const auto& id) { return before.contains(id) && !now.contains(id); });
  const auto added = std::ranges::find_if(
      now, [&](const auto& id) { return !before.contains(id) && !used.contains(id); });
  if (gone == used.end() || added == now.end()) return;
  throw Error(
      "the problem {0} has submissions and is gone, and {1} is new; if it is the same, call it {0} "
      "again. To replace it, start once with both",
      *gone, *added);
}

}  // namespace

std::vector<std::string> ranking_changes(const ContestSetup& setup, const ContestState& stored,
                                         Database& database) {
  const std::optional<std::string> kept = setting_called(database, ranking_setting);
  if (!kept) return {};
  const nlohmann::json before = nlohmann::json::parse(*kept);
  const RankedIds ranked = ranked_by(setup);
  const RankedIds used = with_submissions(stored);
  const RankedIds earlier{before.at("problems"), before.at("teams")};
  refuse_renamed_problem(used.problems, earlier.problems, ranked.problems);
  std::vector<std::string> changes;
  for (const auto& [noun, ids] :
       {std::pair("problem", &RankedIds::problems), std::pair("team", &RankedIds::teams)}) {
    for (const std::string& id : used.*ids) {
      const bool counts = (ranked.*ids).contains(id);
      if (counts == (earlier.*ids).contains(id)) continue;
      changes.push_back(fmt::format("the submissions of the {} {} {}", noun, id,
                                    counts ? "now count" : "no longer count"));
    }
  }
  if (!used.teams.empty() && before.at("penalty") != penalty_of(setup)) {
    changes.push_back(
        fmt::format("the penalty is no longer {} minutes", before.at("penalty").dump()));
  }
  if (stored.control.schedule.finalized && !changes.empty()) {
    throw Error(
        "the results are final, but by the contest's files {}; put that back. To change them, "
        "first reopen the results on the jury's page",
        changes.front());
  }
  return changes;
}

void store_ranking(const ContestSetup& setup, Database& database) {
  const RankedIds ranked = ranked_by(setup);
  const nlohmann::json ranking{
      {"penalty", penalty_of(setup)}, {"problems", ranked.problems}, {"teams", ranked.teams}};
  update_setting(database, ranking_setting, ranking.dump());
}

}  // namespace judge::server
