#include "classroom/similarity/programs.hpp"
#include "support/browser.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class SimilarReport : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string why = Browser::obstacle(); !why.empty()) GTEST_SKIP() << why;
    lab.grade();
    browser = std::make_unique<Browser>();
  }
  void TearDown() override {
    if (!browser) return;
    EXPECT_THAT(browser->complaints(), testing::IsEmpty());
  }

  std::string open_text() const {
    return browser->evaluate("document.querySelector('dialog[open]')?.textContent ?? 'closed'");
  }
  void go_back() const {
    browser->call(
        "Runtime.evaluate",
        {{"expression", "new Promise((done) => { onpopstate = () => done(); history.back(); })"},
         {"awaitPromise", true}});
  }

  const std::string markup = "# </div></template></script><b class=planted>\n";
  const std::string comments = "# " + std::string(300, 'w') + std::string(200, '\n');
  const Lab lab{Files{{"<b class=planted>&.sh", script(1) + markup},
                      {"bob.sh", script(1) + markup},
                      {"cy.sh", script(2)},
                      {"di.sh", comments + script(2, "y")}}};
  std::unique_ptr<Browser> browser;
};

TEST_F(SimilarReport, APairOpensByKeysAndFollowsBack) {
  browser->open(lab / "out/report.html");
  browser->evaluate("document.querySelector('#similar a').focus()");
  browser->press("Enter");
  EXPECT_THAT(open_text(), testing::AllOf(HasSubstr("Identical"), HasSubstr("</script><b")));
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('.planted').length"), 0);
  browser->press("ArrowRight");
  EXPECT_THAT(open_text(), HasSubstr("99% alike"));
  EXPECT_EQ(browser->evaluate("location.hash"), "#pair=cy/di");
  go_back();
  EXPECT_EQ(open_text(), "closed");
  EXPECT_EQ(browser->evaluate("document.activeElement.matches('#similar a')"), true);
}

TEST_F(SimilarReport, ALinkShowsBothSidesOfAStretchOnAPhone) {
  browser->call("Emulation.setDeviceMetricsOverride",
                {{"width", 390}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  browser->open(lab / "out/report.html#pair=cy/di");
  EXPECT_EQ(browser->evaluate("[...document.querySelectorAll('html, #pair, .listing')]"
                              ".every((box) => box.scrollWidth <= box.clientWidth)"),
            true);
  browser->evaluate(
      "document.querySelectorAll('.listing')[1].scrollTop = 0;"
      "document.querySelector('[data-stretch] button').click()");
  EXPECT_EQ(browser->evaluate("[...document.querySelectorAll('.found')].filter((block) => "
                              "block.getBoundingClientRect().top < innerHeight).length"),
            2);
}

}  // namespace
}  // namespace judge::test
