#include "problem/contest_rules.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <ctime>

#include "base/error.hpp"
#include "base/files.hpp"
#include "problem/contest.hpp"
#include "support/folder.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

// 2027-04-10T08:00:00Z.
constexpr Instant spring_morning{1'807'344'000s};

ContestRules rules_in(const std::string& text, const std::string& name = "contest.yaml") {
  const test::Folder folder{{"Spring Cup 2027/" + name, text}};
  return read_contest_rules(folder / "Spring Cup 2027");
}

TEST(ContestTimes, AreReadAsToolsAndPeopleWriteThem) {
  for (const char* text : {"2027-04-10T08:00:00Z", "2027-04-10T10:00:00+02", "2027-4-10 8:00 UTC",
                           "2027-04-10 13:30:00+0530", "2027-04-09T23:00:00.000-09:00"}) {
    EXPECT_EQ(parse_instant(text), spring_morning) << text;
  }
  EXPECT_EQ(parse_instant("2027-04-10T08:00:00.25Z"), spring_morning + 250ms);
  for (const char* text : {"", "2027-04-10", "2027-02-29T08:00Z", "2027-04-10T24:00Z",
                           "9999-01-01T00:00Z", "10/04/2027 08:00", "2027-04-10 08:00 PM"}) {
    EXPECT_EQ(parse_instant(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_contest_time("120:01:02.5"), 120h + 62500ms);
  EXPECT_EQ(parse_contest_time("-0:30"), -30min);
  for (const char* text : {"", "300", "1:60:00", "5h", "99999999999:00:00"})
    EXPECT_EQ(parse_contest_time(text), std::nullopt) << text;
}

TEST(ContestTimes, WithoutAZoneAreThisMachinesUnlessItsClockSkipsOrRepeatsThem) {
  const auto zone = environment("TZ");
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  tzset();
  EXPECT_EQ(parse_instant("2027-04-10 10:00"), spring_morning);
  EXPECT_EQ(parse_instant("2027-03-28 03:00"), parse_instant("2027-03-28 01:00Z"));
  EXPECT_EQ(parse_instant("2027-03-28 02:30"), std::nullopt);
  EXPECT_EQ(parse_instant("2027-10-31 02:30"), std::nullopt);
  zone ? setenv("TZ", zone->c_str(), 1) : unsetenv("TZ");
  tzset();
}

TEST(ContestRules, AreTheSameInEveryDialect) {
  for (const ContestRules& rules : {
           rules_in("id: cup\nstart_time: 2027-04-10T08:00:00Z\nduration: 3:00:00\n"
                    "scoreboard_freeze_duration: 0:30:00\npenalty_time: 10\n"),
           rules_in("short-name: cup\nstart-time: 2027-04-10 10:00:00+02:00\nduration: 3:00:00\n"
                    "scoreboard-freeze-length: 0:30:00\npenalty-time: 10\n"),
           rules_in("id: cup\nstart_time: 2027-04-10T08:00:00Z\nend_time: +3:00\npenalty: 10\n"
                    "scoreboard_freeze_time: 2027-04-10T10:30:00Z\n"),
           rules_in(R"({"id":"cup","start_time":"2027-04-10T08:00:00.000Z","duration":"3:00:00.000",
                        "scoreboard_freeze_duration":"0:30:00","penalty_time":"0:10:00"})",
                    "contest.json"),
       }) {
    EXPECT_EQ(rules.id, "cup");
    EXPECT_EQ(rules.times, (ContestTimes{spring_morning, 3h, 30min}));
    EXPECT_EQ(rules.penalty, 10min);
    EXPECT_THAT(rules.warnings, testing::IsEmpty());
  }
}

TEST(ContestRules, HaveDefaultsAndWarnOfSlips) {
  const ContestRules rules = rules_in("start_tme: 2027-04-10T08:00:00Z\nauthor: Me\nyear: 2027\n");
  EXPECT_EQ(rules.id, "Spring-Cup-2027");
  EXPECT_EQ(rules.times, ContestTimes());
  EXPECT_EQ(rules.penalty, 20min);
  EXPECT_FALSE(rules.is_public);
  EXPECT_EQ(rules.ranks_by_score, std::nullopt);
  EXPECT_THAT(rules.warnings, testing::ElementsAre(testing::HasSubstr("mean \"start_time\""),
                                                   testing::HasSubstr("lasts 5:00:00")));
}

TEST(ContestRules, WarnOfAKeyThatIsPartOfOneAndOfAFreezeFromTheStart) {
  using testing::HasSubstr;
  const ContestRules rules =
      rules_in("duration: 5:00\nstart: 10:00\nfreeze_duration: 1:00\nfreeze: 1:00\n");
  EXPECT_EQ(rules.times.freeze, 4h);
  EXPECT_THAT(rules.warnings, testing::ElementsAre(HasSubstr("mean \"start_time\""),
                                                   HasSubstr("mean \"scoreboard_freeze_duration\""),
                                                   HasSubstr(":4: this counts from the start")));
}

TEST(ContestRules, SayHowToRankAndWhoMayRead) {
  const ContestRules rules = rules_in("scoreboard-type: score\npublic: true\nlanguages: C, java\n");
  EXPECT_EQ(rules.ranks_by_score, true);
  EXPECT_TRUE(rules.is_public);
  EXPECT_THAT(rules.languages, testing::ElementsAre("c", "java"));
}

TEST(ContestRules, NameTheLineOfAFault) {
  for (const std::string line :
       {"duration: 300", "duration: 90:00", "duration: 0:00:00", "duration: 9000:00:00",
        "start_time: tomorrow", "scoreboard_freeze_duration: 6:00:00", "penalty_time: 20:00",
        "penalty_time: -1", "penalty_time: 0:20:30", "scoreboard_type: ioi", "id: a/b",
        "end_time: 2027-04-10 10:00"}) {
    EXPECT_THAT([&] { rules_in("name: Cup\n" + line); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("contest.yaml:2: ")))
        << line;
  }
}

TEST(ContestProblems, HaveColoursAndMayBeListedInJson) {
  const test::Folder folder{
      {"contest.json", R"({"name": "Cup"})"},
      {"problems.json",
       R"([{"id": "b", "rgb": "6f0", "color": "lime"}, {"id": "a", "color": "#102030"}])"},
      {"a/problem.yaml", ""},
      {"b/problem.yaml", ""}};
  EXPECT_TRUE(has_contest_files(folder.path()));
  const Contest contest = read_contest(folder.path());
  EXPECT_EQ(contest.title, "Cup");
  ASSERT_EQ(contest.problems.size(), 2);
  EXPECT_EQ(contest.problems[0].rgb + contest.problems[0].color, "#6f0lime");
  EXPECT_EQ(contest.problems[1].rgb + contest.problems[1].color, "#102030");
}

TEST(ContestProblems, WarnOfKeysWithNoEffect) {
  const test::Folder folder{{"contest.yaml", "name: Coupe d'\xe9t\xe9\n"},
                            {"problems.yaml", "- {id: a, lable: X, points: 3}"},
                            {"a/problem.yaml", ""}};
  const Contest contest = read_contest(folder.path());
  EXPECT_EQ(contest.title, "Coupe d'été");
  EXPECT_THAT(contest.warnings, testing::ElementsAre(testing::HasSubstr("mean \"label\""),
                                                     testing::HasSubstr("`points` has no effect")));
}

TEST(ContestProblems, AnUnquotedColourIsNamedOnceAndByItsOwnLine) {
  const test::Folder folder{{"a/problem.yaml", ""}, {"b/problem.yaml", ""}, {"c/problem.yaml", ""}};
  folder.write("problems.yaml", "- {id: a, rgb: #ff0000}\n\n- {id: b}\n");
  EXPECT_THAT(
      [&] { read_contest(folder.path()); },
      testing::ThrowsMessage<Error>(testing::HasSubstr("problems.yaml:1: # begins a comment")));
  folder.write("problems.yaml",
               "- id: a\n  rgb: null\n- id: b\n  rgb: #ff0000\n  points: 2\n- id: c\n  points: 2\n "
               " rgb: #00ff00\n");
  EXPECT_THAT(read_contest(folder.path()).warnings,
              testing::ElementsAre(testing::HasSubstr(":5: `points`"),
                                   testing::HasSubstr(":4: `rgb` has no value")));
}

}  // namespace
}  // namespace judge
