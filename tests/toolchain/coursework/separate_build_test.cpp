// Builds with a driver, one source at a time, against the same in one run of the compiler.
#include <re2/re2.h>

#include "sandbox/host.hpp"
#include "toolchain/coursework/coursework.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* printing_suite =
    "#include <cstdio>\n#include \"f.h\"\nint main() { printf(\"%d\", f()); fflush(stdout); }\n";

class SeparateBuilds : public Coursework {
 protected:
  BuildRequest driven(const Files& files, const std::string& suite, Words flags = {}) {
    BuildRequest request = request_for(files, {.flags = std::move(flags), .has_drivers = true});
    for (const auto& [name, text] : files) request.assignment->submit.push_back(name);
    request.driver = {.files = {{"tests/t.cpp", suite}}, .language = "cpp"};
    return request;
  }

  // The linker names objects that are temporary files in one run.
  std::string result_of(const BuildRequest& request) {
    Build built = fresh.build(request);
    if (built.program) return run(*built.program).output.read(kib(4));
    RE2::GlobalReplace(&built.diagnostics, R"(\S+\.o\b)", "object");
    return built.diagnostics;
  }

  std::string both_ways(BuildRequest request) {
    std::string result = result_of(request);
    const std::size_t objects = stored("object");
    // An option that the judge knows nothing of leaves the build to one run.
    request.assignment->flags.emplace_back("-fverbose-asm");
    EXPECT_EQ(result_of(request), result);
    EXPECT_EQ(stored("object"), objects);
    return result;
  }

  std::size_t stored(const std::string& name) const {
    return std::ranges::count_if(fs::recursive_directory_iterator(own_cache.folder()),
                                 [&](const auto& file) { return file.path().filename() == name; });
  }

  // A class large enough to repay precompiling, in which each has another `file`.
  void build_class(Files files, const std::string& file, const std::string& suite,
                   const Words& flags = {}) {
    for (int student = 0; student < 5; ++student) {
      files[file] += "// Another student's.\n";
      fresh.build(driven(files, suite, flags));
    }
  }

  Cache own_cache{std::nullopt};
  Toolchain fresh{sandbox, own_cache};
};

TEST_F(SeparateBuilds, ASourceIsCompiledAgainOnlyIfWhatItReadsDiffers) {
  Files files{{"f.h", "int f();\n"}, {"f.cpp", "#include \"f.h\"\nint f() { return 1; }\n"}};
  EXPECT_EQ(both_ways(driven(files, printing_suite)), "1");
  EXPECT_EQ(stored("object"), 2U);
  files["f.cpp"] = "#include \"own.h\"\nint f() { return OWN; }\n";
  files["own.h"] = "#define OWN 2\n";
  EXPECT_EQ(both_ways(driven(files, printing_suite)), "2");
  EXPECT_EQ(stored("object"), 3U);
  files["f.h"] = "int f();\n#ifndef MORE\n#define MORE 0\n#endif\n#define f() (f() + 1 + MORE)\n";
  EXPECT_EQ(both_ways(driven(files, printing_suite)), "3");
  EXPECT_EQ(stored("object"), 4U);
  EXPECT_EQ(both_ways(driven(files, printing_suite, {"-DMORE=9"})), "12");
  files["f.h"] = "#include \"f.cpp\"\n";
  EXPECT_EQ(both_ways(driven(files, printing_suite)), "2");
}

TEST_F(SeparateBuilds, NothingOfOneSuiteIsInAnothersProgram) {
  const Files files{{"f.h", "int f();\n"}, {"f.cpp", "int f() { return 1; }\n"}};
  EXPECT_EQ(result_of(driven(files, "#include <cstdio>\nint main() { printf(\"secret7\"); }")),
            "secret7");
  const Program visible = fresh.build(driven(files, printing_suite)).program.value();
  EXPECT_EQ(stored("object"), 3U);
  for (const auto& file : fs::recursive_directory_iterator(visible.files.folder)) {
    if (!file.is_regular_file()) continue;
    EXPECT_THAT(read_file(file), Not(HasSubstr("secret7")));
  }
}

