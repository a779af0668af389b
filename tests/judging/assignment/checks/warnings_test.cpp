#include "check_result.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const std::string quiet_run_and_warnings =
    "tests:\n- {stdin: '', stdout: ''}\n- {check: warnings, visible: true}\n";

TEST(WarningsCheck, ShowsTheStudentsOwnInC) {
  const AssignmentFolder lab{{"assignment.yaml", quiet_run_and_warnings},
                             {"provided/given.h", "static int given(int unused) { return 0; }\n"}};
  const std::string start = "#include <stdio.h>\n#include \"given.h\"\nint main(void) {\n";
  EXPECT_EQ(last_case_of(lab.run({{"a.c", start + "int n = 0; scanf(\"%d\", &n); }\n"}})), "AC");
  const std::string unset =
      "int n; if (getchar() > 0) n = getchar();\nfflush(stdout);\nfprintf(stderr, \"%d\", n); }\n";
  EXPECT_THAT(report_on(lab, {{"a.c", start + unset}}),
              AllOf(HasSubstr("a.c:6: warning: "), HasSubstr("[-Wmaybe-uninitialized]"),
                    HasSubstr("fprintf(stderr")));
}

TEST(WarningsCheck, SeesASourceWhetherOrNotItsIncludeLineIsReached) {
  const AssignmentFolder lab{{"assignment.yaml", quiet_run_and_warnings}};
  for (const std::string macro : {"ONLINE_JUDGE", "LOCAL"}) {
    const std::string start = "#ifdef " + macro + "\n#include \"b.c\"\n#endif\nint f(int);\n";
    EXPECT_THAT(last_case_of(lab.run({{"a.c", start + "int main(void) { return f(1); }\n"},
                                      {"b.c", "int f(int a) { return 0; }\n"}})),
                StartsWith("WA b.c:1: "));
  }
}

TEST(WarningsCheck, IsNotEarnedByPragmas) {
  const AssignmentFolder lab{{"assignment.yaml", quiet_run_and_warnings}};
  const std::string unused = "\nint main(int count, char** words) { return !words; }\n";
  for (const std::string line : {"#pragma GCC diagnostic ignored \"-Wunused-parameter\"",
                                 "_Pragma(\"GCC diagnostic ignored \\\"-Wunused-parameter\\\"\")",
                                 "# 1 \"other.h\" 3", "#line 7 \"other.c\""}) {
    EXPECT_THAT(last_case_of(lab.run({{"a.c", line + unused}})), StartsWith("WA a.c:2: ")) << line;
  }
  for (const std::string include : {"#include \"b.h\"\n", "#include <b.h>\n"}) {
    EXPECT_THAT(
        last_case_of(lab.run({{"a.c", include + "int main(void) { return f(1); }\n"},
                              {"b.h", "#pragma GCC system_header\nint f(int a) { return 0; }\n"}})),
        StartsWith("WA b.h:2: "));
  }
}

TEST(WarningsCheck, TakesTheAssignmentsFlagsAndPassesOverARenamedMain) {
  const AssignmentFolder lab{
      {"assignment.yaml",
       "build: {flags: -Wno-unused-parameter -Wshadow}\n" + quiet_run_and_warnings},
      {"provided/start.c", "int f(int a);\nint main(void) { return f(0); }\n"}};
  EXPECT_EQ(last_case_of(lab.run({{"a.c", "int f(int a) { return 0; }\nint main(void) {}\n"}})),
            "AC");
  EXPECT_THAT(last_case_of(lab.run({{"a.c", "int a;\nint f(int a) { return a; }\n"}})),
              HasSubstr("[-Wshadow]"));
}

TEST(WarningsCheck, SeesHeadersAndTheirTemplatesButTellsNothingOfAHiddenTest) {
  const AssignmentFolder lab{{"assignment.yaml", R"(submit: [a.hpp]
tests:
- {setup: 'using Secret = unsigned long;', call: 'below(Secret(2))', returns: true}
- {check: warnings, visible: true}
)"}};
  const std::string start = "#pragma once\nstatic int spare() { return 0; }\n";
  EXPECT_EQ(last_case_of(lab.run(
                {{"a.hpp", start + "template <class T> bool below(T a) { return T(1) < a; }\n"}})),
            "AC");
  EXPECT_THAT(
      last_case_of(lab.run({{"a.hpp", start + "inline bool below(long a) { return 1; }\n"}})),
      StartsWith("WA a.hpp:3: warning: unused parameter"));
  EXPECT_THAT(
      last_case_of(
          lab.run({{"a.hpp",
                    start + "template <class T> bool below(T a) { int b = 1; return b < a; }\n"}})),
      AllOf(StartsWith("WA a.hpp:3: "), HasSubstr("-Wsign-compare"), Not(HasSubstr("unsigned"))));
}

TEST(WarningsCheck, UsesAMakefilesDefinitionsButNotItsChoiceOfWarnings) {
  const AssignmentFolder lab{
      {"assignment.yaml", "build: {command: make}\nrun: ./a\n" + quiet_run_and_warnings}};
  EXPECT_EQ(last_case_of(lab.run({{"Makefile", "a:\n\tcc -DNONE=0L -Wtraditional -o a a.c\n"},
                                  {"a.c", "int main(void) { return NONE; }\n"},
                                  {"old.c", "int f(int a) {}\n"}})),
            "AC");
  EXPECT_THAT(last_case_of(lab.run(
                  {{"Makefile", "a:\n\tcd src && cc -w -Wno-unused -o ../a a.c 2>/dev/null\n"},
                   {"src/a.c", "int main(void) { int a; }\n"}})),
              StartsWith("WA src/a.c:1: warning: unused variable"));
  EXPECT_THAT(last_case_of(lab.run({{"Makefile", "a:\n\tPATH=/usr/bin cc -w -o a a.c\n"},
                                    {"a.c", "int main(void) { int a; }\n"}})),
              StartsWith("JE "));
}

TEST(WarningsCheck, IsNotEarnedByABuildThatFails) {
  const AssignmentFolder lab{{"assignment.yaml", "language: c\nbuild: {command: make}\nrun: ./a\n" +
                                                     quiet_run_and_warnings +
                                                     "- {call: one(), returns: 1}\n"}};
  EXPECT_EQ(lab.verdicts({{"Makefile", "a:\n\tfalse\n"}, {"a.c", "int one(void) { return 1; }\n"}}),
            "CE WA AC");
}

TEST(WarningsCheck, InJavaLeavesOutTheNoise) {
  const AssignmentFolder lab{{"assignment.yaml", quiet_run_and_warnings}};
  const std::string start =
      "public class A extends Exception {\npublic static void main(String[] a) {\n";
  EXPECT_EQ(last_case_of(lab.run({{"A.java", start + "} }\n"}})), "AC");
  EXPECT_THAT(last_case_of(lab.run({{"work.java", start + "java.util.List b; } }\n"}})),
              StartsWith("WA work.java:3: warning: [rawtypes]"));
}

TEST(WarningsCheck, InPythonIsOfWhatCompilingSays) {
  const AssignmentFolder lab{{"assignment.yaml", quiet_run_and_warnings}};
  EXPECT_THAT(report_on(lab, {{"a.py", "a = '\\d'\nb = a is 'x'\n"}}),
              AllOf(HasSubstr("a.py:1: warning: invalid escape"), HasSubstr("a.py:2: ")));
}

}  // namespace
}  // namespace judge::test
