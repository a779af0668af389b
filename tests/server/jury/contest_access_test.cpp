// Every route of a contest, for everybody but the jury, at the times when it has secrets.
#include <re2/re2.h>

#include "base/text.hpp"
#include "server/jury/held_contest.hpp"
#include "server/pages/pages.hpp"

namespace judge::test {
namespace {

using server::Grant;
using server::Role;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;

std::string path_of(const server::Route& route, const std::string& last_part = "t1") {
  std::string path = replace_all(route.pattern, "/api/contests/{any}", "/api/contests/spring");
  path = replace_all(replace_all(path, "{problem}", "negate"), "{submission}", "1");
  path = replace_all(path, "{any}", last_part);
  return route.method == "GET" ? path + "?stream=false" : path;
}

Client visitor_to(const HeldContest& held) { return Client(held.served.port()); }

/// With the API's authentication too.
Client& as(Client& client, const std::string& login) {
  client.authenticate(login, login + "-secret");
  return client;
}

/// By path, all that can be read, without the present time and what is made anew for each page.
std::map<std::string, std::string> everything_shown_to(Client& client) {
  static const RE2 passing(R"re((data-(since|version|now)|name="(form|seen)" value)="[^"]*")re"
                           R"re(|^\{"time":"[^"]*","contest_time":"[^"]*")re");
  std::map<std::string, std::string> shown;
  const auto read = [&](const std::string& path) {
    if (shown.contains(path)) return;
    const Answer answer = client.get(path);
    EXPECT_THAT(answer.status, AnyOf(200, 303, 401, 403, 404)) << path << ": " << answer;
    std::string body = answer.body;
    RE2::GlobalReplace(&body, passing, "");
    shown[path] = fmt::format("{} {}", answer.status, body);
  };
  for (const server::Route& route : server::routes_for(server::Mode::contest)) {
    if (route.method != "GET") continue;
    for (const char* id : {"1", "1-2", "1.1", "negate", "winner", "first-to-solve-negate"})
      read(path_of(route, id));
  }
  for (const char* path : {"/scoreboard?view=public", "/api/contests/spring/runs?judgement_id=1",
                           "/api/contests/spring/judgements?submission_id=1"}) {
    read(path);
  }
  return shown;
}

TEST(ContestAccess, EveryRouteTurnsAwayWhomTheTableDoes) {
  const ContestFolder folder;
  HeldContest held(folder);
  held.judged(held.t1, "negate", ContestFolder::negates);
  Client visitor = visitor_to(held);
  for (const server::Route& route : server::routes_for(server::Mode::contest)) {
    const auto expect = [&](Client& client, Role role, bool owns_submission) {
      const Grant grant = server::grant_for(route.subject, role);
      const bool is_granted = grant == Grant::yes || grant == Grant::once_released ||
                              (grant == Grant::if_own && owns_submission);
      // What changes something, or names no fixed thing, has tests of its own.
      const bool is_plain = route.method == "GET" && !route.pattern.ends_with("{any}") &&
                            !RE2::PartialMatch(std::string(route.pattern),
                                               "/(enter|account|statement|\\{problem\\}/files)$");
      if (is_granted && !is_plain) return;
      const std::string path = path_of(route);
      const Answer answer = route.method == "GET"    ? client.get(path)
                            : route.method == "POST" ? client.post(path)
                                                     : client.send_json("PATCH " + path, "{}");
      EXPECT_EQ(!answer.is_turned_away(), is_granted)
          << route.method << ' ' << path << " as " << static_cast<int>(role) << ": " << answer;
    };
    expect(visitor, Role::visitor, false);
    expect(as(held.t1, "t1"), Role::student, true);
    expect(as(held.t2, "t2"), Role::student, false);
    expect(as(held.jury, "jury"), Role::teacher, false);
    EXPECT_TRUE(!route.pattern.starts_with("/jury") ||
                route.subject == server::Subject::teachers_own)
        << route.pattern;
  }
}

TEST(ContestAccess, NothingOfAProblemShowsBeforeTheStart) {
  const ContestFolder folder(-30, "public: true\n");
  HeldContest held(folder);
  held.judged(held.jury, "negate", ContestFolder::negates);
  held.jury.post("/jury/clarifications", {{"problem", "negate"}, {"text", "Mind the opposite."}});
  Client visitor = visitor_to(held);
  const auto secrets = AnyOf(HasSubstr("pposite"), HasSubstr("double"), HasSubstr("input()"));
  for (Client* client : {&visitor, &as(held.t1, "t1")}) {
    for (const auto& [path, text] : everything_shown_to(*client)) {
      EXPECT_THAT(text, Not(AnyOf(secrets, HasSubstr("negate")))) << path;
    }
    EXPECT_EQ(client->get("/problems/negate").status, client->get("/problems/other").status);
  }
  held.jury.post("/jury/start");
  EXPECT_THAT(everything_shown_to(visitor), testing::Contains(testing::Pair(testing::_, secrets)));
}

class FrozenVerdict : public testing::TestWithParam<bool> {};

TEST_P(FrozenVerdict, ChangesNothingThatOthersCanReadUntilTheThaw) {
  const ContestFolder folder(270, "public: true\n");
  if (GetParam()) folder.score_by_subtask();
  HeldContest held(folder);
  const std::string solve = held.judged(held.t1, "negate", ContestFolder::negates);
  held.judged(held.t2, "double", ContestFolder::doubles);
  held.judged(held.t2, "negate", ContestFolder::negates);
  held.jury.post("/jury/end");
  Client visitor = visitor_to(held);
  Client& rival = as(held.t2, "t2");
  rival.get("/problems/negate");
  const auto public_before = everything_shown_to(visitor);
  const auto rivals_before = everything_shown_to(rival);
  const auto own_before = everything_shown_to(as(held.t1, "t1"));

  held.jury.post(solve + "/verdict", {{"verdict", "WA"}});
  for (const auto& [path, text] : everything_shown_to(visitor))
    EXPECT_EQ(text, public_before.at(path)) << path;
  for (const auto& [path, text] : everything_shown_to(rival))
    EXPECT_EQ(text, rivals_before.at(path)) << path;
  EXPECT_NE(everything_shown_to(held.t1), own_before);

  held.jury.post("/jury/thaw");
  EXPECT_THAT(visitor.get("/api/contests/spring/judgements/1-2").body, HasSubstr("WA"));
}

INSTANTIATE_TEST_SUITE_P(ByScoreOrNot, FrozenVerdict, testing::Bool());

}  // namespace
}  // namespace judge::test
