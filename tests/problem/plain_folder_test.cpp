#include <rapidcheck.h>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "problem/formats/plain/naming.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "support/command.hpp"

namespace judge {
namespace {

using test::error_of;
using test::Folder;
using test::Ran;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* doubler = "print(2 * int(input()))\n";

Ran run_in(const Folder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "run");
  return test::run_judge(arguments, {folder.path()});
}

// "name:verdict" for each case.
std::vector<std::string> outcomes_of(const Folder& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--all", "--json"});
  const nlohmann::json result = run_in(folder, arguments).json();
  std::vector<std::string> outcomes;
  for (const auto& each : result["cases"]) {
    outcomes.push_back(each["name"].get<std::string>() + ":" +
                       (each["verdict"].is_null() ? "?" : each["verdict"].get<std::string>()));
  }
  return outcomes;
}

std::vector<std::string> names_in(const Folder& folder) {
  std::vector<std::string> names;
  for (const TestCase& each : load_plain_folder(folder.path()).cases)
    names.push_back(each.name + (each.answer ? "" : "?"));
  return names;
}

class EachNaming : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(EachNaming, GivesTheSameVerdictsWhenSavedOnWindows) {
  for (const bool on_windows : {false, true}) {
    const Folder folder{
        {"sol.py", doubler}, {"a.out", "\177ELF"}, {"notes.txt", ""}, {"Makefile.in", ""}};
    const auto save = [&](const char* pattern, const std::string& number, const std::string& text) {
      std::string name = replace_all(pattern, "#", number);
      if (on_windows)
        std::ranges::transform(name, name.begin(),
                               [](char c) { return static_cast<char>(std::toupper(c)); });
      folder.write(
          name, on_windows ? "\xef\xbb\xbf" + text + (number == "1" ? "" : "\r\n") : text + "\n");
    };
    for (const auto& [number, answer] : {std::pair{"1", "2"}, {"2", "5"}, {"10", "20"}}) {
      save(GetParam().first, number, number);
      save(GetParam().second, number, answer);
    }
    EXPECT_THAT(outcomes_of(folder, {"sol.py"}),
                ElementsAre(testing::EndsWith("1:AC"), testing::EndsWith("2:WA"),
                            testing::EndsWith("10:AC")));
  }
}

const std::pair<const char*, const char*> namings[] = {{"#.in", "#.ans"},
                                                       {"tests/#.in", "tests/#.out"},
                                                       {"test/sample-#.in", "test/sample-#.out"},
                                                       {"I.#", "O.#"},
                                                       {"task.#.in", "task.#.out"},
                                                       {"input/input0#.txt", "output/output0#.txt"},
                                                       {"in/random_#.txt", "out/random_#.txt"},
                                                       {"tests/0#", "tests/0#.a"},
                                                       {"task.g1-#.in", "task.g1-#.sol"},
                                                       {"input#.txt", "output#.txt"},
                                                       {"in#.txt", "out#.txt"},
                                                       {"samples/in#.txt", "samples/ans#.txt"},
                                                       {"sample#_in.txt", "sample#_out.txt"},
                                                       {"#.in.txt", "#.out.txt"}};
INSTANTIATE_TEST_SUITE_P(, EachNaming, testing::ValuesIn(namings));

TEST(PlainFolder, ALonePairAndAnInputWithNoAnswerAreFound) {
  EXPECT_THAT(names_in({{"input.txt", ""}, {"expected.txt", ""}, {"work_in_progress.txt", ""}}),
              ElementsAre("input"));
  EXPECT_THAT(names_in({{"a.in", ""}, {"a.out", "\177ELF"}, {"other/1.in", ""}, {"b.in~", ""}}),
              ElementsAre("a?"));
  EXPECT_THAT(names_in({{"1.in", ""}, {"1.out", ""}, {"1", "\177ELF"}, {"tests/1.in", ""}}),
              ElementsAre("1", "tests/1?"));
}

TEST(PlainFolder, AnAnsOutranksAnOutAndOtherRivalsAreAnError) {
  const Folder folder{{"1.in", ""}, {"1.ans", "1"}, {"1.out", "2"}};
  EXPECT_EQ(load_plain_folder(folder.path()).cases.at(0).answer->filename(), "1.ans");
  EXPECT_THAT(error_of([] { names_in({{"in1.txt", ""}, {"out1.txt", "1"}, {"ans1.txt", "2"}}); }),
              HasSubstr("could both be the answer"));
  EXPECT_THAT(error_of([] { names_in({{"1.in", ""}, {"1.out", ""}, {"2.out", ""}}); }),
              HasSubstr("2.out: is an answer with no input"));
  EXPECT_THAT(error_of([] { names_in({{"a.cpp", ""}}); }), HasSubstr("samples/"));
}

TEST(PlainFolder, NumbersSortAsNumbers) {
  EXPECT_TRUE(rc::check([](std::uint64_t a, std::uint64_t b, bool padded) {
    RC_ASSERT(plain::numerically_less(fmt::format("T{}{}x", padded ? "00" : "", a),
                                      fmt::format("t{}x", b)) == (a < b));
  }));
}

TEST(PlainFolder, SettingsHaveDefaultsAndNameTheirMistakes) {
  const Folder folder{{"1.in", ""}};
  const auto load = [&](const char* settings) {
    folder.write("problem.yaml", settings);
    return load_plain_folder(folder.path());
  };
  EXPECT_EQ(load("").limits.time, Seconds(2));
  EXPECT_EQ(load("").limits.memory, mib(256));
  EXPECT_EQ(load("limits: {time_limit: 0.5}").limits.time, Seconds(0.5));
  EXPECT_EQ(load("memory_limit: 64").limits.memory, mib(64));
  EXPECT_THAT(error_of([&] { load("\ntolerance: 1e6"); }),
              HasSubstr("problem.yaml:2: a tolerance of 1000000 is absurd"));
  EXPECT_THAT(error_of([&] { load("tolerence: 1e-6"); }), HasSubstr("did you mean \"tolerance\""));
  EXPECT_THAT(error_of([&] { load("checker: /bin/sh"); }), HasSubstr("in this folder"));
  EXPECT_THAT(error_of([&] { load("output_file: ../x"); }), HasSubstr("without a folder"));
}

TEST(Practice, AZipOfTestsIsAProblem) {
  const Folder folder{{"sol.py", doubler}};
  write_zip(folder / "tests.zip",
            {{"task/1.in", std::string("4")}, {"task/1.out", std::string("8")}});
  EXPECT_THAT(outcomes_of(folder, {"tests.zip", "sol.py"}), ElementsAre("1:AC"));
}

TEST(Practice, AContestsFolderKeepsItsProblemsApart) {
  const Folder folder{{"a.py", doubler}, {"b.py", ""},   {"a1.in", "1"},
                      {"a1.out", "2"},   {"b1.in", "1"}, {"b1.out", "3"}};
  EXPECT_THAT(outcomes_of(folder, {"a.py"}), ElementsAre("a1:AC"));
  EXPECT_THAT(outcomes_of(folder, {".", "a.py"}), ElementsAre("a1:AC", "b1:WA"));
}

TEST(Practice, AnInputWithNoAnswerIsShownButNeverPassed) {
  const Folder folder{{"sol.py", doubler},
                      {"brute.py", "n = int(input()); print(n * n)"},
                      {"bad.py", "1 // 0"},
                      {"2.in", "2"},
                      {"3.in", "617"}};
  const Ran alone = run_in(folder, {"sol.py"});
  EXPECT_EQ(alone.exit_code, 1);
  EXPECT_THAT(alone.out, testing::AllOf(HasSubstr("1234"), HasSubstr("0 of 2 cases passed"),
                                        testing::Not(HasSubstr("AC"))));
  EXPECT_TRUE(run_in(folder, {"sol.py", "--json"}).json()["verdict"].is_null());
  EXPECT_THAT(outcomes_of(folder, {"sol.py", "--reference", "brute.py"}),
              ElementsAre("2:AC", "3:WA"));
  EXPECT_THAT(run_in(folder, {"sol.py", "--reference", "bad.py"}).err,
              HasSubstr("bad.py gives no answer to 2"));
  EXPECT_FALSE(fs::exists(folder / "2.ans"));
}

TEST(Practice, OptionsChooseTheComparison) {
  const Folder folder{{"sol.py", "print(input().replace('|', '\\n'))"},
                      {"case.in", "yes"},
                      {"case.ans", "YES\n"},
                      {"digits.in", "0.3333333"},
                      {"digits.ans", "0.333333333\n"},
                      {"lines.in", "1|2"},
                      {"lines.ans", "1 2\n"},
                      {"spaces.in", "1  2"},
                      {"spaces.ans", "1 2\n"}};
  EXPECT_THAT(outcomes_of(folder, {"sol.py"}),
              ElementsAre("case:WA", "digits:WA", "lines:AC", "spaces:AC"));
  EXPECT_THAT(
      outcomes_of(folder, {"sol.py", "--ignore-case", "--tolerance", "1e-6", "--compare", "lines"}),
      ElementsAre("case:AC", "digits:AC", "lines:WA", "spaces:AC"));
  EXPECT_THAT(outcomes_of(folder, {"sol.py", "--compare", "exact", "--case", "spaces"}),
              ElementsAre("spaces:WA"));
  EXPECT_THAT(run_in(folder, {"sol.py", "--case", "digits.in"}).out, HasSubstr("tolerance"));
  EXPECT_THAT(run_in(folder, {"sol.py", "--case", "digitz"}).err,
              HasSubstr("did you mean \"digits\""));
  EXPECT_EQ(run_in(folder, {"sol.py", "--tolerance", "5"}).exit_code, 2);
}

TEST(Practice, ACheckerAnInteractorOrNamedFilesTakeOver) {
  const Folder folder{{"sol.py", doubler},
                      {"1.in", "4"},
                      {"1.out", "any even number"},
                      {"check.py", "import sys; sys.exit(int(open(sys.argv[2]).read()) % 2)"},
                      {"talk.py",
                       "import sys; print(open(sys.argv[1]).read(), flush=True); sys.exit(42 if "
                       "input() == '8' else 43)"},
                      {"files.py", "open('t.out', 'w').write(open('t.in').read())"}};
  EXPECT_THAT(outcomes_of(folder, {"sol.py", "--checker", "check.py"}), ElementsAre("1:AC"));
  EXPECT_THAT(outcomes_of(folder, {"sol.py", "--interactor", "talk.py", "--protocol", "kattis"}),
              ElementsAre("1:AC"));
  folder.write("problem.yaml", "checker: check.py\r\ninput_file: t.in\r\noutput_file: t.out\r\n");
  EXPECT_THAT(outcomes_of(folder, {"files.py"}), ElementsAre("1:AC"));
  folder.write("1.in", "5");
  EXPECT_THAT(outcomes_of(folder, {"files.py"}), ElementsAre("1:WA"));
}

TEST(Practice, AnInputOfOnesOwnNeedsNoTests) {
  const Folder folder{{"sol.py",
                       "import sys; print('debug', file=sys.stderr); print(*range(int(input())), "
                       "'\\x1b', sep='\\n')"}};
  const Ran ran = test::run_program(
      {"sh", "-c", "echo 50 | \"$0\" run sol.py --input -", test::judge_program()},
      {folder.path()});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.out, testing::AllOf(testing::StartsWith("0\n1\n"), HasSubstr("49\n\\x1b\n"),
                                      HasSubstr("Standard error\ndebug")));
}

}  // namespace
}  // namespace judge
