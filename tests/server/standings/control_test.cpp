#include <thread>

#include "bare_contest.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Control, TheContestRunsFromItsFirstMillisecondUpToItsEnd) {
  BareContest contest(6h);
  const Account& team = contest.teams[0];
  EXPECT_THAT(refusal_of([&] { contest.submit(team, 0, -1ms); }), HasSubstr("has not started"));
  for (const auto time : std::vector<ContestTime>{0ms, 5h - 1ms, 5h}) contest.submit(team, 0, time);
  EXPECT_EQ(contest->view_for({}).submissions().size(), 2);
  EXPECT_EQ(contest->view_for(team).submissions().size(), 3);
  EXPECT_EQ(contest->view_for(team).scoreboard().rows[0].problems[0].pending, 2);
}

TEST(Control, BeforeTheStartOnlyTheJurySeesProblems) {
  BareContest contest(-1h);
  contest.judge(contest.submit(contest.jury, 0, -2h), Verdict::AC);
  for (const Account& viewer : {Account(), contest.teams[0]}) {
    const ContestView view = contest->view_for(viewer);
    EXPECT_TRUE(view.problems().empty() && view.submissions().empty());
    EXPECT_TRUE(view.scoreboard().rows.at(0).problems.empty());
  }
  EXPECT_EQ(contest->view_for(contest.jury).problems().size(), 2);
}

TEST(Control, EqualTeamsAreListedByNameWhateverItsLetterCase) {
  BareContest contest(1h);
  contest.setup.participants.teams[0].name = "Zebras";
  contest.restart();
  EXPECT_EQ(contest->view_for({}).scoreboard().teams.back()->name, "Zebras");
}

TEST(Control, TheFreezeMovesWithTheEndUntilItHasBegun) {
  BareContest early(1h);
  early->move_end(early.start() + 6h);
  EXPECT_EQ(early.schedule().freeze_start(), early.start() + 5h);

  BareContest late(270min);
  late->move_end(late.start() + 6h);
  late.restart();
  EXPECT_EQ(late.schedule().freeze_start(), late.start() + 4h);
  EXPECT_EQ(late.schedule().end(), late.start() + 6h);
}

TEST(Control, AnEarlierEndNeitherDropsNorHidesWhatHasHappened) {
  BareContest contest(3h);
  contest.judge(contest.submit(contest.teams[0], 0, 3h - 1s), Verdict::AC);
  for (const auto end : {190min, 60min}) {
    contest->move_end(contest.start() + end);
    EXPECT_EQ(contest->view_for({}).scoreboard().rows[0].solved, 1);
  }
  EXPECT_GE(contest.schedule().end(), contest.start() + 3h);
}

TEST(Control, ALaterEndAdmitsLateSubmissionsAsFrozenOnes) {
  BareContest contest(310min);
  contest.judge(contest.submit(contest.teams[0], 0, 305min), Verdict::AC);
  EXPECT_THAT(refusal_of([&] { contest->move_end(contest.start() + 1h); }), HasSubstr("has ended"));
  contest->move_end(contest.start() + 6h);
  EXPECT_EQ(contest->view_for({}).scoreboard().rows[0].problems[0], ProblemStanding{.pending = 1});
  EXPECT_EQ(contest->view_for(contest.jury).scoreboard().rows[0].penalty, 305min);
  EXPECT_THAT(refusal_of([&] { contest->thaw(); }), HasSubstr("not ended"));
}

TEST(Control, TheStartMovesUntilATeamHasSubmitted) {
  BareContest contest(-1h);
  contest->set_start(std::nullopt);
  contest.restart();
  EXPECT_EQ(contest.schedule().times, (ContestTimes{std::nullopt, 5h, 1h}));
  EXPECT_THAT(refusal_of([&] { contest->move_end(contest.start()); }), HasSubstr("start first"));
  contest->set_start(contest.start() - 9h);
  EXPECT_GE(contest.schedule().times.start, contest.start() - 1h);
  EXPECT_TRUE(contest.schedule().is_running(contest->view_for({}).now()));
  contest.submit(contest.teams[0], 0, 0h);
  EXPECT_THAT(refusal_of([&] { contest->set_start(std::nullopt); }), HasSubstr("have submitted"));
}

TEST(Control, FinalResultsHaveEveryVerdictAndStayAsTheyAre) {
  EXPECT_THAT(refusal_of([] { BareContest(1h)->finalize(); }), HasSubstr("not ended"));
  BareContest contest(6h);
  const auto finalize = [&] { return refusal_of([&] { contest->finalize(); }); };
  const SubmissionId id = contest.submit(contest.teams[0], 0, 1h);
  contest.submit(contest.teams[0], 0, 330min);
  contest.judge(id, Verdict::JE);
  EXPECT_THAT(finalize(), HasSubstr("no verdict yet for 1 submission"));
  contest->overrule(id, Verdict::AC);
  contest->ask_rejudge({&id, 1});
  EXPECT_THAT(finalize(), HasSubstr("rejudge"));
  contest->discard_rejudge();
  EXPECT_EQ(finalize(), "");

  contest.restart();
  const std::vector<std::function<void()>> changes{
      [&] { contest->overrule(id, Verdict::WA); }, [&] { contest->ask_rejudge({&id, 1}); },
      [&] { contest->set_disqualified("t0", true); },
      [&] { contest.submit(contest.teams[1], 0, 5h - 1ms); },
      [&] { contest->move_end(contest.start() + 7h); }};
  for (const auto& change : changes) EXPECT_THAT(refusal_of(change), HasSubstr("are final"));
  contest->reopen();
  for (const auto& change : changes) EXPECT_EQ(refusal_of(change), "");
}

