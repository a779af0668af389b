// Time-outs at full size, the group that a saved case joins, and scores by subtask.
#include "base/text.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

// The task: print how many numbers there are.
std::string counter_that(const std::string& flaw) {
  return "#include <stdio.h>\n#include <time.h>\nint main(void) { int n; scanf(\"%d\", &n); " +
         flaw + " printf(\"%d\\n\", n); }\n";
}

std::string spinning_above(int most) {
  return counter_that("for (volatile int slow = n > " + std::to_string(most) + "; slow;) {}");
}

class Hunt : public testing::Test {
 protected:
  Ran judge(const std::string& arguments) const {
    return run_judge(split_words(arguments), {folder.path()});
  }

  Folder folder{
      {"p/problem.yaml",
       "problem_format_version: 2025-09\nname: P\ntype: scoring\nlimits: {time_limit: 0.2}\n"},
      {"p/generators/input.yaml", "- line: {N: 1..5000}\n- line: {A: {array: N, of: 0..99}}\n"},
      {"p/generators/generators.yaml", R"(data:
  secret:
    data:
      - tiny:
          test_group.yaml: {max_score: 20, input_validator_args: [N=1..2]}
          data: [a: input.yaml max]
      - small:
          test_group.yaml: {max_score: 30, input_validator_args: [N=1..9]}
          data: [a: input.yaml N=3]
      - large:
          test_group.yaml: {max_score: 50, input_validator_args: [N=10..5000]}
          data: [a: input.yaml N=10]
)"},
      {"p/submissions/accepted/right.c", counter_that("")},
      {"slow.c", spinning_above(4999)},
      {"brute.c", spinning_above(50)}};
  const std::string briefly = " --seed 1 --seconds 600 --max-inputs 12";
};

TEST_F(Hunt, ACounterexampleJoinsTheFirstGroupThatItFits) {
  folder.write("wrong.c", counter_that("if (n > 3 && n < 9) n = 0;"));
  const Ran ran = judge("stress p wrong.c --save --seed 1 --seconds 600");
  EXPECT_THAT(ran.out, HasSubstr("under secret/2-small")) << ran;
  EXPECT_EQ(judge("run p wrong.c --json").json()["score"], 70);

  fs::remove_all(folder / "p/generators/generators.yaml");
  folder.write("wrong.c", counter_that("if (n == 1) n = 0;"));
  EXPECT_THAT(judge("stress p wrong.c --save --seed 1 --seconds 600").out,
              HasSubstr("Saved data/secret/1-tiny/stress-"));
}

TEST_F(Hunt, OneCasesOwnArgumentsAreNotItsGroups) {
  folder.write("p/generators/generators.yaml",
               replace_all(folder.read("p/generators/generators.yaml"), "[a: input.yaml N=3]",
                           "[a: input.yaml N=3, b: {generate: input.yaml 1, yaml: "
                           "{input_validator_args: [N=9]}}]"));
  folder.write("wrong.c", counter_that("if (n > 3 && n < 9) n = 0;"));
  const Ran ran = judge("stress p wrong.c --save --seed 1 --seconds 600");
  EXPECT_THAT(ran.out, HasSubstr("under secret/2-small")) << ran;
}

TEST_F(Hunt, StressFindsATimeOutThatTheReferenceCannotAnswer) {
  const Ran ran = judge("stress p slow.c --reference brute.c --save" + briefly);
  EXPECT_THAT(ran.out, ContainsRegex("in all, made by input.yaml .*\n\nTLE")) << ran;
  EXPECT_THAT(folder.read("p/generators/generators.yaml"), HasSubstr("input.yaml --whole"));
  EXPECT_EQ(judge("run p slow.c --json").json()["score"], 50);
  EXPECT_EQ(judge("stress p slow.c --max-size 100" + briefly).exit_code, 0);
}

TEST_F(Hunt, APlainFolderGetsACrashWithNoAnswer) {
  folder.write("own/crash.c", counter_that("if (n == 5000) return 3;"));
  const Ran ran = judge(
      "stress own/crash.c --reference brute.c --input p/generators/input.yaml --time-limit 0.2 "
      "--save --json" +
      briefly);
  EXPECT_EQ(ran.json()["verdict"], "RTE") << ran;
  EXPECT_EQ(ran.json()["expected"], nullptr);
  EXPECT_THAT(ran.err, HasSubstr("gets no answer"));
  EXPECT_EQ(judge("run own/crash.c --json").json()["verdict"], "RTE");
}

TEST_F(Hunt, ANarrowlyLateProgramIsOnlyWarnedOf) {
  folder.write("near.c", counter_that("while (n == 5000 && clock() < CLOCKS_PER_SEC * 0.55) {}"));
  const Ran ran = judge("stress p near.c --time-limit 0.5 --seed 1 --seconds 600 --max-inputs 1");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("near the time limit"));
}

TEST_F(Hunt, HardenClosesTheHoleOfASlowProgram) {
  folder.write("class/ann.c", spinning_above(4999));
  EXPECT_EQ(judge("harden p --submissions class --json" + briefly).json()["holes"][0]["verdict"],
            "TLE");
  folder.write("p/submissions/time_limit_exceeded/late.c", spinning_above(4999));
  const Ran ran = judge("harden p --solution slow.c --save --json" + briefly);
  std::vector<std::string> slow;
  const auto holes = ran.json()["holes"];
  for (const auto& hole : holes) {
    if (!hole.contains("line")) slow.push_back(hole["program"]);
  }
  EXPECT_THAT(slow, testing::ElementsAre("slow.c", "time_limit_exceeded/late.c")) << ran;
  EXPECT_EQ(judge("run p slow.c --json").json()["verdict"], "TLE");
}

TEST_F(Hunt, VerifyGivesScoresBySubtask) {
  folder.write("p/submissions/wrong_answer/few.c", counter_that("if (n > 9) n = 0;"));
  const Ran ran = judge("verify p --html v.html");
  EXPECT_THAT(ran.out, ContainsRegex("1-tiny +2-small +3-large\n +out of +20 +30 +50\n")) << ran;
  EXPECT_THAT(ran.out, ContainsRegex("wrong_answer/few.c +20 +30 +0\n"));
  EXPECT_THAT(folder.read("v.html"), HasSubstr("\"subtaskScores\":[20.0,30.0,0.0]"));
}

}  // namespace
}  // namespace judge::test
