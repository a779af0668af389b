// Projects as editors and build tools save them. The problem is to double a number.
#include "classroom/classes.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string c_main(const std::string& top, const std::string& value) {
  return top +
         "\n#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", " +
         value + "); return 0; }\n";
}

std::string java_class(const std::string& name, const std::string& value) {
  return "public class " + name +
         " { public static void main(String[] a) throws Exception {\n"
         "int n = new java.util.Scanner(System.in).nextInt(); System.out.println(" +
         value + "); } }\n";
}

constexpr const char* twice_h = "#pragma once\nint twice(int n);\n";
constexpr const char* twice_c = "int twice(int n) { return 2 * n; }\n";
constexpr const char* stub_c = "int twice(int value) { return 0; }\n";
constexpr const char* twice_py = "def twice(n):\n    return 2 * n\n";
constexpr const char* print_twice = "print(twice(int(input())))\n";
constexpr const char* junit_test =
    "import org.junit.jupiter.api.Test;\nclass Checks { @Test void runs() { new App(); } }\n";

using Projects = std::map<std::string, Files>;

void hand_in(const Course& course, const Projects& projects) {
  for (const auto& [student, files] : projects) {
    for (const auto& [name, content] : files) course.write("in/" + student + "/" + name, content);
  }
}

void expect_accepted_by_grade_and_run(const Projects& projects, const Files& included = {}) {
  const Course course;
  hand_in(course, projects);
  for (const auto& [name, content] : included) course.write("twice/include/" + name, content);
  const Ran graded = course.grade();
  ASSERT_EQ(graded.exit_code, 0) << graded;
  for (const auto& [student, files] : projects) {
    EXPECT_EQ(course.marks()[student], "100") << course.students()[student];
    const Ran ran = run_judge({"run", "twice", "in/" + student}, {course.path()});
    EXPECT_EQ(ran.exit_code, 0) << student << ran;
  }
}

TEST(Layouts, JavaProjects) {
  const std::string app = "package edu.lab;\n" + java_class("App", "Calc.twice(n)");
  const std::string calc =
      "package edu.lab;\nclass Calc { static int twice(int n) { return n + n; } }";
  expect_accepted_by_grade_and_run(
      {{"gradle",
        {{"gradlew", "#!/bin/sh\nread x"},
         {"app/build.gradle.kts", "plugins { application }"},
         {"app/src/main/java/module-info.java", "module lab { requires org.junit; }"},
         {"app/src/main/java/edu/lab/App.java", app},
         {"app/src/main/java/edu/lab/Calc.java", calc},
         {"app/src/test/java/edu/lab/Checks.java", junit_test},
         {"app/src/test/java/edu/lab/Fixture.java", "class Fixture { org.mockito.Mock m; }"}}},
       {"eclipse",
        {{"Lab/.classpath", "<classpath/>"},
         {"Lab/bin/Main.class", "\xca\xfe\xba\xbe"},
         {"Lab/src/Main.java",
          java_class("Main",
                     "n * new java.util.Scanner(new java.io.File(\"src/k.txt\")).nextInt()")},
         {"Lab/src/k.txt", "2"},
         {"Lab/src/Unfinished.java", "class Unfinished {"}}},
       {"netbeans",
        {{"nbproject/project.properties", "main.class=edu.lab.App"},
         {"src/edu/lab/App.java", app},
         {"src/edu/lab/Calc.java", calc},
         {"src/edu/lab/Calc - Copy.java", "package edu.lab;\nclass Calc {}"},
         {"src/edu/lab/Scratch.java", java_class("Scratch", "0")}}},
       {"maven",
        {{"pom.xml", "<project/>"},
         {"src/main/java/lab/App.java",
          "package lab;" +
              java_class(
                  "App",
                  R"(n * (App.class.getResourceAsStream("/a.txt").read() - App.class.getResourceAsStream("b.txt").read()))")},
         {"src/main/resources/a.txt", "3"},
         {"src/main/resources/lab/b.txt", "1"},
         {"target/classes/a.txt", "3"}}},
       {"downloaded_twice",
        {{"Main.java", java_class("Main", "2 * n")}, {"Main (1).java", java_class("Main", "0")}}},
       {"windows", {{"Main.java", java_class("Main", "\"\xe9\xe9\".length() * n")}}}});
}

