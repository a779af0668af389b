// The API of a running server.
#include <fmt/chrono.h>
#include <sys/socket.h>

#include <set>
#include <thread>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "server/api/api.hpp"
#include "server/api/replica.hpp"
#include "server/web/streams.hpp"
#include "support/contest.hpp"

namespace judge::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string at(std::string_view path) { return "/api/contests/spring" + std::string(path); }

Client api_client(const Served& served, const std::string& login, const char* secret = "-secret") {
  Client client(served.port());
  client.authenticate(login, login + secret);
  return client;
}

json json_at(Client& client, const std::string& path) {
  const Answer answer = client.get(path);
  EXPECT_EQ(answer.status, 200U) << path << ": " << answer;
  return json::parse(answer.body);
}

void expect_error(const Answer& answer, unsigned status, const std::string& reason = "") {
  ASSERT_EQ(answer.status, status) << answer;
  EXPECT_EQ(answer.headers.at("content-type"), "application/json");
  EXPECT_EQ(json::parse(answer.body).at("code"), status);
  EXPECT_THAT(json::parse(answer.body).at("message").get<std::string>(), HasSubstr(reason));
  EXPECT_EQ(answer.headers.contains("www-authenticate"), status == 401);
}

Fields form_with(const std::string& source) {
  return {{"problem", "double"}, {"language", "python3"}, {"code[]", source, "a.py"}};
}

std::string time_in(int minutes) {
  return fmt::format("{:%FT%T}Z", fmt::gmtime(std::time(nullptr) + 60L * minutes));
}

// A feed that is being read.
class OpenFeed {
 public:
  explicit OpenFeed(const Client& client) : socket_(client.open("GET " + at("/event-feed"))) {
    while (input_.find("\r\n\r\n") == std::string::npos && receive()) {
    }
    status = std::stoi(input_.substr(9, 3));
    input_.erase(0, input_.find("\r\n\r\n") + 4);
  }

  /// Returns false if the feed ends first.
  bool wait_for(const std::string& type, const std::string& id) {
    do {
      const std::size_t whole = input_.rfind('\n') + 1;
      replica.take(input_.substr(0, whole));
      input_.erase(0, whole);
      if (replica[type].contains(id)) return true;
    } while (receive());
    return false;
  }

  int status = 0;
  Replica replica;

 private:
  bool receive() {
    std::array<char, 65536> buffer{};
    const ssize_t count = recv(socket_.number(), buffer.data(), buffer.size(), 0);
    if (count < 0) throw Error("the feed neither went on nor ended");
    input_.append(buffer.data(), count);
    return count > 0;
  }

  Fd socket_;
  std::string input_;
};

void expect_access_to_be_true(Client& client) {
  Replica replica;
  replica.take(client.get(at("/event-feed?stream=false")).body);
  for (const json access = json_at(client, at("/access")); const json& one : access["endpoints"]) {
    const std::string type = one["type"];
    SCOPED_TRACE(type);
    const json sent = json_at(client, at(type == "contest" ? "" : '/' + type));
    const Replica::Objects objects =
        sent.is_array() ? Replica::by_id(sent) : Replica::Objects{{"", sent}};
    EXPECT_EQ(objects, replica[type]);
    std::set<std::string> listed;
    for (const std::string name : one["properties"]) listed.insert(name.substr(0, name.find('.')));
    for (const auto& [id, object] : objects) {
      for (const auto& property : object.items())
        EXPECT_THAT(listed, testing::Contains(property.key()));
    }
    if (!sent.is_array() || sent.empty()) continue;
    EXPECT_EQ(json_at(client, at('/' + type + '/' + objects.begin()->first)),
              objects.begin()->second);
    expect_error(client.get(at('/' + type + "/none")), 404);
  }
}

