// A contest's standings, as a pure function of its attempts.
#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "judging/result.hpp"
#include "problem/contest_rules.hpp"

namespace judge::server {

/// Scores by the names of the test groups that add up to a submission's score.
using SubtaskScores = std::map<std::string, double>;

struct Attempt {
  /// Both count from 0.
  std::size_t team = 0;
  std::size_t problem = 0;
  ContestTime time{};
  /// Orders attempts of the same time.
  std::int64_t number = 0;
  /// Absent or JE while it is pending, which one that the freeze withholds is too.
  std::optional<Verdict> verdict;
  /// These are for ranking by score. A problem without subtasks has none, or null.
  double score = 0;
  const SubtaskScores* subtasks = nullptr;
};

struct RankingRules {
  bool ranks_by_score = false;
  std::chrono::minutes penalty{20};
  std::size_t teams = 0;
  /// One for each problem: its highest score, if that is known.
  std::vector<std::optional<double>> max_scores;
};

/// One team on one problem.
struct ProblemStanding {
  /// By ICPC rules both end at the first accepted attempt, and a compile error is in neither.
  std::size_t judged = 0;
  std::size_t pending = 0;
  /// By score: it has the highest there is.
  bool is_solved = false;
  /// No team solved it earlier, and no earlier attempt that is pending could change that.
  bool is_first_solve = false;
  /// When it was solved or, by score, when the score last rose.
  std::optional<std::chrono::minutes> time;
  double score = 0;

  bool operator==(const ProblemStanding&) const = default;
};

struct TeamStanding {
  std::size_t team = 0;
  /// From 1. Equal teams share one, and as many after it are left out.
  std::size_t rank = 1;
  std::size_t solved = 0;
  std::chrono::minutes penalty{};
  double score = 0;
  /// The latest of the problems' times.
  std::optional<std::chrono::minutes> last_time;
  std::vector<ProblemStanding> problems;

  bool operator==(const TeamStanding&) const = default;
};

/// Best first, and equal teams by their numbers. The attempts may come in any order.
std::vector<TeamStanding> standings_of(const RankingRules& rules,
                                       std::span<const Attempt> attempts);

}  // namespace judge::server
