#include "check_result.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Checks, EarnNothingWithoutAnotherTest) {
  const AssignmentFolder lab{{"assignment.yaml",
                              "tests:\n- {stdin: '', stdout: '1'}\n- {check: warnings}\n"
                              "- {require: [print]}\n- {forbid: [sorted], visible: true}\n"}};
  EXPECT_EQ(lab.verdicts({{"a.py", "print(1)\n"}}), "AC AC AC AC");
  EXPECT_EQ(lab.verdicts({{"a.py", "print(2)\n"}}), "WA WA WA WA");
  EXPECT_THAT(last_case_of(lab.run({{"a.py", "print(2)\n"}})), HasSubstr("some other test"));
}

TEST(Checks, AreNotEarnedThroughATestWithNoPoints) {
  const AssignmentFolder lab{{"assignment.yaml",
                              "tests:\n- {stdout: {contains: '1'}, points: 0}\n"
                              "- {stdout: {contains: '2'}}\n- {forbid: [sorted]}\n"}};
  EXPECT_EQ(lab.verdicts({{"a.py", "print(1)\n"}}), "AC WA WA");
  EXPECT_EQ(lab.verdicts({{"a.py", "print(2)\n"}}), "WA AC AC");
}

TEST(Checks, ForbidNamesOnlyInTheSubmittedFiles) {
  const AssignmentFolder lab{{"assignment.yaml",
                              "submit: [a.py]\ntests:\n- {stdin: '', stdout: '1'}\n- {forbid: "
                              "[min, max], visible: true}\n"},
                             {"provided/given.py", "one = max(0, 1)\n"}};
  EXPECT_EQ(last_case_of(lab.run({{"a.py", "import given\nprint(given.one)\n"},
                                  {"given.py", "one = min(1, 2)\n"},
                                  {"notes.py", "print(max(1, 2))\n"}})),
            "AC");
  EXPECT_THAT(last_case_of(lab.run({{"a.py", "\r\nprint(max(0, 1))\r\n"}})),
              StartsWith("WA a.py:2: `max` is not allowed"));
}

TEST(Checks, RequireEveryNameAndNotJustItsImport) {
  const AssignmentFolder lab{{"assignment.yaml",
                              "tests:\n- {stdin: '', stdout: '1'}\n"
                              "- {require: [print, math.floor], visible: true}\n"}};
  EXPECT_EQ(last_case_of(lab.run({{"a.py", "from math import floor\nprint(floor(1.5))\n"}})), "AC");
  EXPECT_THAT(last_case_of(lab.run({{"a.py", "from math import floor\nprint(1)\n"}})),
              StartsWith("WA the code must use `math.floor`, and does not"));
}

TEST(Checks, AreRememberedUntilATestIsReleased) {
  const std::string check = "- {check: memory}\n- {check: warnings}\n- {forbid: [goto]}\n";
  const Folder course{{"lab/assignment.yaml", "tests:\n- {stdin: '', stdout: '1'}\n" + check},
                      {"class/ann.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n"}};
  const auto grade = [&] {
    return run_judge({"grade", "lab", "class", "--out", "marks"}, {course.path()}).out;
  };
  grade();
  EXPECT_THAT(grade(), HasSubstr("0 cases run, 4 remembered"));
  course.write("lab/assignment.yaml",
               "tests:\n- {stdin: '', stdout: '1', visible: true}\n" + check);
  EXPECT_THAT(grade(), HasSubstr("3 cases run, 1 remembered"));
}

}  // namespace
}  // namespace judge::test
