#include <nlohmann/json.hpp>

#include "support/browser.hpp"
#include "support/contest.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// The contest's problems alone, and a feed in which "Swift" solves X at once, and Y in the freeze.
class ReplayFolder : public ContestFolder {
 public:
  ReplayFolder(std::string_view duration, std::string_view freeze, std::string_view second_solve) {
    for (const char* file : {"contest.yaml", "problems.yaml", "accounts.yaml"})
      fs::remove(*this / "spring" / file);
    write("feed.ndjson",
          fmt::format(R"({{"type":"contest","data":{{"name":"Last Spring","duration":"{}",)"
                      R"("scoreboard_freeze_duration":"{}"}}}})"
                      "\n"
                      R"({{"type":"submissions","data":{{"id":"2","team_id":"you",)"
                      R"("problem_id":"p2","contest_time":"{}"}}}})",
                      duration, freeze, second_solve) +
              R"(
{"type":"problems","data":[{"id":"double","label":"X"},{"id":"p2","label":"Y","name":"Opposites"}]}
{"type":"teams","data":{"id":"you","name":"Swift <i>"}}
{"type":"submissions","data":{"id":"1","team_id":"you","problem_id":"double","contest_time":"0:00:00.7"}}
{"type":"judgements","data":{"id":"1","submission_id":"1","judgement_type_id":"AC"}}
{"type":"judgements","data":{"id":"2","submission_id":"2","judgement_type_id":"AC"}}
)");
  }
  ReplayFolder() : ReplayFolder("5:00:00", "1:00:00", "4:30:00") {}

  Served replay(std::vector<std::string> options = {}) const {
    options.insert(options.end(), {"--replay", *this / "feed.ndjson"});
    return serve(std::move(options));
  }
};

/// How many Swift has solved, with a question mark if any is pending.
std::string standing_of_swift(const Answer& page) {
  const std::string row = page.find("Swift &lt;i&gt;(.*?)(<tr|</table|\n|$)");
  return Answer{.body = row}.find(R"(<td class=n>(\d+))") +
         (row.find("class=p") == std::string::npos ? "" : "?");
}

/// Follows the page as a browser does, until `is_there` holds.
Answer followed(Client& client, const std::string& path, const auto& is_there) {
  Answer page = client.get(path);
  for (int round = 0; round < 50 && !is_there(page); ++round)
    page = client.get(path + "?since=" + page.find(R"re(data-since="(\d+)")re"));
  return page;
}

TEST(Replay, TheRecordingPlaysFreezesAndThawsByItself) {
  const ReplayFolder folder("0:00:02.5", "0:00:01.5", "0:00:01.2");
  const Served served = folder.replay();
  Client learner = served.learner();
  EXPECT_THAT(learner.get("/").body, AllOf(HasSubstr("Last Spring"), Not(HasSubstr("Opposites"))));
  EXPECT_NE(learner.get("/problems/negate").status, 200);
  EXPECT_EQ(standing_of_swift(learner.get("/scoreboard")), "0");

  learner.post("/start");
  const Answer thawed = followed(learner, "/scoreboard", [](const Answer& page) {
    const std::string standing = standing_of_swift(page);
    const bool is_frozen = page.body.find("was frozen") != std::string::npos;
    EXPECT_FALSE(is_frozen && standing == "2");
    return standing == "2";
  });
  EXPECT_THAT(thawed.body, HasSubstr("final results"));
  EXPECT_THAT(learner.settled(learner.hand_in("double", "a.py", ContestFolder::doubles)).body,
              AllOf(HasSubstr("Accepted"), HasSubstr("Practice")));
}

TEST(Replay, TheLearnerIsATeamWhoseWorkLastsUntilTheyStartAgain) {
  const ReplayFolder folder;
  Served served = folder.replay();
  EXPECT_NE(Client(served.port()).post("/start").location(), "/");
  Client learner = served.learner();
  EXPECT_THAT(learner.get("/").body, HasSubstr("Start the clock"));
  for (const char* path : {"/jury", "/api/contests", "/clarifications"})
    EXPECT_EQ(learner.get(path).status, 404) << path;
  learner.post("/start");
  learner.settled(learner.hand_in("negate", "a.py", ContestFolder::negates));
  // A page from before the start.
  learner.post("/start");
  served.end();
  served.start();
  EXPECT_THAT(learner.get("/").body, HasSubstr("1 of 2 solved"));
  learner.post("/start", {{"again", "yes"}});
  EXPECT_THAT(learner.get("/").body, AllOf(HasSubstr("0 of 2 solved"), HasSubstr("Practice")));
  EXPECT_EQ(folder.read("spring/.judge/.gitignore"), "*\n");
}

TEST(Replay, AJudgeErrorIsExplainedAndJudgedAgain) {
  const ReplayFolder folder;
  const Served served = folder.replay();
  Client learner = served.learner();
  learner.post("/start");
  const std::string sound = folder.read("spring/negate/problem.yaml");
  folder.write("spring/negate/problem.yaml", "limits: [");
  const std::string path = learner.hand_in("negate", "a.py", ContestFolder::negates);
  const Answer held = followed(learner, path, [](const Answer& page) {
    return page.body.find("Judge error") != std::string::npos;
  });
  EXPECT_THAT(held.body, HasSubstr("problem.yaml"));
  folder.write("spring/negate/problem.yaml", sound);
  EXPECT_THAT(learner.settled(path).body, HasSubstr("Accepted"));
}

TEST(Replay, NeverSharesItsDataWithAContest) {
  const ReplayFolder folder;
  const ContestFolder real;
  real.serve();
  EXPECT_THAT(error_of([&] { folder.replay({"--data", real / "spring/.judge"}); }),
              HasSubstr("a replay needs a folder of its own"));
  folder.replay();
  EXPECT_THAT(error_of([&] { real.serve({"--data", folder / "spring/.judge/replay"}); }),
              HasSubstr("holds a replay"));
  EXPECT_THAT(error_of([&] { folder.replay({"--roster", folder / "feed.ndjson"}); }),
              HasSubstr("for one learner"));
}

TEST(Replay, TheButtonStartsItInABrowser) {
  if (const std::string obstacle = Browser::obstacle(); !obstacle.empty()) GTEST_SKIP() << obstacle;
  const ReplayFolder folder;
  const Served served = folder.replay();
  Browser browser;
  browser.go_to(served.announcement()["url"]);
  browser.navigate_by([&] { browser.click("#start"); });
  EXPECT_THAT(browser.text_of("#problems"), HasSubstr("Opposites"));
  browser.go_to(served.url("/scoreboard"));
  browser.wait_until("document.querySelector('td.f') !== null");
  EXPECT_THAT(browser.complaints(), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
