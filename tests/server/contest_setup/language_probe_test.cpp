#include <gmock/gmock.h>

#include "base/files.hpp"
#include "server/state/submissions.hpp"
#include "support/contest.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* javascript = "console.log(42)\n";

/// A setting of PATH on which `node` fails, but only once `folder` has no file "hold".
std::string path_with_dead_node(const Folder& folder) {
  make_executable(folder.write(
      "bin/node", fmt::format("#!/bin/sh\nwhile [ -e '{}' ]; do sleep 0.05; done\nexit 127\n",
                              (folder / "hold").native())));
  return fmt::format("PATH={}:{}", (folder / "bin").native(), environment("PATH").value());
}

TEST(LanguageProbe, ADeadToolDelaysNoStartCostsNoPenaltyAndIsThenLeftOut) {
  const ContestFolder folder;
  folder.write("hold", "");
  Served served(folder / "spring", {}, {path_with_dead_node(folder)});
  const auto offered = [&] {
    return served.announcement()["contest"]["languages"].get<std::vector<std::string>>();
  };
  EXPECT_THAT(offered(), Contains("javascript"));

  fs::remove(folder / "hold");
  Client team = ContestFolder::signed_in(served, "t1");
  const std::string path = team.hand_in("double", "a.js", javascript);
  EXPECT_THAT(ContestFolder::signed_in(served, "jury").settled("/jury" + path).body,
              AllOf(HasSubstr(">Held<"), HasSubstr("is not usable")));
  EXPECT_THAT(team.get("/api/contests/spring/scoreboard").body,
              HasSubstr(R"("num_judged":0,"num_pending":1)"));

  // On a busy machine even a quick answer may come too late for a start.
  for (int starts = 0; starts < 50 && testing::Value(offered(), Contains("javascript")); ++starts) {
    served.end();
    served.start();
  }
  EXPECT_THAT(offered(), AllOf(Not(Contains("javascript")), Contains("python3")));
  EXPECT_THAT(served.log(), HasSubstr("JavaScript is not offered"));
  EXPECT_EQ(team.post("/problems/double/submit", {{"files", javascript, "b.js"}}).status, 400);
}

TEST(LanguageProbe, WorkForADeadToolUsesNoAttemptAndGetsNoMark) {
  const Course course;
  const Served served(course / "course", {"--roster", course / "roster.csv"},
                      {path_with_dead_node(course)});
  Client ada = served.signed_in("ada");
  EXPECT_THAT(ada.settled(ada.hand_in("double", "a.js", javascript)).body,
              AllOf(HasSubstr("not your fault"), HasSubstr("No mark yet")));
  server::Database database(course.database());
  EXPECT_FALSE(server::find_submission(database, 1).value().uses_attempt);
}

}  // namespace
}  // namespace judge::test
