// The feed against the endpoints, over contests that are played without a server or a sandbox.
#include "server/api/event_feed.hpp"

#include <random>
#include <thread>

#include "base/text.hpp"
#include "server/api/replica.hpp"
#include "server/api/scoreboard.hpp"
#include "server/contest/live_contest.hpp"
#include "server/http/refusal.hpp"
#include "support/folder.hpp"

namespace judge::server::api {
namespace {

using namespace std::chrono_literals;
using test::Replica;
using testing::HasSubstr;
using testing::IsEmpty;

Instant present() { return std::chrono::system_clock::now(); }

// Five hours, of which the last is frozen.
class PlayedContest {
 public:
  explicit PlayedContest(std::chrono::minutes gone, bool ranks_by_score = false) {
    setup.rules = {"spring", {std::chrono::floor<ContestTime>(present() - gone), 5h, 1h}};
    setup.title = "Spring";
    setup.ranks_by_score = ranks_by_score;
    setup.problems = {{"double", "A", "Double", "#ff0000", "red"}, {"negate", "B", "Opposites"}};
    setup.languages = {{.code = "python3", .name = "Python 3", .extensions = {".py"}}};
    setup.participants = {.organizations = {{"uni", "University"}},
                          .groups = {{"north", "North"}, {"south", "South"}}};
    for (const std::string login : {"t1", "t2", "t3", "jury"}) {
      Account account{.login = login, .role = login == "jury" ? Role::teacher : Role::student};
      database.write([&](Connection& own) { account.id = save_account(own, account); });
      accounts[login] = account;
      if (login == "jury") continue;
      setup.team_of_account[account.id] = login;
      setup.participants.teams.push_back({.id = login,
                                          .name = "Team " + login,
                                          .label = login,
                                          .organization = "uni",
                                          .groups = {login == "t1" ? "north" : "south"}});
    }
    restart();
  }

  void restart() { live.emplace(database, changes, setup); }
  Source source(const std::string& login) {
    return {live->view_for(accounts.at(login)), database, accounts.at(login)};
  }

  SubmissionId submit(const std::string& login, const std::string& problem, Instant time) {
    const NewSubmission sent{
        accounts.at(login).id, problem, time, std::to_string(++forms), {{"a.py", "pass"}}};
    return live->submit(sent, {.language = "python3"}, [](const Usage&) {}).id;
  }
  SubmissionId submit(const std::string& login, const std::string& problem, int minute) {
    return submit(login, problem, *setup.rules.times.start + std::chrono::minutes(minute));
  }

  void judge(SubmissionId id, Verdict verdict, std::size_t cases = 2) {
    std::vector<ContestRun> runs(cases, {0, verdict, Seconds(0.0123)});
    for (std::size_t i = 0; i < cases; ++i) runs[i].ordinal = i + 1;
    live->record(id,
                 verdict == Verdict::JE ? Judgement::of_error("broken")
                                        : Judgement{.result = SubmissionResult{verdict}},
                 runs, live->view_for({}).horizon());
  }
  void rejudge(SubmissionId id, Verdict verdict, std::size_t cases) {
    live->ask_rejudge({&id, 1});
    judge(id, verdict, cases);
    if (live->submission(id).rejudging) live->apply_rejudge();
  }
  void end() {
    live->move_end(present());
    std::this_thread::sleep_for(2ms);
  }

  test::Folder folder;
  Database database{folder / "judge.sqlite"};
  Changes changes;
  ContestSetup setup;
  std::map<std::string, Account> accounts{{"visitor", {}}};
  std::optional<LiveContest> live;
  int forms = 0;
};

std::string all_of(EventFeed& feed) {
  std::string lines;
  while (!feed.is_up_to_date()) lines += feed.read();
  return lines;
}

std::string feed_text(const Source& source, std::string_view token = "") {
  EventFeed feed(source, token);
  return all_of(feed);
}

Replica replica_of(const Source& source) {
  Replica replica;
  replica.take(feed_text(source));
  return replica;
}

nlohmann::json as_sent(const Json& object) { return nlohmann::json::parse(text_of(object)); }

void expect_as_endpoints(const Replica& replica, const Source& source) {
  EXPECT_EQ(replica["contest"][""], as_sent(contest_object(source.contest)));
  EXPECT_EQ(replica.state(), as_sent(state_object(source.contest)));
  for (const Collection& one : collections()) {
    const Listing listing = one.list(source, std::nullopt);
    nlohmann::json list;
    for (std::size_t part = 0; part < listing.parts; ++part) {
      for (const Json& object : listing.objects_in(part)) list.push_back(as_sent(object));
    }
    EXPECT_EQ(replica[std::string(one.type)], Replica::by_id(list)) << one.type;
  }
}

// For each role, one client that stays connected and one that comes back with its token.
class Audience {
 public:
  explicit Audience(PlayedContest& contest) : contest_(contest) {}

