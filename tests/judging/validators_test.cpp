// Custom validators, interactors and passes, with real programs in the real sandbox.
#include "judging/judge_submission.hpp"
#include "problem/load.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

std::string in_c(std::string_view body) {
  return fmt::format(
      "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
      "int n; char path[999];\n"
      "FILE *feedback(char **v, char *name, char *mode) {{ return fopen(strcat(strcpy(path, v[3]), "
      "name), mode); }}\n"
      "int main(int c, char **v) {{ setbuf(stdout, 0); {} }}\n",
      body);
}

// One case, with the input 20 and the answer 40.
class Package : public Folder {
 public:
  Package(std::string_view type, std::string_view validator) {
    write("p/problem.yaml",
          fmt::format(
              "problem_format_version: 2025-09\nname: p\ntype: {}\nlimits: {{time_limit: 1}}\n",
              type));
    write("p/data/secret/1.in", "20\n");
    write("p/data/secret/1.ans", "40\n");
    if (!validator.empty()) write("p/output_validator/v.c", in_c(validator));
  }
  Ran judge(std::string_view submission, std::vector<std::string> options = {"--json"}) const {
    options.insert(options.begin(), {"run", path() / "p", write("s.c", in_c(submission))});
    return run_judge(options);
  }
};

TEST(OutputValidator, GetsInputAnswerAndOutputAndLeavesMessages) {
  const Package package(
      "pass-fail",
      R"(int in, answer; fscanf(fopen(v[1], "r"), "%d", &in); fscanf(fopen(v[2], "r"), "%d", &answer);
    scanf("%d", &n); fprintf(feedback(v, "judgemessage.txt", "w"), "%d %d %d", in, answer, n);
    fputs("aim higher", feedback(v, "teammessage.txt", "w")); return n >= answer ? 42 : 43;)");
  EXPECT_EQ(package.judge(R"(puts("41");)").exit_code, 0);
  const auto wrong = package.judge(R"(puts("7");)").json()["cases"][0];
  EXPECT_EQ(wrong["verdict"], "WA");
  EXPECT_EQ(wrong["message"], "20 40 7");
  EXPECT_EQ(wrong["team_message"], "aim higher");
}

TEST(OutputValidator, ItsFaultsAreJudgeErrors) {
  for (const char* validator :
       {"abort();", "return 0;", R"(fputs("many", feedback(v, "score.txt", "w")); return 42;)"}) {
    const Ran ran = Package("pass-fail", validator).judge(R"(puts("40");)");
    EXPECT_EQ(ran.json()["verdict"], "JE") << validator;
    EXPECT_EQ(ran.exit_code, 2);
  }
}

TEST(StaticValidator, CountsAsOneMoreCase) {
  const Package package("pass-fail", "");
  package.write("p/data/secret/test_group.yaml", "static_validation_score: pass-fail");
  package.write("p/static_validator/v.py", "exit(43 if 'goto' in open('s.c').read() else 42)");
  EXPECT_THAT(package.judge(R"(puts("40");)", {}).out, HasSubstr("2 of 2 cases passed"));
  const Ran rejected = package.judge(R"(goto end; end: puts("40");)", {"--explain"});
  EXPECT_EQ(rejected.exit_code, 1) << rejected;
  EXPECT_THAT(rejected.out, HasSubstr("WA Wrong answer\nsecret/static-validation: "));
  fs::remove(package / "p/data/secret/1.ans");
  EXPECT_THAT(package.judge(R"(puts("40");)", {}).out, HasSubstr("Not checked"));
}

TEST(StaticValidator, WithoutPointsOfItsOwnDecidesTheGroups) {
  const Package package("scoring", "");
  package.write("p/static_validator/v.py", "exit(43 if 'goto' in open('s.c').read() else 42)");
  for (const char* settings :
       {"pass-fail", "pass-fail\nscore_aggregation: min", "10\nscore_aggregation: min"}) {
    package.write("p/data/secret/test_group.yaml",
                  fmt::format("static_validation_score: {}", settings));
    EXPECT_EQ(package.judge(R"(puts("40");)").json()["score"], 100) << settings;
    EXPECT_EQ(package.judge(R"(goto end; end: puts("40");)").json()["score"], 0) << settings;
  }
}

