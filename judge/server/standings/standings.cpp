#include "server/standings/standings.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace judge::server {
namespace {

using std::chrono::minutes;

// Sums in another order must still tie.
double rounded_score(double score) { return std::round(score * 1e6) / 1e6; }

bool is_pending(const Attempt& attempt) {
  return !attempt.verdict || attempt.verdict == Verdict::JE;
}

/// One team's attempts at one problem, in order. Returns the one that solved it, if one did.
const Attempt* fold_pass_fail(std::span<const Attempt*> attempts, ProblemStanding& standing) {
  for (const Attempt* attempt : attempts) {
    if (is_pending(*attempt)) {
      ++standing.pending;
    } else if (attempt->verdict != Verdict::CE) {
      ++standing.judged;
    }
    if (attempt->verdict != Verdict::AC) continue;
    standing.time = std::chrono::floor<minutes>(attempt->time);
    return attempt;
  }
  return nullptr;
}

const Attempt* fold_scores(std::span<const Attempt*> attempts, std::optional<double> max_score,
                           ProblemStanding& standing) {
  const Attempt* solution = nullptr;
  SubtaskScores best;
  for (const Attempt* attempt : attempts) {
    if (is_pending(*attempt)) {
      ++standing.pending;
      continue;
    }
    if (attempt->verdict != Verdict::CE) ++standing.judged;
    if (attempt->subtasks != nullptr) {
      for (const auto& [name, score] : *attempt->subtasks) {
        double& kept = best.try_emplace(name, score).first->second;
        kept = std::max(kept, score);
      }
    }
    double sum = 0;
    for (const auto& [name, score] : best) sum += score;
    // Subtasks that were renamed since earlier attempts must not count twice over.
    sum = std::min(sum, max_score.value_or(sum));
    const double score = rounded_score(std::max(sum, attempt->score));
    if (score <= standing.score) continue;
    standing.score = score;
    standing.time = std::chrono::floor<minutes>(attempt->time);
    if (solution == nullptr && max_score && score >= rounded_score(*max_score)) solution = attempt;
  }
  return solution;
}

void add_up(const RankingRules& rules, TeamStanding& team) {
  for (const ProblemStanding& problem : team.problems) {
    team.score += problem.score;
    team.last_time = std::max(team.last_time, problem.time);
    if (!problem.is_solved) continue;
    ++team.solved;
    if (!rules.ranks_by_score)
      team.penalty += *problem.time + rules.penalty * static_cast<int>(problem.judged - 1);
  }
  team.score = rounded_score(team.score);
}

void rank(const RankingRules& rules, std::vector<TeamStanding>& teams) {
  const auto merit = [&](const TeamStanding& team) {
    if (rules.ranks_by_score) return std::tuple(-team.score, minutes(), minutes());
    return std::tuple(-static_cast<double>(team.solved), team.penalty,
                      team.last_time.value_or(minutes()));
  };
  std::ranges::stable_sort(teams, {}, merit);
  for (std::size_t i = 1; i < teams.size(); ++i)
    teams[i].rank = merit(teams[i]) == merit(teams[i - 1]) ? teams[i - 1].rank : i + 1;
}

}  // namespace

std::vector<TeamStanding> standings_of(const RankingRules& rules,
                                       std::span<const Attempt> attempts) {
  const std::size_t problems = rules.max_scores.size();
  std::vector<TeamStanding> teams(rules.teams,
                                  {.problems = std::vector<ProblemStanding>(problems)});
  std::vector<const Attempt*> sorted;
  sorted.reserve(attempts.size());
  for (const Attempt& attempt : attempts) sorted.push_back(&attempt);
  const auto cell = [](const Attempt* one) { return std::pair(one->team, one->problem); };
  const auto arrival = [](const Attempt* one) { return std::pair(one->time, one->number); };
  std::ranges::sort(sorted, {},
                    [&](const auto* one) { return std::pair(cell(one), arrival(one)); });

  // For each problem, the time of its earliest attempt that is a solution or may turn out to be
  // one.
  std::vector<ContestTime> earliest(problems, ContestTime::max());
  const auto consider = [&](const Attempt* attempt) {
    earliest[attempt->problem] = std::min(earliest[attempt->problem], attempt->time);
  };
  std::vector<const Attempt*> solutions;
  for (std::span rest(sorted); !rest.empty();) {
    const auto [team, problem] = cell(rest.front());
    const std::span<const Attempt*> own = std::ranges::equal_range(rest, cell(rest[0]), {}, cell);
    rest = rest.subspan(own.size());
    ProblemStanding& standing = teams.at(team).problems.at(problem);
    const Attempt* solution = rules.ranks_by_score
                                  ? fold_scores(own, rules.max_scores[problem], standing)
                                  : fold_pass_fail(own, standing);
    standing.is_solved = solution != nullptr;
    if (solution != nullptr) consider(solutions.emplace_back(solution));
    for (const Attempt* attempt : own) {
      if (is_pending(*attempt)) consider(attempt);
    }
  }
  for (const Attempt* one : solutions)
    teams[one->team].problems[one->problem].is_first_solve = one->time == earliest[one->problem];
  for (std::size_t i = 0; i < teams.size(); ++i) {
    teams[i].team = i;
    add_up(rules, teams[i]);
  }
  rank(rules, teams);
  return teams;
}

}  // namespace judge::server
