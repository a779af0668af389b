#include <gmock/gmock.h>

#include <thread>

#include "base/text.hpp"
#include "support/contest.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string refusal_of(const ContestFolder& folder, std::vector<std::string> options = {}) try {
  folder.serve(std::move(options));
  return "it started";
} catch (const Error& error) {
  return error.what();
}

unsigned sign_in_status(const Served& served, const std::string& login,
                        const std::string& password) {
  return Client(served.port()).sign_in(login, password).status;
}

TEST(ServeContest, HoldsTheListedProblemsByTheStatedRules) {
  const ContestFolder folder(30, "languages: [py3]\npenalty_time: 5\n");
  folder.write("spring/problems.yaml", "- {id: negate, label: A}\n");
  const Served served = folder.serve();
  EXPECT_THAT(served.announcement()["problems"], ElementsAre("negate"));
  EXPECT_TRUE(served.announcement()["passwords"].is_null());
  const nlohmann::json& contest = served.announcement()["contest"];
  EXPECT_EQ(contest["teams"], 3);
  EXPECT_EQ(contest["penalty_minutes"], 5);
  EXPECT_THAT(contest["languages"], testing::Contains("python3"));
  EXPECT_THAT(contest["languages"], Not(testing::Contains("cpp")));
  Client team = ContestFolder::signed_in(served, "t1");
  EXPECT_THAT(team.get("/").body, HasSubstr("Spring Open"));
  EXPECT_EQ(team.get("/problems/double").status, 404);
  // The next start would undo a change of password.
  EXPECT_EQ(team.get("/password").status, 404);
  EXPECT_EQ(sign_in_status(served, "t2", "t1-secret"), 401);
}

