#include "server/replay/replay_setup.hpp"
#include "support/folder.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;
using enum Verdict;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using Submissions = std::vector<RecordedSubmission>;

const std::string opening =
    R"({"type":"contest","id":null,"data":{"name":"Autumn","duration":"3:00:00.000","scoreboard_freeze_duration":"0:30:00","penalty_time":"0:10:00"}}
{"type":"judgement-types","id":null,"data":[{"id":"OK","solved":true},{"id":"PE","solved":false,"penalty":false},{"id":"CE","solved":false,"penalty":true}]}
{"type":"problems","id":null,"data":[{"id":"b","label":"B","name":"Bees","ordinal":2,"max_score":50},{"id":"a","label":"A","name":"Ants","ordinal":1,"rgb":"ff0000"}]}
{"type":"teams","id":"1","data":{"id":"1","name":"Ones","organization_id":"gone","group_ids":null}}
)";

Recording recorded(const std::string& feed) {
  return read_recording(test::Folder().write("feed.ndjson", feed));
}

std::string event(std::string_view type, const std::string& properties) {
  return fmt::format(R"({{"type":"{}","data":{{{}}}}})", type, properties) + '\n';
}

std::string sent(int id, std::string_view time, std::string_view team = "1") {
  return event("submissions",
               fmt::format(R"("id":{},"team_id":"{}","problem_id":"b","contest_time":"{}")", id,
                           team, time));
}

std::string judged(int id, int submission, std::string_view type, std::string_view more = "") {
  return event("judgements", fmt::format(R"("id":{},"submission_id":{},"judgement_type_id":"{}"{})",
                                         id, submission, type, more));
}

std::vector<std::optional<Verdict>> verdicts_in(const std::string& events) {
  std::vector<std::optional<Verdict>> all;
  for (const auto& one : recorded(opening + events).submissions) all.push_back(one.verdict);
  return all;
}

TEST(Recording, HasTheRulesAndWhatWasSubmittedInTime) {
  const Recording recording =
      recorded(opening + sent(1, "2:59:59.999") + sent(2, "3:00:00") + sent(3, "-0:00:00.001") +
               sent(4, "00:00:01.5") + sent(5, "1:00:00", "jury") + judged(1, 4, "OK"));
  EXPECT_EQ(recording.title, "Autumn");
  EXPECT_EQ(recording.times, (ContestTimes{std::nullopt, 3h, 30min}));
  EXPECT_EQ(recording.penalty, 10min);
  EXPECT_EQ(recording.problems.at(0).rgb, "#ff0000");
  EXPECT_EQ(recording.participants.teams.at(0).organization, "");
  EXPECT_EQ(recording.submissions, (Submissions{{"1", 1, 1500ms, AC}, {"1", 1, 3h - 1ms}}));
}

TEST(Recording, GoesByEachJudgementTypesOwnRules) {
  std::string events;
  for (int id = 0; const char* type : {"OK", "PE", "CE", "JE", "unlisted"}) {
    ++id;
    events += sent(id, "0:01:00") + judged(id, id, type);
  }
  EXPECT_THAT(verdicts_in(events), ElementsAre(AC, CE, WA, std::nullopt, WA));
}

TEST(Recording, TakesTheNewestFinishedJudgementThatIsInForce) {
  const std::string first = sent(1, "0:01:00") + judged(9, 1, "WA");
  EXPECT_THAT(verdicts_in(first + judged(10, 1, "OK") + judged(9, 1, "WA")), ElementsAre(AC));
  for (const std::string& later :
       {judged(10, 1, ""), judged(10, 1, "OK", R"(,"current":false)"),
        judged(10, 1, "OK", R"(,"valid":false)"),
        judged(10, 1, "OK") + R"({"type":"judgements","id":"10","data":null})"}) {
    EXPECT_THAT(verdicts_in(first + later), ElementsAre(WA)) << later;
  }
  EXPECT_THAT(verdicts_in(first + R"({"type":"judgements","id":null,"data":[]})"),
              ElementsAre(std::nullopt));
}

TEST(Recording, ReadsTheOlderFormWithAnEventsOwnId) {
  const Recording recording = recorded(
      R"({"type":"contests","id":"e1","op":"create","data":{"duration":"5:00:00","penalty_time":15}}
{"type":"problems","id":"e2","op":"create","data":{"id":"a"}}
{"type":"teams","id":"e3","op":"create","data":{"id":"e6","name":"Old"}}
{"type":"teams","id":"e4","op":"update","data":{"id":"e6","name":"New"}}
{"type":"teams","id":"e5","op":"create","data":{"id":"2","name":"Withdrawn"}}
{"type":"teams","id":"e6","op":"delete","data":{"id":"2"}})");
  EXPECT_EQ(recording.penalty, 15min);
  EXPECT_THAT(recording.participants.teams, ElementsAre(Field(&Team::name, "New")));
}