TEST(Api, TakesBothFormsOfSubmissionAndShowsEachRoleItsPart) {
  // Other languages after the restart would make the feed's token invalid.
  const ContestFolder folder(270, "languages: [python3]\n");
  Served served = folder.serve();
  Client t1 = api_client(served, "t1");
  Client t2 = api_client(served, "t2");
  Client jury = api_client(served, "jury");
  Client visitor(served.port());
  OpenFeed feed(jury);
  EXPECT_EQ(json_at(visitor, "/api")["version"], "2023-06");
  EXPECT_EQ(json_at(visitor, "/api/"), json_at(visitor, "/api"));
  EXPECT_EQ(json_at(visitor, "/api/contests")[0]["shortname"], "spring");
  EXPECT_EQ(json_at(t1, at("/account"))["team_id"], "t1");

  const Answer first = t1.post(at("/submissions"), form_with("print(0)\n"));
  ASSERT_EQ(first.status, 201U) << first;
  EXPECT_EQ(json_at(t1, first.location()), json::parse(first.body));
  write_zip(folder / "sent.zip", {{"start.py", std::string("import part\n")},
                                  {"part.py", std::string(ContestFolder::doubles)}});
  const json sent{{"problem_id", "double"},
                  {"language_id", "python3"},
                  {"entry_point", "start.py"},
                  {"files", json::array({{{"data", in_base64(folder.read("sent.zip"))}}})}};
  ASSERT_EQ(t2.send_json("POST " + at("/submissions"), sent.dump()).status, 201U);
  ASSERT_TRUE(feed.wait_for("judgements", "1") && feed.wait_for("judgements", "2"));

  const json own = json_at(t2, at("/submissions?team_id=t2&problem_id=double"));
  ASSERT_EQ(own.size(), 1U);
  EXPECT_EQ(own[0]["entry_point"], "start.py");
  const std::string files = "/api/" + own[0]["files"][0]["href"].get<std::string>();
  EXPECT_EQ(t2.get(files).body, folder.read("sent.zip"));
  expect_error(t1.get(files), 404);
  EXPECT_EQ(json_at(t1, at("/submissions/2"))["entry_point"], json());
  EXPECT_EQ(json_at(t2, at("/judgements?submission_id=2"))[0]["judgement_type_id"], "AC");
  EXPECT_FALSE(json_at(t2, at("/judgements/2")).contains("max_run_time"));
  EXPECT_EQ(json_at(t1, at("/judgements?submission_id=2")), json::array());
  expect_error(visitor.get(at("/judgements/2")), 404);
  EXPECT_EQ(json_at(visitor, at("/awards/winner"))["team_ids"], json::array());
  EXPECT_EQ(json_at(jury, at("/runs?judgement_id=2")).size(), 3U);
  EXPECT_EQ(json_at(jury, at("/scoreboard"))["rows"][0]["score"]["num_solved"], 1);
  EXPECT_EQ(json_at(t1, at("/scoreboard"))["rows"][0]["score"]["num_solved"], 0);
  expect_error(t1.get(at("/scoreboard?group_id=none")), 400);

  const std::string clarify = "POST " + at("/clarifications");
  EXPECT_EQ(t1.send_json(clarify, R"({"text": "Why?", "problem_id": "negate"})").status, 201U);
  expect_error(t2.send_json(clarify, R"({"text": "Hm", "reply_to_id": "1"})"), 400);
  expect_error(t2.send_json(clarify, R"({"text": "Psst", "to_team_id": "t1"})"), 403);
  expect_error(t2.send_json(clarify, R"({"text": "Hm", "from_team_id": "t1"})"), 403);
  EXPECT_EQ(jury.send_json(clarify, R"({"text": "So.", "reply_to_id": "1"})").status, 201U);
  EXPECT_EQ(json_at(t2, at("/clarifications")).size(), 1U);
  EXPECT_EQ(json_at(t1, at("/clarifications?from_team_id="))[0]["reply_to_id"], "1");
  ASSERT_TRUE(feed.wait_for("clarifications", "2"));
  // Opening the other problem changes its object.
  ContestFolder::signed_in(served, "jury").settled("/problems/negate/samples");
  for (Client* client : {&visitor, &t1, &jury}) expect_access_to_be_true(*client);

  // A list too long for one piece.
  for (int count = 0; count < 20; ++count)
    jury.send_json(clarify, json{{"text", std::string(4000, 'x')}}.dump());
  EXPECT_EQ(json_at(jury, at("/clarifications")).size(), 22U);

  served.end();
  served.start();
  feed.replica.take(
      jury.get(at("/event-feed?stream=false&since_token=" + feed.replica.token())).body);
  EXPECT_EQ(feed.replica["clarifications"].size(), 22U);
  expect_error(jury.get(at("/event-feed?since_token=none")), 400, "beginning");

  Client browser = ContestFolder::signed_in(served, "jury");
  Replica saved;
  saved.take(browser.get("/jury/event-feed.ndjson").body);
  EXPECT_EQ(saved["runs"], feed.replica["runs"]);
  EXPECT_THAT(saved["accounts"], testing::IsEmpty());
  EXPECT_EQ(json_at(browser, "/jury/scoreboard.json")["rows"][0]["team_id"], "t2");
  EXPECT_EQ(Replica::by_id(json_at(browser, "/jury/awards.json"))["rank-1"]["team_ids"][0], "t2");
  EXPECT_THAT(browser.get("/jury/standings.csv").body, HasSubstr("\r\n1,t2,"));
}