TEST_F(SeparateBuilds, AFileThatIsOnlyLookedForCounts) {
  const auto with = [&](const std::string& start, Files files, Words flags = {}) {
    files["f.h"] = start + "\n#ifndef N\n#define N 1\n#endif\ninline int f() { return N; }\n";
    return both_ways(driven(files, printing_suite, std::move(flags)));
  };
  const std::string test = "#if __has_include(\"n.h\")\n#define N 2\n#endif";
  EXPECT_EQ(with(test, {}), "1");
  EXPECT_EQ(with(test, {{"n.h", "\n"}}), "2");
  const std::string by_macro = "#define NAME \"limits.h\"\n#include NAME";
  EXPECT_EQ(with(by_macro, {}), "1");
  EXPECT_EQ(with(by_macro, {{"limits.h", "#define N 3\n"}}), "3");
  EXPECT_EQ(with("#define NAME \"n.h\"\n#include NAME", {{"n.h", "#define N 4\n"}}), "4");
  EXPECT_EQ(with("", {}, {"-Iinc"}), "1");
  EXPECT_EQ(with("", {{"inc/stdio.h", "#include_next <stdio.h>\n#define N 5\n"}}, {"-Iinc"}), "5");
  EXPECT_EQ(with("asm(\".inc\" \"lude \\\"n.h\\\"\");", {{"n.h", "\n"}}), "1");
}

TEST_F(SeparateBuilds, WhatALibraryTestsForCounts) {
  for (const std::string test :
       {"#if __has_include(<n.h>)", "#define HAS(name) __has_include(name)\n#if HAS(<n.h>)"}) {
    const fs::path library =
        folder_with({{"lib/lib.h", test + "\n#define N 2\n#else\n#define N 1\n#endif\n"}}) / "lib";
    const Words flags = {"-I" + library.native()};
    Files files{{"f.h", "#include <lib.h>\ninline int f() { return N; }\n"}};
    EXPECT_EQ(both_ways(driven(files, printing_suite, flags)), "1");
    files["n.h"] = "\n";
    EXPECT_EQ(both_ways(driven(files, printing_suite, flags)), "2");
  }
}

TEST_F(SeparateBuilds, AnEditToALibraryOutdatesObjectsAndOpenings) {
  const fs::path library = folder_with({{"lib/lib.h", "#define N 1\n"}}) / "lib";
  const Words flags = {"-I" + library.native()};
  Files files{{"f.h", "int f();\n"}, {"f.cpp", "#include <lib.h>\nint f() { return N; }\n"}};
  build_class(files, "f.cpp", printing_suite, flags);
  ASSERT_EQ(stored("opening.gch"), 1U);
  const BuildRequest request = driven(files, printing_suite, flags);
  EXPECT_EQ(result_of(request), "1");
  write_file(library / "lib.h", "#define N 22\n");
  const Build later = Toolchain(sandbox, own_cache).build(request);
  EXPECT_EQ(run(later.program.value()).output.read(kib(1)), "22");
}

TEST_F(SeparateBuilds, WhatTellsTheTimeIsNotStored) {
  EXPECT_EQ(
      both_ways(driven({{"f.h", "inline int f() { return sizeof __DATE__; }\n"}}, printing_suite)),
      "12");
  EXPECT_EQ(stored("object"), 0U);
}

TEST_F(SeparateBuilds, TheMessagesAreThoseOfOneRun) {
  const auto with = [&](const Files& files) {
    return both_ways(driven(files, printing_suite, {"-Wall"}));
  };
  const std::string both = with({{"f.h", "int g();\n"}, {"f.cpp", "int g() { return y; }\n"}});
  EXPECT_THAT(both, testing::AllOf(HasSubstr("f.cpp:1:"), HasSubstr("t.cpp:3:")));
  EXPECT_THAT(with({{"f.h", "int f();\n"}, {"f.cpp", "int g() { int x; return 1; }\n"}}),
              testing::AllOf(HasSubstr("unused"), HasSubstr("undefined")));
  EXPECT_THAT(with({{"f.h", "int f();\n"}, {"f.cpp", "#include <conio.h>\n"}}), HasSubstr("conio"));
}

TEST_F(SeparateBuilds, CStaysCAndIsChecked) {
  const auto with = [&](const std::string& body) {
    BuildRequest request =
        driven({{"f.h", "extern \"C\" int f();\n"}, {"f.c", "int f(void) { " + body + " }\n"}},
               printing_suite, {"-std=c99"});
    request.is_checked = true;
    return both_ways(request);
  };
  EXPECT_EQ(with("int new = sizeof 'a'; return new;"), "4");
  EXPECT_EQ(with("volatile int big = 2147483647; return big + 1;"), "");
  EXPECT_THAT(with("return y;"), HasSubstr("undeclared"));
}

