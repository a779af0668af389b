#include "judging/scoring.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "judging/expectations.hpp"
#include "judging/time_limit.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using Results = std::vector<std::optional<CaseResult>>;

/// A character for each case: '.' passes, and W, T, M and R fail.
Results results_of(const Problem& problem, std::string_view row) {
  const std::map<char, Verdict> verdicts{{'.', Verdict::AC},
                                         {'W', Verdict::WA},
                                         {'T', Verdict::TLE},
                                         {'M', Verdict::MLE},
                                         {'R', Verdict::RTE}};
  Results results;
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    results.emplace_back(CaseResult{problem.cases[index].name, verdicts.at(row.at(index))});
  }
  return results;
}

std::string summary_of(const SubmissionResult& result) {
  return fmt::format("{} {}", to_string(result.verdict), result.score.value_or(-1));
}

std::string mark(const Problem& problem, std::string_view row) {
  return summary_of(score_submission(problem, results_of(problem, row)));
}

Package two_groups(std::initializer_list<std::pair<std::string, std::string>> files) {
  Package package(files);
  package.with_cases({"sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"});
  return package;
}

Problem legacy_subtasks() {
  return two_groups(
             {{"problem.yaml", "type: scoring"},
              {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"},
              {"data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted"},
              {"data/secret/a/testdata.yaml",
               "on_reject: break\naccept_score: 30\ngrader_flags: min"},
              {"data/secret/b/testdata.yaml",
               "on_reject: break\naccept_score: 70\ngrader_flags: min"}})
      .load();
}

Problem current_subtasks(const std::string& second_group) {
  return two_groups({{"problem.yaml", current_format + "type: scoring"},
                     {"data/secret/a/test_group.yaml", "max_score: 30"},
                     {"data/secret/b/test_group.yaml", second_group}})
      .load();
}

TEST(Scoring, PassFailTakesTheFirstFailureAndListsNothingAfterIt) {
  const Problem problem = two_groups({}).load();
  const SubmissionResult result = score_submission(problem, results_of(problem, "..WR."));
  EXPECT_EQ(summary_of(result), "WA -1");
  EXPECT_EQ(result.cases.size(), 3U);
}

TEST(Scoring, LegacySubtasks) {
  const Problem problem = legacy_subtasks();
  EXPECT_EQ(mark(problem, "W...."), "AC 100");
  EXPECT_EQ(mark(problem, "....T"), "AC 30");
  EXPECT_EQ(mark(problem, ".W.R."), "WA 0");
  EXPECT_EQ(highest_score(problem), 100);
}

TEST(Scoring, LegacySamplesScoreUnlessIgnoredAndTheWorstErrorWins) {
  const Problem problem =
      two_groups({{"problem.yaml", "type: scoring\ngrading: {on_reject: continue}"}}).load();
  EXPECT_EQ(mark(problem, "....."), "AC 5");
  EXPECT_EQ(mark(problem, ".WT.."), "TLE 3");
}

TEST(Scoring, ADraftMayUseLegacyGrading) {
  const Problem problem = two_groups({{"problem.yaml", draft_format + "type: scoring"},
                                      {"data/testdata.yaml", "grader_flags: avg\naccept_score: 4"}})
                              .load();
  EXPECT_EQ(mark(problem, "....."), "AC 4");
}

TEST(Scoring, AScoreOutsideTheRangeIsAJudgeError) {
  const Problem problem =
      two_groups({{"problem.yaml", "type: scoring"}, {"data/testdata.yaml", "range: -inf 4"}})
          .load();
  EXPECT_EQ(mark(problem, "....."), "JE -1");
}

TEST(Scoring, GroupsOf2025) {
  const Problem problem = current_subtasks("max_score: 70\nscore_aggregation: sum");
  EXPECT_EQ(mark(problem, "W...."), "WA 100");
  EXPECT_EQ(mark(problem, "..T.W"), "TLE 35");
  EXPECT_EQ(mark(current_subtasks("max_score: 70\nrequire_pass: secret/a"), "..T.."), "TLE 0");
  EXPECT_EQ(mark(current_subtasks("max_score: 70\nrequire_pass: [sample]"), "W...."), "WA 30");
}

TEST(Scoring, GroupsThatCannotBeScoredAreRefused) {
  const auto error = [](const char* text) { return error_of([&] { current_subtasks(text); }); };
  EXPECT_THAT(error(""), HasSubstr("needs a `max_score`"));
  EXPECT_THAT(error("max_score: 80"), HasSubstr("worth 110"));
  EXPECT_THAT(error("max_score: 70\nrequire_pass: secret/b"), HasSubstr("yaml:2: no group"));
}

TEST(Scoring, FoldersWithoutSettingsOnlyOrganiseCasesAndSharesAddUpExactly) {
  Package package = two_groups({{"problem.yaml", current_format + "type: scoring"}});
  EXPECT_EQ(mark(package.load(), "..W.."), "WA 75");
  EXPECT_EQ(mark(package.with_cases({"secret/c", "secret/d", "secret/e"}).load(), "........"),
            "AC 100");
}

TEST(Scoring, AnEarlyDraftInfersMaximumsAndTakesScoresAsShares) {
  const Problem problem =
      two_groups({{"problem.yaml", draft_format + "type: scoring"},
                  {"data/secret/a/testdata.yaml", "scoring: {score: 30, aggregation: min}"}})
          .load();
  Results results = results_of(problem, ".....");
  results[1]->score = 0.5;
  EXPECT_EQ(summary_of(score_submission(problem, results)), "AC 85");
}

TEST(Scoring, ValidatorScoresAreHeldToTheGroupsRule) {
  const Problem problem = current_subtasks("max_score: 70\nscore_aggregation: sum");
  const auto with = [&](std::size_t index, std::optional<double> score,
                        std::optional<double> share) {
    Results results = results_of(problem, ".....");
    results[index]->score = score;
    results[index]->score_multiplier = share;
    return summary_of(score_submission(problem, results));
  };
  EXPECT_EQ(with(4, 5, {}), "AC 70");
  EXPECT_EQ(with(4, {}, 0.2), "AC 72");
  EXPECT_EQ(with(0, 1000, {}), "AC 100");
  EXPECT_EQ(with(4, 36, {}), "JE -1");
  EXPECT_EQ(with(4, {}, 1.5), "JE -1");
  EXPECT_EQ(with(4, 1, 1), "JE -1");
  EXPECT_EQ(with(1, 1, {}), "JE -1");
}

TEST(Scoring, LeavingOutUnneededCasesNeverChangesTheResult) {
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  int left_out = 0;
  for (const Problem& problem : {two_groups({}).load(), legacy_subtasks(),
                                 current_subtasks("max_score: 70\nrequire_pass: secret/a")}) {
    for (int round = 0; round < 300; ++round) {
      std::string row;
      for (int count = 0; count < 5; ++count) row += "...WTR"[random() % 6];
      std::vector<std::size_t> order(5);
      std::iota(order.begin(), order.end(), 0);
      std::ranges::shuffle(order, random);
      Results some = results_of(problem, row);
      NeededCases needed(problem);
      for (const std::size_t index : order) {
        if (!needed.contains(index)) {
          some[index].reset();
          ++left_out;
        } else if (some[index]->failed()) {
          needed.note_failure(index);
        }
      }
      const SubmissionResult lazy = score_submission(problem, some);
      const SubmissionResult full = score_submission(problem, results_of(problem, row));
      ASSERT_EQ(summary_of(lazy), summary_of(full)) << row;
      ASSERT_EQ(lazy.cases.size(), full.cases.size()) << row;
    }
  }
  EXPECT_GT(left_out, 300);
}

/// The first rule that the package's only submission breaks, or "ok".
std::string breach(const Package& package, std::string_view row) {
  const Problem problem = package.load();
  const auto result = score_submission(problem, results_of(problem, row), {}, true);
  for (const Expectation& rule : problem.submissions.at(0).expectations) {
    if (const auto found = find_breach(rule, result)) return *found;
  }
  return "ok";
}

TEST(Expectations, LegacyGoesByTheOverallVerdictAnd2025ByEveryCase) {
  const Package package = two_groups({{"submissions/time_limit_exceeded/a.py", ""}});
  EXPECT_EQ(breach(package, ".TR.."), "ok");
  EXPECT_EQ(breach(package, ".WT.."), "ok");
  EXPECT_THAT(breach(package, ".W..."), HasSubstr("no case gets TLE"));
  package.write("problem.yaml", current_format);
  EXPECT_THAT(breach(package, ".TW.."), HasSubstr("secret/a/2 gets WA"));
  package.write("submissions/submissions.yaml",
                "time_limit_exceeded/*: {permitted: [AC, WA, TLE]}");
  EXPECT_THAT(breach(package, ".TW.."), HasSubstr("its folder permits only"));
  package.write("submissions/submissions.yaml", "time_limit_exceeded: {permitted: [AC, WA, TLE]}");
  EXPECT_EQ(breach(package, ".TW.."), "ok");
}

TEST(Expectations, RunningOutOfMemoryIsARunTimeError) {
  EXPECT_EQ(breach(two_groups({{"submissions/run_time_error/a.py", ""}}), ".M..."), "ok");
}

TEST(Expectations, ATagSpeaksForAnUnknownFolderButCannotContradictAKnownOne) {
  const std::string tag = "/* @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT */";
  EXPECT_EQ(breach(two_groups({{"submissions/mixed/a.c", tag}}), "..T.."), "ok");
  EXPECT_THAT(breach(two_groups({{"submissions/mixed/a.c", tag}}), "....."),
              HasSubstr("tag expects"));
  EXPECT_NE(breach(two_groups({{"submissions/accepted/a.c", tag}}), "..T.."), "ok");
}

TEST(Expectations, RulesMayConcernOneGroupAndItsScore) {
  const Package package =
      two_groups({{"problem.yaml", current_format + "type: scoring"},
                  {"data/secret/a/test_group.yaml", "max_score: 30"},
                  {"data/secret/b/test_group.yaml", "max_score: 70"},
                  {"submissions/some/a.py", ""},
                  {"submissions/submissions.yaml",
                   "some/a.py:\n  secret/a: {score: 30}\n  secret/b: {required: [TLE]}"}});
  EXPECT_EQ(breach(package, "W...T"), "ok");
  EXPECT_THAT(breach(package, ".W..T"), HasSubstr("scores 0 in secret/a"));
  EXPECT_THAT(breach(package, "T...."), HasSubstr("no case in secret/b gets TLE"));
  package.write("submissions/submissions.yaml", "some/a.py:\n  secret/b: {Required: [TLE]}");
  EXPECT_THAT(error_of([&] { breach(package, "....."); }),
              HasSubstr("submissions.yaml:2: unknown key \"Required\""));
}

TEST(TimeLimit, IsTheLeastMultipleThatLeavesTheMargin) {
  EXPECT_EQ(least_time_limit({}, Seconds(0)), Seconds(1));
  EXPECT_EQ(least_time_limit({}, Seconds(1)), Seconds(2));
  EXPECT_EQ(least_time_limit({.lower_margin = 5}, Seconds(0.41)), Seconds(3));
  EXPECT_EQ(least_time_limit({.resolution = Seconds(0.25)}, Seconds(0.3)), Seconds(0.75));
}

TEST(TimeLimit, WrongAnswersBoundItOnlySince2025) {
  const Package package = two_groups({{"submissions/wrong_answer/a.py", ""}});
  const auto is_lower_bound = [&] {
    return marks_time_bound(package.load().submissions.at(0), Expectation::TimeBound::lower);
  };
  EXPECT_FALSE(is_lower_bound());
  package.write("problem.yaml", current_format);
  EXPECT_TRUE(is_lower_bound());
  package.write("submissions/submissions.yaml", "wrong_answer: {use_for_time_limit: false}");
  EXPECT_FALSE(is_lower_bound());
}

}  // namespace
}  // namespace judge::test
