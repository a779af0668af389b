#include "base/archive.hpp"
#include "support/journey.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST_F(Journey, ALearnerTriesFailsUnderstandsAndSolves) {
  const Course course;
  course.write("course/double/input_visualizer/draw.py",
               "import sys\nopen('testcase.svg', 'w').write('<svg "
               "xmlns=\"http://www.w3.org/2000/svg\" width=\"9\" height=\"9\"/>')\n");
  const Served served(course / "course");
  browser->go_to(served.announcement()["url"]);
  EXPECT_THAT(browser->text_of("main"), AllOf(HasSubstr("0 of 2 solved"), HasSubstr("Squares")));
  served.learner().settled("/problems/double");
  follow("a[href='/problems/double']");
  browser->wait_until("document.querySelector('.statement .katex')");
  EXPECT_THAT(browser->text_of(".statement"), AllOf(HasSubstr("Given"), HasSubstr("42")));

  browser->evaluate("document.querySelector('select').focus()");
  for (const char* key : {"P", "y", "t"}) browser->press(key);
  write_program("n = int(input())\nprint(n + 1 if n < 100 else [][n])\n");
  browser->click("summary");
  browser->click("#try");
  EXPECT_THAT(result_with("Your own input"), HasSubstr("22"));
  browser->click("#submit");
  EXPECT_THAT(result_with("Wrong answer"), AllOf(HasSubstr("21"), HasSubstr("42")));
  EXPECT_EQ(browser->text_of("#live mark"), "42");
  browser->wait_until("document.querySelector('#live img')?.naturalWidth === 9");

  write_program("n = int(input())\nprint(n * 2 if n < 100 else [][n])\n");
  browser->click("#submit");
  result_with("Run-time error");
  EXPECT_THAT(browser->text_of("#cause"), AllOf(HasSubstr("main.py:2"), HasSubstr("[][n]")));

  // The draft outlasts the page, and the keyboard can leave the editor.
  browser->go_to(served.url("/problems/double"));
  browser->click(".CodeMirror");
  for (const char* key : {"Escape", "Tab"}) browser->press(key);
  EXPECT_EQ(browser->evaluate("document.activeElement.name"), "files");
  EXPECT_THAT(browser->text_of(".CodeMirror"), HasSubstr("n * 2 if"));

  // The sample passes well before the other cases, however many run at once.
  drop(course.write("mine.py",
                    "import time\nn = int(input())\ntime.sleep(n > 100)\nprint(2 * n)\n"));
  browser->evaluate(R"(new MutationObserver(() => {
    window.sawGreen ||= !!document.querySelector('#live[data-since] .cells .vA');
  }).observe(document.body, {subtree: true, childList: true}))");
  browser->click("#submit");
  EXPECT_THAT(result_with("Accepted"), HasSubstr("3 of 3 cases passed"));
  EXPECT_EQ(browser->evaluate("window.sawGreen"), true);

  follow("a[href='/history']");
  EXPECT_EQ(
      browser->evaluate("[...document.querySelectorAll('.badge')].map(b => b.innerText).join()"),
      "Accepted,Run-time error,Wrong answer");
  follow("a[href='/']");
  EXPECT_THAT(browser->text_of("main"), AllOf(HasSubstr("1 of 2 solved"), HasSubstr("Solved")));
  EXPECT_THAT(browser->complaints(), testing::IsEmpty());
}

TEST_F(Journey, AStudentHandsInOnADarkPhone) {
  const Course course("due: 2999-03-04 23:59\nattempts: 2\n");
  course.write("course/lab/statement.md",
               "Write `square(n)`. <script>window.hacked = 1</script>\n");
  const Served served = course.serve_class();
  served.signed_in("ada").settled("/problems/lab");
  browser->call("Emulation.setDeviceMetricsOverride",
                {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", true}});
  browser->call("Emulation.setEmulatedMedia",
                {{"features", {{{"name", "prefers-color-scheme"}, {"value", "dark"}}}}});
  browser->go_to(served.url("/problems/lab"));
  EXPECT_EQ(browser->evaluate("getComputedStyle(document.body).backgroundColor"),
            "rgb(17, 21, 28)");
  enter_password("Bob", served.password_of("bob"));
  EXPECT_THAT(browser->text_of("body"),
              AllOf(HasSubstr("Bob <b>Bold</b>"), HasSubstr("Due Mon 4 Mar 2999, 23:59"),
                    HasSubstr("2 of 2 attempts left"), HasSubstr("your turn"),
                    Not(HasSubstr("own input"))));
  EXPECT_EQ(browser->evaluate("'hacked' in window"), false);
  expect_to_fit_the_screen();

  browser->evaluate("window.confirm = (question) => { window.asked = question; return false; }; 0");
  browser->click("#submit");
  browser->wait_until("window.asked?.includes('changed nothing')");
  write_program("def square(n):\n    return n + n\n");
  follow("#submit");
  EXPECT_THAT(result_with("0 / 8"),
              AllOf(HasSubstr("square(3)"), Not(HasSubstr("4321")), HasSubstr("1 of 2 attempts")));
  expect_to_fit_the_screen();

  follow("a[href='/problems/lab']");
  write_zip(course / "work.zip", {{"lab/lab.py", std::string(Course::squares)}});
  drop(course / "work.zip");
  follow("#submit");
  EXPECT_THAT(result_with("8 / 8"), HasSubstr("The teacher has yet to give these points"));
  follow("a[href='/problems/lab']");
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('#work').length"), 0);
  for (const char* link : {"a[href='/history']", "a[href='/']"}) {
    follow(link);
    EXPECT_THAT(browser->text_of("main"), HasSubstr("8 / 8"));
    expect_to_fit_the_screen();
  }
  follow("nav button");
  EXPECT_EQ(browser->text_of("h1"), "Sign in");
  EXPECT_THAT(browser->complaints(), testing::IsEmpty());
}

}  // namespace
}  // namespace judge::test
