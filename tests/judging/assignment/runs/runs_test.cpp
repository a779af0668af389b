#include "judging/assignment/runs/course.hpp"
#include "problem/formats/assignment/assignment.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// Does as its first argument says.
constexpr const char* obedient_c = R"(
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char** words) {
  if (count < 2) return printf("usage: %s WORD\n", words[0]), 2;
  if (!strcmp(words[1], "crash")) *(volatile int*)0 = 0;
  printf("%s\n", words[1]);
  return atoi(words[1]);
})";

TEST(Runs, HoldTheExitCodeToWhatIsStated) {
  const Course course{{"assignment.yaml", R"(
tests:
  - {args: [1], exit: 1}
  - {args: [0], exit: 1}
  - {args: [3], exit: 1}
  - {args: [3], stdout: "3"}
  - {args: [crash], exit: 1}
  - {args: [-1], exit: -1, stdout: "-1"}
  - {args: [1], exit: 1, stdout: "2"}
  - {args: [139], exit: 139}
)"}};
  const auto results = course.results({{"main.c", obedient_c}});
  EXPECT_EQ(verdicts_of(results), "AC WA WA RTE RTE AC WA AC");
  EXPECT_EQ(results[1].message, "exited with code 0; expected code 1");
  EXPECT_EQ(results[3].message, "exited with code 3; expected code 0");
  EXPECT_THAT(results[4].message, HasSubstr("segmentation fault"));
}

TEST(Runs, AShellHidesNoCrash) {
  const Course course{{"assignment.yaml", R"(
tests:
  - {command: ./program crash, exit: 1}
  - {command: ./program crash | cat, stdout: ""}
  - {command: "./program crash; echo done", stdout: done}
  - {command: "./program 3 | cat; ./program 4; echo $?", stdout: 3 4 4}
  - {command: "yes | ./program 0", stdout: "0"}
  - {command: ./program 139, exit: 139}
  - {command: "cat <(./program x) -", stdout: x}
)"}};
  const auto results = course.results({{"main.c", obedient_c}});
  EXPECT_EQ(verdicts_of(results), "RTE RTE RTE AC AC AC AC") << messages_of(results);
  EXPECT_THAT(results[1].message, HasSubstr("segmentation fault"));
}

TEST(Runs, AnUncaughtExceptionIsNoExitCode) {
  Course course{{"assignment.yaml", "tests: [{args: [], exit: 1}]"},
                {"solution/main.py", "raise SystemExit(1)"}};
  const Files throws{{"main.py", "open('missing')"}};
  const auto results = course.results(throws);
  EXPECT_EQ(verdicts_of(results), "RTE");
  EXPECT_THAT(results[0].message, HasSubstr("FileNotFoundError"));
  EXPECT_EQ(verdicts_of(course.results({{"main.py", "raise SystemExit('ValueError: no')"}})), "AC");
  EXPECT_EQ(verdicts_of(course.results({{"main.py", R"(import sys, traceback
def main():
    try: open('missing')
    except OSError: traceback.print_exc(); sys.exit(1)
main()
)"}})),
            "AC");
  const Course joined{{"assignment.yaml", "tests: [{command: ./program 2>&1, exit: 1}]"}};
  EXPECT_EQ(verdicts_of(joined.results(throws)), "RTE");
  course.write("solution/main.py", "raise ValueError");
  EXPECT_EQ(verdicts_of(course.results(throws)), "AC");
  course.write("assignment.yaml", "tests: [{args: []}]");
  EXPECT_THAT(course.refusal(), HasSubstr("the model solution gets RTE: uncaught exception"));
}

TEST(Runs, TheModelSuppliesWhatIsUnsaid) {
  const auto copier = [](const std::string& more) {
    return "import sys\ntext = open(sys.argv[1]).read()\nprint(len(text))\n" + more;
  };
  const Course course{
      {"assignment.yaml", R"(
tests:
  - {args: [in.txt, two words], files: [tests/in.txt], writes: [out.txt]}
)"},
      {"tests/in.txt", "abc\r\n"},
      {"solution/copy.py", copier("open('out.txt', 'w').write(text)\nsys.exit('why')")}};
  const auto result_with = [&](const std::string& more) {
    return course.results({{"mine.py", copier(more)}}).at(0);
  };
  EXPECT_TRUE(result_with("open('out.txt', 'w').write(text)\nsys.exit(1)").passed());
  EXPECT_EQ(result_with("sys.exit(1)").message, "did not write the file out.txt");
  EXPECT_EQ(result_with("open('out.txt', 'w').write(text)").message,
            "exited with code 0; expected code 1");

  const CaseResult wrong = result_with("open('out.txt', 'w').write('ABC')\nsys.exit('oops')");
  EXPECT_THAT(wrong.message, HasSubstr("out.txt: line 1: expected abc, got ABC"));
  EXPECT_EQ(wrong.would_pass_with, "ignore_case: true");
  const Evidence& shown = wrong.evidence.value();
  EXPECT_EQ(shown.invocation, "python3 mine.py in.txt 'two words'");
  EXPECT_EQ(shown.files.at(0).name + ' ' + shown.files.at(0).content.text, "in.txt abc");
  EXPECT_EQ(shown.compared + ' ' + shown.expected.text + ' ' + shown.actual.text,
            "out.txt abc ABC");
  EXPECT_EQ(shown.errors, "oops\n");
}

TEST(Runs, WhatAStudentsOwnTrialsLeftCountsForNothing) {
  const Course course{{"assignment.yaml", R"(
tests: [{command: ./program, writes: {log.txt: new, kept.txt: ours new}}]
)"},
                      {"provided/kept.txt", "ours\n"}};
  const auto results = course.results(
      {{"a.py", "for name in 'log.txt', 'kept.txt': print('new', file=open(name, 'a'))"},
       {"log.txt", "old\n"},
       {"program", "stale"}});
  EXPECT_EQ(verdicts_of(results), "AC") << messages_of(results);
}

TEST(Runs, AModelThatCannotServeMarksNobody) {
  const auto refusal = [](const std::string& test, const char* model) {
    return Course{{"assignment.yaml", "tests: [" + test + "]"}, {"solution/main.py", model}}
        .refusal();
  };
  EXPECT_THAT(refusal("{writes: [out.txt]}", "pass"), HasSubstr("does not write the file out.txt"));
  EXPECT_THAT(refusal("{command: pyton3 main.py}", "pass"), HasSubstr("cannot be started"));
  EXPECT_THAT(refusal("{exit: 1}", "import os; os.abort()"), HasSubstr("gets RTE: aborted"));
  EXPECT_THAT(refusal("{compare: numbers}", "print('none')"), HasSubstr("nothing to compare"));
}

TEST(Runs, ADamagedRecordIsNoVerdict) {
  const Course course{{"assignment.yaml", "tests: [{name: a, args: []}]"}};
  const fs::path record = handout_record_of("a");
  const auto verdict = [&] { return verdicts_of(course.results({{"main.py", "print(1)"}})); };
  course.write(record / "run.json", R"({"exit": 0, "is_exception": false, "script": "",
                                        "outputs": ["output"], "states_prompts": false, "stops_reading": false})");
  EXPECT_EQ(verdict(), "JE");
  course.write(record / "output", "1\r\n");
  EXPECT_EQ(verdict(), "AC");
  course.write(record / "run.json", "{\"exit\": ");
  EXPECT_EQ(verdict(), "JE");
}

TEST(Runs, SeeAllOfStandardErrorAsItWasWritten) {
  const Course course{{"assignment.yaml", R"(
tests:
  - {stderr: {contains: middle, matches: "^/.*/here$"}}
  - {stderr: {lacks: middle}}
)"}};
  const auto results = course.results({{"main.py", R"(import os, sys
print('x' * 99999, 'middle', 'x' * 99999, os.getcwd() + '/here', sep='\n', file=sys.stderr)
)"}});
  EXPECT_EQ(verdicts_of(results), "AC WA") << messages_of(results);
  EXPECT_EQ(results[1].evidence.value().compared, "standard error");
}

TEST(Runs, AProgramsOwnNameDoesNotDependOnItsFile) {
  const Course in_c{{"assignment.yaml", R"(
submit: [search.c]
tests:
  - {args: [], exit: 2, stdout: "usage: ./search WORD"}
  - {command: "./search; ./a.out; ./program; echo | timeout 9 ./other"}
)"},
                    {"solution/search.c", obedient_c}};
  const Course in_python{{"assignment.yaml", R"(
tests:
  - {args: [], stdout: "usage: stats.py"}
  - {command: "python3 stats.py; python stats.py; echo | ./stats.py; ./program >/dev/null"}
)"},
                         {"solution/stats.py", "import sys\nprint('usage:', sys.argv[0])"}};
  for (const std::optional<Tier> tier : {std::optional<Tier>(), std::optional(Tier::none)}) {
    auto results = in_c.results({{"Lab 1.c", obedient_c}}, tier);
    EXPECT_EQ(verdicts_of(results), "AC AC") << messages_of(results);
    results = in_python.results({{"lab1.py", "import sys\nprint('usage: ' + sys.argv[0])"}}, tier);
    EXPECT_EQ(verdicts_of(results), "AC AC") << messages_of(results);
  }
}

TEST(Runs, ACommandStartsJavaByTheModelsClass) {
  if (!is_installed("javac")) GTEST_SKIP() << "Java is not installed";
  const Course course{{"assignment.yaml", R"(
tests:
  - {command: "javac Main.java && java -cp . Main 7; java Main 8", stdout: 7 8}
  - {args: [], exit: 1}
)"}};
  const auto results = course.results({{"Lab.java", R"(
public class Lab { public static void main(String[] words) { System.out.println(words[0]); } }
)"}});
  EXPECT_EQ(verdicts_of(results), "AC RTE") << messages_of(results);
  EXPECT_EQ(results[1].evidence.value().invocation, "java Lab");
}

TEST(Runs, KeepAProblemsCheckerAndFiles) {
  const Course course{{"assignment.yaml", R"(
checker: near.py
input_file: in.txt
output_file: out.txt
tests: [{stdin: "10"}, {stdin: "1"}, {stdin: "10", stdout: {lacks: "11"}}]
)"},
                      {"near.py", R"(import sys
got, want = (int(open(name).read()) for name in sys.argv[2:4])
if abs(got - want) > want / 5: sys.exit('wrong answer too far')
)"},
                      {"solution/a.py", "print(input(), file=open('out.txt', 'w'))"}};
  const auto results = course.results(
      {{"a.py", "print(int(open('in.txt').read()) + 1, file=open('out.txt', 'w'))"}});
  EXPECT_EQ(verdicts_of(results), "AC WA WA") << messages_of(results);
}

TEST(Runs, KeepAProblemsInteractor) {
  const Course course{{"assignment.yaml", R"(
interactor: ask.py
tests: [{stdin: "2", writes: {log: "2"}}, {stdin: "3"}, {stdin: "2", exit: 1}]
)"},
                      {"ask.py", R"(import sys
number = int(open(sys.argv[1]).read())
print(number, flush=True)
if int(input()) != 2 * number: sys.exit('wrong answer not twice')
)"}};
  const auto results =
      course.results({{"a.py", "n = int(input())\nprint(n * n)\nprint(n, file=open('log', 'w'))"}});
  EXPECT_EQ(verdicts_of(results), "AC WA WA") << messages_of(results);
}

TEST(Runs, NameTheSettingThatWouldPass) {
  const Course course{{"assignment.yaml", R"(
tests: [{stdin: "1"}, {stdin: "2"}, {stdin: "3"}, {stdin: "4"}, {stdin: "5"},
        {stdin: "1", stdout: "n: Sum 1.5"}]
)"},
                      {"solution/a.py", R"(
n = int(input('n: ' ))
print(['', 'Sum 1.5', 'Sum 2', 'Yes', '0.3333', '5'][n])
)"}};
  const auto results = course.results({{"a.py", R"(
import sys
n = int(open(0).readline())
if n > 1: print('n: ', end='')
print(['', 'Sum 1.5', 'The sum is 2.', 'YES', '0.333333', '6'][n])
)"}});
  std::vector<std::string> settings;
  settings.reserve(results.size());
  for (const CaseResult& result : results) settings.push_back(result.would_pass_with);
  EXPECT_EQ(verdicts_of(results), "WA WA WA WA WA WA");
  EXPECT_THAT(settings,
              testing::ElementsAre("prompts: ignore", "compare: numbers", "ignore_case: true",
                                   "tolerance: 1e-4", "", "prompts: ignore"));
}

TEST(Runs, FollowTheConventionsOfAFolder) {
  const Course course{{"assignment.yaml", "tests: [{folder: tests/io}, {folder: theirs/data}]"},
                      {"tests/io/1.run", "cat tests/1.in.* | xargs ./x > tests-out/1.other"},
                      {"tests/io/1.in.a", "word"},
                      {"tests/io/1.other", "word"},
                      {"tests/io/2.run", "./x no > tests-out/2.other"},
                      {"tests/io/2.other", "yes"},
                      {"tests/io/3.run", "./x '*' >/dev/null; cat 3.o\\ut 2>/dev/null; :"},
                      {"tests/io/3.out", "secret"},
                      {"theirs/run.sh", "./x >&2"},
                      {"theirs/data/usage/output", ""},
                      {"theirs/data/usage/err", "usage: ./x WORD"}};
  const auto results = course.results({{"main.c", obedient_c}});
  EXPECT_EQ(verdicts_of(results), "AC WA WA AC") << messages_of(results);
}

TEST(Runs, APlainFolderCanCompareNumbers) {
  const Folder folder{{"tests/1.in", ""},
                      {"tests/1.out", "3"},
                      {"tests/2.in", ""},
                      {"tests/2.out", "none"},
                      {"a.py", "print('Sum: 3.0')"}};
  const Ran ran = run_judge(
      {"run", folder / "tests", folder / "a.py", "--compare", "numbers", "--all", "--json"});
  EXPECT_EQ(ran.json()["cases"][0]["verdict"], "AC") << ran;
  EXPECT_EQ(ran.json()["cases"][1]["verdict"], "JE") << ran;
}

TEST(Runs, FindAWrittenFileInAnyLetterCase) {
  const Course course{{"assignment.yaml", "tests: [{writes: {out.txt: a}}]"}};
  EXPECT_EQ(verdicts_of(course.results({{"a.py", "open('Out.TXT', 'w').write('a')\n"}})), "AC");
  EXPECT_EQ(verdicts_of(course.results({{"a.py", "open('out2.txt', 'w').write('a')\n"}})), "WA");
}

}  // namespace
}  // namespace judge::test
