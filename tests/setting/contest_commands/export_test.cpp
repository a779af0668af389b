#include <set>

#include "base/archive.hpp"
#include "base/yaml.hpp"
#include "setting/contest_commands/cup.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const fs::path& entry : list_folder(folder)) names.insert(entry.filename());
  return names;
}

TEST(ExportContest, WritesWhatDomjudgeImportsAndNoPassword) {
  const Cup cup;
  const Ran ran = cup.judge({"export", "cup", "--to", "domjudge", "--out", "up"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(names_in(cup / "up"), ElementsAre(".judge-export", "ant", "ant.zip", "bee", "bee.zip",
                                                "contest.yaml", "problems.yaml"));
  EXPECT_EQ(cup.read("up/contest.yaml"),
            "id: 'cup'\nname: 'Spring: Cup'\nstart_time: 2030-04-10T08:00:00+00:00\n"
            "duration: '2:30:00'\nscoreboard_freeze_duration: '0:30:00'\npenalty_time: 20\n"
            "public: false\n");
  const Yaml list = Yaml::load(cup / "up/problems.yaml");
  ASSERT_EQ(list.items().size(), 2U);
  EXPECT_EQ(list.items()[0]["id"].text(), "bee");
  EXPECT_EQ(list.items()[0]["rgb"].text(), "#00ff00");
  EXPECT_EQ(list.items()[1]["label"].text(), "B");
  EXPECT_EQ(cup.read("up/bee/.timelimit"), "5\n");
  EXPECT_EQ(cup.read("up/bee/data/secret/two.ans"), "2222\n");

  cup.judge({"export", "cup/ant", "--to", "domjudge", "--out", "ant.zip", "--no-verify"});
  EXPECT_EQ(cup.read("up/ant.zip"), cup.read("ant.zip"));
}

TEST(ExportContest, GivesDomjudgeAStartAndAFreezeThatItCanRead) {
  const Cup cup;
  cup.write("cup/contest.yaml", "duration: 168:00:00\nscoreboard_freeze_duration: 1:00:00\n");
  const Ran ran = cup.judge({"export", "cup", "--to", "domjudge", "--out", "up", "--no-verify"});
  EXPECT_THAT(ran.err, HasSubstr("DOMjudge needs a start"));
  EXPECT_THAT(cup.read("up/contest.yaml"), HasSubstr("start_time: 2099"));
  EXPECT_THAT(cup.read("up/contest.yaml"), HasSubstr("\nfreeze: '167:00:00'"));
}

TEST(ExportContest, AsOneZipIsAContestThatVerifies) {
  const Cup cup;
  cup.write("cup/macros.tex", "% shared\n");
  ASSERT_EQ(cup.judge({"export", "cup", "--out", "cup.zip", "--no-verify"}).exit_code, 0);
  extract_archive(cup / "cup.zip", cup / "copy");
  EXPECT_THAT(names_in(cup / "copy"),
              ElementsAre("ant", "bee", "contest.yaml", "macros.tex", "problems.yaml"));
  EXPECT_THAT(cup.read("copy/contest.yaml"), Not(HasSubstr("secret-word")));
  const Ran ran = cup.judge({"verify", "cup.zip", "--json"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(ran.json()["problems"][0]["name"], "bee");
}

TEST(ExportContest, ReplacesOnlyItsOwnFilesAndLeavesOutABrokenProblem) {
  const Cup cup;
  const auto export_to = [&](const char* out) {
    return cup.judge({"export", ".", "--out", out, "--no-verify", "--json"}, "cup");
  };
  for (const char* out : {".", "ant", "accounts.yaml"})
    EXPECT_THAT(export_to(out).err, HasSubstr("this command did not write it"));
  ASSERT_EQ(export_to("up").exit_code, 0);
  cup.write("cup/up/teams.json", "[]");
  cup.break_bee();
  const Ran ran = export_to("up");
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("does not list it: draft\n"));
  EXPECT_EQ(ran.json()["problems"][0]["ok"], false);
  EXPECT_THAT(names_in(cup / "cup/up"), ElementsAre(".judge-export", "ant", "ant.zip",
                                                    "contest.yaml", "problems.yaml", "teams.json"));
  EXPECT_THAT(cup.read("cup/up/problems.yaml"), Not(HasSubstr("bee")));
}

TEST(ExportContest, ForTeamsHasOnlySamplesAndAttachments) {
  const Cup cup;
  cup.write("cup/ant/attachments/tool.py", "pass\n");
  cup.write("cup/ant/data/sample/1.ans.download", "shown\n");
  fs::create_symlink("../data/secret/1.in", cup / "cup/ant/attachments/leak");
  const Ran ran = cup.judge({"export", "cup", "--to", "handout", "--out", "samples.zip"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  extract_archive(cup / "samples.zip", cup / "got");
  std::set<std::string> names;
  for (const ZipEntry& entry : zip_entries_of(cup / "got")) names.insert(entry.name);
  EXPECT_THAT(names, ElementsAre("A-bee/one.ans", "A-bee/one.in", "B-ant/1.ans", "B-ant/1.in",
                                 "B-ant/attachments/tool.py"));
  EXPECT_EQ(cup.read("got/B-ant/1.in"), "3\n");
  EXPECT_EQ(cup.read("got/B-ant/1.ans"), "shown\n");
}

}  // namespace
}  // namespace judge::test