TEST(Recording, LeavesOutTeamsThatAreNotOnTheScoreboard) {
  const std::string feed = opening + event("groups", R"("id":"staff","hidden":true)") +
                           event("groups", R"("id":"main")") +
                           event("teams", R"("id":"2","hidden":true)") +
                           event("teams", R"("id":"3","group_ids":["staff"])") +
                           event("teams", R"("id":"4","group_ids":["staff","main"])") +
                           sent(1, "0:01:00", "2") + sent(2, "0:01:00", "3");
  EXPECT_THAT(recorded(feed).participants.teams,
              ElementsAre(Field(&Team::id, "1"), Field(&Team::groups, ElementsAre("main"))));
  EXPECT_EQ(recorded(feed).submissions, Submissions());
  const auto main = event("contest", R"("duration":"1:00:00","main_scoreboard_group_id":"main")");
  EXPECT_THAT(recorded(feed + main).participants.teams, ElementsAre(Field(&Team::id, "4")));
}

TEST(Recording, HasScores) {
  const Recording recording =
      recorded(opening + event("contest", R"("duration":"1:00:00","scoreboard_type":"score")") +
               sent(1, "0:01:00") + judged(1, 1, "PE", R"(,"score":12.5)") + sent(2, "0:02:00") +
               judged(2, 2, "OK"));
  EXPECT_EQ(recording.submissions, (Submissions{{"1", 1, 1min, WA, 12.5}, {"1", 1, 2min, AC, 50}}));
}

TEST(Recording, IsTheSameWithAByteOrderMarkAndWindowsLines) {
  const std::string feed = opening + sent(1, "0:01:00");
  std::string saved = "\xef\xbb\xbf";
  for (const char c : feed) saved += c == '\n' ? "\r\n \r\n" : std::string(1, c);
  EXPECT_EQ(recorded(saved).submissions, (Submissions{{"1", 1, 1min}}));
}

TEST(Recording, AFaultNamesFileAndLine) {
  const auto fault = [](const std::string& feed) {
    return test::error_of([&] { recorded(feed); });
  };
  EXPECT_THAT(fault(opening + "\n{\"type\":\"tea"),
              HasSubstr("feed.ndjson:6: this is not an event"));
  EXPECT_THAT(fault(opening + sent(1, "61")), HasSubstr(":5: \"contest_time\" must be like"));
  EXPECT_THAT(fault(event("teams", R"("id":"1","hidden":"yes")")), HasSubstr("true or false"));
  EXPECT_THAT(fault(event("contest", R"("duration":"0:00:00")")), HasSubstr(":1: \"duration\""));
  EXPECT_THAT(fault(""), HasSubstr("feed.ndjson: it has no event of the type \"contest\""));
  EXPECT_THAT(fault(std::string(longest_feed_line.count + 1, '[')), HasSubstr("longer than 16"));

  const test::Folder folder{{"large.ndjson", opening}};
  fs::resize_file(folder / "large.ndjson", largest_feed.count + 1);
  EXPECT_THAT(test::error_of([&] { read_recording(folder / "large.ndjson"); }), HasSubstr("512"));
}

TEST(ReplaySetup, MatchesProblemsByIdThenNameThenLabel) {
  const auto matched = [](std::vector<ContestProblem> problems) {
    ContestSetup setup{.problems = std::move(problems)};
    const auto notes = set_up_replay(setup, recorded(opening), "feed", 1);
    return fmt::format("{} {} {}", setup.problems.at(0).id, setup.problems.at(1).id, notes.size());
  };
  EXPECT_EQ(matched({{"b", "A", "Ants"}, {"a", "B", "Bees"}}), "a b 0");
  EXPECT_EQ(matched({{"x", "A", "BEES"}, {"y", "B", "ants"}}), "y x 0");
  EXPECT_EQ(matched({{"x", "B", "Ex"}, {"a", "C", "Why"}}), "a x 1");
  EXPECT_THAT(test::error_of([&] { matched({{"b", "A", "Bees"}, {"x", "C", "Ex"}}); }),
              AllOf(HasSubstr("only in the feed: A (a, \"Ants\")"),
                    HasSubstr("only in the folder: C (x, \"Ex\")")));
}

}  // namespace
}  // namespace judge::server
