#include "toolchain/coursework/coursework.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class HandedIn : public Coursework {};

TEST_F(HandedIn, AFileMayHaveTheOtherEndingOfItsKind) {
  const Files files = {
      {"heap.h", "int top();"},
      {"heap.cc", "#include \"heap.h\"\nint top() { return 7; }"},
      {"main.cpp", "#include <cstdio>\n#include \"heap.h\"\nint main() { printf(\"%d\", top()); }"},
      {"Makefile", "p: main.o heap.o\n\tg++ $^ -o p\nheap.o: heap.cc heap.h\n\tg++ -c heap.cc\n"}};
  EXPECT_EQ(output_of(request_for(files, {.submit = {"main.cpp", "heap.hpp", "heap.cpp"}})), "7");
  EXPECT_EQ(
      output_of(request_for(files, {.submit = {"main.cpp", "heap.hpp", "heap.cpp", "Makefile"},
                                    .build_command = "make",
                                    .run_command = "./p"})),
      "7");
}

TEST_F(HandedIn, ABrokenSourceCostsOnlyWhatNeedsIt) {
  const auto driven = [&](const Files& files, const Driver& driver) {
    BuildRequest request = request_for(files, {.has_drivers = true, .has_runs = false});
    request.driver = driver;
    return output_of(request);
  };
  const Driver c{.files = {{"t.c",
                            "#include <stdio.h>\nint f(void);\n"
                            "int main(void) { printf(\"%d\", f()); }"}}};
  EXPECT_EQ(driven({{"f.c", "int f(void) { return 7; }"},
                    {"play.c", "int g( {"},
                    {"later.c", "int absent(void);\nint h(void) { return absent(); }"}},
                   c),
            "7");
  EXPECT_THAT(driven({{"f.c", "int f(void) { return 7 }"}, {"g.c", "int g;"}}, c),
              StartsWith("does not build: f.c"));
  const Driver java{
      .files = {{"T.java",
                 "class T { public static void main(String[] a) { System.out.print(F.n); } }"}},
      .entry = "T"};
  EXPECT_EQ(driven({{"F.java", "class F { static int n = 7; }"}, {"Play.java", "class Play { x }"}},
                   java),
            "7");
}

TEST_F(HandedIn, AMakefileWorksAsOnItsAuthorsMachine) {
  BuildRequest request =
      request_for({{"m.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); }"},
                   {"Makefile",
                    "TO = made\np: $(TO)/m.o\n\tclear\n\tgcc -fsanitize=leak $^ -o p\n\t./p\n"
                    "$(TO)/m.o: m.c\n\tgcc -c m.c -o $@\n"}},
                  {.build_command = "make", .run_command = "./p"});
  EXPECT_EQ(output_of(request), "7");
  request.is_checked = true;
  const Build checked = toolchain.build(request);
  EXPECT_TRUE(checked.program) << checked.diagnostics;
}

TEST_F(HandedIn, ACapitalEndingIsCWhereOnlyCIsTaken) {
  BuildRequest request = request_for(
      {{"M.C", "#include <stdio.h>\nint main(void) { int new = 7; printf(\"%d\", new); }"}});
  request.allowed_languages = {"c"};
  EXPECT_EQ(output_of(request), "7");
}

TEST(RunningAnAssignment, ACallIsNotSpoiltByAScratchFile) {
  const AssignmentFolder lab{
      {"assignment.yaml", "language: c\ntests: [{call: f(), returns: 7}]\n"}};
  const std::string right = "int f(void) { return 7; }\n";
  EXPECT_EQ(lab.verdicts({{"f.c", right}, {"x.c", "#include \"x.h\"\n"}, {"x.h", "struct {"}}),
            "AC");
  EXPECT_EQ(lab.verdicts({{"f.c", right}, {"play.c", "int g( {"}}), "AC");
  EXPECT_EQ(lab.verdicts({{"f.c", "int f(void) { return 7 }"}, {"g.c", "int g;"}}), "CE");
}

TEST(RunningAnAssignment, AHelperThatIsNotTakenLeavesNoMark) {
  const Folder course{{"lab/assignment.yaml", "submit: [a.py]\ntests: [{stdout: '8'}]\n"},
                      {"work/a.py", "import mine\n"},
                      {"work/mine.py", "print(8)\n"}};
  for (const char* work : {"work", "work/a.py"}) {
    EXPECT_THAT(run_judge({"run", "lab", work}, {course.path()}).out,
                HasSubstr("No mark: the code uses mine.py"));
  }
}

TEST(RunningAnAssignment, WhatWouldHaveNoEffectIsRefused) {
  const auto complaint = [](const std::string& settings, const std::string& provided) {
    const AssignmentFolder lab{{"assignment.yaml", settings + "\ntests: [{stdout: '8'}]\n"},
                               {"provided/" + provided, "x"}};
    return lab.verdicts({{"a.py", "print(8)"}});
  };
  EXPECT_THAT(complaint("build: {flags: -O}\nsubmit: a.py", "a.txt"),
              HasSubstr("assignment.yaml:1"));
  EXPECT_THAT(complaint("build: {libraries: [numpy]}\nlanguage: python", "a.txt"),
              HasSubstr("libraries are for C, C++ and Java"));
  EXPECT_THAT(complaint("", "given.o"), HasSubstr("ar rcs given.a given.o"));
  EXPECT_THAT(complaint("", "Given.class"), HasSubstr("jar cf"));
}

}  // namespace
}  // namespace judge::test
