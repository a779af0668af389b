#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "server/standings/awards.hpp"
#include "support/folder.hpp"
#include "support/literal_standings.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;
using enum Verdict;
using testing::ElementsAre;
using testing::IsEmpty;

const RankingRules three_teams{.teams = 3, .max_scores = {100, 100}};
const RankingRules by_score{.ranks_by_score = true, .teams = 3, .max_scores = {100, 100}};

std::vector<TeamStanding> ranked(const RankingRules& rules, const std::vector<Attempt>& attempts) {
  auto rows = standings_of(rules, attempts);
  EXPECT_EQ(rows, test::literal_standings(rules, attempts));
  return rows;
}

TEST(Standings, ASolveCostsItsMinuteAndEachEarlierRejectionButACompileError) {
  const TeamStanding row = ranked(three_teams, {{0, 0, 1min, 1, WA},
                                                {0, 0, 2min, 2, CE},
                                                {0, 0, 3min, 3, JE},
                                                {0, 0, 31min - 1ms, 4, AC},
                                                {0, 0, 40min, 5, WA},
                                                {0, 1, 50min, 6, TLE}})[0];
  EXPECT_EQ(row.penalty, 50min);
  EXPECT_EQ(row.problems[0],
            (ProblemStanding{.judged = 2, .pending = 1, .is_solved = true, .time = 30min}));
}

TEST(Standings, TheEarlierLastSolveBreaksATieAndEqualTeamsShareARank) {
  const auto rows = ranked(three_teams, {{0, 0, 10min, 1, AC},
                                         {0, 1, 50min, 2, AC},
                                         {1, 0, 20min, 3, AC},
                                         {1, 1, 40min + 59s, 4, AC},
                                         {2, 0, 20min, 5, AC},
                                         {2, 1, 40min, 6, AC}});
  EXPECT_EQ((std::vector{rows[0].team, rows[1].team, rows[2].team}), (std::vector{1UL, 2UL, 0UL}));
  EXPECT_EQ((std::vector{rows[0].rank, rows[1].rank, rows[2].rank}), (std::vector{1UL, 1UL, 3UL}));
}

TEST(Standings, SolvesOfTheSameMomentAreBothFirst) {
  const auto rows = ranked(three_teams, {{0, 0, 5min, 1, AC}, {1, 0, 5min, 2, AC}});
  EXPECT_TRUE(rows[0].problems[0].is_first_solve);
  EXPECT_TRUE(rows[1].problems[0].is_first_solve);
}

TEST(Standings, SubtasksAddUpAcrossSubmissions) {
  const SubtaskScores small{{"small", 30}, {"large", 0}};
  const SubtaskScores large{{"small", 0}, {"large", 70}};
  const auto rows = ranked(by_score, {{2, 0, 5min, 1, WA, 30, &small},
                                      {2, 0, 9min, 2, WA, 70, &large},
                                      {1, 0, 10min, 3, AC, 100}});
  EXPECT_EQ(rows[1].problems[0], (ProblemStanding{2, 0, true, true, 9min, 100}));
  EXPECT_EQ(rows[1].rank, 1);
}

RC_GTEST_PROP(Standings, AreThoseOfTheLiteralRulesInAnyOrder, (unsigned seed)) {
  using rc::gen::element;
  const auto below = [](std::size_t end) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
  };
  RankingRules rules{*rc::gen::arbitrary<bool>(), *element(0min, 1min, 20min), 1 + below(6)};
  for (std::size_t left = 1 + below(3); left > 0; --left)
    rules.max_scores.push_back(*element<std::optional<double>>(0.6, 0.6, 0.3, std::nullopt));
  // Few values, so that there are many ties. Tenths do not add up exactly.
  std::vector<SubtaskScores> subtasks(*rc::gen::inRange(0, 40));
  std::vector<Attempt> attempts;
  for (SubtaskScores& scores : subtasks) {
    Attempt& attempt = attempts.emplace_back(
        Attempt{below(rules.teams), below(rules.max_scores.size()),
                *element<ContestTime>(0ms, 1min - 1ms, 1min, 1min + 1ms, 2min, 3min, 21min, 22min),
                std::ssize(attempts),
                *element<std::optional<Verdict>>(AC, AC, AC, WA, TLE, MLE, OLE, RTE, CE, JE,
                                                 std::nullopt)});
    if (!rules.ranks_by_score || attempt.verdict == CE) continue;
    scores = {{"a", *element(0.0, 0.1)}, {"b", *element(0.0, 0.1, 0.2)}, {"c", *element(0.0, 0.3)}};
    for (const auto& [name, score] : scores) attempt.score += score;
    if (below(4) > 0) attempt.subtasks = &scores;
  }
  const auto expected = test::literal_standings(rules, attempts);
  std::ranges::shuffle(attempts, std::mt19937(seed));
  RC_ASSERT(standings_of(rules, attempts) == expected);
}