  void check() {
    for (const std::string login : {"visitor", "t1", "jury"}) {
      SCOPED_TRACE(login);
      const Source source = contest_.source(login);
      auto& [feed, staying, returning] = clients_[login];
      if (!feed || !feed->catch_up(source.contest)) {
        feed.emplace(source, "");
        staying = {};
      }
      staying.take(all_of(*feed));
      expect_as_endpoints(staying, source);

      if (!returning.token().empty() && !place_of(source.contest, returning.token())) {
        returning = {};
        ++fresh_starts;
      }
      returning.take(feed_text(source, returning.token()));
      expect_as_endpoints(returning, source);
    }
  }

  int fresh_starts = 0;

 private:
  PlayedContest& contest_;
  std::map<std::string, std::tuple<std::optional<EventFeed>, Replica, Replica>> clients_;
};

void act_at_random(PlayedContest& contest, std::mt19937& random, std::vector<SubmissionId>& sent) {
  const auto one_of = [&](const auto& choices) { return choices[random() % choices.size()]; };
  const std::string team = one_of(std::array{"t1", "t2", "t3"});
  const std::string problem = one_of(std::array{"double", "negate"});
  using enum Verdict;
  const Verdict verdict = one_of(std::array{AC, AC, WA, CE, TLE});
  LiveContest& live = *contest.live;
  if (live.view_for({}).is_disqualified(team)) return live.set_disqualified(team, false);
  switch (sent.empty() ? 0 : random() % 9) {
    case 0:
    case 1:
      sent.push_back(contest.submit(team, problem, one_of(std::array{5, 100, 239, 240, 260})));
      return contest.judge(sent.back(), random() % 4 == 0 ? JE : verdict);
    case 2:
      sent.push_back(contest.submit(random() % 4 == 0 ? "jury" : team, problem, present()));
      return contest.judge(sent.back(), verdict);
    case 3:
      return contest.rejudge(one_of(sent), verdict, random() % 4);
    case 4:
      return live.overrule(one_of(sent), WA);
    case 5:
      return live.set_disqualified(team, true);
    case 6: {
      const auto question = live.clarify({.from = team, .problem = problem, .text = "Why\xff?"});
      live.clarify({.to = random() % 2 == 0 ? team : "", .reply_to = question, .text = "So."});
      return;
    }
    case 7:
      return live.note_facts(problem, {Seconds(1 + random() % 9), 3, 100});
    default:
      return contest.restart();
  }
}

void expect_to_resume_from_every_token(const Source& source) {
  const std::string whole = feed_text(source);
  for (std::string_view rest = whole; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    rest.remove_prefix(line.size());
    const std::string token = nlohmann::json::parse(line).at("token");
    ASSERT_EQ(feed_text(source, token), rest) << line;
  }
}

TEST(EventFeed, LeadsEveryRoleToWhatTheEndpointsHaveAtEveryStep) {
  for (const unsigned seed : {1, 2}) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    PlayedContest contest(270min, seed % 2 == 0);
    Audience audience(contest);
    std::vector<SubmissionId> sent;
    const auto play = [&](int steps) {
      for (audience.check(); steps-- > 0; audience.check()) act_at_random(contest, random, sent);
    };
    play(14);
    contest.end();
    play(4);
    // What was practice now counts.
    contest.live->move_end(present() + 1h);
    play(4);
    for (const SubmissionId id : sent) {
      if (contest.live->submission(id).is_held) contest.judge(id, Verdict::AC);
    }
    contest.end();
    if (seed == 1) contest.live->thaw();
    play(3);
    for (const SubmissionId id : sent) {
      if (contest.live->submission(id).is_held) contest.judge(id, Verdict::AC);
    }
    contest.live->finalize();
    audience.check();
    if (seed != 1) contest.live->thaw();
    audience.check();
    EXPECT_EQ(audience.fresh_starts, 0);

    contest.restart();
    for (const char* login : {"visitor", "jury"}) {
      const Source source = contest.source(login);
      expect_as_endpoints(replica_of(source), source);
      const std::string whole = feed_text(source);
      EXPECT_GT(whole.find(R"("end_of_updates":"2)"), whole.rfind(R"({"type")"));
      EXPECT_TRUE(replica_of(source)["awards"].contains("honorable-mention"));
      if (seed == 1) expect_to_resume_from_every_token(source);
    }
    contest.live->reopen();
    play(1);
    EXPECT_EQ(audience.fresh_starts, 3);
  }
}

TEST(EventFeed, FollowsTheStartAsItIsMoved) {
  PlayedContest contest(-60min);
  Audience audience(contest);
  contest.live->clarify({.text = "Welcome"});
  contest.live->clarify({.problem = "negate", .text = "A hint about Opposites"});
  audience.check();
  for (const char* login : {"visitor", "t1"}) {
    EXPECT_THAT(feed_text(contest.source(login)),
                testing::Not(testing::ContainsRegex("negate|Opposites")));
  }
  for (const auto start : {std::optional<Instant>(), {present() + 2h}, {present() + 5ms}}) {
    contest.live->set_start(start);
    std::this_thread::sleep_for(10ms);
    audience.check();
  }
  EXPECT_EQ(audience.fresh_starts, 0);
  EXPECT_EQ(replica_of(contest.source("visitor"))["problems"].size(), 2U);
  contest.live->set_start(std::nullopt);
  audience.check();
  EXPECT_EQ(audience.fresh_starts, 3);
}

TEST(EventFeed, DoesNotChangeByAByteForWhatIsFrozen) {
  PlayedContest contest(270min);
  const SubmissionId frozen = contest.submit("t2", "double", 240);
  contest.judge(contest.submit("t3", "double", 239), Verdict::WA);
  const auto others_see = [&] {
    return feed_text(contest.source("visitor")) + feed_text(contest.source("t1"));
  };
  const std::string before = others_see();
  contest.judge(frozen, Verdict::WA);
  contest.rejudge(frozen, Verdict::AC, 3);
  EXPECT_EQ(others_see(), before);
  EXPECT_EQ(replica_of(contest.source("t2"))["judgements"]["1-2"]["judgement_type_id"], "AC");
  EXPECT_THAT(replica_of(contest.source("t2"))["runs"], IsEmpty());
  EXPECT_EQ(replica_of(contest.source("jury"))["runs"].size(), 5U);

  contest.end();
  contest.live->thaw();
  const Replica thawed = replica_of(contest.source("visitor"));
  EXPECT_THAT(thawed["judgements"], testing::ElementsAre(testing::Key("1-2"), testing::Key("2")));
  EXPECT_EQ(thawed["awards"]["winner"]["team_ids"], nlohmann::json::array({"t2"}));
}

TEST(EventFeed, HasNoJudgeErrorAndNothingThatDoesNotCount) {
  PlayedContest contest(330min);
  contest.judge(contest.submit("t1", "double", 10), Verdict::JE);
  contest.judge(contest.submit("t1", "double", 300), Verdict::AC);
  contest.judge(contest.submit("jury", "double", 10), Verdict::AC);
  for (const char* login : {"t1", "jury"}) {
    const Replica replica = replica_of(contest.source(login));
    EXPECT_THAT(replica["submissions"], testing::ElementsAre(testing::Key("1")));
    EXPECT_THAT(replica["judgements"], IsEmpty());
    EXPECT_THAT(replica["runs"], IsEmpty());
  }
}

TEST(EventFeed, RefusesOldTokensAndKeepsItsReferencesOnceTheFilesChange) {
  PlayedContest contest(30min);
  contest.judge(contest.submit("t1", "double", 10), Verdict::AC);
  contest.judge(contest.submit("t3", "double", 10), Verdict::AC);
  const auto question = contest.live->clarify({.from = "t3", .text = "Why?"});
  contest.live->clarify({.reply_to = question, .text = "So."});
  const std::string old = replica_of(contest.source("jury")).token();
  contest.setup.participants.teams.pop_back();
  contest.setup.languages = {{.code = "c", .name = "C"}};
  contest.restart();
  const Source source = contest.source("jury");
  expect_as_endpoints(replica_of(source), source);
  for (const std::string& token : {old, std::string("7"), std::string("-"), old + "-1"})
    EXPECT_THROW(feed_text(source, token), http::Refusal) << token;
}

TEST(EventFeed, ComesInBoundedPieces) {
  PlayedContest contest(30min);
  for (int count = 0; count < 20; ++count)
    contest.judge(contest.submit("t1", "double", 10), Verdict::WA, 50);
  EventFeed feed(contest.source("jury"), "");
  EXPECT_LT(feed.read().size(), 2 * usual_piece.count);
  EXPECT_GT(all_of(feed).size(), 2 * usual_piece.count);
}

TEST(ScoreboardText, RanksByIcpcRulesAndWithinAGroup) {
  PlayedContest contest(270min);
  contest.judge(contest.submit("t1", "double", 5), Verdict::AC);
  contest.judge(contest.submit("t2", "double", 7), Verdict::WA);
  contest.judge(contest.submit("t2", "double", 9), Verdict::AC);
  contest.judge(contest.submit("t2", "negate", 250), Verdict::AC);
  const auto rows = [&](const char* login, const char* group) {
    return nlohmann::json::parse(scoreboard_text(contest.source(login).contest, group)).at("rows");
  };
  EXPECT_EQ(rows("visitor", "south"), nlohmann::json::parse(R"([
    {"rank": 1, "team_id": "t2", "score": {"num_solved": 1, "total_time": 29, "time": 9},
     "problems": [
      {"problem_id": "double", "num_judged": 2, "num_pending": 0, "solved": true, "time": 9},
      {"problem_id": "negate", "num_judged": 0, "num_pending": 1, "solved": false}]},
    {"rank": 2, "team_id": "t3", "score": {"num_solved": 0, "total_time": 0}, "problems": [
      {"problem_id": "double", "num_judged": 0, "num_pending": 0, "solved": false},
      {"problem_id": "negate", "num_judged": 0, "num_pending": 0, "solved": false}]}])"));
  EXPECT_EQ(rows("visitor", "")[0]["team_id"], "t1");
  EXPECT_EQ(rows("jury", "")[0]["team_id"], "t2");
}

TEST(ScoreboardText, RanksByScoreAndLetsEqualTeamsOfAGroupShareARank) {
  PlayedContest contest(30min, true);
  contest.judge(contest.submit("t1", "negate", 5), Verdict::AC);
  const ContestView view = contest.source("visitor").contest;
  EXPECT_EQ(nlohmann::json::parse(scoreboard_text(view))["rows"][0], nlohmann::json::parse(R"(
    {"rank": 1, "team_id": "t1", "score": {"score": 100, "time": 5}, "problems": [
      {"problem_id": "double", "num_judged": 0, "num_pending": 0, "score": 0},
      {"problem_id": "negate", "num_judged": 1, "num_pending": 0, "score": 100, "time": 5}]})"));
  EXPECT_EQ(nlohmann::json::parse(scoreboard_text(view, "south"))["rows"][1]["rank"], 1);
  EXPECT_FALSE(contest_object(view).contains("penalty_time"));
}

TEST(StandingsCsv, KeepsATeamsNameText) {
  PlayedContest contest(30min);
  contest.setup.participants.teams[0].name = "=1+1";
  contest.restart();
  contest.judge(contest.submit("t1", "negate", 5), Verdict::AC);
  EXPECT_THAT(standings_csv(contest.source("jury").contest),
              HasSubstr("rank,id,team,organization,solved,penalty,A tries,A minute,B tries,B minute"
                        "\r\n1,t1,'=1+1,University,1,5,0,,1,5\r\n"));
}

}  // namespace
}  // namespace judge::server::api
