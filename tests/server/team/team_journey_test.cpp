#include "base/archive.hpp"
#include "support/contest.hpp"
#include "support/journey.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TeamJourney : public Journey {
 protected:
  void wait_for_text(const std::string& selector, const std::string& text) {
    browser->wait_until(
        fmt::format("[...document.querySelectorAll({})].some(e => e.checkVisibility() && "
                    "e.innerText.includes({}))",
                    nlohmann::json(selector).dump(), nlohmann::json(text).dump()));
  }

  void sign_in(const Served& served, const std::string& login) {
    browser->go_to(served.url("/sign-in"));
    enter_password(login, login + "-secret");
  }
};

TEST_F(TeamJourney, FromTheCountdownToPracticeAfterTheEnd) {
  const ContestFolder contest(-90);
  const Served served = contest.serve();
  Client jury = ContestFolder::signed_in(served, "jury");
  // The browser's clock is a day ahead.
  browser->call("Page.addScriptToEvaluateOnNewDocument",
                {{"source", "{ const real = Date.now; Date.now = () => real() + 864e5; }"}});
  sign_in(served, "t1");
  wait_for_text(".countdown", "Starts in 1:2");
  EXPECT_THAT(browser->text_of("body"),
              AllOf(HasSubstr("The Arsonists"), Not(HasSubstr("Opposites")),
                    Not(HasSubstr("Submit a file"))));

  jury.settled("/problems/negate/samples");
  ASSERT_EQ(jury.post("/jury/start").status, 303);
  wait_for_text("#problems", "Opposites");
  wait_for_text("nav .clock", "4:59:");
  wait_for_text("#quick", "B: Opposites");
  ASSERT_EQ(jury.post("/jury/end", {{"minutes", "120"}}).status, 303);
  wait_for_text("nav .clock", "6:59:");

  follow("a[href='/problems/negate']");
  EXPECT_THAT(browser->text_of(".statement"),
              AllOf(HasSubstr("PROBLEM B"), HasSubstr("print its opposite")));
  choose("language", "python3");
  write_program("print(input())\n");
  follow("#submit");
  EXPECT_THAT(result_with("Wrong answer"), HasSubstr("-5"));

  follow("a[href='/clarifications']");
  choose("problem", "negate");
  browser->click("textarea");
  browser->type("Is <i>n</i> whole?");
  follow("#ask button");
  EXPECT_THAT(browser->text_of("#live"),
              AllOf(HasSubstr("Is <i>n</i> whole?"), HasSubstr("Not answered yet")));

  // News comes while the team is typing.
  browser->go_to(served.url("/problems/negate"));
  EXPECT_THAT(browser->text_of(".CodeMirror"), HasSubstr("print(input())"));
  EXPECT_EQ(browser->text_of("#news"), "");
  write_program(ContestFolder::negates);
  browser->evaluate("window.isSamePage = true");
  ASSERT_EQ(
      jury.post("/jury/clarifications", {{"reply_to", "1"}, {"to", "t1"}, {"text", "Yes."}}).status,
      303);
  wait_for_text(".sign", "New answer");
  ASSERT_EQ(jury.post("/jury/teams/t1/disqualify").status, 303);
  wait_for_text("#disqualified", "disqualified your team");
  browser->click("#submit");
  wait_for_text("#trouble", "disqualified");
  ASSERT_EQ(jury.post("/jury/teams/t1/reinstate").status, 303);
  browser->wait_until("!document.getElementById('disqualified')");
  EXPECT_EQ(browser->evaluate("window.isSamePage"), true);
  follow("#submit");
  result_with("Accepted");

  follow(".sign[data-kind=clarifications]");
  EXPECT_THAT(browser->text_of("#live"),
              AllOf(HasSubstr("Answer to your team"), HasSubstr("Yes.")));
  EXPECT_EQ(browser->text_of("#news"), "");

  follow("a[href='/scoreboard']");
  EXPECT_THAT(browser->text_of("#own"),
              AllOf(HasSubstr("The Arsonists"), HasSubstr("\u2605"), HasSubstr("2 tries")));
  ContestFolder::signed_in(served, "t2").hand_in("double", "a.py", ContestFolder::doubles);
  wait_for_text("tbody tr:first-child", "<b>Bold</b> & Co");
  ASSERT_EQ(jury.post("/jury/end").status, 303);
  wait_for_text("nav .clock", "The contest is over");
  const std::string own_row = browser->text_of("#own");

  follow("nav a[href='/']");
  wait_for_text("#quick", "What you submit now is practice");
  drop(contest.write("A.py", ContestFolder::doubles));
  follow("#submit");
  EXPECT_THAT(result_with("Accepted"), HasSubstr("Practice"));
  follow("a[href='/scoreboard']");
  EXPECT_EQ(browser->text_of("#own"), own_row);
  EXPECT_THAT(browser->complaints(), testing::ElementsAre(HasSubstr("403")));
}

TEST_F(TeamJourney, SubmitsSeveralFilesOnAPhoneAndHearsOfAChangedVerdict) {
  const ContestFolder contest;
  const Served served = contest.serve();
  Client jury = ContestFolder::signed_in(served, "jury");
  jury.settled("/problems/double/samples");
  browser->call("Emulation.setDeviceMetricsOverride",
                {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", true}});
  sign_in(served, "t2");
  browser->go_to(served.url("/problems/double"));
  expect_to_fit_the_screen();
  choose("language", "python3");
  EXPECT_EQ(browser->evaluate("document.getElementById('entry').hidden"), true);
  write_zip(contest / "work.zip", {{"right.py", std::string(ContestFolder::doubles)},
                                   {"wrong.py", std::string("print(0)\n")}});
  drop(contest / "work.zip");
  browser->click("[name=entry_point]");
  browser->type("right.py");
  follow("#submit");
  result_with("Accepted");
  expect_to_fit_the_screen();

  browser->navigate_by([&] { jury.post("/jury/submissions/1/verdict", {{"verdict", "WA"}}); });
  EXPECT_THAT(result_with("Wrong answer"), HasSubstr("The jury gave this verdict"));
  follow("a[href='/scoreboard']");
  expect_to_fit_the_screen();
  jury.post("/jury/submissions/1/verdict", {{"verdict", "AC"}});
  wait_for_text(".sign", "New verdict on A Accepted");
  for (const char* link : {"nav a[href='/']", "a[href='/clarifications']"}) {
    follow(link);
    EXPECT_EQ(browser->text_of("#news"), "");
    expect_to_fit_the_screen();
  }
  EXPECT_THAT(browser->complaints(), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
