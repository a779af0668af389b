#include "server/jury/held_contest.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string phase_for(Client& jury) { return jury.get("/jury").find(R"re(id="phase">([^<]*))re"); }

std::string time_for(Client& jury, const std::string& name) {
  return jury.get("/jury").find(name + "<dd>([^<]*)");
}

TEST(JuryControls, TheStartIsSetTakenBackAndNeverBroughtOnByATypingMistake) {
  const ContestFolder folder(-60);
  HeldContest held(folder);
  Client& jury = held.jury;
  EXPECT_EQ(phase_for(jury), "Waiting for the start");
  EXPECT_EQ(jury.post("/jury/start", {{"at", "next week"}}).status, 400U);
  EXPECT_EQ(jury.post("/jury/start", {{"at", "2020-04-10T10:00"}, {"ask", "yes"}}).location(),
            "/jury/start?now=yes");
  EXPECT_EQ(phase_for(jury), "Waiting for the start");

  const http::Field stale = hidden_field(jury.get("/jury/start"), "from");
  jury.post("/jury/start", {{"at", "2099-04-10T10:00"}, {"ask", "yes"}, stale});
  EXPECT_THAT(time_for(jury, "Start"), HasSubstr("Fri 10 Apr 2099, 10:00 "));
  EXPECT_THAT(jury.get("/jury/start").body, HasSubstr(R"(value="2099-04-10T10:00")"));
  EXPECT_EQ(jury.post("/jury/start", {{"at", ""}, stale}).status, 409U);

  jury.post("/jury/start", {{"unschedule", "yes"}});
  EXPECT_EQ(phase_for(jury), "Not scheduled");
  EXPECT_EQ(jury.post("/jury/end", {{"minutes", "5"}}).status, 409U);

  const http::Field from = hidden_field(jury.get("/jury/start?now=yes"), "from");
  EXPECT_EQ(jury.post("/jury/start", {from}).location(), "/jury");
  EXPECT_EQ(phase_for(jury), "Running");
  held.t1.hand_in("double", "main.py", ContestFolder::doubles);
  EXPECT_EQ(jury.post("/jury/start", {from}).location(), "/jury");
  EXPECT_EQ(jury.post("/jury/start", {{"at", "2099-04-10T10:00"}}).status, 409U);
  EXPECT_THAT(jury.get("/jury").body, Not(HasSubstr("/jury/start")));
}

TEST(JuryControls, MinutesAreAddedOnceAndThePhasesComeInTheirOrder) {
  const ContestFolder folder(250);
  HeldContest held(folder);
  Client& jury = held.jury;
  EXPECT_EQ(phase_for(jury), "Running, with the scoreboard frozen");
  const http::Field from = hidden_field(jury.get("/jury/end"), "from");
  for (int sent = 0; sent < 2; ++sent) {
    EXPECT_EQ(jury.post("/jury/end", {{"minutes", "15"}, from}).location(), "/jury");
    EXPECT_EQ(time_for(jury, "Length"), "5:15:00");
  }
  EXPECT_EQ(jury.post("/jury/end", {{"minutes", "20"}, from}).status, 409U);
  for (const char* minutes : {"", "soon", "1.5", "9000000000000000000"})
    EXPECT_EQ(jury.post("/jury/end", {{"minutes", minutes}}).status, 400U) << minutes;
  EXPECT_EQ(jury.post("/jury/end", {{"minutes", "-500"}, {"ask", "yes"}}).location(),
            "/jury/end?now=yes");
  jury.post("/jury/end", {{"minutes", "-5"}});
  EXPECT_EQ(time_for(jury, "Length"), "5:10:00");

  EXPECT_EQ(held.t1.post("/jury/end", {{"at", ""}}).status, 403U);
  for (const char* early : {"/jury/thaw", "/jury/finalize"})
    EXPECT_EQ(jury.post(early).status, 409U);
  const http::Field last = hidden_field(jury.get("/jury/end?now=yes"), "from");
  for (int sent = 0; sent < 2; ++sent)
    EXPECT_EQ(jury.post("/jury/end", {last}).location(), "/jury");
  held.page_with("/jury", "Over, with the scoreboard frozen");
  jury.post("/jury/thaw");
  jury.post("/jury/finalize");
  EXPECT_EQ(phase_for(jury), "Final");
  EXPECT_EQ(jury.post("/jury/teams/t1/disqualify").status, 409U);
  jury.post("/jury/reopen");
  EXPECT_EQ(phase_for(jury), "Over");
  EXPECT_THAT(jury.get("/jury/backup").body, testing::StartsWith("SQLite format 3"));
}

