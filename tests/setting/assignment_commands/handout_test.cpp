#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "problem/load.hpp"
#include "setting/export/handout/handout_yaml.hpp"
#include "support/assignment.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// "SECRET" marks all that students must not get.
class HandedOut : public testing::Test {
 protected:
  Ran hand_out(const std::string& zip = "lab.zip", const std::string& option = "--json") const {
    return run_judge({"export", lab.path(), "--to", "handout", "--out", out / zip, option});
  }
  void set_tests_to(const std::string& tests) const {
    lab.write("assignment.yaml", "tests:\n" + tests);
  }
  void expect_refusal(const std::string& words) const {
    const Ran ran = hand_out();
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr(words));
    EXPECT_FALSE(fs::exists(out / "lab.zip"));
  }
  std::map<std::string, std::string> verdicts_on(const fs::path& assignment) const {
    const nlohmann::json result = run_judge({"run", assignment, out / "up.py", "--json"}).json();
    std::map<std::string, std::string> verdicts;
    for (const auto& test : result["cases"])
      verdicts[test["name"]] = test["verdict"].get<std::string>() + test["max_points"].dump();
    return verdicts;
  }

  const Folder out{{"up.py",
                    "import sys\ndef up(word):\n  return word.upper().replace('B', 'b')\n"
                    "if __name__ == '__main__':\n  print(up(input()))\n"}};
  const Folder lab{{"assignment.yaml", R"yaml(# SECRET comment
time_limit: 5
tests:
  - {call: "up('SECRET')", name: SECRET name, hint: SECRET hint}
  - {call: "up('a')", visible: true}  # SECRET
  - {call: "up('')", visible: true}
  - {stdin: {file: tests/SECRET.txt}, files: [tests/shared.txt]}
  - {stdin: "b", files: [tests/shared.txt], visible: true, points: 2}
  - {suite: tests/test_SECRET.py}
  - {suite: tests/test_open.py, visible: true, points: 3}
  - {folder: tests/hidden/io}
  - {folder: tests/io, visible: true}
  - {folder: tests/scripts, visible: true}
  - {forbid: [SECRET]}
  - {forbid: [eval], visible: true}
  - {manual: SECRET}
)yaml"},
                   {"statement.md", "Shout. ![](figures/loud.png)"},
                   {"figures/loud.png", "picture"},
                   {"figures/answer.png", "SECRET"},
                   {"notes.md", "SECRET"},
                   {"solution/up.py",
                    "import sys\ndef up(word):\n  if not word: raise ValueError()  # SECRET\n"
                    "  return word.upper()\nif __name__ == '__main__':\n"
                    "  print('SECRET', file=sys.stderr)\n  print(up(input()))\n"},
                   {"starter/up.py", "def up(word):\n  pass\n"},
                   {"provided/words.txt", "a b"},
                   {"tests/SECRET.txt", "SECRET\n"},
                   {"tests/shared.txt", "shared\n"},
                   {"tests/test_SECRET.py",
                    "import unittest, up, answers\nclass T(unittest.TestCase):\n"
                    "  def test_it(self): self.assertEqual(up.up('secret'), answers.IT)\n"},
                   {"tests/answers.py", "IT = 'SECRET'\n"},
                   {"tests/test_open.py",
                    "import unittest, up, letters\nclass T(unittest.TestCase):\n"
                    "  def test_a(self): self.assertEqual(up.up('a'), letters.A)\n"
                    "  def test_b(self): self.assertEqual(up.up('b'), 'B')\n"},
                   {"tests/letters.py", "A = 'A'\n"},
                   {"tests/hidden/io/1.in", "SECRET\n"},
                   {"tests/io/1.in", "a\n"},
                   {"tests/io/2.in", "b\n"},
                   {"tests/io/2.out", "B\n"},
                   {"tests/io/how-i-made-these.md", "SECRET"},
                   {"tests/scripts/1.run", "python3 up.py < tests/scripts/word.txt"},
                   {"tests/scripts/1.rc", "0"},
                   {"tests/scripts/word.txt", "c\n"}};
};

