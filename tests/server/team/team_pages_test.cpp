#include <thread>

#include "base/archive.hpp"
#include "support/contest.hpp"
#include "toolchain/sources.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* right_on_small_numbers = "n = int(input())\nprint(-n if n < 100 else n)\n";

std::string row_of(const Answer& board, const std::string& team) {
  return board.find("(?m)^(<tr.*<bdi>" + team + ".*)$");
}

std::vector<std::string> names_in_zip(const Answer& answer) {
  const Folder folder;
  extract_archive(folder.write("files.zip", answer.body), folder / "files");
  std::vector<std::string> names;
  for (const auto& [name, file] : list_own_files(folder / "files")) names.push_back(name);
  return names;
}

// A problem's page follows the team's submissions for ever, so it never settles.
Answer once_open(Client& client, const std::string& path) {
  Answer page = client.get(path);
  while (page.headers.contains("refresh")) page = client.get(path);
  return page;
}

// The page, once news has made it fit the pattern.
Answer once_it_has(Client& client, const std::string& path, const std::string& pattern) {
  Answer page = client.get(path);
  for (int round = 0; round < 20 && page.find('(' + pattern + ')').empty(); ++round)
    page = client.get(path + "?since=" + page.find(R"re(data-version="(\d+)")re"));
  return page;
}

TEST(TeamPages, NameNoProblemBeforeTheStartThoughTheJuryTestsThem) {
  const ContestFolder contest(-30, "public: true\n");
  const Served served = contest.serve();
  Client jury = ContestFolder::signed_in(served, "jury");
  EXPECT_THAT(once_open(jury, "/problems/negate").body,
              AllOf(HasSubstr("its opposite"), HasSubstr("is a test")));
  const std::string test = jury.hand_in("negate", "b.py", ContestFolder::negates);
  EXPECT_EQ(jury.get(test).location(), "/jury" + test);
  EXPECT_EQ(jury.get("/").location(), "/jury");
  EXPECT_EQ(jury.post("/clarifications", {{"text", "To nobody"}}).status, 403);
  EXPECT_THAT(jury.get("/scoreboard").body, HasSubstr("Opposites"));

  const auto names_no_problem = AllOf(Not(HasSubstr("negate")), Not(HasSubstr("Opposites")));
  EXPECT_THAT(jury.get("/scoreboard?view=public").body, names_no_problem);
  for (Client client : {ContestFolder::signed_in(served, "t1"), Client(served.port())}) {
    for (const char* path : {"/", "/scoreboard", "/clarifications", "/news"}) {
      const Answer page = client.get(path);
      EXPECT_EQ(page.status, 200) << path;
      EXPECT_THAT(page.body, names_no_problem) << path;
    }
    EXPECT_THAT(client.get("/scoreboard").body, HasSubstr("&lt;b&gt;Bold&lt;/b&gt; &amp; Co"));
    for (const char* path : {"/problems/negate", "/problems/negate/samples"})
      EXPECT_EQ(client.get(path).status, 404) << path;
    EXPECT_GE(client.post("/submit", {{"problem", "negate"}, {"files", "1", "b.py"}}).status, 400);
  }
}

TEST(TeamPages, GiveVisitorsOfAPublicContestTheStatementAndOnlyWhatASolverMaySee) {
  const ContestFolder contest(30, "public: true\n");
  contest.write("spring/problems.yaml",
                contest.read("spring/problems.yaml") + "- {id: guess, label: C, rgb: '#ff0000'}\n");
  contest.write(
      "spring/guess/problem.yaml",
      "problem_format_version: 2025-09\nname: Guess\ntype: interactive\nlimits: {time_limit: 1}\n");
  contest.write("spring/guess/output_validator/judge.py", "import sys\nsys.exit(42)\n");
  contest.write("spring/guess/attachments/testing_tool.py", "pass\n");
  for (const std::string name : {"sample/1", "secret/1"}) {
    contest.write("spring/guess/data/" + name + ".in", "the number\n");
    contest.write("spring/guess/data/" + name + ".ans", "the number\n");
  }
  contest.write("spring/guess/data/sample/1.interaction", ">5\n<correct\n");
  const Served served = contest.serve();
  Client visitor(served.port());
  EXPECT_THAT(once_open(visitor, "/problems/negate").body,
              AllOf(HasSubstr("its opposite"), Not(HasSubstr("<form"))));
  EXPECT_THAT(names_in_zip(visitor.get("/problems/negate/samples")),
              ElementsAre("negate/1.ans", "negate/1.in"));
  EXPECT_THAT(once_open(visitor, "/problems/guess").body,
              AllOf(HasSubstr("Download the attachments"), Not(HasSubstr("the number"))));
  EXPECT_THAT(names_in_zip(visitor.get("/problems/guess/samples")),
              ElementsAre("guess/1.interaction"));
  EXPECT_THAT(visitor.get("/").body, AllOf(HasSubstr("2 s, 2"), HasSubstr("fill=\"#ff0000\"")));
}