TEST(Layouts, WhatCodeRunnerLeavesIsIgnored) {
  expect_accepted_by_grade_and_run(
      {{"c", {{"lab.c", c_main("", "2 * n")}, {"tempCodeRunnerFile.c", "printf(\"x\");"}}},
       {"python",
        {{"lab.py", "print(2 * int(input()))"}, {"tempCodeRunnerFile.py", "print(input())"}}}});
}

TEST(Layouts, ALibraryBesideAProgramThatIsNotReadGetsNoZero) {
  const Course course;
  hand_in(course, {{"notebook", {{"lab.ipynb", "{}"}, {"twice.py", twice_py}}},
                   {"notepad", {{"main.c.txt", c_main("", "twice(n)")}, {"twice.c", twice_c}}},
                   {"exported", {{"lab.ipynb", "{}"}, {"lab.py", "print(0)"}}}});
  course.grade();
  EXPECT_EQ(course.marks(),
            (Files{{"notebook", "ambiguous"}, {"notepad", "ambiguous"}, {"exported", "0"}}));
}

TEST(Layouts, CAndCppProjects) {
  const std::string main = c_main("#include \"twice.h\"", "twice(n)");
  const std::string library = std::string("#include \"twice.h\"\n") + twice_c;
  expect_accepted_by_grade_and_run(
      {{"clion",
        {{"CMakeLists.txt", "add_executable(lab main.cpp twice.cpp)"},
         {"main.cpp", main},
         {"lib/twice.cpp", library},
         {"lib/twice.h", twice_h},
         {"notes.cpp", "to do: ask about this"},
         {"checks.cpp", "#include <gtest/gtest.h>\n#include \"twice.h\"\nTEST(A, B) {}"},
         {"cmake-build-debug/CMakeFiles/CMakeCXXCompilerId.cpp", c_main("", "0")}}},
       {"vscode",
        {{"src/main.cpp", c_main("#include <lab/twice.h>", "twice(n)")},
         {"src/twice.c", "#include \"..\\include\\Lab\\Twice.H\"\n" + std::string(twice_c)},
         {"include/lab/twice.h", twice_h},
         {"tests/all.cpp", "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\""},
         {"debug/CMakeCache.txt", ""},
         {"debug/probe.cpp", c_main("", "0")}}},
       {"own_string_h",
        {{"main.c", c_main("#include <string.h>\n#include \"String.h\"", "strlen(TWO) * n")},
         {"inc/String.h", "#include <Stdio.h>\n#define TWO \"ab\""}}},
       {"included",
        {{"app/main.c", c_main("#include \"Twice.c\"", "twice(n)")}, {"lib/twice.c", twice_c}}},
       {"copies",
        {{"main.c", main},
         {"main copy.c", c_main("", "0")},
         {"twice.h", twice_h},
         {"twice.c", library},
         {"twice copy.c", stub_c},
         {"old/twice.c", stub_c}}},
       {"library_with_a_main",
        {{"lab.c", main}, {"twice.h", twice_h}, {"twice.c", library + "int main() { return 1; }"}}},
       {"hidden_definitions",
        {{"main.c", c_main("int one(void); int twice(int);", "one() * twice(n)")},
         {"a.c", "__attribute__((noinline)) int one(void) { return 1; }"},
         {"b.c", "#define DOUBLER(f) int f(int n) { return 2 * n; }\nDOUBLER(twice)"}}},
       {"overloads_and_c",
        {{"main.cpp",
          c_main("extern \"C\" int twice(int); int f(unsigned int); int f(unsigned long);",
                 "twice(n) + f(1u) + f(1ul)")},
         {"twice.c", twice_c},
         {"a.cpp", "int f(unsigned int) { return 1; }"},
         {"b.cpp", "int f(unsigned long) { return -1; }"}}},
       {"unrelated_program",
        {{"main.c", c_main("int k = 2; int get(void) { return k; }", "get() * n")},
         {"demo.c", c_main("int k = 3; int get(void) { return k; }", "get()")}}}});
}

