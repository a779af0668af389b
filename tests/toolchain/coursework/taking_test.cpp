#include <rapidcheck.h>

#include "toolchain/coursework/coursework.hpp"
#include "toolchain/project/users_folder.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class TakenFiles : public Coursework {
 protected:
  /// As in "a.py=text b.py=text", with "? " and the doubt after it, or else why there are none.
  std::string taken_by(const BuildRequest& request) {
    try {
      const FolderChoice choice = choose_in_users_folder(request, toolchain.languages()).value();
      Words parts;
      for (const auto& [name, file] : choice.files) parts.push_back(name + "=" + file.content);
      if (!choice.doubt.empty()) parts.push_back("? " + choice.doubt);
      return join(parts, " ");
    } catch (const Error& refusal) {
      return refusal.what();
    }
  }

  std::string taken(const Words& submit, const Files& files, const Files& provided = {}) {
    return taken_by(request_for(files, {.submit = submit}, provided));
  }
};

TEST_F(TakenFiles, ANamedFileIsFoundHoweverItWasSaved) {
  for (const char* name : {"lab 3/src/STATS.PY", "stats-1.py", "stats (1).py", "stats.py.txt",
                           "stats.py.py", "Copy of stats.py", "stats_final.py", "homework.py"}) {
    EXPECT_EQ(taken({"stats.py"}, {{name, "1"},
                                   {"conftest.py", "2"},
                                   {"unittest.py", "3"},
                                   {"pytest.ini", "4"},
                                   {"test_stats.py", "5"}}),
              "stats.py=1")
        << name;
  }
  EXPECT_EQ(taken({"A.java", "B.java"}, {{"src/main/java/a.java", "class A {}"},
                                         {"Other.java", "class B {}"},
                                         {"B2.java", "class B2 {}"}}),
            "A.java=class A {} B.java=class B {}");
  EXPECT_EQ(taken({"stats.py"}, {{"a.py", "1"}, {"b.py", "2"}}),
            "there is no stats.py, only a.py, b.py");
  EXPECT_THAT(taken({"stats.py"}, {{"test_stats.py", "1"}}), StartsWith("there is no stats.py"));
}

TEST_F(TakenFiles, OnlyAVersionThatMayHoldTheWorkRaisesADoubt) {
  const Words submit = {"s.py"};
  EXPECT_EQ(taken(submit, {{"s.py", "1"}, {"backup/s.py", "2"}, {"s_old.py", "3"}}), "s.py=1");
  EXPECT_EQ(taken(submit, {{"a/s.py", "1"}, {"b/s.py", "1\r\n"}}), "s.py=1");
  EXPECT_THAT(taken(submit, {{"s.py", "1"}, {"s (1).py", "2"}}), StartsWith("s.py=1 ? "));
  EXPECT_EQ(taken(submit, {{"a/s.py", "1"}, {"b/s.py", "2"}}),
            "there are rival versions of s.py: a/s.py, b/s.py");
  const AssignmentRules rules{.submit = submit, .starter = folder_with({{"s.py", "pass"}})};
  EXPECT_EQ(taken_by(request_for({{"s.py", "1"}, {"starter/s.py", "pass"}}, rules)), "s.py=1");
  EXPECT_EQ(taken_by(request_for({{"s.py", "pass"}, {"s copy.py", "1"}}, rules)), "s.py=1");
  EXPECT_THAT(taken_by(request_for({{"s.py", "pass"}, {"mine.py", "1"}}, rules)),
              HasSubstr("? s.py has no work in it, which may be in mine.py"));
}

TEST_F(TakenFiles, AMisnamedClassRaisesADoubtOnlyIfTheTestsUseIt) {
  const auto with = [&](const Files& files, const Words& tested) {
    return taken_by(request_for(files, {.submit = {"Temps.java"}, .tested_classes = tested}, {}));
  };
  EXPECT_EQ(with({{"Main.java", "class Main {}"}}, {"Temps"}),
            "Temps.java=class Main {} ? Main.java has no class Temps, which the tests use");
  EXPECT_THAT(with({{"Temps.java", "class temps {}"}}, {"Temps"}), HasSubstr("no class Temps"));
  EXPECT_EQ(with({{"Temps.java", "class A { class Temps {}"}}, {"Temps"}),
            "Temps.java=class A { class Temps {}");
  EXPECT_EQ(with({{"Main.java", "class Main {}"}}, {}), "Temps.java=class Main {}");
  EXPECT_EQ(with({{"Temps.java.txt", "class Temps {}"}}, {"Temps"}), "Temps.java=class Temps {}");
}

