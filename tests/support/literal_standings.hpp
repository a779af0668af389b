// The rules of ranking, taken one sentence at a time and with no thought for speed. It shares no
// code with the server's standings, which are held against it.
#pragma once

#include <algorithm>
#include <cmath>
#include <set>

#include "server/standings/standings.hpp"

namespace judge::test {
namespace literal {

using server::Attempt;
using server::ProblemStanding;
using server::RankingRules;
using server::TeamStanding;
using Attempts = std::vector<Attempt>;

inline Attempts those(const Attempts& attempts, const auto& is_picked) {
  Attempts picked;
  std::ranges::copy_if(attempts, std::back_inserter(picked), is_picked);
  return picked;
}

inline bool is_before(const Attempt& a, const Attempt& b) {
  return a.time < b.time || (a.time == b.time && a.number < b.number);
}
inline bool is_pending(const Attempt& one) { return !one.verdict || one.verdict == Verdict::JE; }
inline bool is_judged(const Attempt& one) { return !is_pending(one) && one.verdict != Verdict::CE; }
inline std::chrono::minutes minute_of(const Attempt& one) {
  return std::chrono::minutes(one.time.count() / 60'000);
}
inline Attempts up_to(const Attempts& attempts, const Attempt& last) {
  return those(attempts, [&](const Attempt& one) { return !is_before(last, one); });
}

/// Scores are compared to six decimals.
inline double rounded(double score) { return std::round(score * 1e6) / 1e6; }

/// The sum of each subtask's best score, up to the problem's highest. It is never less than one
/// attempt has by itself.
inline double score_of(const RankingRules& rules, const Attempts& own) {
  const Attempts judged = those(own, is_judged);
  std::set<std::string> names;
  for (const Attempt& one : judged) {
    if (one.subtasks == nullptr) continue;
    for (const auto& [name, score] : *one.subtasks) names.insert(name);
  }
  double sum = 0;
  for (const std::string& name : names) {
    double best = 0;
    for (const Attempt& one : judged) {
      if (one.subtasks != nullptr && one.subtasks->contains(name))
        best = std::max(best, one.subtasks->at(name));
    }
    sum += best;
  }
  if (!own.empty()) sum = std::min(sum, rules.max_scores[own[0].problem].value_or(sum));
  for (const Attempt& one : judged) sum = std::max(sum, one.score);
  return rounded(sum);
}

inline std::optional<Attempt> earliest(const Attempts& attempts) {
  if (attempts.empty()) return std::nullopt;
  return std::ranges::min(attempts, is_before);
}

/// `own` are one team's, on one problem.
inline std::optional<Attempt> solving(const RankingRules& rules, const Attempts& own) {
  return earliest(those(own, [&](const Attempt& one) {
    if (!rules.ranks_by_score) return one.verdict == Verdict::AC;
    const std::optional<double> most = rules.max_scores[one.problem];
    return most && *most > 0 && score_of(rules, up_to(own, one)) >= rounded(*most);
  }));
}

inline ProblemStanding standing_on(const RankingRules& rules, const Attempts& own) {
  const std::optional<Attempt> solve = solving(rules, own);
  const Attempts counted = solve && !rules.ranks_by_score ? up_to(own, *solve) : own;
  ProblemStanding standing{.judged = those(counted, is_judged).size(),
                           .pending = those(counted, is_pending).size(),
                           .is_solved = solve.has_value()};
  if (!rules.ranks_by_score) {
    if (solve) standing.time = minute_of(*solve);
  } else if (standing.score = score_of(rules, own); standing.score > 0) {
    const auto has_it_all = [&](const Attempt& one) {
      return score_of(rules, up_to(own, one)) == standing.score;
    };
    standing.time = minute_of(earliest(those(own, has_it_all)).value());
  }
  return standing;
}

inline bool is_ahead(const RankingRules& rules, const TeamStanding& a, const TeamStanding& b) {
  if (rules.ranks_by_score) return a.score > b.score;
  if (a.solved != b.solved) return a.solved > b.solved;
  if (a.penalty != b.penalty) return a.penalty < b.penalty;
  return a.last_time < b.last_time;
}

/// Adds each team's standing on one problem to its row.
inline void add_problem(const RankingRules& rules, const Attempts& on_problem,
                        std::vector<TeamStanding>& rows) {
  const auto own = [&](const TeamStanding& row) {
    return those(on_problem, [&](const Attempt& one) { return one.team == row.team; });
  };
  Attempts solved_or_pending = those(on_problem, is_pending);
  for (const TeamStanding& row : rows) {
    if (const auto solve = solving(rules, own(row))) solved_or_pending.push_back(*solve);
  }
  for (TeamStanding& row : rows) {
    ProblemStanding standing = standing_on(rules, own(row));
    if (const auto solve = solving(rules, own(row))) {
      const auto is_earlier = [&](const Attempt& one) { return one.time < solve->time; };
      standing.is_first_solve = those(solved_or_pending, is_earlier).empty();
      ++row.solved;
      if (!rules.ranks_by_score)
        row.penalty += minute_of(*solve) + rules.penalty * static_cast<int>(standing.judged - 1);
    }
    row.score = rounded(row.score + standing.score);
    row.last_time = std::max(row.last_time, standing.time);
    row.problems.push_back(standing);
  }
}

}  // namespace literal

/// What standings_of() must give.
inline std::vector<server::TeamStanding> literal_standings(const server::RankingRules& rules,
                                                           const literal::Attempts& attempts) {
  using namespace literal;
  std::vector<TeamStanding> rows(rules.teams);
  for (std::size_t team = 0; team < rules.teams; ++team) rows[team].team = team;
  for (std::size_t problem = 0; problem < rules.max_scores.size(); ++problem) {
    add_problem(rules, those(attempts, [&](const Attempt& one) { return one.problem == problem; }),
                rows);
  }
  for (TeamStanding& row : rows) {
    row.rank = 1 + std::ranges::count_if(rows, [&](const TeamStanding& other) {
                 return is_ahead(rules, other, row);
               });
  }
  std::ranges::stable_sort(rows, {}, &TeamStanding::rank);
  return rows;
}

}  // namespace judge::test
