#include "server/web/drawn_scoreboard.hpp"

#include <gmock/gmock.h>

#include "server/web/contest_parts.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;

class DrawnBoard : public testing::Test {
 protected:
  DrawnBoard() {
    state->setup = std::make_shared<ContestSetup>(
        ContestSetup{.problems = {{"fire", "A"}},
                     .participants = {.teams = {{"t1", "Ants"}, {"t2", "Bees"}}},
                     .team_of_account = {{1, "t1"}, {2, "t2"}}});
    state->control.schedule.times = {start, 5h, 1h};
  }

  void add(const char* team, ContestTime time, Verdict verdict) {
    state = std::make_shared<ContestState>(*state);
    state->submissions.push_back(std::make_shared<ContestSubmission>(
        ContestSubmission{.id = std::ssize(state->submissions) + 1,
                          .team = team,
                          .problem = "fire",
                          .time = start + time,
                          .judgements = {{.verdict = verdict}}}));
  }

  auto drawn_for(const Account& viewer, ContestTime time = 299min) {
    return boards.of({state, viewer, start + time, start + time});
  }

  const Instant start{24h};
  const Account visitor{};
  const Account ants{.id = 1, .role = Role::student};
  const Account bees{.id = 2, .role = Role::student};
  const Account jury{.id = 3, .role = Role::teacher};
  std::shared_ptr<ContestState> state = std::make_shared<ContestState>();
  DrawnScoreboards boards;
};

TEST_F(DrawnBoard, IsSharedUntilSomethingChanges) {
  const auto before_start = drawn_for(ants, -1min);
  EXPECT_THAT(before_start->cells[0], EndsWith("<td class=t>0"));
  EXPECT_THAT(drawn_for(ants, 0min)->cells[0], EndsWith("<td class=t>0<td>"));
  add("t1", 7min, Verdict::AC);
  const auto first = drawn_for(ants);
  EXPECT_THAT(first->cells[0], EndsWith("<td class=f>\u2605<wbr>7<i>1 try</i>"));
  EXPECT_EQ(drawn_for(bees), first);
  EXPECT_EQ(drawn_for(visitor), first);
}

TEST_F(DrawnBoard, PassesNoFrozenResultOnWhoeverAsksFirst) {
  add("t1", 7min, Verdict::WA);
  add("t1", 240min, Verdict::AC);
  for (int round = 0; round < 2; ++round) {
    for (const Account& knows : {jury, ants}) {
      EXPECT_THAT(drawn_for(knows)->cells[0], EndsWith("240<i>2 tries</i>"));
      for (const Account& other : {bees, visitor})
        EXPECT_THAT(drawn_for(other)->cells[0], EndsWith("<td class=p>?<i>1 + 1 tries</i>"));
    }
  }
}

TEST(ContestTimeText, IsRoundedDown) {
  EXPECT_EQ(contest_time_text(1h + 23min + 45999ms), "1:23:45");
  EXPECT_EQ(contest_time_text(100h), "100:00:00");
  EXPECT_EQ(contest_time_text(-5min), "-0:05:00");
}

}  // namespace
}  // namespace judge::server
