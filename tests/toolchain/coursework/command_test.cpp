#include <csignal>

#include "toolchain/coursework/coursework.hpp"
#include "toolchain/run_command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using BuildCommand = Coursework;

const AssignmentRules by_make{.build_command = "make", .run_command = "./search"};
constexpr const char* echoing_c =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "int main(int n, char** a) { if (n < 2) abort(); printf(\"%s %s\", a[0], a[1]); return 3; }";

TEST_F(BuildCommand, AProjectBuildsAsItDidForItsAuthor) {
  const Build built = toolchain.build(
      request_for({{"lab/MakeFile",
                    "\xef\xbb\xbfsearch: obj/a.o\r\n\tcc -o real $^ && ln -s real $@\r\n"
                    "obj/a.o: src/a.c\r\n\tcc -c -o $@ $<\r\n"},
                   {"lab/src/a.c", std::string("#include \"A.H\"\n") + echoing_c},
                   {"lab/src/a.h", ""},
                   {"lab/obj/a.o", "stale"},
                   {"lab/search", "\xcf\xfa\xed\xfe from a Mac"},
                   {"lab/traces/1.txt", "mine"},
                   {"lab/backup/Makefile", "search:\n\tfalse\n"}},
                  by_make, {{"data/words.txt", "a"}}));
  ASSERT_TRUE(built.program) << built.diagnostics;
  EXPECT_EQ(built.diagnostics, "");
  EXPECT_EQ(built.program->working_files, (Words{"data/words.txt", "real", "search"}));
  const Outcome outcome = run(*built.program, {"$(a) 'b"});
  EXPECT_EQ(outcome.output.read(kib(1)), "./search $(a) 'b");
  EXPECT_EQ(outcome.exit_code, 3);
  EXPECT_EQ(run(*built.program).signal, SIGABRT);
}

TEST_F(BuildCommand, AProvidedMakefileHidesAnyOfTheStudents) {
  EXPECT_EQ(
      output_of(request_for({{"p/GNUmakefile", "all:\n\tfalse\n"}, {"p/Search (1).c", echoing_c}},
                            by_make, {{"Makefile", "search: search.c\n"}}),
                {"x"}),
      "./search x");
}

TEST_F(BuildCommand, ANamedFileKeepsTheNameThatItsMakefileKnows) {
  AssignmentRules rules = by_make;
  rules.submit = {"search.c", "Makefile"};
  EXPECT_EQ(output_of(request_for({{"p/makefile", "search:\n\tcc src/grep.c -o search\n"},
                                   {"p/src/grep.c", echoing_c}},
                                  rules),
                      {"x"}),
            "./search x");
}

TEST_F(BuildCommand, AFailureIsTheStudentsUnlessAToolIsMissing) {
  const auto with_recipe = [&](const std::string& recipe) {
    return output_of(request_for({{"Makefile", "all:\n\t" + recipe}, {"a.c", echoing_c}}, by_make));
  };
  EXPECT_THAT(with_recipe("cc b.c"), HasSubstr("b.c: No such file"));
  EXPECT_THAT(with_recipe("cc a.c -o grep"),
              HasSubstr("`make` succeeded, but made no program called search; it made grep"));
  EXPECT_THAT(error_of([&] { with_recipe("gcc-1 a.c"); }), HasSubstr("install the package gcc-1"));
  EXPECT_THAT(with_recipe("echo gcc: not found; false"), HasSubstr("does not build"));
}

TEST_F(BuildCommand, FlagsAndChecksReachTheCompilerWhateverTheMakefileSays) {
  BuildRequest request = request_for(
      {{"Makefile",
        "search: a.c\n\t/usr/bin/gcc -w -Werror -c a.c 2>/dev/null\n\tg++ -static a.o -o search\n"},
       {"a.c", "#include <stdlib.h>\nint main() { int unused; char* p = malloc(N); p[N] = 1; }"}},
      by_make);
  request.assignment->flags = {"-Wall", "-std=c11", "-DN=3"};
  request.is_checked = true;
  EXPECT_THAT(toolchain.build(request).diagnostics, HasSubstr("unused variable"));
  EXPECT_THAT(output_of(request), testing::ContainsRegex("runtime error|heap-buffer-overflow"));
}

TEST_F(BuildCommand, AMakefileMayAskForASanitizer) {
  const Build built = toolchain.build(request_for(
      {{"Makefile", "CFLAGS = -fsanitize=address\nsearch:\n"}, {"search.c", echoing_c}}, by_make));
  const Outcome outcome = run(built.program.value(), {"x"});
  EXPECT_EQ(outcome.exit_code, 3) << outcome.errors;
}

TEST(RunCommands, TheLastProgramTakesTheShellsPlaceAndItsArguments) {
  const auto script = [](const char* text) { return RunCommand(text).script("/nonexistent"); };
  EXPECT_EQ(script("./a -x 'b; c' 2>&1\n"), "exec ./a -x 'b; c' 2>&1 \"$@\"");
  EXPECT_EQ(script("cd bin && A='1 2' ./a"), "cd bin && A='1 2' exec ./a \"$@\"");
  EXPECT_EQ(script("exec ./a \"$@\" end"), "exec ./a \"$@\" end");
  EXPECT_EQ(RunCommand("cd bin && ./a").program(), std::nullopt);
}

}  // namespace
}  // namespace judge::test
