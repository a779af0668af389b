#include "problem/formats/assignment/assignment.hpp"

#include "base/text.hpp"
#include "problem/identity.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Package assignment_with(const std::string& file) {
  return Package{{"assignment.yaml", file},
                 {"solution/stats.py", "print(1)\n"},
                 {"tests/marks.csv", "a,1\n"},
                 {"tests/test_stats.py", ""}};
}

std::string names_and_points(const Problem& problem) {
  std::vector<std::string> words;
  words.reserve(problem.cases.size());
  for (const TestCase& test : problem.cases)
    words.push_back(fmt::format("{}={}", test.name, test.points));
  return join(words, " ");
}

const std::string every_kind = R"yaml(title: Statistics
submit: [stats.py]
prompts: ignore
tests:
  - {call: "median([3, 1, 2])", visible: true}
  - {call: "median([])", raises: ValueError, points: 2, hint: What is the middle of nothing?}
  - {name: asks again, stdin: "x\n3", compare: numbers, time_limit: 5}
  - {args: [marks.csv, out.csv], files: [tests/marks.csv], writes: [out.csv], prompts: compare}
  - {suite: tests/test_stats.py, points: 10}
  - {forbid: [sorted, statistics.median], points: 0.5}
  - {manual: Style, points: 4}
)yaml";

TEST(AssignmentFile, DescribesEveryKindOfTest) {
  const Package folder = assignment_with(every_kind);
  const Problem problem = folder.load();
  EXPECT_EQ(problem.title, "Statistics");
  EXPECT_EQ(names_and_points(problem),
            "call-1=1 call-2=2 asks again=1 run-4=1 test_stats=10 forbid=0.5");
  EXPECT_EQ(problem.assignment->language, "python3");
  EXPECT_EQ(problem.assignment->manual.at(0).points, 4);
  const std::vector<TestCase>& cases = problem.cases;
  EXPECT_TRUE(cases[0].full_feedback);
  EXPECT_FALSE(cases[1].full_feedback);
  EXPECT_EQ(cases[1].hint, "What is the middle of nothing?");
  EXPECT_EQ(cases[1].as<CallTest>()->raises, "ValueError");
  EXPECT_EQ(read_file(cases[2].input), "x\n3\n");
  EXPECT_EQ(cases[2].time_limit, Seconds(5));
  EXPECT_THAT(cases[2].output_validator_arguments, ElementsAre("case_sensitive", "numbers_only"));
  EXPECT_TRUE(cases[2].as<RunTest>()->ignores_prompts);
  EXPECT_FALSE(cases[3].as<RunTest>()->ignores_prompts);
  EXPECT_EQ(read_file(*cases[3].files / "marks.csv"), "a,1\n");
  EXPECT_THAT(cases[5].as<CheckTest>()->names, ElementsAre("sorted", "statistics.median"));
}

TEST(AssignmentFile, IsTheSameHoweverItAndItsDataWereSaved) {
  const auto identity = [](const Package& folder) {
    Cache cache(std::nullopt);
    Problem problem = folder.load();
    problem.name.clear();
    return identity_of(problem, by_content(cache));
  };
  const std::string clean = identity(assignment_with(every_kind));
  const Package windows = assignment_with(
      "\xef\xbb\xbf" + replace_all(replace_all(every_kind, "\n", "\r\n"), "tests/m", "Tests\\m"));
  windows.write("tests/marks.csv", "\xef\xbb\xbf" + std::string("a,1\r\n"));
  EXPECT_EQ(identity(windows), clean);
  EXPECT_NE(identity(assignment_with(replace_all(every_kind, "ValueError", "KeyError"))), clean);
  EXPECT_EQ(assignment_with("title: Caf\xe9\ntests: [{args: []}]").load().title, "Café");
}

TEST(AssignmentFile, GivesAFileAlsoUnderThePathThatTheTestUses) {
  const Package folder = assignment_with(R"(tests:
- {args: [tests/marks.csv], files: [tests/marks.csv]}
- {args: [marks.csv], exit: 1}
- {args: [marks.csv], writes: [marks.csv]}
- command: ./a > marks.csv; cat marks.csv  # no slip
)");
  const Problem problem = folder.load();
  EXPECT_EQ(read_file(*problem.cases[0].files / "tests/marks.csv"), "a,1\n");
  EXPECT_EQ(read_file(*problem.cases[0].files / "marks.csv"), "a,1\n");
  EXPECT_FALSE(problem.cases[1].files);
}

