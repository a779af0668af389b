#include "toolchain/coursework/coursework.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using Drivers = Coursework;
using Additions = Coursework;

TEST_F(Drivers, EveryOtherMainIsSetAsideWithoutAWarning) {
  BuildRequest request =
      request_for({{"a.cpp",
                    "int n = 2;\nint again() { return n--; }\n"
                    "int main() { if (again()) return main(); for (;n;) n++; }"},
                   {"include/half.hpp", "inline int half(int x) { return x / 2; }"}},
                  {.submit = {"a.cpp", "half.hpp"}, .flags = {"-Wall", "-Wextra", "-Werror"}},
                  {{"demo.cpp", "int main(int, char**) try { throw 1; } catch (int) {}"}});
  request.driver = {.files = {{"tests/t.cpp",
                               "#include <cstdio>\n#include \"a.cpp\"\n#include \"half.hpp\"\n"
                               "int main() { printf(\"%d\", half(again())); }"}},
                    .included_sources = {"a.cpp"}};
  EXPECT_EQ(output_of(request), "1");
}

TEST_F(Drivers, CStaysCUnderGoogleTest) {
  BuildRequest request = request_for(
      {{"a.c",
        "#include <stdlib.h>\nint size(void) { int* new = malloc(4); free(new); "
        "return sizeof('a'); }\nint main(void) { return 3; }"}},
      {.flags = {"-std=c99", "-Wall", "-Wstrict-prototypes", "-Wmissing-declarations"}});
  request.driver = {.files = {{"t.cpp",
                               "#include <gtest/gtest.h>\nextern \"C\" int size();\n"
                               "TEST(A, B) { EXPECT_EQ(size(), 4); }"}},
                    .language = "cpp",
                    .libraries = {"gtest_main", "gtest", "pthread"}};
  request.is_checked = true;
  EXPECT_THAT(output_of(request), HasSubstr("[  PASSED  ] 1 test"));
}

TEST_F(Drivers, ALibraryIsCompiledThoughNothingStartsIt) {
  const auto messages = [&](const Files& files) {
    BuildRequest request = request_for(files, {.has_drivers = true});
    request.is_library = true;
    const Build built = toolchain.build(request);
    return built.program ? "builds" : built.diagnostics;
  };
  EXPECT_EQ(messages({{"a.c", "int g(void); int f(void) { return g(); }"}}), "builds");
  EXPECT_EQ(messages({{"a.hpp", "template <class T> T f(T x) { return x; }"}}), "builds");
  EXPECT_THAT(messages({{"a.hpp", "int f() { return y; }"}}), HasSubstr("a.hpp:1"));
  EXPECT_EQ(messages({{"a.cpp", "int main() {}"}, {"b.cpp", "int main() {}"}}), "builds");
  EXPECT_EQ(messages({{"A.java", "class A {}"}}), "builds");
  EXPECT_EQ(messages({{"a.py", "x = 1"}, {"b.py", "y = 2"}}), "builds");
  EXPECT_THAT(messages({{"a.py", "x = 1"}, {"b.py", "y = ("}}), HasSubstr("SyntaxError"));
}

TEST_F(Drivers, AHeaderHasTheLanguageOfTheProvidedProgram) {
  EXPECT_EQ(output_of(request_for({{"n.h", "int new = 4;"}}, {.submit = {"n.h"}},
                                  {{"main.c",
                                    "#include <stdio.h>\n#include \"n.h\"\n"
                                    "int main() { printf(\"%d\", new); }"}})),
            "4");
}

TEST_F(Drivers, APythonDriverMeetsASyntaxErrorAsItRuns) {
  BuildRequest request = request_for({{"stats.py", "def f(:"}});
  request.driver = {.files = {{"d.py",
                               "import os\ntry: import stats\nexcept SyntaxError: "
                               "print(*sorted(os.listdir()))"}},
                    .entry = "d.py"};
  EXPECT_EQ(output_of(request), "d.py stats.py");
}

TEST_F(Additions, FlagsAndLibrariesReachTheCompilerAndTheKey) {
  const Files standard = {
      {"a.cpp", "#include <cstdio>\nint main() { printf(\"%ld\", __cplusplus); }"}};
  EXPECT_EQ(output_of(request_for(standard, {.flags = {"-std=c++17"}})), "201703");
  EXPECT_EQ(output_of(request_for(standard)), "202002");
  EXPECT_EQ(toolchain.build(request_for(standard)).program.value().key,
            toolchain.build({.source = folder_with(standard)}).program.value().key);
  EXPECT_EQ(output_of(request_for({{"a.c",
                                    "#include <omp.h>\n#include <stdio.h>\n"
                                    "int main() { printf(\"%d\", omp_get_thread_num()); }"}},
                                  {.flags = {"-fopenmp"}, .libraries = {"pthread", "m", "gcc_s"}})),
            "0");
}

TEST_F(Additions, AnUnknownFlagOrLibraryIsTheAssignmentsFault) {
  const Files program = {{"a.c", "int main() {}"}};
  EXPECT_THAT(error_of([&] { output_of(request_for(program, {.flags = {"-fnonsense"}})); }),
              testing::AllOf(HasSubstr("-fnonsense"), HasSubstr("assignment.yaml")));
  EXPECT_THAT(error_of([&] { output_of(request_for(program, {.libraries = {"nonsense"}})); }),
              testing::AllOf(HasSubstr("nonsense"), HasSubstr("install the library")));
  EXPECT_THAT(output_of(request_for({{"a.c", "int main() { x; }"}}, {.flags = {"-Dmain=other"}})),
              HasSubstr("does not build: a.c"));
}

TEST_F(Additions, JarsInAHiddenFolderServeABatchOfJavaBuilds) {
  const Folder assignment;
  fs::copy_file("/usr/share/java/junit4.jar", assignment / "checks.jar");
  sandbox.hide(assignment.path());
  std::vector<BuildRequest> requests;
  for (int number = 0; number < 8; ++number) {
    BuildRequest& request = requests.emplace_back(
        request_for({{"mine.java", fmt::format("public class N {{ static int n = {}; }}", number)}},
                    {.flags = {"-ea"}}));
    if (number % 2 == 0) request.assignment->jars = {assignment / "checks.jar"};
    request.driver = {.files = {{"D.java",
                                 "class D { public static void main(String[] a) { int x = 0; "
                                 "assert (x = 10) > 0; org.junit.Assert.assertTrue(true); "
                                 "System.out.print(x + N.n); } }"}},
                      .entry = "D"};
  }
  toolchain.expect(requests);
  EXPECT_EQ(output_of(requests[0]), "10");
  EXPECT_THAT(output_of(requests[1]), HasSubstr("package org.junit does not exist"));
  EXPECT_EQ(output_of(requests[6]), "16");
}

}  // namespace
}  // namespace judge::test
