#include <random>

#include "base/text.hpp"
#include "classroom/classes.hpp"
#include "classroom/intake/download.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* main_cpp =
    "#include <cstdio>\n#include \"util.h\"\n"
    "int main() { int n; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", twice(n)); }\n";
constexpr const char* util_h = "inline int twice(int n) { return 2 * n; }\n";
constexpr const char* right_python = "print(2 * int(input()))\n";

// What students really hand in, by a number for each.
const std::map<int, Files>& messy_class() {
  static const Files project{{"Lab 2/src/main.cpp", main_cpp},
                             {"Lab 2/src/util.h", util_h},
                             {"Lab 2/src/main.cpp~", "int main( {"},
                             {"Lab 2/a.out", std::string("\177ELF\0", 5)},
                             {"Lab 2/build/CMakeFiles/id.cpp", "int main() {}"},
                             {"__MACOSX/Lab 2/src/._main.cpp", "junk"}};
  static const std::map<int, Files> work{
      {101, {{"main.cpp", main_cpp}, {"util.h", util_h}, {"notes.pdf", "%PDF"}}},
      {102, {{"my_answer 1.sh", half_right_script}}},
      {103, {{"lab.zip", zip_of({{"inner.zip", zip_of(project)}})}}},
      {104, {{"essay.pdf", "%PDF"}}},
      {105, {{"lab.zip", "PK\3\4 cut short"}}},
      {106, {{"first.sh", right_script}, {"second.sh", half_right_script}}},
      {107, {{"broken.sh", "if then"}}},
      {108, {{".DS_Store", "junk"}}},
  };
  return work;
}

using Namer = std::function<std::string(int id, const std::string& file)>;

// Everyone has the same name, so only ids can keep them apart.
void expect_right_marks(const std::string& layout, const Namer& name_of, Files download = {}) {
  for (const auto& [id, files] : messy_class()) {
    for (const auto& [file, content] : files) download[name_of(id, file)] = content;
  }
  download["__MACOSX/._x"] = "junk";
  const Course course;
  course.write("all.zip", zip_of(download));
  const Ran ran = course.grade({"twice", "all.zip", "--json"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(ran.json()["layout"], layout);
  EXPECT_EQ(course.marks(), (Files{{"101", "100"},
                                   {"102", "50"},
                                   {"103", "100"},
                                   {"104", "no-program"},
                                   {"105", "unreadable"},
                                   {"106", "ambiguous"},
                                   {"107", "0"},
                                   {"108", "no-program"}}));
  EXPECT_THAT(course.students()["104"]["note"], HasSubstr("essay.pdf"));
  EXPECT_THAT(course.students()["106"]["note"], HasSubstr("first.sh, second.sh"));
}

TEST(Intake, Canvas) {
  expect_right_marks("canvas",
                     [](int id, const fs::path& file) {
                       const std::string number = id == 101 ? "-2" : "";
                       return fmt::format("李ming_{}{}_9920417_{}{}{}", id == 102 ? "LATE_" : "",
                                          id, file.stem().native(), number,
                                          file.extension().native());
                     },
                     {{"李ming_101_9920001_main.cpp", "int main() { an earlier try }"},
                      {"李ming_104_text.html", "<p>see my essay"}});
}

TEST(Intake, Moodle) {
  for (const char* after : {"/", "_/", "_"}) {
    expect_right_marks("moodle", [&](int id, const std::string& file) {
      return fmt::format("Zoë O'Neil_{}_assignsubmission_file{}{}", id, after, file);
    });
  }
}

TEST(Intake, Blackboard) {
  const std::string latest = "Lab_2_102_attempt_2026-03-04-21-07-55";
  expect_right_marks("blackboard",
                     [](int id, const std::string& file) {
                       return fmt::format("Lab_2_{}_attempt_2026-03-04-21-07-55_{}", id,
                                          file == "util.h" ? "ut#l" : file);
                     },
                     {{"Lab_2_102_attempt_2026-03-01-09-00-00_old.sh", right_script},
                      {"Lab_2_101_attempt_2026-03-04-21-07-55.txt",
                       "Naam: Mina Okafor (101)\r\nBestanden:\r\n\tOrigineel: util.h\r\n"
                       "\tNaam: Lab_2_101_attempt_2026-03-04-21-07-55_ut#l\r\n"},
                      {latest + ".txt",
                       "Name: Eve (102)\nComments:\n\tOriginal filename: gone.txt\n"
                       "\tFilename: Lab_2_101_attempt_2026-03-04-21-07-55_main.cpp\n"}});
}

TEST(Intake, Brightspace) {
  for (const char* after : {"/", " - "}) {
    const auto name_at = [&](int id, const std::string& time, const std::string& file) {
      return fmt::format("{}-204466 - Ann Lee-Roy - {}{}{}", id, time, after, file);
    };
    expect_right_marks(
        "brightspace",
        [&](int id, const std::string& file) { return name_at(id, "Apr 10, 2026 107 PM", file); },
        {{"index.html", "<html>"},
         {name_at(102, "Mar 31, 2026 907 PM", "a.sh"), right_script},
         {name_at(102, "Apr 10, 2026 1259 PM", "b.sh"), right_script}});
  }
}

TEST(Intake, AFolderOfFoldersInAWrapper) {
  expect_right_marks("plain", [](int id, const std::string& file) {
    return fmt::format("week 3/{}/{}", id, file);
  });
}

TEST(Intake, UndoesCanvasNumbersButKeepsTheStudentsOwn) {
  const Course course(
      {{"a_LATE_501_9001_Main-1.java",
        "public class Main { public static void main(String[] a) {\n"
        "System.out.println(Util.twice(new java.util.Scanner(System.in).nextInt())); } }"},
       {"a_LATE_501_9002_Util-3.java",
        "public class Util { static int twice(int n) { return 2 * n; }\n"
        "public static void main(String[] a) {} }"},
       {"b_502_9003_lab-1.py", "import util\nprint(util.twice(int(input())))\n"},
       {"b_502_9004_util-1.py", "def twice(n): return 2 * n\n"},
       {"team_7_5003_9005_1_main.c", "#include \"part-1.h\"\nint main() { return go(); }"},
       {"team_7_5003_9006_part-1.h",
        "#include <stdio.h>\nint go() { int n; scanf(\"%d\", &n); printf(\"%d\", n + n); return 0; "
        "}"}});
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), (Files{{"501", "100"}, {"502", "100"}, {"5003", "100"}})) << ran;
  EXPECT_EQ(course.students()["501"]["late"], true);
  EXPECT_EQ(course.students()["502"]["late"], false);
}

