// Beyond verdicts and scores, a student sees nothing of a hidden case or a hidden file.
#include "classroom/classes.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string graded_page(const Course& course) {
  const Ran ran = course.grade();
  EXPECT_EQ(ran.exit_code, 0) << ran;
  const std::string page = course.read("out/feedback/ann.html");
  return page.substr(page.find("<body>"));
}

TEST(Leaks, AValidatorsWordsOnAHiddenCaseStayHidden) {
  const Course course(Files{{"ann.sh", "cat"}});
  course.write("twice/output_validator/check.sh", "echo not $(cat) > $3teammessage.txt; exit 43");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("not 7"), Not(HasSubstr("1001"))));
}

TEST(Leaks, JavacNamesTheMissingMethodButNotTheDriversLine) {
  const Course course(
      Files{{"ann/Calc.java", "class Calc { static int twise(int n) { return n; } }"}});
  course.write("twice/include/java/Main.java",
               "public class Main { public static void main(String[] a) {\n"
               "\tboolean secretName = Calc.twice(271828) == 543656; // " +
                   std::string(400, 'x') + "\n} }\n");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("method twice(int)"), HasSubstr("Main.java:2"),
                                         Not(HasSubstr("271828")), Not(HasSubstr("secretName"))));
}

TEST(Leaks, GccQuotesTheStudentsLinesAndNoValueOfTheTeachers) {
  const Course course(Files{{"ann/twice.hpp", "constexpr int twice(int n) { return n + 1; }\n"},
                            {"ann/twice.cpp", "int mine = undeclared + 42;\n"}});
  course.write("twice/include/cpp/main.cpp",
               "#include \"twice.hpp\"\r\n"
               "\tstatic_assert(twice(42) == 84, \"must double\");\r\n"
               "static_assert(twice(271828) == 543656);\r\nint main() {}\r\n");
  const std::string page = graded_page(course);
  EXPECT_THAT(page, AllOf(HasSubstr("undeclared + 42;"), HasSubstr("failed: must double")));
  for (const char* secret : {"twice(42", "43", "84", "271828", "271829", "543656"}) {
    EXPECT_THAT(page, Not(HasSubstr(secret)));
  }
}

TEST(Leaks, IncludingTheDriverDoesNotMakeTheCompilerReadItOut) {
  const Course course(Files{{"ann.c", "int f(\n#include \"cases.h\"\n"}});
  course.write("twice/include/c/cases.h", "static int answers[] = {\n  314159,\n  0x2b992d};\n");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("error"), Not(HasSubstr("314159")),
                                         Not(HasSubstr("2b992d")), Not(HasSubstr("static int"))));
}

TEST(Leaks, ALineOfTheTeachersIsHiddenAmongOtherText) {
  const Course course(
      Files{{"ann/twice.py", "print('mine')\nprint(open('main.py').readlines())\n"}});
  course.write("twice/include/python3/main.py", "import twice\nANSWERS = {271828: 543656}\n");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("mine"), Not(HasSubstr("271828"))));
}

TEST(Leaks, ATracebackOnASampleShowsOnlyTheStudentsLines) {
  const Course course(Files{{"ann/twice.py", "def twice(n): return n / 0\n"}});
  course.write("twice/include/python3/main.py",
               "from twice import twice\nprint(twice(int(input())) if 271828 else None)\n");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("return n / 0"), Not(HasSubstr("271828")),
                                         Not(HasSubstr("else None"))));
}

TEST(Leaks, AFailedAssertionDoesNotGiveItsValues) {
  const Course course(Files{{"ann.c", "int twice(int n) { return n; }\n"}});
  course.write(
      "twice/include/c/main.c",
      "#include <assert.h>\nint twice(int);\nint main(void) { assert(twice(37) == 74); }\n");
  EXPECT_THAT(graded_page(course),
              AllOf(HasSubstr("assertion"), Not(HasSubstr("(37")), Not(HasSubstr("== 74"))));
}

TEST(Leaks, AProgramThatPrintsTheDriverOnASampleSeesNoLineOfIt) {
  const Course course(Files{{"ann/twice.py", "print(open('main.py').read())\n"}});
  course.write("twice/include/python3/main.py", "SECRET = [3, 5]\nimport twice\n");
  EXPECT_THAT(graded_page(course),
              AllOf(HasSubstr("a line of the teacher"), Not(HasSubstr("SECRET"))));
}

TEST(Leaks, ASampleIsShownByTheFilesMeantForSolvers) {
  const Course course(Files{{"ann.sh", "read n; echo got-$n; echo $n >&2"}});
  course.write("twice/data/sample/7.ans", "jury-answer\n");
  course.write("twice/data/sample/7.ans.statement", "shown-answer\n");
  EXPECT_THAT(graded_page(course),
              AllOf(HasSubstr("shown-answer"), HasSubstr("got-7"), Not(HasSubstr("jury-answer"))));
  course.write("twice/data/sample/7.in", "jury-input\n");
  course.write("twice/data/sample/7.in.statement", "shown-input\n");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("shown-input"), Not(HasSubstr("jury-"))));
}

TEST(Leaks, AnInteractiveSampleShowsTheExchangeAndNotItsFiles) {
  const Course course(Files{{"ann.sh", "read word; echo my-guess"}});
  course.add_problem("twice", "type: interactive\n");
  course.write("twice/data/sample/7.in", "to-be-guessed\n");
  course.write("twice/output_validator/talk.sh", "echo go; read guess; exit 43");
  EXPECT_THAT(graded_page(course), AllOf(HasSubstr("my-guess"), Not(HasSubstr("to-be-guessed"))));
}

TEST(Leaks, ALibrarysNameFromAHiddenCaseIsForTheTeacherAlone) {
  const Course course(Files{{"ann.py", "n = int(input())\nif n > 9: __import__(f'm{n}')\n"}});
  EXPECT_THAT(graded_page(course), Not(HasSubstr("m1001")));
  EXPECT_THAT(course.read("out/grades.csv"), HasSubstr("m1001"));
  const Ran ran =
      run_judge({"autograde", "twice", "in", "--out", "r/results.json"}, {course.path()});
  EXPECT_THAT(course.read("r/results.json"), Not(HasSubstr("m1001"))) << ran;
}

}  // namespace
}  // namespace judge::test
