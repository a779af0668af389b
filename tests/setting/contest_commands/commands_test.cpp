// `generate`, `verify` and `statement` on a contest's folder.
#include "problem/contest.hpp"
#include "sandbox/host.hpp"
#include "setting/contest_commands/cup.hpp"

namespace judge::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> order_in(const Folder& folder) {
  std::vector<std::string> order;
  for (const auto& entry : read_contest(fs::canonical(folder.path())).problems)
    order.push_back(entry.label + " " + entry.id());
  return order;
}

TEST(ContestOrder, GoesByOrdinalsAndThenByLabels) {
  const Folder folder{{"a/problem.yaml", ""}, {"b/problem.yaml", ""}, {"c/problem.yaml", ""}};
  folder.write("contest.yaml", "test_session: True\norder: ZYX\n");
  EXPECT_THAT(order_in(folder), ElementsAre("X a", "Y b", "Z c"));
  folder.write("problems.yaml", "[{id: a, label: B}, {id: b, label: A10}, {id: c, label: A2}]");
  EXPECT_THAT(order_in(folder), ElementsAre("A2 c", "A10 b", "B a"));
  folder.write("problems.yaml", "[{id: a, ordinal: 10}, {id: b}, {id: c, ordinal: 9}]");
  EXPECT_THAT(order_in(folder), ElementsAre("C c", "A a", "B b"));
  folder.write("problems.yaml", "- id: a\n- id: a\n");
  EXPECT_THAT(error_of([&] { order_in(folder); }), HasSubstr("yaml:2: a is listed twice"));
}

TEST(ContestTimeLimit, CountsWhereTheProblemStatesNone) {
  const Cup cup;
  const auto run = [&](const std::string& name) {
    return cup.judge({"run", "--json", "cup/" + name + "/submissions/accepted/echo.py"});
  };
  cup.write("cup/bee/problem.yaml", "problem_format_version: 2025-09\nname: Bee\n");
  cup.write("cup/problems.yaml", "- {id: ant, time_limit: 2}\n- {id: bee, time_limit: 3.5}\n");
  EXPECT_EQ(run("ant").json().at("time_limit_seconds"), 5);
  EXPECT_EQ(run("bee").json().at("time_limit_seconds"), 3.5);
  cup.write("cup/problems.yaml", "- {id: ant}\n- {id: bee, time_limit: soon}\n");
  EXPECT_THAT(run("bee").err, HasSubstr("problems.yaml:2"));
}

TEST(ContestOrder, TakesTheNearestPackageOfAName) {
  const Folder folder{{"archive/b/problem.yaml", ""},
                      {"problems/b/problem.yaml", ""},
                      {"problems.yaml", "- id: b"}};
  const fs::path root = fs::canonical(folder.path());
  EXPECT_EQ(read_contest(root).problems.at(0).location, root / "problems/b");
}

TEST(GenerateContest, FollowsItsListAndPassesOverDataMadeByHand) {
  const Cup cup;
  const Ran ran = cup.judge({"generate", "."}, "cup");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(ran.out, "A. bee: 2 cases, 2 written\nB. ant: 2 cases, nothing to generate\n");
  EXPECT_THAT(ran.err, HasSubstr("problems.yaml does not list it: draft"));
  EXPECT_EQ(cup.judge({"generate", "cup", "--check"}).exit_code, 0);
  EXPECT_EQ(cup.judge({"generate", "cup/ant"}).exit_code, 2);
}

TEST(GenerateContest, GoesOnPastAMissingProblemAndABrokenList) {
  const Cup cup;
  cup.write("cup/problems.yaml", "- id: wasp\n- id: bee\n");
  const Ran ran = cup.judge({"generate", "cup", "--json"});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("problems.yaml:1: there is no problem \"wasp\""));
  EXPECT_EQ(ran.json()["problems"][1]["label"], "B");
  EXPECT_EQ(cup.read("cup/bee/data/secret/two.ans"), "2222\n");

  fs::remove_all(cup / "cup/draft");
  cup.write("cup/problems.yaml", "- [\n");
  const Ran unlisted = cup.judge({"generate", "cup"});
  EXPECT_EQ(unlisted.exit_code, 2) << unlisted;
  EXPECT_THAT(unlisted.out, HasSubstr("\nbee: 2 cases, up to date"));
}