TEST(StaticValidator, IsGivenTheSubmissionsOwnMainFile) {
  const Package package("pass-fail", "");
  package.write("p/data/secret/test_group.yaml", "static_validation_score: pass-fail");
  package.write("p/static_validator/v.py",
                "import sys\nsys.stderr.write(open(sys.argv[2]).read()[-3:])\nexit(43)");
  const auto end_of_main_file = [&](const char* submission) {
    return run_judge({"run", "p", submission, "--json"}, {package.path()}).json()["message"];
  };
  package.write("c/a.c", "int f(void) { return 0; }");
  package.write("c/b.c", in_c("int f(void); return f();") + "//one");
  EXPECT_EQ(end_of_main_file("c"), "one");
  package.write("py/lib/a.py", "print(40)");
  package.write("py/work.py", "input()\nimport a #two");
  EXPECT_EQ(end_of_main_file("py"), "two");
  package.write("p/include/python3/main.py", "import solution");
  package.write("mine.py", "print(40) #own");
  EXPECT_EQ(end_of_main_file("mine.py"), "own");
}

TEST(Interactor, NeedsNoAnswerAndIsCalledByItsName) {
  const Package package("interactive", "return 43;");
  fs::remove(package / "p/data/secret/1.ans");
  const Ran ran = package.judge("");
  EXPECT_EQ(ran.json()["message"], "the interactor rejected the output");
  EXPECT_THAT(ran.err, testing::Not(HasSubstr("cannot be passed")));
}

TEST(TestData, SavedOnWindowsItIsFedAndComparedClean) {
  const Package package("pass-fail", "");
  package.write("p/data/secret/1.in",
                "\xef\xbb\xbf"
                "ab\r\n");
  package.write("p/data/secret/1.ans",
                "\xef\xbb\xbf"
                "3\r\n");
  const char* count_bytes = R"(while (getchar() != EOF) n++; printf("%d\n", n);)";
  EXPECT_EQ(package.judge(count_bytes).exit_code, 0);
  package.write("p/data/secret/1.in",
                "\xff\xfe"
                "a");
  EXPECT_THAT(package.judge(count_bytes).out, HasSubstr("1.in: is saved as UTF-16"));
}

TEST(Run, TheFirstFailureInOrderDecidesWhateverTheJobs) {
  const Package package("pass-fail", "");
  package.write("p/data/secret/2.in", "0\n");
  package.write("p/data/secret/2.ans", "0\n");
  const char* slow_wrong_then_quick_crash = R"(scanf("%d", &n); if (!n) abort(); usleep(100000);)";
  for (const char* jobs : {"-j1", "-j4"}) {
    const auto result = package.judge(slow_wrong_then_quick_crash, {"--json", jobs}).json();
    EXPECT_EQ(result["verdict"], "WA");
    EXPECT_EQ(result["cases"].size(), 1);
  }
  EXPECT_EQ(
      package.judge(slow_wrong_then_quick_crash, {"--json", "--all"}).json()["cases"][1]["verdict"],
      "RTE");
}

TEST(Run, ShowsTheDifferenceWithoutPassingOnControlCodes) {
  const Ran ran =
      Package("pass-fail", "").judge(R"(puts("4\033[2J"); fputs("\033]0;x\a", stderr);)", {});
  EXPECT_THAT(ran.out, testing::ContainsRegex("Expected +Got\n1\\| 40 +1\\| 4\\\\x1b\\[2J\n"));
  EXPECT_THAT(ran.out, testing::Not(HasSubstr("\033")));
}

constexpr std::string_view asks_to_double =
    R"(puts("20"); return scanf("%d", &n) == 1 && n == 40 ? 42 : 43;)";

struct Ending {
  const char* name;
  std::string_view interactor;
  const char* submission;
  Verdict verdict;
};

class EndingTest : public testing::TestWithParam<Ending> {};

