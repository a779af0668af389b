// Real compilers in the real sandbox.
#include <thread>

#include "base/text.hpp"
#include "support/command.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

using test::Folder;
using testing::HasSubstr;

class Building : public testing::Test {
 protected:
  Build build(const std::string& name, const std::string& text) {
    return toolchain.build({.source = folder.write(name, text)});
  }

  std::string output_of(const Build& built) {
    if (!built.program) return "does not build: " + built.diagnostics;
    const Outcome outcome = sandbox.run(RunRequest{.command = built.program->command(mib(256))});
    return std::string(trim(outcome.output.read(kib(4)) + outcome.errors));
  }

  Folder folder;
  Cache cache{test::shared_cache()};
  Sandbox sandbox;
  Toolchain toolchain{sandbox, cache};
};

TEST_F(Building, AnyNameAndAnyCommentBuilds) {
  EXPECT_EQ(output_of(build(
                "-o \"é\" $(x).c",
                "// caf\xe9\n#include <stdio.h>\nint main() { printf(\"%d\", ONLINE_JUDGE); }")),
            "1");
  EXPECT_EQ(output_of(build("-c 'é'.py", "\xef\xbb\xbf# caf\xe9\r\nprint(2)")), "2");
  EXPECT_EQ(output_of(build("a.py", "# coding: latin-1\nprint('\xe9')")), "é");
  EXPECT_EQ(output_of(build("my sol (1).JAVA",
                            "package a.b; // caf\xe9\npublic class Löser { public static void "
                            "main(String[] x) { System.out.print(\"é\"); } }")),
            "é");
}

TEST_F(Building, PythonBehavesAsIfStartedPlainly) {
  folder.write("p/helper.py", "x = 5");
  folder.write("p/main.py", R"(from genericpath import exists
import sys, helper
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
try: import no_such_package
except ImportError: print(__name__, helper.x, sys.argv == [__file__], depth(1) >= 999, "site" in sys.modules)
exit(0))");
  EXPECT_EQ(output_of(toolchain.build({.source = folder / "p"})), "__main__ 5 True True True");
}

TEST_F(Building, ErrorsAreValuesThatNameTheUsersFile) {
  EXPECT_THAT(build("a.c", "int main() { return x; }").diagnostics, HasSubstr("a.c:1:"));
  EXPECT_THAT(build("a.py", "print(").diagnostics, HasSubstr("SyntaxError"));
  EXPECT_THAT(build("sol.java", "public class Main { int }").diagnostics, HasSubstr("sol.java:1"));
  EXPECT_THAT(build("A.java", "class A {}").diagnostics, HasSubstr("no main method"));
}

TEST_F(Building, AFileThatImportsItsOwnNameStillStartsTheProgram) {
  folder.write("p/words.py", "greet = 'hello'");
  folder.write("p/greet.py", "from words import greet\nprint(greet)");
  EXPECT_EQ(output_of(toolchain.build({.source = folder / "p"})), "hello");
}

TEST_F(Building, ASourceIsBuiltOnceWhetherOrNotItsIncludeLineIsReached) {
  for (const std::string ending : {".c", ".cpp"}) {
    const auto under = [&](const std::string& macro, const std::string& name) {
      return fmt::format("#ifdef {}\n#include \"{}{}\"\n#endif\n", macro, name, ending);
    };
    const Folder program{{"main" + ending, under("ONLINE_JUDGE", "one") + under("LOCAL", "two") +
                                               under("LOCAL", "base") + under("LOCAL", "debug") +
                                               "#include <stdio.h>\nint two(void);\n"
                                               "int main() { printf(\"%d\", one() + two()); }"},
                         {"one" + ending, "int one(void) { return 1; }"},
                         {"two" + ending, "extern int base;\nint two(void) { return base + 2; }"},
                         {"base" + ending, "int base = 10;"},
                         {"debug" + ending, "void debug(void) { does not compile }"}};
    EXPECT_EQ(output_of(toolchain.build({.source = program.path()})), "13") << ending;
  }
}

TEST_F(Building, AProvidedSourceUnderAFalseIfdefDoesNotDoTheStudentsWork) {
  folder.write(
      "given/main.c",
      "#ifdef STUCK\n#include \"help.c\"\n#endif\nint f(void);\nint main() { return f(); }");
  folder.write("given/help.c", "int f(void) { return 0; }");
  const Build built = toolchain.build(
      {.source = folder.write("mine.c", "int g;"), .includes = {{"c", folder / "given"}}});
  EXPECT_THAT(output_of(built), testing::ContainsRegex("does not build.*undefined"));
}