TEST(VerifyContest, GivesItsOwnChecksAndThenItsProblemsInOrder) {
  const Cup cup;
  const Ran ran = cup.judge({"verify", "--junit", "../v.xml", "--html", "../v.html"}, "cup");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.out, ContainsRegex("^cup: Spring: Cup.*150 minutes.*1 team.*A\\. bee.*B\\. "
                                     "ant.*2 problems verified"));
  EXPECT_THAT(cup.read("v.xml"), HasSubstr("classname=\"cup\" name=\"rules\""));
  EXPECT_THAT(cup.read("v.html"), HasSubstr("B. The ant"));
}

TEST(VerifyContest, FindsACopiedUuidAndTitle) {
  const Cup cup;
  cup.write("cup/ant/problem.yaml", cup.read("cup/bee/problem.yaml"));
  const Ran ran = cup.judge({"verify", "cup", "--json"});
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.json()["contests"][0].dump(),
              ContainsRegex("bee and ant have the same uuid.*are both called"));
  EXPECT_EQ(ran.json()["problems"].size(), 2U);
}

TEST(VerifyContest, NamesEachBrokenFileAndStillJudgesTheRest) {
  const Cup cup;
  cup.write("cup/contest.yaml", "name: Cup\nduration: long\n");
  cup.write("cup/accounts.yaml", "- {username: [t1], password: x, type: team}\n");
  cup.break_bee();
  const Ran ran = cup.judge({"verify", "cup", "--json"});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, ContainsRegex("contest.yaml:2.*accounts.yaml:1.*bee/problem.yaml"));
  EXPECT_EQ(ran.json()["problems"][1]["label"], "B");
  EXPECT_EQ(ran.json()["problems"][1]["ok"], true);
}

TEST(VerifyContest, WarnsOfASlipInTheListOfProblems) {
  const Cup cup;
  cup.write("cup/problems.yaml", "- {id: ant, lable: B}\n");
  EXPECT_THAT(cup.judge({"verify", "cup", "--json"}).json()["contests"][0].dump(),
              ContainsRegex("problems.yaml:1: .*lable.* has no effect"));
}

TEST(BookletOfContest, SaysWhichBrokenProblemItLacks) {
  const Cup cup;
  cup.break_bee();
  const Ran ran = cup.judge({"statement", ".", "--out", "../cup.html"}, "cup");
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("the booklet lacks A. bee"));
  EXPECT_THAT(cup.read("cup.html"), HasSubstr("Problem B</p><h1>The ant"));
  EXPECT_THAT(cup.read("cup.html"), Not(HasSubstr("Problem A")));
}

TEST(BookletOfContest, ShowsASampleThatIsOnlyATranscript) {
  const Cup cup;
  cup.write("cup/ant/data/sample/2.interaction", "<ping\n>pong\n");
  cup.write("cup/bee/generators/generators.yaml",
            "data:\n  sample: {data: {talk: {interaction: '<buzz'}}}\n"
            "  secret: {data: {two: {in: '2', ans: '2'}}}\n");
  const Ran ran = cup.judge({"statement", "cup", "--out", "cup.html"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(cup.read("cup.html"), ContainsRegex("buzz.*ping.*pong"));
}

TEST(BookletOfContest, IsPrintedWithoutAProblemThatTexRefuses) {
  if (!find_program("pdflatex")) GTEST_SKIP() << "pdflatex is not installed";
  const Cup cup;
  fs::remove(cup / "cup/bee/statement/problem.en.md");
  cup.write("cup/bee/statement/problem.en.tex", "\\textbff{x}\n");
  const Ran ran = cup.judge({"statement", "cup", "--out", "cup.pdf", "--json"});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, ContainsRegex("lacks A. bee.*textbff"));
  EXPECT_EQ(ran.json()["labels"], nlohmann::json::array({"B"}));
  EXPECT_TRUE(cup.read("cup.pdf").starts_with("%PDF"));
}

}  // namespace
}  // namespace judge::test
