// The packages that `judge new` writes, and what `export` says of them.
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class NewPackage : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, NewPackage,
                         testing::Values("plain", "checker", "interactive", "subtasks", "grader"));

// A busy machine may bring a solution near its time limit, and two seeds may give one input.
TEST_P(NewPackage, VerifiesAsItStands) {
  const Folder folder;
  ASSERT_EQ(run_judge({"new", folder / "two-sum", "--template", GetParam()}).exit_code, 0);
  EXPECT_THAT(folder.read("two-sum/generators/generators.yaml"),
              HasSubstr("\nsolution: /submissions/accepted/solution.cpp\n"));
  EXPECT_THAT(run_judge({"new", folder / "two-sum"}).err, HasSubstr("there already"));
  const Ran ran = run_judge({"verify", folder / "two-sum", "--json"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const nlohmann::json problem = ran.json()["problems"][0];
  EXPECT_EQ(problem["title"], "Two Sum");
  for (const auto& check : problem["checks"]) {
    if (check["name"] == "time limit") continue;
    EXPECT_THAT(check["warnings"], testing::IsEmpty()) << check;
  }
}

TEST(NewPackageName, IsOneThatAJudgeCanTake) {
  const Folder folder;
  for (const char* name : {"two sum", "_sum", "sum.v2"}) {
    EXPECT_THAT(run_judge({"new", folder / name}).err, HasSubstr("cannot name a package"));
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(ExportWarnings, NameAFailedVerifyAndANameThatTheFormatForbids) {
  const Folder folder{
      {"p/problem.yaml", "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 2}"},
      {"p/data/secret/1.in", "1\n"},
      {"p/data/secret/1.ans", "1\n"},
      {"p/submissions/accepted/a.py", "print(1)\n"}};
  const auto warnings_of = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"export", "p", "--json", "--out"});
    return run_judge(words, {folder.path()}).json()["warnings"].get<std::vector<std::string>>();
  };
  EXPECT_THAT(warnings_of({"twosum.zip"}), testing::IsEmpty());
  EXPECT_THAT(warnings_of({"Two-Sum.zip"}), testing::ElementsAre(HasSubstr("into, twosum")));
  folder.write("p/submissions/accepted/b.py", "print(2)\n");
  EXPECT_THAT(warnings_of({"p.zip"}),
              testing::ElementsAre(HasSubstr("p fails `judge verify`: accepted/b.py")));
  EXPECT_THAT(warnings_of({"p.zip", "--no-verify"}), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