TEST_F(TakenFiles, WhatWasLeftOutOrMisnamedRaisesADoubt) {
  EXPECT_EQ(taken({"a.py", "b.py"}, {{"a.py", "1"}}), "a.py=1");
  EXPECT_EQ(taken({"a.py", "b.py"}, {{"a.py", "1"}, {"second.py", "2"}}),
            "a.py=1 ? b.py is missing, and may be second.py");
  EXPECT_THAT(taken({"a.py"}, {{"a.py", "import util"}, {"util.py", "2"}}),
              HasSubstr("? the code uses util.py"));
  EXPECT_THAT(
      taken({"L.java"}, {{"L.java", "class L { Node n; }"}, {"Node.java", "class Node {}"}}),
      HasSubstr("? the code uses Node.java"));
  EXPECT_EQ(taken({"a.py"}, {{"a.py", "import util"}, {"lib/Util.py", "2"}}, {{"util.py", "3"}}),
            "a.py=import util");
}

TEST_F(TakenFiles, APatternTakesOneVersionOfEachFile) {
  EXPECT_EQ(taken({"*.py"}, {{"p/a.py", "1"},
                             {"p/a_old.py", "2"},
                             {"p/b (1).py", "3"},
                             {"p/b_copy.py", "6"},
                             {"p/conftest.py", "4"},
                             {"p/test_a.py", "import pytest"},
                             {"p/notes.txt", "5"}}),
            "a.py=1 b.py=3 b_copy.py=6");
  EXPECT_EQ(taken({"src/*.c"}, {{"p/src/a.c", "int a;"}, {"p/tools/b.c", "int b;"}}),
            "src/a.c=int a;");
}

TEST_F(TakenFiles, WithoutNamesAStarterFileGoesOnlyIfTheStudentHasTheirOwn) {
  const AssignmentRules rules{.starter = folder_with({{"a.py", "input()"}, {"b.py", "x = 1"}})};
  EXPECT_EQ(taken_by(request_for({{"template/a.py", "import b; input()"},
                                  {"template/b.py", "x = 1"},
                                  {"template/original/a.py", "input()"}},
                                 rules)),
            "a.py=import b; input() b.py=x = 1");
}

TEST_F(TakenFiles, ALibraryNeedsNoMainFunction) {
  const AssignmentRules rules{.has_drivers = true, .has_runs = false};
  EXPECT_EQ(taken_by(request_for({{"p/a.py", "print(1)"},
                                  {"p/b.py", "print(2)"},
                                  {"p/conftest.py", "3"},
                                  {"p/pytest/__init__.py", "4"},
                                  {"p/tests/test_a.py", "5"}},
                                 rules)),
            "a.py=print(1) b.py=print(2)");
  EXPECT_EQ(taken_by(request_for({{"src/main/java/A.java", "class A {}"},
                                  {"src/main/java/B.java", "class B {}"},
                                  {"Assert.java", "package org.junit; class Assert {}"}},
                                 rules)),
            "A.java=class A {} B.java=class B {}");
}

TEST_F(TakenFiles, TheUsersOwnWorkIsFoundInAnAssignmentsFolder) {
  BuildRequest request = request_for({{"assignment.yaml", ""},
                                      {"solution/a.py", "model"},
                                      {"solution/b.py", "model"},
                                      {"starter/a.py", "start"},
                                      {"starter/b.py", "edited"},
                                      {"a.py", "mine"},
                                      {"try.py", "other"}},
                                     {.submit = {"a.py", "b.py"}});
  request.is_users_own = true;
  EXPECT_EQ(taken_by(request), "a.py=mine b.py=edited");
  request.source = folder_with({{"a.py", "1"}, {"a_v2.py", "2"}, {"b.py", "3"}, {"c.py", "4"}});
  const fs::path folder = std::exchange(request.source, request.source / "a_v2.py");
  EXPECT_EQ(taken_by(request), "a.py=2 b.py=3");
  request.source = folder / "c.py";
  EXPECT_EQ(taken_by(request), "c.py is not among the files that the assignment takes");
}

