#include "judging/verdict.hpp"

#include <csignal>

#include "judging/crash.hpp"
#include "judging/validator_call.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using enum Verdict;

const std::vector<std::string> signs{"OutOfMemoryError"};
const RunRules rules{Seconds(1), mib(64), Bytes{100}, false, signs};

Verdict verdict_of(const Outcome& run, Verdict checked = AC, std::optional<Partner> partner = {}) {
  return decide(run, rules, Ruling{checked}, partner).value().verdict;
}

TEST(Verdict, ALimitOutranksTheCrashThatFollowsIt) {
  EXPECT_EQ(verdict_of({.signal = SIGSEGV, .cpu = Seconds(1.01)}), TLE);
  EXPECT_EQ(verdict_of({.signal = SIGSEGV, .peak_memory = mib(65)}), MLE);
  EXPECT_EQ(verdict_of({.signal = SIGXFSZ, .output_size = Bytes{101}}), OLE);
  EXPECT_EQ(verdict_of({.signal = SIGSEGV}), RTE);
}

TEST(Verdict, ReachingALimitIsAllowed) {
  EXPECT_EQ(verdict_of({.cpu = Seconds(1), .peak_memory = mib(64), .output_size = Bytes{100}}), AC);
}

TEST(Verdict, RunningOutOfMemoryCountsOnlyIfTheProgramThenFails) {
  EXPECT_EQ(verdict_of({.refused_allocation = gib(99)}), AC);
  EXPECT_EQ(verdict_of({.signal = SIGSEGV, .refused_allocation = gib(99)}), MLE);
  EXPECT_EQ(verdict_of({.errors = "OutOfMemoryError"}), AC);
  EXPECT_EQ(verdict_of({.errors = "OutOfMemoryError"}, WA), MLE);
}

TEST(Verdict, AnOverloadedMachineIsNotTheContestantsFault) {
  EXPECT_EQ(verdict_of({.stop = Stop::starved}), JE);
}

TEST(Verdict, AFailureAfterTheSandboxRefusedSomethingOrdinaryIsNotTheContestants) {
  EXPECT_EQ(verdict_of({.refused_action = "x"}), AC);
  EXPECT_EQ(verdict_of({.refused_action = "x"}, WA), JE);
  EXPECT_EQ(verdict_of({.exit_code = 1, .refused_action = "x"}), JE);
  EXPECT_EQ(verdict_of({.stop = Stop::idle, .refused_action = "x"}), JE);
  EXPECT_EQ(verdict_of({.cpu = Seconds(2), .refused_action = "x"}), TLE);
  EXPECT_EQ(verdict_of({.exit_code = 1, .forbidden_action = "y", .refused_action = "x"}), RTE);
}

TEST(Verdict, AFileAboutTheMachineExcusesOnlyTheFailureThatNamesIt) {
  EXPECT_EQ(verdict_of({.exit_code = 1, .errors = "x\n/proc/meminfo: No such file\n"}), JE);
  EXPECT_EQ(verdict_of({.errors = "/proc/meminfo: No such file\n"}, WA), WA);
  EXPECT_EQ(verdict_of({.exit_code = 1, .errors = "no /proc/meminfo\nKeyError: 1\n"}), RTE);
}

TEST(Verdict, StandardErrorCountsAsOutputOnlyWhereTheProblemSaysSo) {
  const Outcome run{.output_size = Bytes{60}, .errors_size = Bytes{60}};
  RunRules counting = rules;
  counting.errors_count_as_output = true;
  EXPECT_TRUE(ran_well(run, rules));
  EXPECT_FALSE(ran_well(run, counting));
}

TEST(Crash, FindsEachRuntimesLastWords) {
  EXPECT_EQ(
      last_words(
          "terminate called after throwing an instance of 'std::out_of_range'\n  what():  at\n"),
      "uncaught exception std::out_of_range: at");
  EXPECT_EQ(last_words("Traceback (most recent call last):\n  File \"a\", line 1\nStopIteration\n"),
            "uncaught exception StopIteration");
  EXPECT_EQ(last_words("thread 'main' panicked at a.rs:1:2:\nboom\nnote: x\n"),
            "panic at a.rs:1:2: boom");
  EXPECT_EQ(last_words("debug 1\ndebug 2\n"), std::nullopt);
}

TEST(Testlib, TheMessageDecidesPartialResultsAndAScriptsCrashIsOurFault) {
  EXPECT_EQ(testlib_finding({.exit_code = 7, .errors = "points 2.5 fine"}).score, 2.5);
  EXPECT_EQ(testlib_finding({.exit_code = 3, .errors = "partially correct (3) so-so"}).score, 3);
  EXPECT_EQ(testlib_finding({.exit_code = 3, .errors = "FAIL bad answer"}).ruling.verdict, JE);
  EXPECT_EQ(testlib_finding({.exit_code = 2, .errors = "wrong output format"}).ruling.verdict, WA);
  EXPECT_EQ(testlib_finding({.exit_code = 1, .errors = "NameError: x"}).ruling.verdict, JE);
}

TEST(Testlib, AMessageMayBeginWithErrorUnlessTheRuntimesDoToo) {
  const auto verdict_on = [](const char* errors, const char* language) {
    return testlib_finding({.exit_code = 1, .errors = errors}, language).ruling.verdict;
  };
  EXPECT_EQ(verdict_on("Error: the sum is wrong\n", "python3"), WA);
  EXPECT_EQ(verdict_on("Error in line 2\n", "cpp"), WA);
  EXPECT_EQ(verdict_on("Traceback (most recent call last):\n  File\nError: x\n", "python3"), JE);
  EXPECT_EQ(verdict_on("  File \"c.py\", line 1\nSyntaxError: x\n", "python3"), JE);
  EXPECT_EQ(verdict_on("Error: Could not find or load main class C\n", "java"), JE);
}

}  // namespace
}  // namespace judge::test