TEST_F(Building, AnOlderStandardCanBeNamed) {
  const fs::path source = folder.write(
      "a.cpp",
      "#include <cstdio>\nint main() { char concept[9]; printf(\"%d\", !gets(concept)); }");
  EXPECT_FALSE(toolchain.build({.source = source}).program);
  EXPECT_EQ(output_of(toolchain.build({.source = source, .language = "cpp11"})), "1");
}

TEST_F(Building, BombsAreCompileErrors) {
  const auto reason = [&](const std::string& text) {
    const Build built = toolchain.build(
        {.source = folder.write("a.c", text), .time_limit = Seconds(1), .memory_limit = mib(128)});
    return built.program ? "it builds" : built.diagnostics;
  };
  EXPECT_THAT(reason("#include \"/dev/zero\""), HasSubstr("more than 128 MiB"));
  EXPECT_THAT(reason("#include __FILE__\n#include __FILE__"),
              testing::AnyOf(HasSubstr("compiling"), HasSubstr("nested")));
  EXPECT_THAT(reason("#error No space left on device"), HasSubstr("#error"));
}

TEST_F(Building, TheKeyFollowsContentAndNotPlace) {
  const Build first = build("one/a.py", "print(1)");
  EXPECT_EQ(first.program->key, build("two/a.py", "print(1)").program->key);
  EXPECT_NE(first.program->key, build("one/a.py", "print(2)").program->key);
}

TEST_F(Building, OnlyTheJuryMayUseScripts) {
  folder.write("p/build", "#!/bin/sh\r\nprintf '#!/bin/sh\\necho built' >run; chmod +x run\r\n");
  folder.write("p/main.py", "print('plain')");
  EXPECT_EQ(output_of(toolchain.build({.source = folder / "p", .is_jury = true})), "built");
  EXPECT_EQ(output_of(toolchain.build({.source = folder / "p"})), "plain");
  folder.write("p/build", "true");
  EXPECT_THAT(toolchain.build({.source = folder / "p", .is_jury = true}).diagnostics,
              HasSubstr("no file called run"));
}

class Precompiled : public testing::Test {
 protected:
  std::vector<fs::path> headers() const {
    std::vector<fs::path> found;
    for (const auto& entry : fs::recursive_directory_iterator(cache.folder())) {
      if (entry.path().extension() == ".gch") found.push_back(entry.path());
    }
    return found;
  }

  BuildRequest request(const std::string& text) {
    return {.source = folder.write(fmt::format("{}.cpp", ++count), text)};
  }

  int count = 0;
  Folder folder;
  Cache cache{std::nullopt};
  Sandbox sandbox;
  Toolchain toolchain{sandbox, cache};
};