TEST(Control, ARejudgeDoesNotTakeAJudgementThatBeganBeforeIt) {
  BareContest contest(1h);
  const SubmissionId id = contest.submit(contest.teams[0], 0, 1min);
  contest.judge(id, Verdict::WA);
  const Instant began = contest->view_for({}).horizon();
  contest->ask_rejudge({&id, 1});
  contest->record(id, {.result = SubmissionResult()}, {}, began);
  EXPECT_EQ(contest->awaiting_rejudge(), std::vector{id});
}

TEST(Control, ADiscardedRejudgeLeavesNothingBehindOfOneThatWasBeingJudged) {
  BareContest contest(1h);
  const std::vector ids{contest.submit(contest.teams[0], 0, 1min),
                        contest.submit(contest.teams[1], 0, 2min)};
  contest.judge(ids[0], Verdict::WA);
  const Instant began = contest->view_for({}).horizon();
  contest->ask_rejudge(ids);
  contest->discard_rejudge();
  contest->record(ids[1], {.result = SubmissionResult()}, {}, began);
  EXPECT_THAT(contest->awaiting_rejudge(), testing::IsEmpty());
}

TEST(Control, NewTimesInTheFileCountUntilATeamHasSubmitted) {
  BareContest contest(1h);
  contest.setup.rules.times = {contest.start() - 1h, 3h, 0h};
  contest.restart();
  const ContestTimes adopted = contest.setup.rules.times;
  EXPECT_EQ(contest.schedule().times, adopted);

  contest.submit(contest.teams[0], 0, 1min);
  contest.setup.rules.times.duration = 4h;
  contest.restart();
  EXPECT_EQ(contest.schedule().times, adopted);
  contest.setup.rules.times.start = contest.start() + 24h;
  EXPECT_THAT(test::error_of([&] { contest.restart(); }), HasSubstr("start_time has changed"));
}

TEST(Control, AReplayShowsEachRecordedSubmissionFromItsTimeAndFreezesIt) {
  const auto cell = [](BareContest& contest) {
    contest.setup.recorded = {
        {"t1", 0, 1h, Verdict::WA}, {"t1", 0, 4h - 1ms, Verdict::WA}, {"t1", 0, 4h, Verdict::AC}};
    contest.restart();
    for (const TeamStanding& row : contest->view_for(contest.teams[0]).scoreboard().rows) {
      if (row.team == 1) return row.problems.at(0);
    }
    return ProblemStanding();
  };
  BareContest early(2h);
  EXPECT_EQ(cell(early), ProblemStanding{.judged = 1});
  BareContest over(6h);
  EXPECT_EQ(cell(over), (ProblemStanding{.judged = 2, .pending = 1}));
  over->thaw();
  EXPECT_EQ(cell(over).time, 4h);
  over->start_replay();
  EXPECT_EQ(cell(over), ProblemStanding());
  EXPECT_FALSE(over.schedule().thawed);
}

TEST(Control, ANewDurationInTheFileLeavesTheJurysStart) {
  BareContest contest(1h);
  const Instant postponed = contest.start() + 9h;
  contest->set_start(postponed);
  contest.setup.rules.times.duration = 4h;
  contest.restart();
  EXPECT_EQ(contest.schedule().times, (ContestTimes{postponed, 4h, 1h}));
}

TEST(Control, AContestThatEndedBeforeItsFreezeHasItWhenItGoesOn) {
  BareContest contest(1h);
  contest->move_end(contest.start());
  EXPECT_EQ(contest.schedule().freeze_start(), std::nullopt);
  contest->move_end(contest.start() + 5h);
  EXPECT_EQ(contest.schedule().freeze_start(), contest.start() + 4h);
}

TEST(Control, ATrialThatWasEndedLeavesNeitherItsStartNorItsLength) {
  BareContest contest(-24h);
  const auto hold_trial = [&] {
    contest->set_start(Instant());
    std::this_thread::sleep_for(1ms);
    contest->move_end(Instant());
    std::this_thread::sleep_until(contest.schedule().end().value());
  };
  hold_trial();
  contest->set_start(contest.start());
  EXPECT_EQ(contest.schedule().times, contest.setup.rules.times);
  hold_trial();
  contest.setup.rules.times.duration = 6h;
  contest.restart();
  EXPECT_EQ(contest.schedule().times, contest.setup.rules.times);
}

}  // namespace
}  // namespace judge::server