TEST_F(SeparateBuilds, APrecompiledOpeningChangesNothing) {
  const std::string suite =
      "#include <cstdio>\n#include <utility>\n#include \"f.h\"\n"
      "int main() { printf(\"%d\", f()); }\n";
  const Words flags = {"-Wall", "-Werror"};
  build_class({{"f.h", "inline int f() { return 1; }\n"}}, "f.h", suite, flags);
  ASSERT_EQ(stored("opening.gch"), 1U);
  const auto with = [&](const std::string& header, Files files = {}) {
    files["f.h"] = header + "\n";
    return both_ways(driven(files, suite, flags));
  };
  EXPECT_EQ(with("inline int f() { return std::make_pair(2, 3).first; }"), "2");
  EXPECT_EQ(stored("doubtful"), 0U);
  EXPECT_THAT(with("int f() { return y; }"), HasSubstr("f.h:1:"));
  EXPECT_THAT(with("int f() { return puts(); }"), HasSubstr("from tests/t.cpp:1"));
  EXPECT_EQ(stored("doubtful"), 1U);
  EXPECT_THAT(with("int f() { std::pair<void, int> p; }"), HasSubstr("from tests/t.cpp:2"));
  EXPECT_THAT(with("int f() { return std::vector<int>().size(); }"), HasSubstr("vector"));
}

TEST_F(SeparateBuilds, AProvidedHeaderIsPartOfAnOpening) {
  const std::string start = "#include \"f.h\"\n#include <cstdlib>\n";
  const Words flags = {"-Wall", "-Werror"};
  const std::string header = "#include <cstddef>\nstruct Unguarded {};\nint f();\n";
  build_class({{"f.h", header}, {"f.cpp", start + "int f() { return 1; }\n"}}, "f.cpp",
              printing_suite, flags);
  ASSERT_EQ(stored("opening.gch"), 1U);
  const auto with = [&](const std::string& source, const std::string& own_header) {
    return both_ways(driven({{"f.h", own_header}, {"f.cpp", source}}, printing_suite, flags));
  };
  const std::string tells_line = start + "int f() { return abs(-__LINE__); }\n";
  EXPECT_EQ(with(tells_line, header), "3");
  EXPECT_EQ(with(tells_line, header + "#define abs(n) 7\n#define _GLIBCXX_CSTDLIB\n"), "7");
  EXPECT_THAT(with("/* /* */ " + tells_line, header), HasSubstr("within comment"));
  EXPECT_THAT(with(start + "long f() { return 1; }\n", header), HasSubstr("from f.cpp:1"));
}

TEST_F(SeparateBuilds, OnlyWhatAnOwnHeaderSurelyIncludesFirstIsPrecompiled) {
  const std::string suite = "#include \"f.h\"\nint main() { return f(); }\n";
  const std::string rest = "#include <cstdio>\nint f() { return printf(\"ok\") < 0; }\n";
  const std::string guarded = "#ifndef F_H\n#define F_H\n" + rest + "#endif\n";
  build_class({{"f.h", guarded}}, "f.h", suite);
  ASSERT_EQ(stored("opening.gch"), 1U);
  const auto with = [&](const std::string& header) {
    return both_ways(driven({{"f.h", header}}, suite));
  };
  EXPECT_EQ(with("#pragma once\n" + rest), "ok");
  EXPECT_THAT(with("#define _STDIO_H\n#define _GLIBCXX_CSTDIO\n" + rest), HasSubstr("printf"));
  EXPECT_THAT(with("#ifndef __GNUC__\n#define __GNUC__\n#include <cstdio>\n#endif\n"
                   "int f() { return EOF; }\n"),
              HasSubstr("EOF"));
}

TEST_F(SeparateBuilds, AHeaderWithAPragmaOrAWarningIsNotPrecompiled) {
  for (const std::string start : {"#pragma pack(1)\n", "#warning look\n"}) {
    build_class({{"f.h", start + "int f();\n"}, {"f.cpp", "#include \"f.h\"\n"}}, "f.cpp",
                "int main() {}\n");
  }
  EXPECT_EQ(stored("opening.gch"), 0U);
}

TEST_F(SeparateBuilds, ClangIsToldOnlyWhatEachStepUses) {
  if (!find_program("clang++")) GTEST_SKIP() << "clang is not installed";
  const fs::path table = folder_with({{"languages.yaml", "cpp: {tool: clang++}"}});
  setenv("JUDGE_LANGUAGES", (table / "languages.yaml").c_str(), 1);
  fresh.languages();
  unsetenv("JUDGE_LANGUAGES");
  const auto with = [&](const std::string& source) {
    return both_ways(driven({{"f.h", "int f();\n"}, {"f.cpp", source}}, printing_suite,
                            {"-Wall", "-Werror", "-DN=1", "-Iinc", "-lm"}));
  };
  EXPECT_EQ(with("int f() { return __clang__; }\n"), "1");
  EXPECT_EQ(stored("object"), 2U);
  EXPECT_THAT(with("int f() { return y; }\n"), HasSubstr("undeclared identifier"));
}

}  // namespace
}  // namespace judge::test
