#include "server/standings/awards.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace judge::server {
namespace {

constexpr std::size_t medals_of_a_kind = 4;
constexpr std::size_t last_medal = 3 * medals_of_a_kind;
constexpr std::size_t unranked = 0;

// One for each row. Below the medals penalty time does not count, and a team that has less than the
// median team is not ranked.
std::vector<std::size_t> awarded_ranks(std::span<const TeamStanding> rows, bool ranks_by_score) {
  const auto achieved = [&](std::size_t place) {
    return ranks_by_score ? rows[place].score : static_cast<double>(rows[place].solved);
  };
  std::vector<std::size_t> ranks(rows.size(), unranked);
  for (std::size_t place = 0; place < rows.size() && achieved(place) > 0; ++place) {
    if (rows[place].rank <= last_medal) {
      ranks[place] = rows[place].rank;
    } else if (achieved(place) >= achieved((rows.size() - 1) / 2)) {
      const bool is_shared =
          ranks[place - 1] > last_medal && achieved(place) == achieved(place - 1);
      ranks[place] = is_shared ? ranks[place - 1] : place + 1;
    }
  }
  return ranks;
}

}  // namespace

std::vector<Award> awards_of(std::span<const TeamStanding> rows, bool ranks_by_score,
                             const AwardNames& names) {
  const std::vector<std::size_t> ranks = awarded_ranks(rows, ranks_by_score);
  std::vector<Award> awards;
  const auto give = [&](std::string id, std::string citation, const auto& is_earned_at) {
    Award& award = awards.emplace_back(Award{std::move(id), std::move(citation)});
    for (std::size_t place = 0; place < rows.size(); ++place) {
      if (is_earned_at(place)) award.team_ids.push_back(names.teams[rows[place].team].id);
    }
  };
  const auto ranked = [&](std::size_t first, std::size_t last) {
    return
        [&ranks, first, last](std::size_t at) { return first <= ranks[at] && ranks[at] <= last; };
  };

  give("winner", "Contest winner", ranked(1, 1));
  give("gold-medal", "Gold medal winner", ranked(1, medals_of_a_kind));
  give("silver-medal", "Silver medal winner", ranked(medals_of_a_kind + 1, 2 * medals_of_a_kind));
  give("bronze-medal", "Bronze medal winner", ranked(2 * medals_of_a_kind + 1, last_medal));
  for (std::size_t place = 0; place < rows.size(); ++place) {
    if (const std::size_t rank = ranks[place]; rank == place + 1)
      give(fmt::format("rank-{}", rank), fmt::format("Rank {}", rank), ranked(rank, rank));
  }
  give("honorable-mention", "Honorable mention", ranked(unranked, unranked));
  for (std::size_t problem = 0; problem < names.problems.size(); ++problem) {
    const auto& [id, name] = names.problems[problem];
    give("first-to-solve-" + id, "First to solve problem " + name,
         [&](std::size_t at) { return rows[at].problems[problem].is_first_solve; });
  }
  for (const AwardNames::Named& group : names.groups) {
    const auto can_win = [&](const TeamStanding& row) {
      return std::ranges::count(names.teams[row.team].groups, group.id) > 0 &&
             (ranks_by_score ? row.score > 0 : row.solved > 0);
    };
    const auto best = std::ranges::find_if(rows, can_win);
    give("group-winner-" + group.id, "Winner of " + group.name,
         [&](std::size_t at) { return can_win(rows[at]) && rows[at].rank == best->rank; });
  }
  return awards;
}

}  // namespace judge::server