TEST_F(TakenFiles, TakingAgainChangesNothing) {
  const Words folders = {"", "lab/", "lab/src/", "backup/", "tests/"};
  const Words names = {"a.c", "A.C",    "a (1).c", "a-1.c",    "a.c.txt",      "b.c",
                       "b.h", "main.c", "x.txt",   "Makefile", "makefile.txt", "b_old.c"};
  const std::vector<AssignmentRules> all_rules = {
      {.submit = {"a.c"}},        {.submit = {"a.c", "b.h", "Makefile"}, .build_command = "make"},
      {.submit = {"*.c", "b.h"}}, {.submit = {"src/*.c", "Makefile"}, .build_command = "make"},
      {.build_command = "make"},  {.has_drivers = true}};
  EXPECT_TRUE(rc::check([&] {
    Files files;
    for (int count = *rc::gen::inRange(1, 7); count > 0; --count) {
      files[*rc::gen::elementOf(folders) + *rc::gen::elementOf(names)] =
          fmt::format("int n{};", count);
    }
    const auto take = [&](const Files& from, const AssignmentRules& rules) {
      Files kept;
      const auto choice = choose_in_users_folder(request_for(from, rules), toolchain.languages());
      for (const auto& [name, file] : choice.value().files) kept[name] = file.content;
      return kept;
    };
    for (const AssignmentRules& rules : all_rules) {
      Files once;
      if (error_of([&] { once = take(files, rules); }) != "(no error)") continue;
      RC_ASSERT(take(once, rules) == once);
    }
    folders_made.clear();
  }));
}

TEST_F(TakenFiles, JavaRunsUnderAnyClassAndLeavesAnEditorsPackage) {
  EXPECT_EQ(
      output_of(request_for(
          {{"src/lab/Mine.java",
            "package lab; public class Mine implements Sized { public static void "
            "main(String[] a) { System.out.print(SIZE); } }"},
           {"src/lab/sized.java", "package lab; interface Sized { int SIZE = 0; }"}},
          {.submit = {"IntList.java"}}, {{"Sized.java", "interface Sized { int SIZE = 7; }"}})),
      "7");
}

TEST(GradingAnAssignment, EachStudentsFilesAreTakenOrTheMarkIsBlank) {
  const std::string right = "print(2 * int(input()))\n";
  const Folder course{
      {"lab/assignment.yaml", "submit: [twice.py]\ntests: [{stdin: '4', stdout: '8'}]\n"},
      {"in/ann/lab/Twice (1).py", right},
      {"in/ann/lab/other.py", "print("},
      {"in/bob/twice.py", "import mine\n"},
      {"in/bob/mine.py", right},
      {"in/cy/a/twice.py", right},
      {"in/cy/b/twice.py", "print(0)"},
      {"in/di/report.pdf", "%PDF"},
      {"in/ed/twice.py", "print(0)"},
      {"in/flo.ipynb", R"({"cells": [{"cell_type": "code", "source": "!ls\nprint(8)\n"}]})"}};
  const Ran ran = run_judge({"grade", "lab", "in", "--out", "out"}, {course.path()});
  const auto results = nlohmann::json::parse(course.read("out/results.json"));
  Files statuses;
  for (const auto& student : results["students"]) {
    statuses[student["id"]] =
        student["score"].is_null() ? student["status"].get<std::string>() : student["score"].dump();
  }
  EXPECT_EQ(statuses, (Files{{"ann", "1.0"},
                             {"bob", "ambiguous"},
                             {"cy", "ambiguous"},
                             {"di", "no-program"},
                             {"ed", "0.0"},
                             {"flo", "1.0"}}))
      << ran;
}

}  // namespace
}  // namespace judge::test
