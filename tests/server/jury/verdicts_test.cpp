#include <re2/re2.h>

#include "server/jury/held_contest.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<int> listed_in(const Answer& page) {
  std::vector<int> numbers;
  re2::StringPiece rest = page.body;
  for (int number = 0; RE2::FindAndConsume(&rest, R"(>#(\d+)</a>)", &number);)
    numbers.push_back(number);
  return numbers;
}

TEST(JurySubmissions, AreFilteredMarkedAndPaged) {
  const ContestFolder folder;
  HeldContest held(folder);
  Client& jury = held.jury;
  held.judged(held.t1, "double", ContestFolder::doubles);
  held.judged(held.t2, "double", ContestFolder::negates);
  held.judged(jury, "negate", ContestFolder::negates);
  jury.post("/jury/end", {{"at", ""}});
  held.page_with("/jury", "Over");
  held.judged(held.t1, "negate", ContestFolder::negates);
  const auto listed = [&](const std::string& query) {
    return listed_in(jury.get("/jury/submissions?" + query));
  };
  EXPECT_THAT(listed(""), ElementsAre(4, 3, 2, 1));
  EXPECT_THAT(listed("problem=double"), ElementsAre(2, 1));
  EXPECT_THAT(listed("team=t1&problem=negate&language=python3"), ElementsAre(4));
  EXPECT_THAT(listed("verdict=WA"), ElementsAre(2));
  EXPECT_THAT(listed("kind=contest&verdict=AC"), ElementsAre(1));
  EXPECT_THAT(listed("held=yes"), ElementsAre());
  EXPECT_THAT(jury.get("/jury/submissions").body,
              testing::ContainsRegex("#4<.*>practice<.*#3<.*s own<.*#2<.*&lt;b&gt;Bold"));
  EXPECT_EQ(jury.post("/jury/rejudge", {{"problem", "doubel"}}).status, 400U);
  EXPECT_EQ(jury.post("/jury/rejudge", {{"submission", "x"}}).status, 400U);

  for (int more = 1; more <= 100; ++more) {
    const std::string path = jury.hand_in("negate", "main.py", ContestFolder::negates);
    if (more % 40 == 0) jury.settled("/jury" + path);
  }
  const Answer newest = jury.get("/jury/submissions?problem=negate");
  EXPECT_EQ(listed_in(newest).size(), 100U);
  EXPECT_EQ(newest.find(R"re(rel="next" href="([^"]*))re"),
            "/jury/submissions?problem=negate&amp;before=5");
  EXPECT_THAT(listed("problem=negate&before=5"), ElementsAre(4, 3));
}

TEST(JurySubmissions, AVerdictByHandSettlesAHeldOneAndIsGivenOnce) {
  const ContestFolder folder;
  folder.write("spring/double/data/secret/thirty.ans", "1\n");
  HeldContest held(folder);
  const std::string path = held.judged(held.t1, "double", ContestFolder::doubles);
  EXPECT_EQ(held.verdict_at(path), "Held");
  EXPECT_THAT(listed_in(held.jury.get("/jury/submissions?held=yes")), ElementsAre(1));
  for (const char* verdict : {"", "JE", "fine"})
    EXPECT_EQ(held.jury.post(path + "/verdict", {{"verdict", verdict}}).status, 400U);
  for (int sent = 0; sent < 2; ++sent) held.jury.post(path + "/verdict", {{"verdict", "AC"}});
  EXPECT_EQ(held.verdict_at(path), "Accepted");
  EXPECT_THAT(held.jury.get(path).body, AllOf(HasSubstr("<td>given by hand"),
                                              Not(testing::ContainsRegex("<td>given.*<td>given"))));
  EXPECT_THAT(held.jury.get("/jury").body, Not(HasSubstr("held by")));
}

TEST(JurySubmissions, AWrongTestThatWouldOnlyCostPointsHoldsOneToo) {
  const ContestFolder folder;
  folder.write("spring/negate/problem.yaml", "name: Opposites\ntype: scoring\n");
  folder.write("spring/negate/.timelimit", "2\n");
  folder.write("spring/negate/data/testdata.yaml",
               "on_reject: continue\ngrader_flags: accept_if_any_accepted\n");
  folder.write("spring/negate/data/secret/large/wrong.in", "1\n");
  folder.write("spring/negate/data/secret/large/wrong.ans", "1\n");
  HeldContest held(folder);
  const std::string path = held.judged(held.t1, "negate", ContestFolder::negates);
  EXPECT_EQ(held.verdict_at(path), "Held");
  EXPECT_THAT(held.jury.get(path).body, HasSubstr("own solution fails"));
}

TEST(JuryRejudge, AppliesOnlyWhatWasPreviewedAndKeepsAVerdictAgainstAJudgeError) {
  const ContestFolder folder;
  HeldContest held(folder);
  Client& jury = held.jury;
  const std::string first = held.judged(held.t1, "double", HeldContest::sloppy);
  const std::string second = held.judged(held.t2, "double", HeldContest::sloppy);
  held.add_large_case();
  jury.post("/jury/rejudge", {{"team", "t1"}});
  const Answer preview = jury.settled("/jury/rejudge");
  EXPECT_THAT(listed_in(preview), ElementsAre(1));
  EXPECT_THAT(jury.get(first).body, AllOf(HasSubstr("What the rejudge found"), HasSubstr("50000")));
  EXPECT_THAT(listed_in(jury.get("/jury/submissions?outdated=yes")), ElementsAre(2, 1));

  Client colleague = ContestFolder::signed_in(held.served, "jury");
  colleague.post("/jury/rejudge", {{"team", "t2"}});
  colleague.settled("/jury/rejudge");
  EXPECT_EQ(jury.post("/jury/rejudge/apply", {hidden_field(preview, "seen")}).status, 303U);
  EXPECT_EQ(jury.post("/jury/rejudge/apply", {hidden_field(preview, "seen")}).status, 409U);
  EXPECT_EQ(held.verdict_at(first), "Wrong answer");
  EXPECT_EQ(held.verdict_at(second), "Accepted");
  EXPECT_THAT(listed_in(jury.get("/jury/submissions?changing=yes")), ElementsAre(2));
  jury.post("/jury/rejudge/discard", {hidden_field(jury.get("/jury/rejudge"), "seen")});
  EXPECT_EQ(held.verdict_at(second), "Accepted");
  EXPECT_THAT(jury.get("/jury").body, HasSubstr("A: Double has changed since it gave 1 verdict"));

  folder.write("spring/double/data/secret/large.ans", "1\n");
  jury.post("/jury/rejudge", {{"submission", "2"}});
  EXPECT_THAT(jury.settled("/jury/rejudge").body, HasSubstr("1 submission ended in a judge error"));
  jury.post("/jury/rejudge/apply");
  EXPECT_EQ(held.verdict_at(second), "Accepted");
}

TEST(JuryRejudge, PreviewsScores) {
  const ContestFolder folder;
  folder.score_by_subtask();
  HeldContest held(folder);
  const std::string path =
      held.judged(held.t1, "negate", "n = int(input())\nprint(-n if n < 5000 else 0)\n");
  folder.write("spring/negate/data/secret/large/more.in", "6000\n");
  folder.write("spring/negate/data/secret/large/more.ans", "-6000\n");
  held.jury.post("/jury/rejudge", {{"problem", "negate"}});
  EXPECT_THAT(held.jury.settled("/jury/rejudge").body, HasSubstr("100 points &rarr; <b>30 points"));
  EXPECT_EQ(held.jury.post(path + "/verdict", {{"verdict", "AC"}}).status, 400U);
}

TEST(JuryRejudge, SurvivesKillsOfTheServer) {
  const ContestFolder folder;
  HeldContest held(folder);
  const std::string path =
      held.judged(held.t1, "double",
                  std::string(HeldContest::sloppy) + "import time\ntime.sleep(n == 50000)\n");
  held.add_large_case();
  ASSERT_EQ(held.jury.post("/jury/rejudge").status, 303U);
  held.served.end();
  held.served.start();
  const Answer preview = held.jury.settled("/jury/rejudge");
  EXPECT_THAT(preview.body, HasSubstr("1 verdict would change"));
  held.served.end();
  held.served.start();
  EXPECT_EQ(held.verdict_at(path), "Accepted");
  EXPECT_EQ(held.jury.post("/jury/rejudge/apply", {hidden_field(preview, "seen")}).status, 303U);
  held.served.end();
  held.served.start();
  EXPECT_EQ(held.verdict_at(path), "Wrong answer");
  EXPECT_THAT(held.jury.get(path).body, AllOf(HasSubstr("50000"), HasSubstr("<td>rejudged")));
}

}  // namespace
}  // namespace judge::test