TEST(AssignmentFile, KeepsRawFilesAsTheyAre) {
  const Package folder = assignment_with("tests: [{raw_files: tests/dos.txt}]");
  folder.write("tests/dos.txt", "a\r\n");
  const Problem problem = folder.load();
  EXPECT_EQ(read_file(*problem.cases[0].files / "dos.txt"), "a\r\n");
}

TEST(AssignmentFile, MakesUpNamesThatAreUnique) {
  const Package folder =
      assignment_with("tests: [{args: []}, {name: run-1, args: []}, {forbid: a}, {forbid: b}]");
  EXPECT_EQ(names_and_points(folder.load()), "run-1-2=1 run-1=1 forbid=1 forbid-2=1");
}

TEST(AssignmentFile, ReadsADeadlineUpToItsLastSecond) {
  const auto due = [](const std::string& lines) {
    return assignment_with(lines + "\ntests: [{args: []}]").load().assignment->due_date.value();
  };
  const DueDate stated = due("due: 2027-03-04 23:59\nlate: {per_day: 10%, at_most: 50 %}");
  EXPECT_EQ(stated.last_second, 1804204799);
  EXPECT_EQ(stated.cost_per_day, 0.1);
  EXPECT_EQ(stated.most_cost, 0.5);
  EXPECT_EQ(due("due: 2027-03-04").last_second, 1804204799);
  EXPECT_EQ(due("due: 2027-03-04T09:00:00").last_second, 1804150800);
}

TEST(AssignmentFile, NamesTheLineAndTheRemedyOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"tests:\n- {call: f(), point: 2}", "did you mean \"points\"?"},
      {"tests:\n- {call: f(1, 2)}", "put a text that has a comma in quotes"},
      {"tests:\n- {call: f(), exit: 1}", "`exit` has no meaning for a call"},
      {"tests:\n- {call: f(), returns: 1, raises: E}", "remove one"},
      {"tests:\n- {files: [marks.csv]}", "did you mean \"tests/marks.csv\"?"},
      {"tests:\n- {args: [marks.csv]}", "add files: [tests/marks.csv]"},
      {"tests:\n- {command: ./a < tests/marks.csv}", "add files: [tests/marks.csv]"},
      {"tests:\n- {call: \"load('marks.csv')\"}", "add files: [tests/marks.csv]"},
      {"tests:\n- stdout: Order #7 is ready", "put the whole text in quotes"},
      {"tests:\n- stdout: Total: 2", "2| - stdout: Total: 2"},
      {"tests: [{call: f(),\n returns: (1)}]", "write a tuple as a list"},
      {"tests:\n- {files: [../x]}", "is not inside the assignment's folder"},
      {"tests:\n- {suite: tests/test_stat.py}", "did you mean \"test_stats.py\"?"},
      {"tests:\n- {stdout: {matches: '(a'}}", "the pattern is not valid"},
      {"tests:\n- {stdout: }", "write stdout: \"\""},
      {"tests:\n- {writes: [../out]}", "in the program's working folder"},
      {"tests:\n- {args: [a], command: b}", "either `args` or a `command`"},
      {"tests:\n- {exit: 256}", "from 0 to 255"},
      {"tests:\n- {points: -1}", "out of range"},
      {"tests:\n- {tolerance: 5}", "such as 1e-6"},
      {"tests:\n- {check: speed}", "choose one of memory, warnings"},
      {"tests: [{name: a},\n {name: a}]", "give each its own name"},
      {"tests: [{manual: Style},\n {manual: style}]", "choose another"},
      {"build: {command: make}\ntests: [{args: []}]", "run: ./program"},
      {"title: a\nrun: ./a\ntests: [{args: []}]", "`run` goes with build"},
      {"title: a\nbuild: make\ntests: [{args: []}]", "build: {command: make}"},
      {"title: a\ndue: 04/03/2027\ntests: [{args: []}]", "in the form 2027-03-04 23:59"},
      {"title: a\ndue: 2027-02-30\ntests: [{args: []}]", "in the form 2027-03-04 23:59"},
      {"due: 2027-03-04\nlate: {per_day: 10}\ntests: [{args: []}]", "per cent sign"},
      {"title: a\nlate: {per_day: 10%}\ntests: [{args: []}]", "needs a deadline"},
      {"title: a\ntests: []", "list the tests"}};
  for (const auto& [file, remedy] : mistakes) {
    EXPECT_THAT(assignment_with(file).load_error(),
                testing::AllOf(HasSubstr("assignment.yaml:2: "), HasSubstr(remedy)))
        << file;
  }
}

