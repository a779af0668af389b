#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class OptionsOfCommands : public testing::Test {
 protected:
  const Folder folder{{"p/problem.yaml", "name: P\nlimits: {time_limit: 1}\n"},
                      {"p/statement/problem.en.md", "Text.\n"},
                      {"p/data/secret/1.in", "1\n"},
                      {"p/data/secret/1.ans", "1\n"},
                      {"class/ann.py", "print(1)\n"}};
};

TEST_F(OptionsOfCommands, AnOutputWithoutANameIsRefusedBeforeAnyWork) {
  const std::pair<std::vector<std::string>, std::string> commands[] = {
      {{"export", "p", "--out", ""}, "--out: the value is empty"},
      {{"statement", "p", "--out", ""}, "--out: the value is empty"},
      {{"grade", "p", "class", "--out", ""}, "--out: the value is empty"},
      {{"grade", "p", "class", "--out", "p/problem.yaml/marks"}, "judge: cannot use \""},
      {{"export", "p", "--out", "new/"}, "\"new/\" names no file"},
      {{"verify", "p", "--html", ""}, "\"\" names no file"},
      {{"verify", "p", "--junit", ""}, "\"\" names no file"}};
  for (const auto& [words, message] : commands) {
    const Ran ran = run_judge(words, {folder.path()});
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(folder / "new"));
}

TEST(LearnersSlips, AreAnsweredWithTheCommandThatWasMeant) {
  const Folder folder{
      {"task/1.in", "3\n"}, {"task/1.out", "1.500000\n"}, {"task/sol.py", "print(1.5)"}};
  const auto judged = [&](const std::vector<std::string>& words) {
    return run_judge(words, {folder / "task"});
  };
  EXPECT_THAT(judged({"run", "."}).err, HasSubstr(".: holds the tests; name your program"));
  EXPECT_THAT(judged({"run", "sol.py", "1.in"}).err, HasSubstr("--input before"));
  EXPECT_THAT(judged({"stress", "sol.py", "sol.py"}).err, HasSubstr("--reference before"));
  EXPECT_THAT(judged({"run", "sol.py"}).out, HasSubstr("as with --tolerance 1e-6"));
  EXPECT_EQ(judged({"run", "sol.py", "--tolerance", "1e-6"}).exit_code, 0);
}

TEST_F(OptionsOfCommands, WatchingAStatementWithNoCacheMakesNone) {
  // Refused by the check that watching starts with, so that the command ends.
  const Ran ran = run_judge({"statement", "p", "--out", "p.txt", "--watch", "--no-cache"},
                            {folder.path(), {"JUDGE_CACHE_DIR=" + (folder / "cache").native()}});
  EXPECT_THAT(ran.err, HasSubstr("ends in .html or .pdf"));
  EXPECT_FALSE(fs::exists(folder / "cache"));
}

}  // namespace
}  // namespace judge::test
