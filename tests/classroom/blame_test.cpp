// A fault of the problem or the machine never becomes a student's mark.
#include "classroom/blame/failure_causes.hpp"
#include "classroom/classes.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* doubling_python = "print(2 * int(input()))\n";
constexpr const char* twice_in_c = "int twice(int n) { return 2 * n; }\n";
constexpr const char* driver_in_c =
    "#include <stdio.h>\nint twice(int);\n"
    "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";

Files class_of_three(const std::string& name, const std::string& source) {
  return {
      {"ann/" + name, source}, {"bob/" + name, source + "\n"}, {"cat/" + name, source + "\n\n"}};
}

Files all_three(const std::string& mark) { return {{"ann", mark}, {"bob", mark}, {"cat", mark}}; }

void expect_refusal(const Course& course, const std::string& reason,
                    const std::vector<std::string>& arguments = {"twice", "in"}) {
  const Ran ran = course.grade(arguments);
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr(reason));
  EXPECT_FALSE(fs::exists(course / "out/grades.csv"));
}

TEST(ProblemCheck, AModelThatFailsAWrongAnswerFileStopsTheMarking) {
  const Course course(Files{{"ann.sh", right_script}});
  course.write("twice/submissions/accepted/model.sh", right_script);
  course.write("twice/data/secret/n1003.ans", "2007\n");
  expect_refusal(course, "accepted/model.sh gets WA on secret/n1003");
}

TEST(ProblemCheck, ATypoInTheDriverIsFoundThroughTheModel) {
  const Course course(Files{{"ann.c", twice_in_c}});
  course.write("twice/submissions/accepted/model.c", twice_in_c);
  course.write("twice/include/c/main.c", "int main(void) { return 0 }\n");
  expect_refusal(course, "accepted/model.c does not compile");
}

TEST(ProblemCheck, EachOfTheClassesLanguagesIsTriedByItsOwnModel) {
  const Course course(Files{{"ann.sh", right_script}});
  course.write("twice/submissions/accepted/a.sh", right_script);
  course.write("twice/submissions/accepted/b.py", "import not_installed_here\n");
  EXPECT_EQ(course.grade().exit_code, 0);
  fs::remove_all(course / "out");
  course.write("in/bob.py", doubling_python);
  expect_refusal(course, "not_installed_here");
}

TEST(ProblemCheck, ALimitFromTheCommandLineIsTriedOnTheModelToo) {
  const Course course(Files{{"ann.py", doubling_python}});
  course.write("twice/submissions/accepted/model.py",
               std::string("x = [1] * 9**7\n") + doubling_python);
  expect_refusal(course, "gets MLE", {"twice", "in", "--memory-limit", "24"});
}

TEST(ProblemCheck, TheModelNeedNotBeInALanguageThatStudentsMayUse) {
  const Course course(Files{{"ann.py", doubling_python}});
  course.add_problem("twice", "languages: [python3]\n");
  course.write("twice/submissions/accepted/model.sh", right_script);
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), (Files{{"ann", "100"}})) << ran;
}

TEST(ProblemCheck, ACaseThatCountsNeedsAnAnswer) {
  const Course course(Files{{"ann.sh", right_script}});
  fs::remove(course / "twice/data/sample/7.ans");
  expect_refusal(course, "7.in: has no answer", {"twice", "in", "--all-or-nothing"});
  EXPECT_EQ(course.grade().exit_code, 0);
  fs::remove_all(course / "out");
  fs::remove(course / "twice/data/secret/n1002.ans");
  expect_refusal(course, "n1002.in: has no answer");
}

TEST(ProblemCheck, AnAnswerMustFitInTheOutputLimitAsAProgramPrintsIt) {
  const Course course(Files{{"ann.sh", right_script}});
  course.write(
      "twice/problem.yaml",
      "problem_format_version: 2025-09\nname: twice\nlimits: {time_limit: 5, output: 1}\n");
  std::string answer = "2002";
  for (int i = 0; i < 600'000; ++i) answer += "\r\n";
  course.write("twice/data/secret/n1001.ans", answer);
  EXPECT_EQ(course.grade().exit_code, 0);
  fs::remove_all(course / "out");
  course.write("twice/data/secret/n1001.ans", answer + answer);
  expect_refusal(course, "n1001.ans: is larger than the output limit of 1 MiB");
}

TEST(ProblemCheck, DataThatGitHasNotFetchedIsRefused) {
  for (const std::string name : {"n1001.in", "n1001.ans"}) {
    const Course course(Files{{"ann.sh", right_script}});
    course.write("twice/data/secret/" + name, "version https://git-lfs.github.com/spec/v1\n");
    expect_refusal(course, name + ": is only a Git LFS pointer");
  }
}

TEST(ProblemCheck, LanguageCodesAreTheFormatsOrAreRefused) {
  const Course course(Files{{"ann.py", doubling_python}});
  course.add_problem("twice", "languages: [python]\n");
  expect_refusal(course, "problem.yaml: \"python\" is not the code of a language");
  course.add_problem("twice", "languages: [python3numpy, haskell]\n");
  course.write("twice/include/Python/main.py", "");
  expect_refusal(course, "include/Python: \"Python\" is not the code of a language");
  fs::remove_all(course / "twice/include");
  course.write("twice/include/python3numpy/factor.py", "TWO = 2\n");
  course.write("in/bob.py", "from factor import TWO\nprint(TWO * int(input()))\n");
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), (Files{{"ann", "100"}, {"bob", "100"}})) << ran;
}