TEST(AssignmentFile, NeedsAModelOnlyForWhatIsUnsaid) {
  const auto error = [](const std::string& tests) {
    return Package{{"assignment.yaml", "language: python\ntests: " + tests}}.load_error();
  };
  EXPECT_EQ(error("[{stdout: a}, {exit: 1}, {call: f(), returns: ~}]"), "(no error)");
  for (const char* tests : {"[{stdin: a}]", "[{call: f()}]", "[{stdout: a, writes: b}]"})
    EXPECT_THAT(error(tests), HasSubstr("needs a model solution")) << tests;
}

TEST(AssignmentFile, IsNotPassedOverForItsSpelling) {
  const Package folder{{"assignment.yml", "tests: [{args: []}]"}, {"tests/1.in", "1\n"}};
  EXPECT_THAT(folder.load_error(), HasSubstr("rename it assignment.yaml"));
}

TEST(AssignmentFile, FollowsNoLinkOutOfItsFolder) {
  const Folder outside{{"secret.txt", "x"}};
  for (const char* tests :
       {"[{files: tests/io/1.in}]", "[{files: tests/io}]", "[{folder: tests}]"}) {
    const Package folder = assignment_with(std::string("tests: ") + tests);
    fs::create_directory(folder / "tests/io");
    fs::create_symlink(outside / "secret.txt", folder / "tests/io/1.in");
    EXPECT_THAT(folder.load_error(), HasSubstr("put a copy")) << tests;
  }
}

TEST(FolderOfTests, SharesItsPointsAmongInputsInAnyPlainNaming) {
  const Package folder = assignment_with("tests: [{folder: tests/io, points: 6}]");
  for (const char* name : {"input10.txt", "input2.txt", "output2.txt", "hard/1.in"})
    folder.write(fs::path("tests/io") / name, name);
  const Problem problem = folder.load();
  EXPECT_EQ(names_and_points(problem), "io/2=2 io/10=2 io/hard/1=2");
  EXPECT_EQ(read_file(*problem.cases[0].as<RunTest>()->output->whole), "output2.txt");
  EXPECT_FALSE(problem.cases[1].as<RunTest>()->output);
}

TEST(FolderOfTests, GivesACommandOnlyTheFilesThatItNames) {
  const Package folder = assignment_with("tests: [{folder: tests}]");
  for (const auto& [name, content] : {std::pair{"1.run", "./search a <tests/1.in\r\n"},
                                      {"1.in", "a\n"},
                                      {"1.out", "a\n"},
                                      {"1.RC", "1\r\n"},
                                      {"2.run", "./search"},
                                      {"2.in", "b\n"}}) {
    folder.write(fs::path("tests") / name, content);
  }
  const Problem problem = folder.load();
  EXPECT_EQ(names_and_points(problem), "tests/1=1 tests/2=1");
  EXPECT_EQ(problem.cases[0].as<RunTest>()->command, "./search a <tests/1.in");
  EXPECT_EQ(problem.cases[0].as<RunTest>()->exit_code, 1);
  EXPECT_THAT(list_folder(*problem.cases[0].files / "tests"), testing::SizeIs(1));
  EXPECT_FALSE(problem.cases[1].files);
}

TEST(FolderOfTests, TakesGradescopesWeightsAndMessages) {
  const Package folder = assignment_with("tests: [{folder: test_data, points: 8}]");
  for (const char* name : {"a/input", "a/output", "b/input", "b/output"})
    folder.write(fs::path("test_data") / name, name);
  folder.write("test_data/b/settings.yml", "weight: 3\nmsg: Try zero.\n");
  const Problem problem = folder.load();
  EXPECT_EQ(names_and_points(problem), "test_data/a=2 test_data/b=6");
  EXPECT_EQ(problem.cases[1].hint, "Try zero.");
}

}  // namespace
}  // namespace judge::test
