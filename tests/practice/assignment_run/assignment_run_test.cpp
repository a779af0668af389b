// `judge run` on an assignment, as a teacher or a student meets it.
#include "base/archive.hpp"
#include "support/assignment.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr const char* doubler =
    "def twice(n):\n  return 2 * n\n"
    "if __name__ == '__main__':\n  print(twice(int(input('n: '))))\n";
constexpr const char* squarer =
    "def twice(n):\n  return n * n\n"
    "if __name__ == '__main__':\n  print(twice(int(input('Number? '))))\n";

class Lab : public testing::Test {
 protected:
  Ran run(std::vector<std::string> words, const fs::path& within = "") const {
    words.insert(words.begin(), "run");
    return run_judge(words, {lab / within});
  }

  const AssignmentFolder lab{{"assignment.yaml", R"yaml(
submit: [twice.py]
prompts: ignore
tests:
  - {name: secret, stdin: "7", points: 3}
  - {name: two, call: "twice(2)", points: 0.5}
  - {name: five, call: "twice(5)", visible: true, hint: Add it to itself}
  - {name: typed, stdin: "4", visible: true}
  - {folder: tests/io, points: 2}
  - {name: plain, forbid: [eval]}
  - {manual: Style, points: 4}
)yaml"},
                             {"tests/io/1.in", "0\n"},
                             {"tests/io/2.in", "9\n"},
                             {"solution/twice.py", doubler},
                             {"starter/twice.py", squarer}};
};

TEST_F(Lab, ShowsPointsAndThenTheVisibleFailuresFirst) {
  const Ran ran = run({"starter"});
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out,
              AllOf(ContainsRegex("WA  secret +0/3"), ContainsRegex("AC  two +0.5/0.5"),
                    HasSubstr("2.5 of 8.5 points, and 4 more to be given by hand (Style)"),
                    ContainsRegex("== five.*twice\\(5\\).*Expected value +Actual.*10 .*25.*"
                                  "Hint: Add it to itself.*== typed.*Number\\? 4.*"
                                  "== secret \\(hidden\\).*And 1 more"),
                    Not(HasSubstr("(empty)"))));
  EXPECT_THAT(run({"starter", "--all"}).out, HasSubstr("== io/2"));
}

TEST_F(Lab, IsFoundFromWithin) {
  const auto score = [&](const std::string& submission, const fs::path& within = "") {
    return run({submission, "--json"}, within).json()["score"];
  };
  EXPECT_EQ(score("solution"), 8.5);
  EXPECT_EQ(score("."), 8.5);
  EXPECT_EQ(score(".", "starter"), 2.5);
  EXPECT_EQ(score("twice.py", "starter"), 2.5);
  const Folder elsewhere{{"mine.py", squarer}};
  EXPECT_EQ(score(elsewhere / "mine.py"), 2.5);
  write_zip(elsewhere / "mine.zip", {{"lab/twice.py", std::string(squarer)}});
  EXPECT_EQ(score(elsewhere / "mine.zip"), 2.5);
  lab.write("twice.py", squarer);
  EXPECT_EQ(score("twice.py"), 2.5);
  EXPECT_EQ(score("."), 2.5) << "the user's own file comes before the solution";
}

TEST_F(Lab, ChosenTestsKeepTheirPoints) {
  const auto folder = run({"starter", "--case", "io", "--json"}).json();
  EXPECT_EQ(folder["cases"].size(), 2U);
  EXPECT_EQ(folder["score"], 1);
  EXPECT_EQ(folder["max_score"], 2);
  EXPECT_EQ(folder["points_by_hand"], 4);
  const Ran check = run({"starter", "--case", "plain", "--json"});
  EXPECT_EQ(check.exit_code, 0) << check;
  EXPECT_EQ(check.json()["cases"].size(), 1U);
  EXPECT_THAT(run({"solution", "--case", "typed"}).out, HasSubstr("n: 4"));
  EXPECT_THAT(run({"starter", "--case", "0"}).err, HasSubstr("there is no case"));
}

TEST_F(Lab, RunsOnAnInputOfOnesOwnWithoutTheModel) {
  lab.write("solution/twice.py", "def broken(");
  const Ran ran = run({"starter", "--input", lab.write("mine.txt", "12\n")});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.out, HasSubstr("Number? 144"));
}

TEST_F(Lab, RefusesOptionsThatWouldChangeItsTests) {
  for (const char* option : {"--compare=lines", "--ignore-case", "--reference=solution"}) {
    const Ran ran = run({"starter", option});
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr("an assignment"));
  }
}

TEST_F(Lab, SaysOnceThatAProgramDoesNotBuild) {
  lab.write("starter/twice.py", "def twice(n)\n  return '\x1b[2J'\n");
  const Ran ran = run({"starter", "--case", "io", "--case", "typed", "--all"});
  EXPECT_THAT(ran.out,
              AllOf(ContainsRegex("CE  io/2"), HasSubstr("0 of 3 points"), HasSubstr("== typed"),
                    Not(HasSubstr("== io")), Not(HasSubstr("\x1b"))));
}

TEST_F(Lab, SaysWhichFilesWereTakenOrLeft) {
  const Folder work{{"twice.py", "from helper import *\n"}, {"helper.py", doubler}};
  EXPECT_THAT(run({lab.path(), work.path()}).err, HasSubstr("helper.py"));
}

TEST(AssignmentCrash, IsExplainedInACallAndInAMakefilesProgram) {
  const std::string right =
      "#include <stdlib.h>\nint first(int n) {\n  int* at = n ? &n : &n;\n  return *at;\n}\n"
      "int main(void) { return first(0); }\n";
  std::string wrong = right;
  wrong.replace(wrong.find(": &n"), 4, ": (int*)getenv(\"NO_SUCH\")");
  const std::string makefile = "first: first.c\n\tgcc -O2 -o first first.c\n";
  for (const char* tests : {"tests:\n- {call: first(1), stdout: ''}\n- {call: first(0)}\n",
                            "build: {command: make}\nrun: ./first\ntests:\n- {exit: 0}\n"}) {
    const AssignmentFolder lab{
        {"assignment.yaml", tests}, {"solution/first.c", right}, {"solution/Makefile", makefile}};
    const Ran ran = lab.run({{"first.c", wrong}, {"Makefile", makefile}}, {"--explain"});
    EXPECT_THAT(ran.json().value("explanation", ""), ContainsRegex("^first.c:4: .*null")) << ran;
  }
}

}  // namespace
}  // namespace judge::test