TEST(Intake, UndoesTheUuidThatCanvasGivesALateUpload) {
  const std::string uuid = "0b9e41c2-77aa-4d10-8c3e-5f6a7b8c9d0e";
  const Course course({{"a_501_9001_main-7.py", "print(input())"},
                       {"a_501_9002_main-" + uuid + ".py", "import calc"},
                       {"a_501_9003_calc-" + uuid + ".py", right_python}});
  const Ran ran = course.grade();
  EXPECT_EQ(course.marks(), (Files{{"501", "100"}})) << ran;
}

TEST(Intake, MoodleFoldersWithoutANumberOrAFirstName) {
  const Folder folder{{"Default group_assignsubmission_file/a.sh", ""},
                      {". Sukarno_12_assignsubmission_file/a.sh", ""},
                      {"._Ann_13_assignsubmission_file", ""},
                      {"Zoe\u0308_14_assignsubmission_file_a.sh", ""}};
  std::vector<std::string> names;
  for (const HandIn& one : read_download(folder.path(), {}).hand_ins) names.push_back(one.name);
  EXPECT_THAT(names, ElementsAre(". Sukarno", "Default group", "Zo\u00eb"));
}

TEST(Intake, BrightspaceTimesSortOrAreUnknown) {
  const auto time = [](const std::string& text) {
    return parse_lms_name(Layout::brightspace, "1-2 - N0123456 - May Li- " + text + " - a - b.py")
        .value()
        .attempt;
  };
  EXPECT_EQ(time("2 March 2026 0900"), "2026-03-02-0900");
  EXPECT_EQ(time("Mar 2, 2026 900\u202fPM"), "2026-03-02-2100");
  EXPECT_EQ(time("2 de marzo de 2026 1205 a. m."), "2026-03-02-0005");
  EXPECT_EQ(time("2026-03-02 2100"), "2026-03-02-2100");
  EXPECT_EQ(time("2. marraskuuta 2026 2100"), std::nullopt);

  const Folder folder{{"1-2 - Li - 30 april 2026 0900 - first.py", ""},
                      {"1-2 - Li - 1 maja 2026 0900 - second.py", ""}};
  EXPECT_TRUE(read_download(folder.path(), {}).hand_ins.at(0).is_order_unknown);
}

