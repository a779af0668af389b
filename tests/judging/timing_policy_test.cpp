#include "judging/timing_policy.hpp"

#include <future>

#include "judging/case_judge.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

// The first run has 3 s of CPU time and 5 s on the clock, of which a quarter is 1.25 s.
constexpr TimingPolicy two_seconds{.limit = Seconds(2), .interactor_limit = Seconds(60)};
constexpr RunTiming alone_at_the_limit{Seconds(2), Seconds(5), true};

Outcome took(double cpu, Stop stop = Stop::none) { return {.stop = stop, .cpu = Seconds(cpu)}; }
Outcome waited_for_a_core(double time, Stop stop) {
  return {.stop = stop, .starved = Seconds(time)};
}

TEST(TimingPolicy, TheFirstRunSharesTheMachineAndMayPassTheLimit) {
  EXPECT_EQ(two_seconds.first_run(), (RunTiming{Seconds(3), Seconds(5), false}));
}

TEST(TimingPolicy, RerunsOnlyWhatIsNarrowlyLate) {
  EXPECT_FALSE(two_seconds.rerun_after(took(2)));
  EXPECT_EQ(two_seconds.rerun_after(took(2.001)), alone_at_the_limit);
  EXPECT_EQ(two_seconds.rerun_after(took(2.999)), alone_at_the_limit);
  EXPECT_FALSE(two_seconds.rerun_after(took(3, Stop::cpu)));
}

TEST(TimingPolicy, RerunsWhatABusyMachineHeldUp) {
  EXPECT_EQ(two_seconds.rerun_after(took(0, Stop::starved)), alone_at_the_limit);
  EXPECT_FALSE(two_seconds.rerun_after(waited_for_a_core(1.25, Stop::idle)));
  EXPECT_EQ(two_seconds.rerun_after(waited_for_a_core(1.251, Stop::idle)), alone_at_the_limit);
  EXPECT_FALSE(two_seconds.rerun_after(waited_for_a_core(4, Stop::none)));
}

TEST(TimingPolicy, AddsTheInteractorsTimeIfThatKeptTheProgramWaiting) {
  EXPECT_FALSE(two_seconds.rerun_after(took(0, Stop::idle), Seconds(1.25)));
  EXPECT_EQ(two_seconds.rerun_after(took(0, Stop::idle), Seconds(1.251)),
            (RunTiming{Seconds(2), Seconds(65), true}));
  EXPECT_FALSE(two_seconds.rerun_after(took(0), Seconds(4)));
}

TEST(TimingPolicy, AnOverrunLengthensBothRunsButNotTheNarrowBand) {
  const TimingPolicy measuring{.limit = Seconds(2), .overrun = 4};
  EXPECT_EQ(measuring.first_run(), (RunTiming{Seconds(8), Seconds(17), false}));
  EXPECT_EQ(measuring.rerun_after(took(2.5)), (RunTiming{Seconds(8), Seconds(17), true}));
  EXPECT_FALSE(measuring.rerun_after(took(3)));
}

TEST(TimingPolicy, TheRerunCountsUnlessItOnlyCutsTheSameLatenessShort) {
  EXPECT_TRUE(two_seconds.rerun_counts(took(2.5), took(1.9)));
  EXPECT_TRUE(two_seconds.rerun_counts(took(2.5), took(0.1, Stop::memory)));
  EXPECT_FALSE(two_seconds.rerun_counts(took(2.5), took(2.01, Stop::cpu)));
  EXPECT_TRUE(two_seconds.rerun_counts(took(0, Stop::starved), took(2.01, Stop::cpu)));
}

// Real runs, which leave marks in the test's folder and so do without a sandbox's protection.
class Rerun : public testing::Test {
 protected:
  // The program spins until its own CPU clock shows that many seconds, by the number of its run.
  CaseResult judge_spinning(double first, double second) {
    const fs::path source = folder.write("spin.c", R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main(int count, char **arguments) {
  if (chdir(arguments[1])) return 1;
  int is_first = access("first", F_OK) != 0;
  puts(access("neighbour", F_OK) == 0 ? "crowded" : "alone");
  if (!is_first) fclose(fopen("second", "w"));
  while (clock() < atof(arguments[is_first ? 2 : 3]) * CLOCKS_PER_SEC) {}
  fclose(fopen("first", "w"));
})");
    const Problem problem{.limits = {.time = Seconds(0.6)}};
    const TestCase test{
        .input = folder.write("in", ""),
        .answer = folder.write("ans", "alone\n"),
        .arguments = {folder.path(), std::to_string(first), std::to_string(second)}};
    return CaseJudge(problem, sandbox, toolchain, cache)
        .judge(toolchain.build({.source = source}).program.value(), test);
  }

  Folder folder;
  Sandbox sandbox{Tier::none};
  Cache cache{std::nullopt};
  Toolchain toolchain{sandbox, cache};
};

TEST_F(Rerun, OfANarrowlyLateRunHappensAloneAndCounts) {
  // It outlasts the first run, long enough for a rerun that does not wait for it to meet it.
  auto neighbour = std::async(std::launch::async, [&] {
    const char* script =
        "cd \"$0\"; touch neighbour; for i in $(seq 600); do [ -e first ] && break; sleep 0.05; "
        "done; sleep 0.5; rm neighbour";
    return sandbox.run(RunRequest{.command = {{"/bin/sh", "-c", script, folder.path()}}});
  });
  while (!fs::exists(folder / "neighbour")) {
    ASSERT_EQ(neighbour.wait_for(std::chrono::milliseconds(1)), std::future_status::timeout);
  }
  const CaseResult result = judge_spinning(0.65, 0);
  EXPECT_TRUE(fs::exists(folder / "second"));
  EXPECT_EQ(result.verdict, Verdict::AC) << result.message;
}

TEST_F(Rerun, ThatIsLateAgainLeavesTheFirstRunsTime) {
  const CaseResult result = judge_spinning(0.65, 5);
  EXPECT_TRUE(fs::exists(folder / "second"));
  EXPECT_EQ(result.verdict, Verdict::TLE);
  EXPECT_THAT(result.message, testing::StartsWith("took"));
}

TEST_F(Rerun, IsNotGivenToARunThatIsInTime) {
  EXPECT_EQ(judge_spinning(0, 0).verdict, Verdict::AC);
  EXPECT_FALSE(fs::exists(folder / "second"));
}

}  // namespace
}  // namespace judge::test
