#include "server/standings/subtasks.hpp"

#include "judging/scoring.hpp"
#include "problem/load.hpp"
#include "support/folder.hpp"

namespace judge::server {
namespace {

/// Of a submission that fails only the case with that place among the problem's.
SubtaskScores subtasks_failing(const test::Folder& package, std::size_t failed) {
  const Problem problem = load_problem(package.path());
  std::vector<std::optional<CaseResult>> results(problem.cases.size(),
                                                 CaseResult{.verdict = Verdict::AC});
  results.at(failed)->verdict = Verdict::WA;
  return subtask_scores(problem, score_submission(problem, results));
}

void write_cases(const test::Folder& package) {
  for (const char* name : {"sample/1", "secret/a/1", "secret/a/2", "secret/b/1"}) {
    package.write(fmt::format("data/{}.in", name), "1\n");
    package.write(fmt::format("data/{}.ans", name), "1\n");
  }
}

TEST(Subtasks, AreTheGroupsOfALegacyPackageIfItAddsThemUp) {
  const test::Folder package{
      {"problem.yaml", "type: scoring\n"},
      {"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"},
      {"data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept\n"},
      {"data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min\n"},
      {"data/secret/b/testdata.yaml", "accept_score: 70\ngrader_flags: min\n"}};
  write_cases(package);
  EXPECT_EQ(subtasks_failing(package, 2), (SubtaskScores{{"secret/a", 0}, {"secret/b", 70}}));

  package.write("data/secret/testdata.yaml",
                "on_reject: continue\ngrader_flags: always_accept max");
  EXPECT_EQ(subtasks_failing(package, 3), (SubtaskScores{{"secret", 30}}));
}

TEST(Subtasks, AreTheSecretGroupsOfANewerPackage) {
  const test::Folder package{
      {"problem.yaml", "problem_format_version: 2025-09\nname: Parts\ntype: scoring\n"},
      {"data/secret/a/test_group.yaml", "max_score: 30\nscore_aggregation: sum\n"},
      {"data/secret/b/test_group.yaml", "max_score: 70\n"}};
  write_cases(package);
  EXPECT_EQ(subtasks_failing(package, 1), (SubtaskScores{{"secret/a", 15}, {"secret/b", 70}}));

  package.write("data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: secret/a\n");
  EXPECT_EQ(subtasks_failing(package, 1), (SubtaskScores{{"secret/a", 15}, {"secret/b", 0}}));
}

TEST(Subtasks, AreThoseOfACmsTask) {
  const test::Folder task{{"task.yaml",
                           "name: parts\ntime_limit: 1\nmemory_limit: 256\nn_input: 3\n"
                           "score_type: GroupMin\nscore_type_parameters: [[30, 2], [70, 1]]\n"}};
  for (int i = 0; i < 3; ++i) {
    task.write(fmt::format("input/input{}.txt", i), "1\n");
    task.write(fmt::format("output/output{}.txt", i), "1\n");
  }
  using testing::_;
  EXPECT_THAT(subtasks_failing(task, 0),
              testing::ElementsAre(testing::Pair(_, 0), testing::Pair(_, 70)));
}

TEST(Subtasks, APassFailProblemHasNone) {
  const test::Folder package{{"problem.yaml", "name: Plain\n"}};
  write_cases(package);
  EXPECT_EQ(subtasks_failing(package, 1), SubtaskScores());
}

}  // namespace
}  // namespace judge::server
