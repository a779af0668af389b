#include "base/text.hpp"
#include "support/assignment.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr const char* counter =
    "import sys\ndef count(text):\n  return text.count('a')\n"
    "if __name__ == '__main__':\n  for word in sys.argv[1:]: print(count(word))\n";

Ran verify_lab(const std::string& more_tests, const Files& files = {}) {
  const Folder lab{
      {"assignment.yaml", "tests:\n- {args: [banana], visible: true, points: 5}\n" + more_tests},
      {"solution/count.py", counter}};
  for (const auto& [name, content] : files) lab.write(name, content);
  return run_judge({"verify", lab.path()});
}

TEST(VerifyAssignment, NamesEachTestThatChecksNothing) {
  const Ran ran = verify_lab(
      "- {name: lax, args: [a], stdout: {lacks: oops}}\n- {name: sum, call: 1 + 1}\n"
      "- {name: free, call: 2 + 2, points: 0}\n");
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out,
              AllOf(ContainsRegex("error: earns 1 point on \"lax\" \\(line 3\\)"),
                    HasSubstr("error: earns 1 point on \"sum\""), Not(HasSubstr("\"free\""))));
}

TEST(VerifyAssignment, SaysOnceAndByAShortPathWhyItDoesNotLoad) {
  const Folder folder{{"lab/assignment.yaml", "colour: red"}};
  const Ran ran =
      run_program({"sh", "-c", "\"$0\" verify lab 2>&1", judge_program()}, {folder.path()});
  EXPECT_THAT(ran.out, AllOf(HasSubstr(" lab/assignment.yaml:1: "), Not(HasSubstr("error: "))));
}

TEST(VerifyAssignment, OnlyWarnsOfWhatSilenceOrAStubEarns) {
  const Files stub{{"starter/count.py", "def count(text):\n  return 0\n"}};
  const Ran ran =
      verify_lab("- {name: silent, args: []}\n- {name: zero, call: \"count('b')\"}\n", stub);
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("warning: the empty program earns 1 point on \"silent\""),
                             HasSubstr("warning: the starter earns 1 point on \"zero\"")));
  EXPECT_EQ(verify_lab("- {call: \"count('b')\", points: 5}\n", stub).exit_code, 1);
}