TEST(Layouts, PythonProjects) {
  const std::string run = print_twice;
  expect_accepted_by_grade_and_run(
      {{"pycharm",
        {{"main.py", "def print_hi(name):\n    print(name)\nprint_hi('PyCharm')\n"},
         {"lab.py", twice_py + run},
         {"env/pyvenv.cfg", ""},
         {"env/Scripts/activate_this.py", "print(input())"}}},
       {"inside_the_venv",
        {{"venv/pyvenv.cfg", ""}, {"venv/bin/pip.py", "input()"}, {"venv/a.py", twice_py + run}}},
       {"src_package",
        {{"setup.py", "open('README')"},
         {"src/lab/__init__.py", ""},
         {"src/lab/cli.py", "from lab.calc import (\n  twice,\n)\n" + run},
         {"src/lab/calc.py", twice_py},
         {"build/lib/lab/cli.py", "print(input())"},
         {"tests/test_cli.py", "import pytest, lab.cli\npytest.main(input())"}}},
       {"relative", {{"__main__.py", "from .calc import twice\n" + run}, {"calc.py", twice_py}}},
       {"package",
        {{"lab/__main__.py", "from . import twice\n" + run}, {"lab/__init__.py", twice_py}}},
       {"source_root",
        {{"app/main.py", "import random\nfrom calc import twice\nrandom.seed(1)\n" + run},
         {"lib/calc.py", twice_py},
         {"lib/random.py", ""}}},
       {"tests_within",
        {{"lab.py", "import unittest\nfrom calc import twice\n" + run},
         {"calc.py", twice_py},
         {"unused.py", "def f(): print 1"}}},
       {"imports_a_function_called_main",
        {{"main.py", "from work import main\nmain()"},
         {"work.py", twice_py + ("def main(): " + run)}}},
       {"main_only_imports",
        {{"main.py", "import work"}, {"work.py", twice_py + run}, {"draft.py", "print(input())"}}},
       {"star",
        {{"a.py", "from lab import *\nprint(calc.twice(int(input())))"},
         {"lab/__init__.py", "__all__ = ['calc']"},
         {"lab/calc.py", twice_py}}},
       {"listed_folder",
        {{"a.py", "import os\nprint(len(os.listdir('words')) * int(input()))"},
         {"words/x", ""},
         {"words/y", ""}}},
       {"made_up_name",
        {{"a.py", "print(int(open('k' + str(1) + '.txt').read()) * int(input()))"},
         {"k1.txt", "2"}}},
       {"from_a_mac", {{"a.py", "from \u00fcb import twice\n" + run}, {"u\u0308b.py", twice_py}}}});
}

TEST(Layouts, StarterFilesAndMainFunctionsGiveWayToTheTeachers) {
  const std::string driver = c_main("#include \"twice.h\"", "twice(n)");
  const std::string calc =
      "public class Calc implements Step { public int of(int n) { return n + n; }";
  expect_accepted_by_grade_and_run(
      {{"main_in_the_same_file", {{"lab.c", twice_c + c_main("", "0")}}},
       {"edited_starter",
        {{"src/twice.c", twice_c}, {"src/driver.c", "broken"}, {"include/twice.h", "broken"}}},
       {"renamed_driver", {{"twice.c", twice_c}, {"try.c", driver}, {"twice.h", twice_h}}},
       {"header_alone", {{"include/Twice.hpp", twice_c}, {"test.cpp", "int main() {}"}}},
       {"java",
        {{"src/Calc.java", calc + "}"},
         {"given/Step.java", "public interface Step { broken }"},
         {"src/Main.java", java_class("Main", "0")}}},
       {"python",
        {{"lab/src/calc.py", "from factor import k\ndef twice(n): return k * n"},
         {"lab/src/factor.py", "k = 0"},
         {"lab/main.py", "print(0)"}}}},
      {{"c/driver.c", driver},
       {"c/twice.h", twice_h},
       {"cpp/driver.cpp", c_main("#include \"twice.hpp\"", "twice(n)")},
       {"java/Step.java", "public interface Step { int of(int n); }"},
       {"java/Driver.java", java_class("Driver", "new Calc().of(n)")},
       {"python3/factor.py", "k = 2"},
       {"python3/main.py", std::string("from calc import twice\n") + print_twice}});
}