TEST(TeamPages, TakeAFormOnceAndKeepARefusedQuestion) {
  const ContestFolder contest;
  const Served served = contest.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  const Fields program{{"form", "one"},
                       {"problem", "negate"},
                       {"language", "python3"},
                       {"source", ContestFolder::negates}};
  const std::string path = team.post("/submit", program).location();
  EXPECT_EQ(team.post("/submit", program).location(), path);
  EXPECT_THAT(team.settled(path).body, AllOf(HasSubstr("Accepted"), HasSubstr("main.py")));
  EXPECT_THAT(team.get("/").body,
              AllOf(HasSubstr("1 of 2 solved, penalty 30"), HasSubstr("1 try")));
  EXPECT_THAT(team.post("/submit", {{"files", "1", "b.py"}}).body, HasSubstr("choose a problem"));
  EXPECT_EQ(ContestFolder::signed_in(served, "t2").get(path).status, 404);

  const Fields question{
      {"seen", team.get("/clarifications").find(R"re(name="seen" value="(\d+)")re")},
      {"text", "Where is the pizza?"}};
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(team.post("/clarifications", question).status, 303);
  EXPECT_THAT(team.get("/clarifications").body,
              AllOf(HasSubstr("pizza"), Not(HasSubstr("clarification-2"))));
  const std::string long_question(5000, 'q');
  const Answer refused =
      team.post("/clarifications", {{"problem", "negate"}, {"text", long_question}});
  EXPECT_EQ(refused.status, 413);
  EXPECT_THAT(refused.body,
              AllOf(HasSubstr(long_question), HasSubstr("value=\"negate\" selected")));

  Client visitor(served.port());
  ContestFolder::signed_in(served, "jury")
      .post("/jury/clarifications", {{"reply_to", "1"}, {"text", "In the hall."}});
  for (const char* page : {"/", "/clarifications"})
    EXPECT_THAT(visitor.get(page).body, AllOf(HasSubstr("In the hall."), Not(HasSubstr("pizza"))));
  EXPECT_THAT(visitor.get("/").body,
              AllOf(HasSubstr("Opposites"), Not(HasSubstr("href=\"/problems"))));
}

TEST(TeamPages, ShowOnlyTheVerdictThatStandsAndNothingOfASecretCase) {
  const ContestFolder contest;
  const Served served = contest.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  Client jury = ContestFolder::signed_in(served, "jury");
  const std::string secretly = team.hand_in("negate", "b.py", right_on_small_numbers);
  EXPECT_THAT(team.settled(secretly).find("(?s)<main(.*)"),
              AllOf(HasSubstr("Wrong answer"), HasSubstr("is secret"), Not(HasSubstr("-4444")),
                    Not(HasSubstr("forty"))));

  const std::string on_sample = team.hand_in("negate", "b.py", "print('z' * 3)\n");
  EXPECT_THAT(team.settled(on_sample).body, HasSubstr("zzz"));
  jury.post("/jury" + on_sample + "/verdict", {{"verdict", "AC"}});
  EXPECT_THAT(team.get(on_sample).body, AllOf(HasSubstr("vA\">Accepted"), Not(HasSubstr("zzz"))));

  contest.write("spring/negate/data/secret/large/forty.in", "44\n");
  contest.write("spring/negate/data/secret/large/forty.ans", "-44\n");
  ASSERT_EQ(jury.post("/jury/rejudge", {{"submission", "1"}}).status, 303);
  once_it_has(jury, "/jury/rejudge", "id=\"apply\"");
  EXPECT_THAT(team.get(secretly).body,
              AllOf(HasSubstr("vW\">Wrong answer"), Not(HasSubstr("again"))));
  ASSERT_EQ(jury.post("/jury/rejudge/apply").status, 303);
  EXPECT_THAT(team.get(secretly).body,
              HasSubstr("This was judged again. Before that it had: Wrong answer."));

  contest.write("spring/negate/output_validator/broken.py", "raise SystemExit(1)\n");
  const std::string held = team.hand_in("negate", "c.py", ContestFolder::negates);
  EXPECT_THAT(once_it_has(jury, "/jury" + held, "Held").body, HasSubstr("Held"));
  for (const std::string& path :
       {held, std::string("/"), std::string("/problems/negate/submissions")})
    EXPECT_THAT(team.get(path).body,
                AllOf(HasSubstr("Pending"), Not(HasSubstr("Held")), Not(HasSubstr("error"))));
}