TEST(VerifyAssignment, WarnsOfAPromptThatCouldBeAResult) {
  const auto verified = [](const std::string& second) {
    const Folder lab{
        {"assignment.yaml", "prompts: ignore\ntests:\n- {name: a, stdin: 3 4, visible: true}\n"},
        {"solution/sum.c", R"(#include <stdio.h>
int main() { int a, b; printf("First price: "); scanf("%d", &a); printf(")" +
                               second + R"("); scanf("%d", &b); printf("%d\n", a + b); })"}};
    const Ran ran = run_judge({"verify", lab.path()});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return ran.out;
  };
  EXPECT_THAT(verified("Item 2 costs: "),
              HasSubstr(R"(warning: "a" (line 3) compares your solution's "Item 2 costs:")"));
  EXPECT_THAT(verified("Delivery price: "), Not(HasSubstr("prompt")));
  EXPECT_THAT(verified("Second: "), Not(HasSubstr("prompt")));
  EXPECT_THAT(verified("\\n=====\\n"), Not(HasSubstr("prompt")));
}

TEST(VerifyAssignment, DoesNotWarnOfPromptsWhereNoneIsCompared) {
  const auto verified = [](const std::string& keys, const std::string& each_round) {
    const Folder lab{
        {"assignment.yaml", "prompts: ignore\ntests:\n- {visible: true, " + keys + "}\n"},
        {"solution/sum.c",
         "#include <stdio.h>\nint main() { int n, sum = 0; char line[9];\n"
         "for (int i = 0; i < 2; ++i) { " +
             each_round + " sum += n; }\nprintf(\"Sum %d\\n\", sum); }"}};
    const Ran ran = run_judge({"verify", lab.path()});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return ran.out;
  };
  const std::string asks = R"(printf(i ? "Tax: " : "Price: "); scanf("%d", &n);)";
  EXPECT_THAT(verified("stdin: 3 4", asks), HasSubstr("prompts"));
  EXPECT_THAT(verified(R"(stdin: "3\n4")", asks), Not(HasSubstr("prompts")));
  EXPECT_THAT(verified("stdin: 3 4, compare: numbers", asks), Not(HasSubstr("prompts")));
  EXPECT_THAT(verified("stdin: 3 4", R"(scanf("%d", &n); printf("%d ", n);)"),
              Not(HasSubstr("prompts")));
  EXPECT_THAT(verified("stdin: 3 4", R"(printf("> "); n = fgets(line, 9, stdin) ? *line : 0;)"),
              Not(HasSubstr("prompts")));
}

TEST(VerifyAssignment, PassesASolutionThatInsistsOnOneLineOfAnswers) {
  const Folder lab{{"assignment.yaml", "prompts: ignore\ntests:\n- {stdin: 3 4, visible: true}\n"},
                   {"solution/sum.c", R"(#include <stdio.h>
int main() {
  int a, b;
  char line[9];
  do printf("Two numbers: ");
  while (!fgets(line, 9, stdin) || sscanf(line, "%d %d", &a, &b) != 2);
  printf("%d\n", a + b);
})"}};
  const Ran ran = run_judge({"verify", lab.path(), "--strict"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST(VerifyAssignment, WarnsOfWhatIsLeftOfTheExample) {
  const Folder folder;
  ASSERT_EQ(run_judge({"new", folder / "lab", "--assignment", "python"}).exit_code, 0);
  folder.write("lab/assignment.yaml", "submit: [count.py]\ntests:\n- {args: [a], visible: true}\n");
  folder.write("lab/solution/count.py", counter);
  EXPECT_THAT(run_judge({"verify", folder / "lab"}).out,
              AllOf(HasSubstr("warning: starter/ has no count.py"),
                    HasSubstr("warning: statement.md is still the example")));
  fs::rename(folder / "lab/starter/digits.py", folder / "lab/starter/count.py");
  folder.write("lab/statement.md", "Count the letter a.");
  EXPECT_THAT(run_judge({"verify", folder / "lab"}).out, Not(HasSubstr("warning")));
  fs::rename(folder / "lab/starter/count.py", folder / "lab/starter/data.csv");
  EXPECT_THAT(run_judge({"verify", folder / "lab"}).out, Not(HasSubstr("starter/ has no")));
}

TEST(VerifyAssignment, FailsWhenSilenceEarnsEverything) {
  const Folder lab{{"assignment.yaml", "tests:\n- {args: []}\n"}, {"solution/count.py", counter}};
  const Ran ran = run_judge({"verify", lab.path()});
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("no test is visible"));
}

TEST(VerifyAssignment, FailsWhenStudentsAreGivenTheAnswer) {
  const std::string call = "- {name: three, call: \"count('aaa')\"}\n";
  const Ran part =
      verify_lab(call, {{"starter/count.py", "def count(t):\n  return t.count('a')\n"}});
  EXPECT_THAT(part.out, HasSubstr("error: earns 1 point on \"three\"")) << part;
  for (const std::string folder : {"starter", "provided"}) {
    const Ran whole =
        verify_lab(call, {{folder + "/count.py", replace_all(counter, "\n", "\r\n")}});
    EXPECT_NE(whole.exit_code, 0) << whole;
    EXPECT_THAT(whole.out, HasSubstr(folder + "/count.py is the same as solution/count.py"));
  }
}

TEST(VerifyAssignment, TellsASolvedFunctionFromAStubInASuite) {
  const std::string model = std::string("def even(n):\n  return n % 2 == 0\n") + counter;
  const auto with_starter = [&](const std::string& body) {
    return verify_lab(
        "- {suite: tests/test_it.py}\n- {call: even(3), points: 0.5}\n- {args: [a]}\n",
        {{"solution/count.py", model},
         {"starter/count.py", "def even(n):\n  " + body + "\ndef count(t):\n  pass\n"},
         {"tests/test_it.py",
          "import unittest\nfrom count import *\nclass T(unittest.TestCase):\n"
          "  def test_odd(self):\n    self.assertFalse(even(3))\n"
          "  def test_count(self):\n    self.assertEqual(count('a'), 1)\n"}});
  };
  const Ran stub = with_starter("return False");
  EXPECT_EQ(stub.exit_code, 0) << stub;
  const Ran solved = with_starter("return n % 2 == 0");
  EXPECT_EQ(solved.exit_code, 1) << solved;
  EXPECT_THAT(solved.out, AllOf(ContainsRegex("test_odd.*`even` is already written"),
                                ContainsRegex("call-3.*`even` is already written")));
}

TEST(VerifyAssignment, CatchesARandomModel) {
  const Ran ran = verify_lab("", {{"solution/count.py", "import os\nprint(os.urandom(16).hex())"}});
  EXPECT_NE(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("random"));
}

TEST(VerifyAssignment, WarnsOfAModelNearATestsTimeLimit) {
  const Ran ran = verify_lab(
      "- {name: slow, call: 'spin()', time_limit: 1}\n",
      {{"solution/count.py",
        std::string("import time\ndef spin():\n  while time.process_time() < 0.55: pass\n") +
            counter}});
  EXPECT_THAT(ran.out, ContainsRegex("warning: the solution takes .* of 1 s on \"slow\"")) << ran;
}

TEST(VerifyAssignment, EmptiesAProgramOfSeveralModules) {
  const Folder lab{
      {"assignment.yaml", "tests:\n- {name: lax, stdout: {lacks: x}}\n- {stdout: hi}\n"},
      {"solution/greet.py", "from words import HI\nprint(HI)\n"},
      {"solution/words.py", "HI = 'hi'\n"}};
  EXPECT_THAT(run_judge({"verify", lab.path()}).out, HasSubstr("earns 1 point on \"lax\""));
}

TEST(VerifyAssignment, ReportsAFolderOfThemInEveryForm) {
  const Folder course{{"good/assignment.yaml", "tests:\n- {args: [a], visible: true}\n"},
                      {"good/solution/count.py", counter},
                      {"lax/assignment.yaml", "tests:\n- {name: <b>, call: '1'}\n"},
                      {"lax/solution/count.py", counter}};
  const Ran ran =
      run_judge({"verify", "--json", "--junit", "r.xml", "--html", "r.html"}, {course.path()});
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_EQ(ran.json()["problems"][0]["ok"], true);
  EXPECT_EQ(ran.json()["problems"][1]["submissions"][1]["as_expected"], false);
  EXPECT_THAT(course.read("r.xml"), HasSubstr("failures=\"1\""));
  EXPECT_THAT(course.read("r.html"), AllOf(HasSubstr("empty program"), Not(HasSubstr("<b>"))));
}

TEST(ContestCommands, RefuseAnAssignmentAndLeaveItAlone) {
  const Folder lab{{"assignment.yaml", "tests:\n- {args: [a]}\n"},
                   {"solution/count.py", counter},
                   {"generators/generators.yaml", "data: {secret: {data: [{a: {in: x}}]}}"}};
  const Folder out;
  const std::string before = tree_stamp(lab.path());
  for (const char* command : {"generate .", "stress . solution --save", "harden . --save",
                              "export .", "export . --to domjudge"}) {
    std::vector<std::string> words = split_words(command);
    if (words[0] == "export") words.insert(words.end(), {"--out", out / "a.zip"});
    const Ran ran = run_judge(words, {lab.path()});
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr("is an assignment")) << command;
  }
  EXPECT_EQ(tree_stamp(lab.path()), before);
  EXPECT_TRUE(fs::is_empty(out.path()));
}

TEST(VerifyAssignment, EmptiesEveryFileThatIsTakenAsSource) {
  const nlohmann::json cell{{"cell_type", "code"}, {"source", counter}};
  const nlohmann::json notebook{{"cells", nlohmann::json::array({cell})}};
  const std::vector<std::pair<std::string, Files>> solutions{
      {"count.py", {{"count.py.txt", counter}}},
      {"count.py", {{"count.ipynb", notebook.dump()}}},
      {"main.sh, more.sh", {{"main.sh", "echo 3\n"}, {"more.sh", "three() { :; }\n"}}}};
  for (const auto& [submit, files] : solutions) {
    const Folder lab{{"assignment.yaml", "submit: [" + submit + "]\ntests:\n- {args: [banana]}\n"}};
    for (const auto& [name, content] : files) lab.write("solution/" + name, content);
    const Ran ran = run_judge({"verify", lab.path()});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    EXPECT_THAT(ran.out, ContainsRegex("ok +empty program +[A-Z]+ +0 "));
  }
}

TEST(VerifyAssignment, SaysWhatIsWrongWithTheFolder) {
  const Folder course{{"lab/starter/count.py", counter}, {"in/ann.py", counter}};
  EXPECT_THAT(run_judge({"verify", "lab"}, {course.path()}).err,
              HasSubstr("lab/assignment.yaml: is missing"));
  EXPECT_THAT(run_judge({"grade", "lab", "in", "--out", "out"}, {course.path()}).err,
              HasSubstr("lab/assignment.yaml: is missing"));
  EXPECT_THAT(run_judge({"verify", "lab/"}, {course / "lab"}).err,
              HasSubstr("/lab; if you mean the folder that you are in, write . for it"));
  EXPECT_THAT(run_judge({"verify", "lab"}, {course / "in"}).err,
              ContainsRegex("no such folder or archive in /.*/in; the bundled problems"));
}

}  // namespace
}  // namespace judge::test
