#include "support/journey.hpp"
#include "server/jury/held_contest.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// On a phone's screen, which every page must fit.
class JuryJourney : public Journey {
 protected:
  void SetUp() override {
    Journey::SetUp();
    if (!browser) return;
    browser->call("Emulation.setDeviceMetricsOverride",
                  {{"width", 360}, {"height", 740}, {"deviceScaleFactor", 1}, {"mobile", true}});
  }

  void press(const std::string& selector) {
    expect_to_fit_the_screen();
    follow(selector);
  }

  void go_by_link(const std::string& path) { press("a[href='" + path + "']"); }

  void fill(const std::string& selector, const std::string& text) {
    browser->click(selector);
    browser->type(text);
  }

  /// All of the page's text, once it has come to have this.
  std::string page_with(const std::string& text) {
    browser->wait_until("document.querySelector('main').innerText.includes(" +
                        nlohmann::json(text).dump() + ')');
    return browser->text_of("main");
  }

  void start(HeldContest& held) {
    browser->go_to(held.served.url("/jury"));
    fill("[name=login]", "jury");
    fill("[name=password]", "jury-secret");
    press("main button");
    browser->wait_until("!document.querySelector('#attention')");
    go_by_link("/jury/start?now=yes");
    EXPECT_NE(held.t1.get("/problems/double").status, 200U);
    press("#confirm");
    EXPECT_EQ(browser->text_of("#phase"), "Running");
  }

  void read_evidence(HeldContest& held) {
    go_by_link("/jury/submissions");
    held.judged(held.t2, "double", HeldContest::sloppy);
    held.judged(held.t1, "double", "n = int(input())\nprint(2 * n if n < 5000 else -12)\n");
    browser->wait_until("document.querySelector('#live').innerText.includes('Wrong answer')");
    go_by_link("/jury/submissions/2");
    EXPECT_THAT(browser->text_of("#details"),
                AllOf(HasSubstr("7777"), HasSubstr("15554"), HasSubstr("-12")));
    EXPECT_THAT(browser->text_of("#source"), HasSubstr("n < 5000"));
  }

  void answer(HeldContest& held) {
    go_by_link("/jury/clarifications");
    browser->click("#announce summary");
    fill("#announce textarea", "Half a thought");
    held.t1.post("/clarifications", {{"text", "Can n be large?"}, {"problem", "double"}});
    page_with("Can n be large?");
    EXPECT_EQ(browser->evaluate("document.activeElement.value"), "Half a thought");

    go_by_link("/jury/clarifications/1");
    fill("#to-all textarea", "Yes, up to");
    held.jury.post("/jury/clarifications",
                   {{"text", "We are looking."}, {"reply_to", "1"}, {"to", "t1"}});
    page_with("We are looking.");
    browser->type(" 50000.");
    press("#to-all button");
    EXPECT_THAT(held.t2.get("/clarifications").body,
                AllOf(HasSubstr("Can n be large?\n\nYes, up to 50000."),
                      Not(HasSubstr("We are looking."))));

    held.t2.post("/clarifications", {{"text", "What is the solution?"}});
    page_with("1 question to answer");
    press(".thread button");
    EXPECT_THAT(held.t2.get("/clarifications").body, HasSubstr("No comment; read the statement."));
    EXPECT_THAT(held.t1.get("/clarifications").body, Not(HasSubstr("No comment")));
  }

  void mend_a_test(HeldContest& held) {
    go_by_link("/jury");
    held.add_large_case();
    held.folder.write("spring/double/data/secret/large.ans", "99999\n");
    const std::string path = held.t1.hand_in("double", "main.py", ContestFolder::doubles);
    EXPECT_THAT(page_with("1 submission held by a judge error on A: Double"),
                HasSubstr("model.py"));
    const Answer page = held.t1.get(path);
    EXPECT_THAT(page.body, AllOf(Not(HasSubstr("udge error")), Not(HasSubstr("Held")),
                                 Not(HasSubstr("model.py"))));
    // Above the main part, a sign names the team's latest verdict, which is the one before.
    EXPECT_EQ(page.find(R"re(href="([^"]*)" data-kind="verdicts")re"), "/submissions/2");
    EXPECT_THAT(page.find("(?s)(<main.*)"),
                AllOf(HasSubstr("Pending"), Not(HasSubstr("Wrong answer"))));
    held.add_large_case();
    press("button[name=held]");
    EXPECT_EQ(held.verdict_at("/jury" + path), "Accepted");
  }

  void rejudge(HeldContest& held) {
    go_by_link("/jury");
    page_with("A: Double has changed since it gave 2 verdicts");
    press("button[name=outdated]");
    browser->wait_until("document.querySelector('#apply')");
    EXPECT_THAT(browser->text_of("#changing"),
                AllOf(HasSubstr("1 verdict would"), HasSubstr("Accepted \u2192 Wrong answer")));
    EXPECT_THAT(browser->text_of("#ranks"),
                testing::ContainsRegex("<b>Bold</b> & Co.1 \u2192 2.1 solved"));
    EXPECT_THAT(held.t2.get("/submissions/1").body, Not(HasSubstr("Wrong answer")));
    press("#apply");
    EXPECT_THAT(held.t2.get("/submissions/1").body, HasSubstr("Wrong answer"));
  }

  void disqualify(HeldContest& held) {
    go_by_link("/jury/teams");
    EXPECT_THAT(browser->text_of("#team-t1"),
                testing::ContainsRegex("The Arsonists\\s+t1\\s+1\\s+1\\s+0:0"));
    go_by_link("/jury/teams/t1/disqualify");
    press("#confirm");
    EXPECT_THAT(held.t2.get("/scoreboard").body, Not(HasSubstr("The Arsonists")));
    press("#team-t1 button");
    EXPECT_THAT(held.t2.get("/scoreboard").body, HasSubstr("The Arsonists"));
  }

  void end() {
    go_by_link("/jury");
    go_by_link("/jury/end");
    fill("[name=minutes]", "-250");
    press("#by-minutes");
    press("#confirm");
    EXPECT_THAT(page_with("Running, with the scoreboard frozen"), HasSubstr("0:50:00"));
    go_by_link("/jury/end?now=yes");
    press("#confirm");
    page_with("Over, with the scoreboard frozen");
    go_by_link("/jury/thaw");
    press("#confirm");
    press("#finalize");
    EXPECT_EQ(browser->text_of("#phase"), "Final");
  }
};

TEST_F(JuryJourney, FromTheStartToFinalResults) {
  const ContestFolder folder(-60);
  HeldContest held(folder);
  start(held);
  read_evidence(held);
  answer(held);
  mend_a_test(held);
  rejudge(held);
  disqualify(held);
  end();
  for (const nlohmann::json links =
           browser->evaluate("[...document.querySelectorAll('#downloads a')].map(a => a.pathname)");
       const nlohmann::json& path : links)
    EXPECT_EQ(held.jury.get(path).status, 200U) << path;
  EXPECT_THAT(browser->complaints(), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
