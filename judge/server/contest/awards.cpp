#include "server/contest/awards.hpp"

namespace judge::server {

std::vector<Award> awards_of(const ContestView& contest) {
  const Scoreboard board = contest.scoreboard();
  AwardNames names;
  for (const Team* team : board.teams) names.teams.push_back({team->id, team->groups});
  for (const ContestProblem& problem : contest.problems())
    names.problems.push_back({problem.id, problem.label});
  for (const TeamGroup& group : contest.participants().groups)
    names.groups.push_back({group.id, group.name});
  return awards_of(board.rows, contest.ranks_by_score(), names);
}

}  // namespace judge::server