TEST(Intake, AFileLeftInAnEarlierAttemptLeavesTheMarkBlank) {
  const Course course({{"1-9 - Li - Mar 4, 2026 900 PM/calc.py", right_python},
                       {"1-9 - Li - Mar 4, 2026 905 PM/main.py", "import calc"},
                       {"2-9 - Bo - Mar 4, 2026 900 PM/first.py", right_python},
                       {"2-9 - Bo - Mar 4, 2026 905 PM/main.py", "print(0)"}});
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"1", "ambiguous"}, {"2", "0"}}));
  EXPECT_THAT(course.students()["1"]["note"], HasSubstr("calc.py, which is only in an earlier"));
}

TEST(Intake, AProblemThatMayBeInAnEarlierAttemptGetsNoZero) {
  const std::string packed = zip_of({{"again.sh", right_script}});
  const Course course({{"1-9 - Li - Mar 4, 2026 900 PM/again.sh", right_script},
                       {"1-9 - Li - Mar 4, 2026 905 PM/twice.sh", right_script},
                       {"2-9 - Bo - Mar 4, 2026 900 PM/all.zip", packed},
                       {"2-9 - Bo - Mar 4, 2026 905 PM/twice.sh", right_script},
                       {"3-9 - Cy - Mar 4, 2026 900 PM/twice.py", right_python},
                       {"3-9 - Cy - Mar 4, 2026 905 PM/twice.sh", right_script},
                       {"4-9 - Di - Mar 4, 2026 900 PM/all.zip", packed},
                       {"4-9 - Di - Mar 4, 2026 905 PM/all.zip", packed}});
  course.add_problem("again");
  course.grade({"twice", "again", "in"});
  EXPECT_EQ(course.marks(),
            (Files{{"1", "ambiguous"}, {"2", "ambiguous"}, {"3", "100"}, {"4", "100"}}));
  EXPECT_THAT(course.students()["1"]["note"], HasSubstr("again: the program may be in again.sh"));
}

TEST(Intake, AProblemThatMayBeInAFileThatIsNotReadGetsNoZero) {
  const Course course({{"ann/twice.sh", right_script},
                       {"ann/second.ipynb", "{"},
                       {"bob/twice.sh", right_script},
                       {"bob/second.py.txt", right_python},
                       {"cy/twice.sh", right_script},
                       {"cy/notes.txt", "The other was too hard"}});
  course.add_problem("again");
  course.grade({"twice", "again", "in"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "ambiguous"}, {"bob", "ambiguous"}, {"cy", "100"}}));
}

TEST(Intake, AProblemThatMayBePastedIntoADocumentGetsNoZero) {
  const Course course({{"ann/twice.sh", right_script},
                       {"ann/Question 2.DOCX", "PK"},
                       {"bob/twice.sh", right_script},
                       {"bob/answers.pdf", "%PDF"},
                       {"cy/twice.sh", right_script},
                       {"cy/twice report.pdf", "%PDF"},
                       {"cy/README.pdf", "%PDF"},
                       {"cy/old/answers.pdf", "%PDF"},
                       {"di/twice.sh", right_script},
                       {"di/again.sh", right_script},
                       {"di/report.pdf", "%PDF"}});
  course.add_problem("again");
  course.grade({"twice", "again", "in"});
  EXPECT_EQ(course.marks(),
            (Files{{"ann", "ambiguous"}, {"bob", "ambiguous"}, {"cy", "100"}, {"di", "200"}}));
  EXPECT_THAT(course.students()["bob"]["note"], HasSubstr("there is answers.pdf"));
}