INSTANTIATE_TEST_SUITE_P(
    Interactive, EndingTest,
    testing::Values(
        Ending{"right", asks_to_double, R"(scanf("%d", &n); printf("%d\n", 2 * n);)", Verdict::AC},
        Ending{"right_then_crashes", asks_to_double, R"(puts("40"); abort();)", Verdict::RTE},
        Ending{"wrong_then_crashes_at_once", asks_to_double, R"(puts("1"); abort();)", Verdict::WA},
        Ending{"wrong_then_crashes_on_end_of_file", asks_to_double,
               R"(puts("1"); while (getchar() != EOF) {} abort();)", Verdict::WA},
        Ending{"wrong_then_loops", asks_to_double, R"(puts("1"); for (;;) {})", Verdict::WA},
        Ending{"wrong_then_floods", asks_to_double, R"(for (;;) puts("1");)", Verdict::WA},
        Ending{"crashes_silently", asks_to_double, "abort();", Verdict::RTE},
        Ending{"exits_early", asks_to_double, "", Verdict::WA},
        Ending{"exits_early_and_the_interactor_dies_of_it",
               R"(if (scanf("%d", &n) != 1) abort(); return 42;)", "", Verdict::WA},
        Ending{"exits_while_the_interactor_has_much_to_say",
               R"(static char b[3000000]; fwrite(b, 1, sizeof b, stdout); return 43;)", "",
               Verdict::WA},
        Ending{"the_interactor_crashes_by_itself", R"(scanf("%d", &n); abort();)", R"(puts("40");)",
               Verdict::JE},
        Ending{"the_interactor_closes_its_output",
               R"(puts("20"); fclose(stdout); return scanf("%d", &n) == 1 ? 42 : 43;)",
               R"(while (getchar() != EOF) {} puts("40");)", Verdict::AC}),
    [](const auto& ending) { return ending.param.name; });

TEST_P(EndingTest, GivesOneVerdictEveryTime) {
  const Package package("interactive", GetParam().interactor);
  const Problem problem = load_problem(package / "p");
  Cache cache(shared_cache());
  Sandbox sandbox;
  Toolchain toolchain(sandbox, cache);
  CaseJudge case_judge(problem, sandbox, toolchain, cache);
  const Build build =
      toolchain.build({.source = package.write("s.c", in_c(GetParam().submission))});
  JobPool(4).for_each(200, [&](std::size_t) {
    const CaseResult result =
        case_judge.judge(build.program.value(), problem.cases.at(0), {.evidence = false});
    EXPECT_EQ(result.verdict, GetParam().verdict) << result.message;
  });
}

TEST(Interactive, ADeadlockIsATimeOutWithAHintAndATranscript) {
  const Ran ran =
      Package("interactive", asks_to_double)
          .judge("getchar(); getchar(); getchar(); getchar();", {"--time-limit", "0.1"});
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("TLE"), HasSubstr("flush"), HasSubstr("\n<20\n")));
}

TEST(Interactive, ASlowInteractorCostsTheSubmissionNothing) {
  const Package package(
      "interactive",
      fmt::format("long clock(void); while (clock() < 1300000) {{}} {}", asks_to_double));
  EXPECT_EQ(package.judge(R"(scanf("%d", &n); puts("40");)", {"--time-limit", "0.05"}).exit_code,
            0);
}

TEST(MultiPass, FeedsTheNextPassAndKeepsTheFeedbackFiles) {
  const Package package("multi-pass",
                        R"(scanf("%d", &n); if (feedback(v, "seen", "r")) return n == 80 ? 42 : 43;
    feedback(v, "seen", "w"); fprintf(feedback(v, "nextpass.in", "w"), "%d\n", n); return 42;)");
  EXPECT_EQ(package.judge(R"(scanf("%d", &n); printf("%d\n", 2 * n);)").exit_code, 0);
  EXPECT_THAT(package.judge(R"(puts("40");)").out, HasSubstr("pass 2: "));
}

TEST(MultiPass, AskingForTooManyPassesIsAJudgeError) {
  const Package package("multi-pass",
                        R"(fputs("1\n", feedback(v, "nextpass.in", "w")); return 42;)");
  EXPECT_EQ(package.judge("").json()["verdict"], "JE");
}

}  // namespace
}  // namespace judge::test
