// A class on an assignment: who is to blame, what each student is told, and Gradescope.
#include "base/archive.hpp"
#include "classroom/marks/lab.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* python_model = "def twice(n):\n    return 2 * n\n";
constexpr const char* python_telltale = "def twice(n):\n    raise ValueError(f'saw {n}')\n";

class PythonLab : public Lab {
 public:
  explicit PythonLab(const Files& submissions) : Lab(submissions) {
    fs::remove(path() / "lab/solution/twice.sh");
    write("lab/solution/calc.py", python_model);
    write("lab/tests/test_calc.py",
          "import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n"
          "    def test_a(self): self.assertEqual(twice(5550001), 11100002)\n"
          "    def test_b(self): self.assertEqual(twice(6660001), 13320002)\n");
    write("lab/assignment.yaml",
          "submit: [calc.py]\ntime_limit: 5\ntests:\n"
          "  - {call: 'twice(1230001)', visible: true}\n"
          "  - {call: 'twice(7770001)', name: large, hint: Think big, points: 3}\n"
          "  - {suite: tests/test_calc.py, points: 4}\n"
          "  - {manual: Style, points: 0}\n");
  }
};

TEST(AssignmentClass, NobodyIsMarkedUnlessTheModelEarnsEveryPoint) {
  const Lab lab(Files{{"ann.sh", doubles}}, "  - {stdin: '2', stdout: '5'}\n");
  EXPECT_THAT(lab.marks(), HasSubstr("nobody can be marked"));
  EXPECT_FALSE(fs::exists(lab / "out/grades.csv"));
}

TEST(AssignmentClass, OnlyAMissingLibraryMakesALikeFailureAJudgeError) {
  const auto three = [](const std::string& code) {
    return Files{{"a/calc.py", code}, {"b/calc.py", code}, {"c/calc.py", code}};
  };
  EXPECT_EQ(PythonLab(three("def double(n): pass")).marks(), "a=0 b=0 c=0");
  EXPECT_EQ(PythonLab(three("def twice(n): pass")).marks(), "a=0 b=0 c=0");
  EXPECT_EQ(PythonLab(three("import absent_library as a\ndef twice(n): return a.twice(n)")).marks(),
            "a=judge-error b=judge-error c=judge-error");
}

TEST(AssignmentClass, AFileThatIsAskedForAndOnlyInAnEarlierAttemptLeavesTheMarkBlank) {
  const Lab lab(Files{{"1-9 - Li - Mar 4, 2026 900 PM/more.sh", ":"},
                      {"1-9 - Li - Mar 4, 2026 905 PM/twice.sh", doubles_small},
                      {"2-9 - Bo - Mar 4, 2026 900 PM/twice.sh", doubles},
                      {"2-9 - Bo - Mar 4, 2026 905 PM/Twice (1).sh", doubles_small}},
                "submit: [twice.sh, more.sh]\nrun: bash twice.sh\nbuild: {command: 'true'}\n");
  lab.write("lab/solution/more.sh", ":");
  EXPECT_EQ(lab.marks(), "2=4 1=ambiguous");
}

TEST(AssignmentClass, AHiddenTestShowsOnlyItsNamePointsVerdictAndHint) {
  const PythonLab lab(Files{{"ann/calc.py", python_telltale}});
  EXPECT_EQ(lab.marks(), "ann=0");
  EXPECT_THAT(lab.page_of("ann"),
              AllOf(HasSubstr("twice(1230001)"), HasSubstr("saw 1230001"), HasSubstr("Think big"),
                    HasSubstr("test_b"), HasSubstr("0&nbsp;/&nbsp;3"), Not(HasSubstr("7770001")),
                    Not(HasSubstr("5550001")), Not(HasSubstr("Standard error"))));
  EXPECT_THAT(lab.read("out/report.html"), AllOf(HasSubstr("7770001"), HasSubstr("6660001")));

  EXPECT_EQ(lab.marks({"--release", "large", "--release", "test_calc/*test_a"}), "ann=0");
  EXPECT_THAT(lab.page_of("ann"),
              AllOf(HasSubstr("saw 7770001"), HasSubstr("5550001"), Not(HasSubstr("6660001"))));
}

TEST(AssignmentClass, OnlyTheTeacherHearsOfASettingThatWouldPass) {
  const Lab lab(
      Files{{"ann.sh", std::string("printf 'n? '; ") + doubles}, {"bob.sh", doubles_small}});
  EXPECT_THAT(lab.grade().out, HasSubstr("prompts: ignore"));
  EXPECT_EQ(lab.results()["would_pass_with"][0]["would_pass_all"], nlohmann::json({"ann"}));
  EXPECT_THAT(lab.read("out/report.html"), HasSubstr("would pass with prompts: ignore"));
  EXPECT_THAT(lab.page_of("ann"), Not(HasSubstr("prompts")));
}

TEST(AssignmentClass, GradescopeGetsEachTestsPointsAndLeavesTheRestToTheService) {
  const Lab lab({}, std::string(style_points) + "due: 2020-01-01\nlate: {per_day: 10%}\n" +
                        "memory_limit: 256\nbuild: {command: 'true'}\nrun: bash twice.sh\n");
  const Ran exported = run_judge(
      {"export", "lab", "--to", "gradescope", "--points", "10", "--out", "a.zip"}, {lab.path()});
  EXPECT_THAT(exported.err, HasSubstr("gives 8 points; turn on Gradescope's manual grading"));
  extract_archive(lab / "a.zip", lab / "source");
  EXPECT_THAT(lab.read("source/setup.sh"), HasSubstr("patchelf make\n"));
  lab.write("submission/twice.sh", doubles_small);
  const Ran ran = run_program({"source/run_autograder"}, {lab.path()});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const auto results = nlohmann::json::parse(lab.read("results/results.json"));
  EXPECT_EQ(results["score"], 2);
  EXPECT_EQ(results["tests"][0]["score"], 2);
  EXPECT_EQ(results["tests"][1]["max_score"], 6);
  EXPECT_THAT(results["tests"][1]["output"],
              testing::MatchesRegex("Wrong answer: .*\n\nHint: Try four digits"));
  EXPECT_THAT(results.dump(), Not(HasSubstr("8642")));
}

TEST(AssignmentClass, SuggestsSwappingTheProblemAndTheSubmissions) {
  const Lab lab(Files{{"ann/twice.sh", doubles}});
  const Ran ran = run_judge({"grade", "in", "lab", "--out", "out"}, {lab.path()});
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, testing::HasSubstr("in has no tests, but lab is a problem; swap them"));
}

TEST(AssignmentClass, WarnsOfALooseFileThatIsNamedAfterNoStudent) {
  const Lab lab(Files{{"ann/twice.sh", doubles}, {"bob.sh", doubles}}, "submit: [twice.sh]\n");
  EXPECT_THAT(lab.grade().err, testing::Not(testing::HasSubstr("loose")));
  lab.write("in/twice.sh", doubles);
  EXPECT_THAT(
      lab.grade().err,
      testing::HasSubstr("twice.sh lies loose in in, so it counts as a student called \"twice\""));
}

}  // namespace
}  // namespace judge::test