TEST(Layouts, ALikelyChoiceThatFailsLeavesTheMarkBlank) {
  const std::string right = std::string(twice_py) + print_twice;
  const std::string half = "n = int(input())\nprint(0 if n > 1002 else 2 * n)\n";
  const Course course;
  hand_in(
      course,
      {{"worked_in_the_copy", {{"main.py", half}, {"main copy.py", right}}},
       {"second_program", {{"main.py", half}, {"answer.py", right}}},
       {"called_test", {{"test.py", right}, {"other.py", half}}},
       {"two_libraries",
        {{"main.c", c_main("int twice(int);", "twice(n)")},
         {"a/twice.c", stub_c},
         {"b/twice.c", twice_c}}},
       {"legacy_text", {{"a.py", "print(int(input()) * (2 if '\xe6' == '\\u0436' else 0))"}}},
       {"damaged_archive", {{"a.py", half}, {"final.zip", "PK\3\4 cut short"}}},
       {"main_in_a_header",
        {{"a.c", "#include \"a.h\""}, {"a.h", c_main("", "2 * n")}, {"a_test.c", "int main() {}"}}},
       {"equals", {{"a.py", right}, {"b.py", half}}},
       {"sure", {{"a.py", "# caf\xe9\n" + half}, {"a_old.py", right}, {"gen.py", "print(1)"}}}});
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), (Files{{"worked_in_the_copy", "ambiguous"},
                                   {"second_program", "ambiguous"},
                                   {"called_test", "ambiguous"},
                                   {"two_libraries", "ambiguous"},
                                   {"legacy_text", "ambiguous"},
                                   {"damaged_archive", "ambiguous"},
                                   {"main_in_a_header", "ambiguous"},
                                   {"equals", "ambiguous"},
                                   {"sure", "50"}}))
      << ran;
  auto students = course.students();
  EXPECT_THAT(students["second_program"]["note"],
              HasSubstr("answer.py, main.py; main.py was tried"));
  EXPECT_THAT(students["two_libraries"]["note"], HasSubstr("b/twice.c"));
  EXPECT_THAT(students["legacy_text"]["note"], HasSubstr("UTF-8"));
  EXPECT_THAT(students["sure"]["files"], ElementsAre("a.py"));

  course.grade({"twice", "in", "--main", "main"});
  EXPECT_EQ(course.marks()["second_program"], "50");
  course.grade({"twice", "in", "--main", "b/twice.c"});
  EXPECT_EQ(course.marks()["two_libraries"], "100");

  const auto run = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "twice"});
    return run_judge(arguments, {course.path()});
  };
  EXPECT_THAT(run({"in/second_program"}).err, HasSubstr("main.py was tried"));
  EXPECT_THAT(run({"in/equals"}).err, HasSubstr("a.py, b.py; name one with --main"));
  EXPECT_EQ(run({"in/equals", "--main", "a.py"}).exit_code, 0);
}

TEST(Layouts, AScriptThatTheDriverDoesNotImportIsLeftBlank) {
  const Course course({{"ann.py", twice_py}, {"bob/calc.py", twice_py}});
  course.write("twice/include/python3/main.py",
               std::string("from calc import twice\n") + print_twice);
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"ann", "ambiguous"}, {"bob", "100"}}));
  EXPECT_THAT(course.students()["ann"]["note"], HasSubstr("imports no file called ann.py"));
}

TEST(Layouts, RunNamesACompiledProgram) {
  const Course course(Files{{"a.out", "\177ELF"}});
  const Ran ran = run_judge({"run", "twice", "in/a.out"}, {course.path()});
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.err, HasSubstr("in/a.out: is a compiled program"));
}

TEST(Layouts, NoStudentIsTakenForLitterNorLitterForAStudent) {
  const Course course({{"kim.orig/a.sh", right_script},
                       {"cmake-build-bo/a.sh", right_script},
                       {"lee.bak", "notes"},
                       {"ann.sh", right_script},
                       {"ann.sh~", half_right_script},
                       {"ann.sh.bak", half_right_script},
                       {"user/a.sh", right_script},
                       {"user/.judge/marks", ""},
                       {"user/results.json", "{}"},
                       {"venv/pyvenv.cfg", ""},
                       {"venv/a.sh", right_script}});
  run_judge({"grade", "twice", "in", "--out", "in/first marks"}, {course.path()});
  ASSERT_TRUE(fs::exists(course / "in/first marks/grades.csv"));
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"kim.orig", "100"},
                                   {"cmake-build-bo", "100"},
                                   {"lee", "no-program"},
                                   {"ann", "100"},
                                   {"user", "100"},
                                   {"venv", "100"}}));
}

}  // namespace
}  // namespace judge::test