TEST_F(HandedOut, HasNoSecretAndGivesTheSameVerdicts) {
  const Ran ran = hand_out();
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.json()["warnings"], testing::IsEmpty());
  extract_archive(out / "lab.zip", out / "lab");
  for (const ZipEntry& entry : zip_entries_of(out / "lab")) {
    EXPECT_THAT(entry.name + out.read("lab/" + entry.name), testing::Not(HasSubstr("SECRET")));
  }
  for (const char* name :
       {"statement.md", "figures/loud.png", "starter/up.py", "provided/words.txt"})
    EXPECT_EQ(out.read(fs::path("lab") / name), lab.read(name));

  const auto visible = verdicts_on(out / "lab.zip");
  EXPECT_EQ(visible.size(), 9U);
  EXPECT_THAT(verdicts_on(lab.path()), testing::IsSupersetOf(visible));
  EXPECT_EQ(verdicts_on(out / "lab"), visible);
  EXPECT_THAT(run_judge({"run", "."}, {out / "lab"}).err, HasSubstr("judging starter/"));

  ASSERT_EQ(hand_out("again.zip", "--no-cache").exit_code, 0);
  EXPECT_EQ(out.read("again.zip"), out.read("lab.zip"));
}

TEST_F(HandedOut, RefusesAVisibleFolderThatHoldsAHiddenTest) {
  set_tests_to("- {folder: tests/hidden, visible: true}\n- {folder: tests/hidden/io}\n");
  expect_refusal(
      "tests/hidden/io/1.in comes with tests/hidden/, but belongs to the hidden test in line 3");
  set_tests_to("- {stdin: a, files: [tests], visible: true}\n- {suite: tests/test_SECRET.py}\n");
  expect_refusal("test_SECRET.py");
}

TEST_F(HandedOut, WarnsOfAHiddenInputInAVisibleFolder) {
  set_tests_to("- {folder: tests/io, visible: true}\n- {stdin: {file: tests/io/1.in}}\n");
  EXPECT_THAT(hand_out().err, HasSubstr("tests/io/1.in comes with tests/io/"));
}

TEST_F(HandedOut, RefusesTheSolutionByAnyRoute) {
  set_tests_to("- {stdin: {file: solution/up.py}, visible: true}\n");
  expect_refusal("solution/up.py would be handed out");
  set_tests_to("- {stdin: a, visible: true}\n");
  fs::create_directory_symlink("../solution", lab / "starter/more");
  expect_refusal("leads to solution/up.py");
  fs::remove(lab / "starter/more");
  lab.write("starter/backup.txt", lab.read("solution/up.py"));
  expect_refusal("a copy of every source file");
}

TEST_F(HandedOut, SaysWhenNoTestIsVisible) {
  set_tests_to("- {stdin: SECRET}\n");
  const Ran ran = hand_out();
  EXPECT_THAT(ran.err, HasSubstr("there is no visible test"));
  EXPECT_EQ(ran.json()["files"], 4);
}

TEST_F(HandedOut, IsOnlyForAssignments) {
  fs::remove(lab / "assignment.yaml");
  expect_refusal("only an assignment has a handout");
}

RC_GTEST_PROP(HandoutYaml, KeepsAnyTextOfAVisibleTest, ()) {
  const auto text =
      *rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1 \n\t:#-'\"\\{[,?|")));
  const std::string quoted = nlohmann::json(text).dump();
  const Folder lab{{"assignment.yaml",
                    fmt::format("tests:\n- {{exit: 1}}\n- {{visible: true, hint: {0}, args: [{0}], "
                                "stdout: {{ends_with: {0}}}}}\n",
                                quoted)}};
  lab.write("assignment.yaml", handout_yaml(load_problem(lab.path())));
  const Problem handout = load_problem(lab.path());
  RC_ASSERT(handout.cases.size() == 1U);
  const TestCase& test = handout.cases.front();
  RC_ASSERT(test.name == "run-2");
  RC_ASSERT(test.hint == text);
  RC_ASSERT(test.arguments == std::vector{text});
  RC_ASSERT(*test.as<RunTest>()->output->ends_with == text);
}

TEST_F(HandedOut, WarnsThatThereIsNoStatement) {
  set_tests_to("- {stdin: a, visible: true}\n");
  fs::remove(lab / "statement.md");
  const Ran ran = hand_out();
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.json()["warnings"].dump(), HasSubstr("there is no statement"));
}

TEST_F(HandedOut, KnowsACopyOfASolutionThatWasSavedAsText) {
  lab.write("assignment.yaml", "submit: [up.py]\ntests:\n- {stdin: a, visible: true}\n");
  lab.write("starter/up.py", lab.read("solution/up.py"));
  fs::rename(lab / "solution/up.py", lab / "solution/up.py.txt");
  expect_refusal("a copy of every source file");
}

}  // namespace
}  // namespace judge::test
