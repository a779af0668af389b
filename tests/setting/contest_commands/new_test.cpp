#include <set>

#include "base/yaml.hpp"
#include "support/command.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

TEST(NewContest, VerifiesAndIsServedAsItStands) {
  const Folder folder;
  const fs::path root = folder / "Spring Cup '27";
  ASSERT_EQ(run_judge({"new", root, "--contest"}).exit_code, 0);
  EXPECT_EQ(fs::status(root / "accounts.yaml").permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(read_file(root / ".gitignore"), HasSubstr("\naccounts.yaml\n"));
  const Yaml accounts = Yaml::load(root / "accounts.yaml");
  std::set<std::string> passwords;
  for (const Yaml& account : accounts.items()) passwords.insert(account["password"].text());
  EXPECT_EQ(passwords.size(), 4U);

  const Ran ran = run_judge({"verify", root, "--json"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(ran.json()["contests"][0]["title"], "Spring Cup '27");
  EXPECT_EQ(ran.json()["problems"][1]["label"], "B");
  EXPECT_THAT(run_judge({"new", root, "--contest"}).err, HasSubstr("is there already"));

  const Served served(root, {});
  Client team = served.signed_in("team1", accounts.items()[1]["password"].text());
  EXPECT_THAT(team.get("/").body, HasSubstr("Spring Cup"));
}

std::string list_after_new(const std::string& list, const std::string& name = "bee") {
  const Folder contest{{"problems.yaml", list}, {"ant/problem.yaml", ""}};
  const Ran ran = run_judge({"new", name}, {contest.path()});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  const std::string after = contest.read("problems.yaml");
  EXPECT_EQ(ran.out.find("Added it to problems.yaml as problem") != std::string::npos,
            after != list)
      << ran;
  return after;
}

TEST(NewProblemInContest, IsListedInTheFilesOwnStyle) {
  EXPECT_EQ(list_after_new("\xef\xbb\xbf# Ours\r\n- id: ant # easy\r\n  label: Z"),
            "\xef\xbb\xbf# Ours\r\n- id: ant # easy\r\n  label: Z\r\n- id: bee\r\n  label: AA\r\n");
  EXPECT_EQ(list_after_new("- {id: ant, label: 9, ordinal: 4}\n", "problems/2048"),
            "- {id: ant, label: 9, ordinal: 4}\n- {id: '2048', label: '10', ordinal: 5}\n");
  EXPECT_EQ(list_after_new("problems:\n  - id: ant\nother: [1]\n"),
            "problems:\n  - id: ant\n  - id: bee\n    label: B\nother: [1]\n");
  EXPECT_EQ(list_after_new("# Ours\r- {id: ant}\r"),
            "# Ours\r- {id: ant}\r- {id: bee, label: B}\r");
  EXPECT_EQ(list_after_new("[{id: ant}] # [1]\n"), "[{id: ant}, {id: bee, label: B}] # [1]\n");
  EXPECT_EQ(list_after_new("# None yet\n"),
            "# None yet\n- id: ant\n  label: A\n- id: bee\n  label: B\n");
}

TEST(NewProblemInContest, LeavesAListThatHasItOrIsBrokenOrIsNotItsOwn) {
  EXPECT_EQ(list_after_new("- id: bee\n"), "- id: bee\n");
  EXPECT_EQ(list_after_new("- [\n"), "- [\n");
  EXPECT_EQ(list_after_new("- id: ant\n", "drafts/bee"), "- id: ant\n");
}

}  // namespace
}  // namespace judge::test