TEST(JuryControls, AnEndThatWouldFreezeTheScoreboardAtOnceIsConfirmedFirst) {
  const ContestFolder folder(30);
  HeldContest held(folder);
  Client& jury = held.jury;
  EXPECT_EQ(jury.post("/jury/end", {{"minutes", "-180"}, {"ask", "yes"}}).location(), "/jury");
  const Answer question =
      jury.get(jury.post("/jury/end", {{"minutes", "-45"}, {"ask", "yes"}}).location());
  EXPECT_THAT(question.body, HasSubstr("Freeze the scoreboard now?"));
  EXPECT_EQ(phase_for(jury), "Running");
  for (int sent = 0; sent < 2; ++sent) {
    EXPECT_EQ(jury.post("/jury/end", {hidden_field(question, "from"), hidden_field(question, "to")})
                  .location(),
              "/jury");
    EXPECT_EQ(time_for(jury, "Length"), "1:15:00");
  }
  EXPECT_EQ(phase_for(jury), "Running, with the scoreboard frozen");
  EXPECT_EQ(jury.post("/jury/end", {{"minutes", "-5"}, {"ask", "yes"}}).location(), "/jury");
}

TEST(JuryOverview, NamesAProblemThatCannotBeOpenedAndAStatementThatFails) {
  const ContestFolder folder;
  folder.write("spring/negate/statement/problem.en.md", "![a map](missing.png)\n");
  HeldContest held(folder);
  EXPECT_THAT(held.page_with("/jury", "B: Opposites has mistakes in its statement").body,
              HasSubstr("missing.png"));
  fs::remove(folder / "spring/double/data/secret/thirty.in");
  folder.write("spring/double/problem.yaml", "limits: [\n");
  held.judged(held.t1, "double", ContestFolder::doubles);
  EXPECT_THAT(held.page_with("/jury", "A: Double cannot be opened").body,
              AllOf(HasSubstr("problem.yaml"), HasSubstr("1 submission held")));
}

TEST(JuryClarifications, UnansweredOnesComeFirstAndNothingIsSentTwice) {
  const ContestFolder folder;
  HeldContest held(folder);
  Client& jury = held.jury;
  held.t1.post("/clarifications", {{"text", "Is n <b>even</b>?"}, {"problem", "double"}});
  held.t2.post("/clarifications", {{"text", "When is lunch?"}});
  const http::Field seen = hidden_field(jury.get("/jury/clarifications"), "seen");
  for (int sent = 0; sent < 2; ++sent)
    jury.post("/jury/clarifications", {{"text", "Pizza!"}, seen});
  Answer page = jury.get("/jury/clarifications");
  EXPECT_THAT(page.body, testing::ContainsRegex("2 questions.*&lt;b&gt;even.*lunch.*Pizza"));
  EXPECT_THAT(page.body, Not(testing::ContainsRegex("Pizza.*Pizza")));
  EXPECT_THAT(jury.get("/jury").body, HasSubstr("2 questions to answer"));

  EXPECT_THAT(jury.get("/jury/clarifications/1").body, HasSubstr("&gt; Is n &lt;b&gt;even"));
  EXPECT_EQ(jury.get("/jury/clarifications/3").status, 404U);
  const std::string too_long(5000, 'y');
  const Answer refusal = jury.post("/jury/clarifications", {{"text", too_long}, {"reply_to", "1"}});
  EXPECT_EQ(refusal.status, 413U);
  EXPECT_THAT(refusal.body, HasSubstr(too_long));
  for (const char* field : {"reply_to", "to", "problem"})
    EXPECT_EQ(jury.post("/jury/clarifications", {{"text", "Hm"}, {field, "x"}}).status, 400U);

  jury.post("/jury/clarifications", {{"text", "Not always."}, {"reply_to", "1"}, {"to", "t1"}});
  EXPECT_THAT(jury.get("/jury/clarifications").body,
              testing::ContainsRegex("1 question to.*lunch.*Not always.*Pizza"));
  EXPECT_THAT(held.t1.get("/clarifications").body, HasSubstr("Not always."));
  EXPECT_THAT(held.t2.get("/clarifications").body,
              AllOf(HasSubstr("Pizza!"), Not(HasSubstr("Not always."))));
}

}  // namespace
}  // namespace judge::test