/// Team N, which is called so, solves that many problems, all in that minute.
std::map<std::string, std::string> awards_for(const std::vector<std::pair<int, int>>& results) {
  AwardNames names{.problems = {{"a"}, {"b"}, {"c"}}, .groups = {{"even"}, {"odd"}}};
  std::vector<Attempt> attempts;
  for (const auto& [solved, minute] : results) {
    const std::size_t team = names.teams.size();
    for (int i = 0; i < solved; ++i)
      attempts.push_back({team, std::size_t(i), minute * 1min, 0, AC});
    names.teams.push_back({std::to_string(team + 1), {team % 2 == 0 ? "odd" : "even"}});
  }
  const RankingRules rules{.teams = results.size(), .max_scores = {{}, {}, {}}};
  std::map<std::string, std::string> teams;
  for (const Award& award : awards_of(standings_of(rules, attempts), false, names))
    teams[award.id] = fmt::format("{}", fmt::join(award.team_ids, " "));
  return teams;
}

TEST(Awards, TiesShareAMedalAndBelowTheMedalsOnlySolvesCount) {
  std::vector<std::pair<int, int>> results;
  for (const int minute : {1, 1, 3, 4, 4, 6, 7, 8, 9, 10, 11, 12, 12, 14, 15})
    results.emplace_back(3, minute);
  results.insert(results.end(), {{2, 20}, {2, 30}});
  results.resize(33, {1, 40});
  auto awards = awards_for(results);
  EXPECT_EQ(awards["winner"], "1 2");
  EXPECT_EQ(awards["gold-medal"], "1 2 3 4 5");
  EXPECT_EQ(awards["silver-medal"], "6 7 8");
  EXPECT_EQ(awards["bronze-medal"], "9 10 11 12 13");
  EXPECT_FALSE(awards.contains("rank-2") || awards.contains("rank-13"));
  EXPECT_EQ(awards["rank-14"], "14 15");
  EXPECT_EQ(awards["rank-16"], "16 17");
  EXPECT_THAT(awards["honorable-mention"], testing::StartsWith("18 19 "));
  EXPECT_EQ(awards["first-to-solve-c"], "1 2");
  EXPECT_EQ(awards["group-winner-even"], "2");

  // The median team now has one solve.
  results.emplace_back(0, 0);
  results.emplace_back(0, 0);
  EXPECT_EQ(awards_for(results)["honorable-mention"], "34 35");
}

TEST(Awards, ATeamThatSolvedNothingWinsNothing) {
  using testing::Pair;
  EXPECT_THAT(awards_for({{1, 5}, {0, 0}}),
              ElementsAre(Pair("bronze-medal", ""), Pair("first-to-solve-a", "1"),
                          Pair("first-to-solve-b", ""), Pair("first-to-solve-c", ""),
                          Pair("gold-medal", "1"), Pair("group-winner-even", ""),
                          Pair("group-winner-odd", "1"), Pair("honorable-mention", "2"),
                          Pair("rank-1", "1"), Pair("silver-medal", ""), Pair("winner", "1")));
  EXPECT_THAT(awards_for({{0, 0}}).at("winner"), IsEmpty());
  EXPECT_THAT(awards_for({}).at("winner"), IsEmpty());
}

}  // namespace
}  // namespace judge::server