TEST_F(Precompiled, AnythingThatTheHeadersUseCanStillBeSpecialized) {
  toolchain.make_prebuilt("cpp", {"string", "bitset"}, false);
  ASSERT_EQ(headers().size(), 1U);
  const Build built = toolchain.build(request(R"(#include <string>
#include <bitset>
template <> std::size_t std::string::max_size() const noexcept { return 99; }
int main() {})"));
  EXPECT_TRUE(built.program) << built.diagnostics;
}

TEST_F(Precompiled, ABatchMakesItsSharedHeadersWhichChangeNothing) {
  const std::string start = "#include <cassert>\n#include <vector>\n";
  std::vector<BuildRequest> batch(6);
  for (BuildRequest& each : batch) each = request(start + "int main() { std::vector<int> v(1); }");
  toolchain.expect(std::span(batch).first(2));
  EXPECT_TRUE(toolchain.build(request(start + "int main() {}")).program);
  EXPECT_THAT(headers(), testing::IsEmpty());

  toolchain.expect(batch);
  EXPECT_TRUE(toolchain.build(batch[0]).program);
  ASSERT_EQ(headers().size(), 1U);

  const auto exit_code = [&](const std::string& text) {
    const Build built = toolchain.build(request(text));
    return built.program
               ? sandbox.run(RunRequest{.command = built.program->command(mib(64))}).exit_code
               : -1;
  };
  EXPECT_EQ(exit_code("#define NDEBUG\n" + start + "int main() { assert(false); return 3; }"), 3);
  EXPECT_EQ(exit_code("#define _GLIBCXX_DEBUG\n" + start +
                      "int main() { return sizeof(std::vector<int>) > 24 ? 4 : 5; }"),
            4);
  EXPECT_EQ(exit_code(start + start + "int main() { return 6; }"), 6);
  EXPECT_EQ(exit_code("#include <cassert>\nint main() { std::vector<int> v; }"), -1);
}

// With -H, GCC names each header that it reads, and puts "!" before a precompiled one that it took.
TEST(PrecompiledHeader, IsMadeInTheBackgroundAndThenUsed) {
  const Folder folder{{"1.in", ""}, {"1.ans", ""}, {"languages.yaml", "cpp: {flags: -H}"}};
  const test::Place place{
      folder.path(),
      {"JUDGE_LANGUAGES=languages.yaml", "JUDGE_CACHE_DIR=" + (folder / "cache").native()}};
  // At idle priority the prebuilder may get no core for minutes. So this copy of the judge has one
  // that only notes its arguments, and the test runs the real one with them.
  const fs::path helpers = test::judge_program().parent_path().parent_path() / "libexec/judge";
  const fs::path judge = folder.write("bin/judge", read_file(test::judge_program(), gib(2)));
  make_executable(judge);
  make_executable(
      folder.write("libexec/judge/judge-prebuilder",
                   fmt::format("#!/bin/sh\nprintf '%s\\0' \"$@\" >{0}.new; exec mv {0}.new {0}\n",
                               shell_quoted((folder / "arguments").native()))));
  fs::create_symlink(helpers / "judge-launcher", folder / "libexec/judge/judge-launcher");
  const auto is_used_after = [&](int edit) {
    folder.write("a.cpp", fmt::format("#include <utility>\n#error edit {}\n", edit));
    const test::Ran ran = test::run_program({judge, "run", "a.cpp"}, place);
    return (ran.out + ran.err).find("! " + (folder / "cache").native()) != std::string::npos;
  };
  EXPECT_FALSE(is_used_after(0));
  for (int tries = 0; !fs::exists(folder / "arguments"); ++tries) {
    ASSERT_LT(tries, 2000) << "no prebuilder was started";
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  const test::Ran made =
      test::run_program({"xargs", "-0", "-a", "arguments", helpers / "judge-prebuilder"}, place);
  ASSERT_EQ(made.exit_code, 0) << made;
  EXPECT_TRUE(is_used_after(1));
}

TEST(BrokenTools, AreOurErrorAndNeverACompileError) {
  const Folder folder{{"1.in", ""},
                      {"1.ans", ""},
                      {"a.c", "int main() {}"},
                      {"missing.yaml", "c: {tool: no-such-compiler}"},
                      {"broken.yaml", "c: {flags: -fno-such-flag}"}};
  for (const auto& [file, words] :
       {std::pair{"missing.yaml", "C is not installed"}, {"broken.yaml", "C does not work here"}}) {
    const test::Ran ran =
        test::run_judge({"run", "a.c"}, {folder.path(), {std::string("JUDGE_LANGUAGES=") + file}});
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
}

TEST(ToolsInTheHomeFolder, WorkWithoutShowingTheRestOfIt) {
  const Folder home{
      {"secret", "1"},
      {"tools/notes", "1"},
      {"tools/lib/word", "seen"},
      {"tools/bin/mine", "#!/bin/sh\n[ \"$1\" = --version ] || . \"$1\"\n"},
      {".config/judge/languages.yaml",
       "mine: {extensions: .my, tool: mine, entry: file, run: '{tool} {files}/{entry}'}"},
      {"p/1.in", ""},
      {"p/1.ans", "seen"}};
  fs::permissions(home / "tools/bin/mine", fs::perms::all);
  home.write("p/a.my", fmt::format("cat {0}/secret {0}/tools/notes {0}/tools/lib/word; true",
                                   home.path().native()));
  const test::Ran ran =
      test::run_judge({"run", "p/a.my"}, {home.path(),
                                          {"HOME=" + home.path().native(), "XDG_CONFIG_HOME=",
                                           "PATH=" + (home / "tools/bin:/usr/bin:/bin").native()}});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

}  // namespace
}  // namespace judge