TEST(Intake, AProblemThatMayBeMisplacedGetsNoZero) {
  const Course course({{"folder/twice/main.py", right_python},
                       {"folder/twice/second.py", right_python},
                       {"text/twice.sh", right_script},
                       {"text/problem2.txt", right_python},
                       {"link/twice.sh", right_script},
                       {"part/twice.py", "from calc import f\nprint(f(int(input())))"},
                       {"only/twice/main.py", right_python},
                       {"only/twice/main_old.py", right_python},
                       {"only/twice/gen.py", "print(7)"}});
  fs::create_symlink("../text/twice.sh", course / "in/link/again.sh");
  fs::create_symlink("../nowhere.py", course / "in/part/calc.py");
  course.add_problem("again");
  course.grade({"twice", "again", "in"});
  EXPECT_EQ(course.marks(), (Files{{"folder", "ambiguous"},
                                   {"text", "ambiguous"},
                                   {"link", "ambiguous"},
                                   {"part", "ambiguous"},
                                   {"only", "100"}}));
  EXPECT_THAT(course.students()["part"]["note"], HasSubstr("may need calc.py, which is a link"));
}

TEST(Intake, AFailureBesideADifferentUploadOfTheSameNameLeavesTheMarkBlank) {
  const Course course({{"a_501_9001_lab-1.sh", right_script},
                       {"a_501_9002_lab-2.sh", half_right_script},
                       {"b_502_9003_lab-1.sh", half_right_script},
                       {"b_502_9004_lab-2.sh", half_right_script},
                       {"b_502_9005_essay-1.pdf", "one"},
                       {"b_502_9006_essay-2.pdf", "two"}});
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"501", "ambiguous"}, {"502", "50"}}));
  EXPECT_THAT(course.students()["501"]["note"], HasSubstr("lab-1.sh differs"));
}

TEST(Intake, ABlackboardReceiptIsReadHoweverItWasSaved) {
  const std::string stem = "Lab_1_j_b_attempt_2026-03-04-21-07-55";
  const std::string receipt =
      "Name: J\u00f6rg B (j_b)\nFiles:\n\tOriginal filename: a#.py\n\tFilename: " + stem +
      "_a.py\n";
  for (const std::string& saved : {"\xef\xbb\xbf\n" + receipt, replace_all(receipt, "\n", "\r"),
                                   replace_all(receipt, "\u00f6", "\xf6")}) {
    const Folder folder{{stem + ".txt", saved}, {stem + "_a.py", ""}};
    const HandIn hand_in = read_download(folder.path(), {}).hand_ins.at(0);
    EXPECT_EQ(hand_in.id + hand_in.name, "j_bJ\u00f6rg B");
    EXPECT_EQ(hand_in.files.at(0).name, "a#.py");
  }
}

TEST(Intake, TellsRivalsFromTestsCopiesAndLibraries) {
  const Course course(
      {{"tests/solve.py", right_python},
       {"tests/test_solve.py", "import solve\n"},
       {"tests/run.sh", "python3 solve.py"},
       {"tests/.git/hooks/x.py", "exit(1)"},
       {"copy/a.sh", right_script},
       {"copy/all.zip", zip_of({{"a.sh", right_script}})},
       {"both/main.cpp", main_cpp},
       {"both/z.zip", zip_of({{"main.cpp", main_cpp}, {"util.h", util_h}})},
       {"data/a.sh", "read n; read k < factor.txt; echo $((k * n))"},
       {"data/factor.txt", "2\n"},
       {"data/diary.txt", std::string(300'000, 'x')},
       {"included/main.c", "#include \"go.c\"\n// #include \"k.c\"\nint main() { go(); }"},
       {"included/go.c",
        "#include <stdio.h>\nextern int k;\nvoid go() { int n; scanf(\"%d\", &n); printf(\"%d\", k "
        "* n); }"},
       {"included/k.c", "int k = 2;"},
       {"two/new.py", right_python},
       {"two/other.py", "print(input())\n"},
       {"same.py", right_python},
       {"same.c", "int main() { getchar(); }"}});
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"tests", "100"},
                                   {"copy", "100"},
                                   {"both", "100"},
                                   {"included", "100"},
                                   {"data", "100"},
                                   {"two", "ambiguous"},
                                   {"same", "ambiguous"}}));
  EXPECT_THAT(course.students()["data"]["files"], ElementsAre("a.sh", "factor.txt"));
  course.grade({"twice", "in", "--main", "new"});
  EXPECT_EQ(course.marks()["two"], "100");
}