TEST(Api, RefusesWhatItShouldAndSaysWhyInJson) {
  const ContestFolder folder;
  const Served served = folder.serve();
  Client t1 = api_client(served, "t1");
  Client visitor(served.port());
  for (const server::Route& route : server::api_routes()) {
    const std::string path =
        replace_all(replace_all(route.pattern, "{any}", "spring"), "{submission}", "1");
    if (!path.starts_with("/api")) continue;
    const auto ask = [&](Client& client) {
      return client.send_json(std::string(route.method) + ' ' + path, "");
    };
    if (grant_for(route.subject, server::Role::visitor) == server::Grant::no)
      expect_error(ask(visitor), 401);
    if (route.subject == server::Subject::teachers_own) expect_error(ask(t1), 403);
  }
  expect_error(t1.get(at("/runs")), 403);
  expect_error(t1.get("/api/contests/autumn/teams"), 404, "spring");
  expect_error(t1.get("/api/none"), 404);
  expect_error(visitor.get(at("/account")), 404);
  expect_error(t1.send_json("DELETE " + at("/teams/t1"), ""), 405);

  const std::string submit = "POST " + at("/submissions");
  const auto sending = [&](const std::string& rest) {
    return t1.send_json(submit,
                        R"({"problem_id": "double", "language_id": "python3")" + rest + '}');
  };
  expect_error(sending(""), 400, "files");
  expect_error(sending(R"(, "files": [7])"), 400, "data");
  expect_error(sending(R"(, "files": [{"data": "?"}])"), 400, "base64");
  expect_error(sending(R"(, "files": [{"data": "bm8gemlw"}])"), 400, "files.zip");
  expect_error(sending(R"(, "time": "2027-01-01T00:00:00Z")"), 400, "time");
  expect_error(sending(R"(, "team_id": "t2")"), 403);
  expect_error(sending(", \xff"), 400, "JSON object");
  expect_error(t1.send_json(submit, std::string(100'000, '[')), 400, "deeply");
  expect_error(t1.post(at("/submissions"), {{"problem", "\xff"}, {"code[]", "x", "a.py"}}), 400,
               "no problem");
  expect_error(t1.send_json("POST " + at("/clarifications"), std::string(70'000, ' ')), 413);

  // Neither the cookie nor another site's page can submit, and a password opens no page.
  expect_error(ContestFolder::signed_in(served, "t1").post(at("/submissions"), form_with("1")),
               401);
  EXPECT_EQ(api_client(served, "jury").get("/jury/standings.csv").status, 303U);
  Client abroad = t1;
  abroad.headers["Origin"] = "https://elsewhere.example";
  expect_error(abroad.post(at("/submissions"), form_with("1")), 403, "another site");
  EXPECT_FALSE(abroad.get(at("/teams")).headers.contains("access-control-allow-origin"));
  EXPECT_EQ(json_at(t1, at("/submissions")), json::array());

  visitor.headers["Authorization"] = "Bearer x";
  expect_error(visitor.get("/api"), 401, "Basic");
  for (int count = 0; count < 10; ++count)
    expect_error(api_client(served, "t3", "-guess").get("/api"), 401, "wrong");
  expect_error(api_client(served, "t3").get("/api"), 429);
  EXPECT_EQ(Client(served.port()).sign_in("t3", "t3-secret").status, 429U);

  std::vector<OpenFeed> feeds;
  while (feeds.size() < server::most_streams_each) EXPECT_EQ(feeds.emplace_back(t1).status, 200);
  EXPECT_EQ(OpenFeed(t1).status, 429);
  feeds.pop_back();
  int tries = 0;
  while (OpenFeed(t1).status != 200 && ++tries < 200)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_LT(tries, 200);

  server::Database database(folder.database());
  server::set_password(database, server::find_login(database, "t1").value().id, "");
  api_client(served, "jury").send_json("POST " + at("/clarifications"), R"({"text": "News"})");
  EXPECT_FALSE(feeds.front().wait_for("clarifications", "1"));
}

TEST(Api, HasNoProblemsBeforeTheStartWhichTheJuryCanMove) {
  const ContestFolder folder(-60);
  const Served served = folder.serve();
  Client t1 = api_client(served, "t1");
  Client jury = api_client(served, "jury");
  for (const char* path :
       {"/problems", "/problems/negate", "/scoreboard", "/awards", "/event-feed?stream=false"}) {
    EXPECT_THAT(t1.get(at(path)).body, testing::Not(HasSubstr("negate"))) << path;
    EXPECT_THAT(jury.get(at(path)).body, HasSubstr("negate")) << path;
  }
  expect_error(t1.post(at("/submissions"), form_with("1")), 404);

  const auto patch = [&](const json& start) {
    return jury.send_json("PATCH " + at(""), json{{"id", "spring"}, {"start_time", start}}.dump());
  };
  EXPECT_EQ(json::parse(patch(nullptr).body).at("start_time"), json());
  expect_error(patch(time_in(0)), 403, "30 seconds");
  expect_error(patch("soon"), 400, "such as");
  EXPECT_EQ(patch(time_in(150)).status, 200U);
  EXPECT_THAT(json_at(t1, at("/scoreboard"))["contest_time"], testing::StartsWith("-2:29:"));
}

TEST(Api, LetsTheJuryThawAndASenderFindItsPractice) {
  const ContestFolder folder(330);
  const Served served = folder.serve();
  Client t1 = api_client(served, "t1");
  Client jury = api_client(served, "jury");
  const Answer practice = t1.post(at("/submissions"), form_with("print(0)\n"));
  EXPECT_EQ(json_at(t1, practice.location())["team_id"], "t1");
  EXPECT_EQ(json_at(t1, at("/submissions")), json::array());
  expect_error(api_client(served, "t2").get(practice.location()), 404);

  const auto thaw = [&](int minutes) {
    const json body{{"id", "spring"}, {"scoreboard_thaw_time", time_in(minutes)}};
    return jury.send_json("PATCH " + at(""), body.dump());
  };
  expect_error(thaw(5), 403);
  EXPECT_EQ(thaw(-1).status, 200U);
  EXPECT_TRUE(json_at(t1, at("/state"))["thawed"].is_string());
  expect_error(thaw(-1), 403, "not frozen");
}

}  // namespace
}  // namespace judge::test