TEST(ProblemCheck, AnAutograderIsCheckedOnExportAndWhenAStudentFails) {
  const Course course(Files{{"ann.sh", half_right_script}});
  course.write("twice/submissions/accepted/model.sh", half_right_script);
  const auto ran = [&](const std::vector<std::string>& words) {
    return run_judge(words, {course.path()});
  };
  EXPECT_THAT(ran({"export", "twice", "--to", "gradescope", "--out", "a.zip"}).err,
              HasSubstr("model.sh gets WA"));
  EXPECT_THAT(ran({"autograde", "twice", "in", "--out", "r/results.json"}).err,
              HasSubstr("model.sh gets WA"));
  EXPECT_FALSE(fs::exists(course / "r/results.json"));
}

TEST(Blame, AnAutograderKeepsWhatALikelyProgramEarnedAndNamesItsRival) {
  const Course course({{"main.sh", half_right_script}, {"main copy.sh", right_script}});
  const Ran ran = run_judge({"autograde", "twice", "in", "--out", "r/r.json"}, {course.path()});
  const auto results = nlohmann::json::parse(course.read("r/r.json"));
  EXPECT_EQ(results["score"], 50) << ran;
  EXPECT_THAT(results["output"], HasSubstr("main copy.sh"));
}

TEST(Blame, WhatTheWholeClassLacksIsAJudgeErrorInEachLanguage) {
  const std::vector<std::array<std::string, 3>> lacks{
      {"a.py", "import course_tools\n", "the library course_tools was not found"},
      {"a.py", "open('rates.txt')\n", "the file rates.txt was not found"},
      {"a.py", "def twice(n): return 2 * n\n", "the output is empty on every case"},
      {"a.c", "#include <course.h>\nint main(void) {}\n", "the library course.h was not found"},
      {"a.c", twice_in_c, "main is not defined"},
      {"A.java", "import edu.course.In;\nclass A { public static void main(String[] a) {} }\n",
       "the library edu.course was not found"},
      {"A.java", "class A { public static void main(String[] a) { StdIn.readInt(); } }\n",
       "StdIn is not defined"},
      {"a.sh", "course-tool\n", "the command course-tool was not found"}};
  for (const auto& [name, source, reason] : lacks) {
    const Course course(class_of_three(name, source));
    const Ran ran = course.grade();
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_EQ(course.marks(), all_three("judge-error")) << source;
    EXPECT_THAT(ran.out, HasSubstr(reason));
  }
}

TEST(Blame, ALibraryIsTheSameInAnyPartOrderOrLanguage) {
  for (const Files& programs : {Files{{"ann.c", "#include <course/io.h>\n"},
                                      {"bob.c", "#include <course/list.h>\n"},
                                      {"cat.cpp", "#include <course/io.h>\n"}},
                                Files{{"ann.py", "import course_tools\n"},
                                      {"bob.py", "import course_tools, course_plots\n"},
                                      {"cat.py", "import course_plots, course_tools\n"}}}) {
    const Course course(programs);
    const Ran ran = course.grade();
    EXPECT_EQ(course.marks(), all_three("judge-error")) << ran;
  }
}

TEST(Blame, StaysWithStudentsWhoEachLackAnotherLibrary) {
  const Course course(
      Files{{"ann.py", "import anns\n"}, {"bob.py", "import bobs\n"}, {"cat.py", "import cats\n"}});
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), all_three("0")) << ran;
}

TEST(Blame, OnlyAProgramThatUsesTheTeachersLibraryClearsIt) {
  const Course course(class_of_three("a.py", "import helper\nhelper.show(int(input()))\n"));
  course.write("twice/include/python3/helper.py", "def show(n): print(2 * m)\n");
  course.write("twice/submissions/accepted/model.py", doubling_python);
  course.grade();
  EXPECT_EQ(course.marks(), all_three("judge-error"));
  course.write("twice/submissions/accepted/model.py",
               "import helper\nhelper.m = int(input())\nhelper.show(0)\n");
  course.grade();
  EXPECT_EQ(course.marks(), all_three("0"));
}

TEST(Blame, ALimitThatNoProgramCanKeepIsAJudgeError) {
  const Course course(class_of_three("a.py", doubling_python));
  const Ran ran = course.grade({"twice", "in", "--memory-limit", "2"});
  EXPECT_EQ(course.marks(), all_three("judge-error")) << ran;
  EXPECT_THAT(ran.out, HasSubstr("the memory limit is exceeded on every case"));
}

TEST(Blame, ACaseThatNobodyPassesIsPointedOutUnlessAModelDoes) {
  const Course course(class_of_three("a.sh", half_right_script));
  EXPECT_THAT(course.grade().err, HasSubstr("nobody passes secret/n1003 or 1 other case"));
  EXPECT_EQ(course.marks(), all_three("50"));
  course.write("twice/submissions/accepted/model.sh", right_script);
  EXPECT_THAT(course.grade().err, Not(HasSubstr("nobody passes")));
}