TEST(ServeContest, ARosterMakesAccountsThatLaterRostersAddTo) {
  const ContestFolder folder;
  fs::remove(folder / "spring/accounts.yaml");
  folder.write("teams.txt", "<b>Owls</b>\n=1+1, \"🦇\"\n");
  Served first = folder.serve({"--roster", folder / "teams.txt"});
  const std::string password = first.password_of("team1");
  const std::string sheet = folder.read("spring/.judge/passwords.html");
  for (const std::string& text : {password, first.url(""), std::string("&lt;b&gt;Owls")})
    EXPECT_THAT(sheet, HasSubstr(text));
  EXPECT_THAT(folder.read("spring/.judge/passwords.csv"), HasSubstr("'=1+1, \"\"🦇"));
  for (const char* name : {"passwords.html", "passwords.csv", "accounts.yaml"}) {
    EXPECT_EQ(fs::status(folder / "spring/.judge" / name).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
  }
  first.end();

  folder.write("teams.txt", "Cats\n<b>OWLS</b>\n");
  folder.serve({"--roster", folder / "teams.txt"}).end();
  Served later = folder.serve();
  EXPECT_EQ(later.announcement()["contest"]["teams"], 3);
  EXPECT_THAT(later.signed_in("team1", password).get("/").body, HasSubstr("Owls"));
  EXPECT_EQ(sign_in_status(later, "team3", later.password_of("team3")), 303);
  EXPECT_EQ(sign_in_status(later, "jury", first.password_of("jury")), 303);
  const std::string stamp = file_stamp(folder / "spring/.judge/passwords.html");
  const std::string accounts = folder.read("spring/.judge/accounts.yaml");
  later.end();
  later.start();
  EXPECT_EQ(file_stamp(folder / "spring/.judge/passwords.html"), stamp);
  EXPECT_EQ(folder.read("spring/.judge/accounts.yaml"), accounts);
}

TEST(ServeContest, MakesAnAccountForTheJuryIfThereIsNone) {
  const ContestFolder folder;
  folder.write("spring/accounts.yaml", "- {username: jury, password: x, type: team}\n");
  const Served served = folder.serve();
  EXPECT_EQ(served.announcement()["contest"]["jury"], "jury1");
  EXPECT_EQ(served.signed_in("jury1").get("/").location(), "/jury");
}

TEST(ServeContest, WithoutAccountsIsServedAloneInItsOrder) {
  const ContestFolder folder;
  fs::rename(folder / "spring/accounts.yaml", folder / "accounts.yaml");
  folder.write("spring/problems.yaml", "- {id: negate, label: A}\n- {id: double, label: B}\n");
  Served served = folder.serve();
  EXPECT_THAT(served.announcement()["problems"], ElementsAre("negate", "double"));
  EXPECT_THAT(served.log(), HasSubstr("to hold it"));
  served.learner().hand_in("double", "a.py", ContestFolder::doubles);
  served.end();
  fs::rename(folder / "accounts.yaml", folder / "spring/accounts.yaml");
  EXPECT_THAT(refusal_of(folder), HasSubstr("a contest needs a folder of its own"));
}

TEST(ServeContest, RefusesWhatAContestCannotHave) {
  const ContestFolder folder;
  folder.write("teams.txt", "Owls\n");
  EXPECT_THAT(refusal_of(folder, {"--sandbox", "none"}), HasSubstr("any team could read"));
  EXPECT_THAT(refusal_of(folder, {"--reset-teacher"}), HasSubstr("spring/accounts.yaml"));
  EXPECT_THAT(refusal_of(folder, {"--roster", folder / "teams.txt"}), HasSubstr("already"));
  fs::copy(Course() / "course/lab", folder / "spring/lab", fs::copy_options::recursive);
  fs::rename(folder / "spring/negate", folder / "spring/two words");
  for (const auto& [id, message] :
       std::map<std::string, std::string>{{"lab", "is an assignment"},
                                          {"two words", "rename it"},
                                          {"gone", "problems.yaml:1"},
                                          {"lab.", "problems.yaml:1"}}) {
    folder.write("spring/problems.yaml", "- id: " + id);
    EXPECT_THAT(refusal_of(folder), HasSubstr(message));
  }
  EXPECT_THAT(refusal_of(ContestFolder(30, "languages: [pyton]\n")),
              testing::ContainsRegex("contest.yaml:[0-9]+: \"pyton\""));
}

TEST(ServeContest, GoesOnAsItWasWithABrokenProblemButNotAsAnotherContest) {
  const ContestFolder folder;
  folder.score_by_subtask();
  Served served = folder.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  const std::string submission = team.hand_in("negate", "a.py", ContestFolder::negates);
  team.settled(submission);
  served.end();
  folder.write("spring/negate/problem.yaml", "name: [\n");
  fs::remove_all(folder / "spring/double");
  served.start();
  EXPECT_EQ(served.announcement()["contest"]["scoreboard_type"], "score");
  EXPECT_THAT(team.get("/").body, HasSubstr("Opposites"));
  EXPECT_EQ(team.get("/scoreboard").status, 200);
  served.end();

  const std::string rules = folder.read("spring/contest.yaml");
  folder.write("spring/contest.yaml", rules + "scoreboard_type: pass-fail\n");
  EXPECT_THAT(refusal_of(folder), HasSubstr("put `scoreboard_type: score`"));
  folder.write("spring/contest.yaml", "id: autumn\n");
  EXPECT_THAT(refusal_of(folder), HasSubstr("`id: spring`"));
  folder.write("spring/contest.yaml", rules);
  fs::remove(folder / "spring/accounts.yaml");
  EXPECT_THAT(refusal_of(folder), HasSubstr("has no accounts.yaml"));
  EXPECT_THAT([&] { Served(Course() / "course", {"--data", folder / "spring/.judge"}); },
              testing::ThrowsMessage<Error>(HasSubstr("holds a contest")));
}

TEST(ServeContest, EditedFilesChangeNoStandingsUnnoticedAndNoFinalOnes) {
  const ContestFolder folder;
  Served served = folder.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  Client jury = ContestFolder::signed_in(served, "jury");
  team.settled(team.hand_in("negate", "a.py", ContestFolder::negates));
  served.end();
  const auto refusal_with = [&](const std::string& file, const char* text, const char* other) {
    const std::string before = folder.read("spring/" + file);
    folder.write("spring/" + file, replace_all(before, text, other));
    const std::string refusal = refusal_of(folder);
    folder.write("spring/" + file, before);
    return refusal;
  };
  fs::copy(folder / "spring/negate", folder / "spring/minus", fs::copy_options::recursive);
  EXPECT_THAT(refusal_with("problems.yaml", "negate", "minus"), HasSubstr("call it negate again"));
  folder.write("spring/contest.yaml", folder.read("spring/contest.yaml") + "penalty_time: 5\n");
  EXPECT_THAT(refusal_with("accounts.yaml", "id: t1", "id: t9"), HasSubstr("under the id t1"));

  served.start();
  EXPECT_THAT(served.log(), HasSubstr("the standings change: the penalty is no longer 20"));
  jury.post("/jury/end", {{"at", ""}});
  std::this_thread::sleep_for(std::chrono::milliseconds(2));  // The end is rounded up.
  ASSERT_EQ(jury.post("/jury/finalize").status, 303);
  served.end();
  EXPECT_THAT(refusal_with("contest.yaml", "penalty_time: 5", ""), HasSubstr("are final"));
  EXPECT_THAT(refusal_with("problems.yaml", "- {id: negate", "#"), HasSubstr("problem negate no"));
  EXPECT_THAT(refusal_with("accounts.yaml", "id: t1,", "id: t1, hidden: true,"),
              HasSubstr("team t1 no"));
  EXPECT_EQ(refusal_with("accounts.yaml", "- {id: t3", "#"), "it started");
}

TEST(ServeContest, ASubmissionCannotReadThePasswords) {
  const ContestFolder folder;
  fs::rename(folder / "spring/accounts.yaml", folder / "linked.yaml");
  fs::create_symlink("../linked.yaml", folder / "spring/accounts.yaml");
  const Served served = folder.serve();
  Client team = ContestFolder::signed_in(served, "t1");
  const std::string source =
      fmt::format(R"(for name in "{}", "{}", "{}":
    try:
        print(open(name, "rb").read(9))
    except OSError:
        pass
{})",
                  (folder / "linked.yaml").native(), (folder / "spring/accounts.yaml").native(),
                  folder.database().native(), ContestFolder::doubles);
  EXPECT_THAT(team.settled(team.hand_in("double", "a.py", source)).body, HasSubstr("Accepted"));
}

}  // namespace
}  // namespace judge::test