TEST(TeamPages, ShowSubtasksAndKeepAFrozenScoreToItsTeamUntilTheThaw) {
  const ContestFolder contest(270);
  contest.score_by_subtask();
  const Served served = contest.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  Client jury = ContestFolder::signed_in(served, "jury");
  Client visitor(served.port());
  EXPECT_THAT(team.settled(team.hand_in("negate", "b.py", right_on_small_numbers)).body,
              AllOf(HasSubstr("30 points"), HasSubstr("30 / 30"), HasSubstr("0 / 70")));
  EXPECT_THAT(team.get("/").body, HasSubstr("30 of 100 points"));
  for (Client* client : {&team, &jury})
    EXPECT_THAT(row_of(client->get("/scoreboard"), "The Arsonists"), HasSubstr("<td class=h>30"));
  for (const Answer& board : {visitor.get("/scoreboard"), jury.get("/scoreboard?view=public"),
                              ContestFolder::signed_in(served, "t2").get("/scoreboard")}) {
    EXPECT_THAT(board.body, HasSubstr("frozen with 60 minutes to go"));
    EXPECT_THAT(row_of(board, "The Arsonists"),
                AllOf(HasSubstr("<td class=p>?"), Not(HasSubstr("30"))));
  }
  for (const char* step : {"/jury/end", "/jury/thaw", "/jury/finalize"}) {
    ASSERT_EQ(jury.post(step).status, 303) << step;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const Answer board = visitor.get("/scoreboard");
  EXPECT_THAT(board.body, HasSubstr("final results"));
  EXPECT_THAT(row_of(board, "The Arsonists"), HasSubstr("<td class=h>30"));
}

TEST(TeamPages, RankAGroupAmongItself) {
  const ContestFolder contest;
  contest.write("spring/groups.json", R"([{"id": "school", "name": "Schools"}])");
  contest.write("spring/organizations.json", R"([{"id": "tc", "name": "Town <College>"}])");
  contest.write("spring/teams.json", R"([{"id": "t1", "name": "Ants"},
    {"id": "t2", "name": "Bees", "group_ids": ["school"], "organization_id": "tc"},
    {"id": "t3", "name": "Cats", "group_ids": ["school"]}])");
  contest.write("spring/accounts.yaml", R"(
- {id: t1, username: t1, password: t1-secret, type: team, team_id: t1}
- {id: jury, username: jury, password: jury-secret, type: admin}
)");
  const Served served = contest.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  team.settled(team.hand_in("negate", "b.py", ContestFolder::negates));
  const Answer all = team.get("/scoreboard");
  EXPECT_THAT(all.body, HasSubstr("/scoreboard?group=school"));
  EXPECT_THAT(row_of(all, "Ants"), HasSubstr("id=own"));
  EXPECT_THAT(row_of(all, "Bees"),
              AllOf(HasSubstr("<tr><td>2<"), HasSubstr("Town &lt;College&gt;")));
  EXPECT_THAT(row_of(all, "Cats"), HasSubstr("<tr><td>2<"));
  const Answer schools = team.get("/scoreboard?group=school");
  EXPECT_EQ(row_of(schools, "Ants"), "");
  EXPECT_THAT(row_of(schools, "Cats"), HasSubstr("<tr><td>1<"));
  EXPECT_EQ(team.get("/scoreboard?group=other").status, 404);
}

}  // namespace
}  // namespace judge::test