TEST(Intake, NoLinkReachesAnotherStudentsWork) {
  const Course course(
      {{"ann/a.sh", right_script}, {"own/real.txt", right_script}, {"bob/notes", ""}});
  fs::create_symlink("../ann/a.sh", course / "in/bob/a.sh");
  fs::create_symlink("ann", course / "in/cat");
  fs::create_symlink("ann/a.sh", course / "in/dan.sh");
  fs::create_symlink("real.txt", course / "in/own/a.sh");
  course.grade();
  EXPECT_EQ(course.marks(), (Files{{"ann", "100"},
                                   {"own", "100"},
                                   {"bob", "no-program"},
                                   {"cat", "no-program"},
                                   {"dan", "no-program"}}));
  EXPECT_THAT(course.students()["bob"]["note"], HasSubstr("a.sh is a link"));
}

TEST(Intake, WhatIsPastALimitGetsARowAndNoMark) {
  std::string nested = zip_of({{"a.sh", right_script}});
  for (int i = 0; i < 3; ++i) nested = zip_of({{"in.zip", nested}});
  const Course course({{"deep.zip", nested}, {"fine.sh", right_script}, {"large.cpp", ""}});
  fs::resize_file(course / "in/large.cpp", mib(33).count);
  EXPECT_EQ(course.grade().exit_code, 0);
  EXPECT_EQ(course.marks(),
            (Files{{"deep", "unreadable"}, {"fine", "100"}, {"large", "unreadable"}}));
}

TEST(Intake, OneImpossibleNameDoesNotStopTheRest) {
  const Course course;
  std::string deep = "deep/";
  for (int i = 0; i < 80; ++i) deep += "d/";
  course.write("all.zip", zip_of({{"fine.sh", right_script},
                                  {"long/" + std::string(300, 'x') + ".sh", right_script},
                                  {"up/../../a.sh", right_script},
                                  {deep + "a.sh", right_script}}));
  const Ran ran = course.grade({"twice", "all.zip"});
  EXPECT_EQ(course.marks(),
            (Files{{"fine", "100"}, {"long", "100"}, {"up", "100"}, {"deep", "unreadable"}}))
      << ran;
}

TEST(Intake, NobodyAtAllIsAnError) {
  const Ran ran = Course(Files{{".DS_Store", "junk"}}).grade();
  EXPECT_EQ(ran.exit_code, 2);
  EXPECT_THAT(ran.err, HasSubstr("holds no submissions"));
}

TEST(Intake, NamesThatOnlyLookLikeCanvasStayApart) {
  const Folder folder{{"ann_2026_03_lab.py", ""}, {"bob_2026_03_lab.py", ""}};
  EXPECT_EQ(read_download(folder.path(), {}).hand_ins.size(), 2);
}

TEST(Intake, AnyNameIsReadOrPassedOver) {
  const std::vector<std::string> pieces{"_",
                                        "_",
                                        "12",
                                        "48213",
                                        "LATE",
                                        "anon",
                                        " - ",
                                        "1-2",
                                        "text.html",
                                        "_attempt_",
                                        "2026-03-04-21-07-55",
                                        "_assignsubmission_",
                                        "Mar 4, 2026 907 PM",
                                        "é",
                                        ".txt"};
  std::size_t read = 0;
  for (unsigned seed = 0; seed < 5000; ++seed) {
    std::mt19937 random(seed);
    std::string name;
    for (auto count = random() % 12; count > 0; --count) name += pieces[random() % pieces.size()];
    for (const Layout layout :
         {Layout::canvas, Layout::moodle, Layout::blackboard, Layout::brightspace}) {
      const std::optional<LmsName> parsed = parse_lms_name(layout, name);
      if (!parsed) continue;
      ++read;
      EXPECT_TRUE(name.ends_with(parsed->file)) << name;
      EXPECT_THAT(name, HasSubstr(parsed->id));
    }
  }
  EXPECT_GT(read, 10);
}

}  // namespace
}  // namespace judge::test