TEST(Blame, ASolutionLeftAmongTheTeachersFilesIsAJudgeError) {
  const Course course(class_of_three("mine.c", twice_in_c));
  course.write("twice/include/c/main.c", driver_in_c);
  course.write("twice/include/c/reference.c", twice_in_c);
  EXPECT_THAT(course.grade().out, HasSubstr("twice is defined twice"));
  EXPECT_EQ(course.marks(), all_three("judge-error"));
}

TEST(Blame, ThoseWhoDoWithoutTheLibraryKeepTheirMarks) {
  const Course course(class_of_three("a.py", "import course_tools\n"));
  course.write("in/dan.py", doubling_python);
  course.write("in/eve.py", "print(0)\n");
  course.write("twice/submissions/accepted/model.py", doubling_python);
  course.grade({"twice", "in", "--shard", "1/1"});
  course.grade({"twice", "in", "--merge"});
  Files marks = all_three("judge-error");
  marks.insert({{"dan", "100"}, {"eve", "0"}});
  EXPECT_EQ(course.marks(), marks);
}

TEST(Blame, OneStudentsMissingLibraryIsNamedInTheirNote) {
  const Course course(class_of_three("a.py", doubling_python));
  course.write("in/dan.py", "import course_tools\n");
  EXPECT_EQ(course.grade().exit_code, 0);
  EXPECT_EQ(course.marks()["dan"], "0");
  EXPECT_EQ(course.students()["dan"]["note"], "the library course_tools was not found");
}

TEST(Blame, ALineOfTheTeachersThatFailsEveryoneIsAJudgeError) {
  const Course compiled(class_of_three("twice.c", twice_in_c));
  compiled.write("twice/include/c/main.c", std::string(driver_in_c) + "int broken = ;\n");
  EXPECT_THAT(compiled.grade().out, HasSubstr("the error is at main.c:4"));
  EXPECT_EQ(compiled.marks(), all_three("judge-error"));

  const Course crashed(class_of_three("twice.py", "def twice(n): return 2 * n\n"));
  crashed.write("in/cat/twice.py", "def twice(n): return 0\n");
  crashed.write("twice/include/python3/main.py",
                "from twice import twice\nn = int(input())\n1 / (n - 1004)\nprint(twice(n))\n");
  EXPECT_THAT(crashed.grade().out, HasSubstr("the error is at main.py:3"));
  EXPECT_EQ(crashed.marks(), all_three("judge-error"));
}

TEST(Blame, StaysWithTheStudentsOnceAnyProgramHasPassed) {
  for (const char* proof : {"twice/submissions/accepted/twice.c", "in/dan/twice.c"}) {
    const Course course(class_of_three("twice.c", "int doubled(int n) { return 2 * n; }\n"));
    course.write("twice/include/c/main.c", driver_in_c);
    course.write(proof, twice_in_c);
    const Ran ran = course.grade();
    EXPECT_EQ(ran.exit_code, 0) << ran;
    EXPECT_EQ(course.marks()["ann"], "0");
  }
}

TEST(Blame, StaysWithStudentsWhoEachCrashInTheirOwnCode) {
  const Course course(class_of_three("twice.py", "def twice(n): return n / 0\n"));
  course.write("twice/include/python3/main.py", "from twice import twice\nprint(twice(1))\n");
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), all_three("0")) << ran;
  EXPECT_THAT(ran.out, Not(HasSubstr("judge error")));
}

TEST(FailureCauses, AreReadFromEachToolsWords) {
  const KnownFiles files{.teachers = {"Main.java", "main.js"}, .students = {"Sum.java"}};
  for (const auto& [messages, cause] :
       Files{{"a.c:1:10: fatal error: 'gmp.h' file not found", "the library gmp.h was not found"},
             {"ld: cannot find -lgmp: No such file or directory", "the library gmp was not found"},
             {"a.c:(.text+0x0): multiple definition of `f'; b.o: first defined here",
              "f is defined twice"},
             {"mold: error: duplicate symbol: a.o: b.o: f", "f is defined twice"},
             {"Error: Cannot find module 'prompt-sync'", "the library prompt-sync was not found"},
             {"error[E0432]: unresolved import `rand::Rng`", "the library rand was not found"},
             {"ImportError: No module named tools", "the library tools was not found"},
             {"\tat java.base/java.util.Scanner.next(Scanner.java:1594)\n\tat Main.f(Main.java:9)",
              "the error is at Main.java:9, in the problem's own code"},
             {"/a b/main.js:12\n  oops()", "the error is at main.js:12, in the problem's own code"},
             {"\tat Sum.of(Sum.java:3)\n\tat Main.main(Main.java:9)", ""}}) {
    const std::set<Cause> causes = causes_in(messages, files);
    EXPECT_EQ(causes.empty() ? "" : describe(*causes.begin()), cause);
    EXPECT_LE(causes.size(), 1) << messages;
  }
}

}  // namespace
}  // namespace judge::test
