// Follows each tutorial, in the terminal and in the browser. With JUDGE_PICTURES=FOLDER it also
// saves the tutorials' pictures there.
#include <re2/re2.h>

#include <cstdlib>

#include "manual/tutorial.hpp"
#include "server/http/base64.hpp"
#include "support/client.hpp"
#include "support/journey.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Tutorials : public Journey {
 protected:
  void begin(const std::string& name) {
    tutorial.emplace(name);
    // So tall that no page scrolls.
    browser->call("Emulation.setDeviceMetricsOverride",
                  {{"width", 1100}, {"height", 3000}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }

  /// A property of the last link or button with that label, which the tutorial must have in bold.
  /// One script finds and uses it, since a page that follows the news may replace it at any time.
  nlohmann::json of_labelled(const std::string& label, const std::string& property) {
    EXPECT_THAT(tutorial->text(), HasSubstr("**" + label + "**"));
    const std::string element = fmt::format(
        "[...document.querySelectorAll('a, button')].findLast(e => e.innerText.startsWith({}))",
        nlohmann::json(label).dump());
    browser->wait_until(element);
    return browser->evaluate(element + '.' + property);
  }

  void press(const std::string& label) {
    browser->navigate_by([&] { of_labelled(label, "click()"); });
  }

  std::string download(const std::string& label) {
    return browser->evaluate(
        fmt::format("fetch({}).then(r => r.text())", of_labelled(label, "href").dump()));
  }

  void sign_in(const std::string& login, const fs::path& passwords) {
    std::string password;
    EXPECT_TRUE(RE2::PartialMatch(read_file(tutorial->path_of(passwords)),
                                  "(?m)^" + login + R"(,.*,([\w-]+))", &password));
    browser->call("Network.clearBrowserCookies");
    browser->go_to(tutorial->address() + "sign-in");
    enter_password(login, password);
  }

  /// A problem's page loads again once the problem is ready, which no script in it can wait for.
  void open_problem(const std::string& label) {
    Client same_person(std::stoi(browser->evaluate("location.port").get<std::string>()));
    const nlohmann::json cookie = browser->call("Network.getCookies")["cookies"][0];
    same_person.headers["Cookie"] =
        cookie["name"].get<std::string>() + '=' + cookie["value"].get<std::string>();
    same_person.settled(of_labelled(label, "pathname"));
    press(label);
  }

  /// Of the page or a part of it, down to that height.
  void take_picture(const std::string& name, int height, const std::string& part = "html") {
    EXPECT_THAT(tutorial->text(), HasSubstr("](" + name + ")"));
    const char* folder = std::getenv("JUDGE_PICTURES");
    if (folder == nullptr) return;
    nlohmann::json clip = browser->evaluate(
        "scrollTo(0, 0); document.activeElement.blur(); document.fonts.ready.then(() => "
        "document.querySelector('" +
        part + "').getBoundingClientRect().toJSON())");
    clip.update({{"height", height}, {"scale", 1}});
    const std::string picture = browser->call("Page.captureScreenshot", {{"clip", clip}})["data"];
    write_file(fs::path(folder) / name, http::from_base64(picture).value());
  }

  std::optional<Tutorial> tutorial;
};

TEST_F(Tutorials, Teacher) {
  begin("teacher");
  tutorial->follow_through(4);
  browser->open(tutorial->path_of("marks/report.html"));
  EXPECT_THAT(browser->text_of("body"), HasSubstr("there is no words.py"));
  EXPECT_EQ(
      browser->evaluate(
          "[...document.querySelectorAll('#histogram span')].map(e => e.innerText).join(' ')"),
      "0 1 2 3 4 5 6 7 8");
  take_picture("teacher-report.png", 740);
  tutorial->follow_through(5);
  browser->open(tutorial->path_of("marks/feedback/bob.html"));
  EXPECT_THAT(browser->text_of("body"), AllOf(HasSubstr("7.5 / 10"), HasSubstr("wins a tie"),
                                              HasSubstr("Keep the last two lines")));
  take_picture("teacher-feedback.png", 800);

  tutorial->follow_through(6);
  sign_in("bob", "lab/.judge/first-passwords.csv");
  open_problem("The longest word");
  write_program(read_file(tutorial->path_of("submissions/bob/words.py")));
  press("Hand in");
  result_with("6 / 8");
  press("Sign out");
  sign_in("teacher", "lab/.judge/first-passwords.csv");
  press("The longest word");
  follow("a.outcome");
  browser->click("[name='points:Style']");
  browser->type("1.5");
  press("Save and next student");
  EXPECT_THAT(browser->text_of("#standings"), HasSubstr("7.5"));
  EXPECT_THAT(download("Download grades.csv"), HasSubstr("Bob,7.5,10"));
  take_picture("teacher-class.png", 490);
}

TEST_F(Tutorials, Learner) {
  begin("learner");
  tutorial->follow_through(1);
  const std::string first_version = read_file(tutorial->path_of("sol.cpp"));
  tutorial->follow_through(5);
  browser->go_to(tutorial->address());
  open_problem("two-largest");
  choose("name", "main.cpp");
  write_program(first_version);
  of_labelled("Judge it", "click()");
  EXPECT_THAT(result_with("signed overflow"), HasSubstr("Wrong answer"));
  take_picture("learner-browser.png", 480, "#outcome");

  // On a laptop, the line that overflows is on the screen without scrolling.
  browser->call("Emulation.setDeviceMetricsOverride",
                {{"width", 1200}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  browser->evaluate("document.getElementById('outcome').replaceChildren()");
  browser->click("#submit");
  result_with("signed overflow");
  EXPECT_NEAR(browser->evaluate("document.getElementById('outcome').getBoundingClientRect().top")
                  .get<double>(),
              0, 1);
  EXPECT_LT(browser->evaluate("document.getElementById('cause').getBoundingClientRect().bottom")
                .get<double>(),
            800);
}

TEST_F(Tutorials, Setter) {
  begin("setter");
  tutorial->follow_through(5);
  browser->open(tutorial->path_of("../profit.html"));
  EXPECT_THAT(browser->text_of("body"),
              AllOf(HasSubstr("greatest profit"), HasSubstr("4 2 7 5 9")));
  take_picture("setter-statement.png", 600);
}

TEST_F(Tutorials, Host) {
  begin("host");
  tutorial->follow_through(6);
  const fs::path passwords = "spring/.judge/passwords.csv";
  sign_in("jury", passwords);
  browser->wait_until("!document.querySelector('#attention')");
  press("Start now");
  follow("#confirm");
  take_picture("host-jury.png", 505);

  sign_in("team1", passwords);
  follow("a[href='/problems/sum']");
  choose("language", "python3");
  write_program(tutorial->text_to_paste());
  press("Submit");
  result_with("Accepted");
  press("Scoreboard");
  EXPECT_THAT(browser->text_of("tbody tr"), HasSubstr("Null Pointers"));
  take_picture("host-scoreboard.png", 400);

  sign_in("jury", passwords);
  press("End now");
  follow("#confirm");
  press("Finalize the results");
  EXPECT_THAT(download("standings.csv"), testing::ContainsRegex("\n1,[^\n]*Null Pointers"));
}

}  // namespace
}  // namespace judge::test
