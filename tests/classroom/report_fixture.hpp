// What the tests of pages in a browser share.
#pragma once

#include "classroom/classes.hpp"
#include "support/browser.hpp"

namespace judge::test {

// One browser serves all the tests, as starting it takes longer than they do.
class Report : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string why = Browser::obstacle(); !why.empty()) GTEST_SKIP() << why;
    if (!browser) browser = std::make_unique<Browser>();
    set_width(1280);
  }
  void TearDown() override {
    if (!browser) return;
    EXPECT_THAT(browser->complaints(), testing::IsEmpty());
  }
  static void TearDownTestSuite() { browser.reset(); }

  static void set_width(int pixels) {
    browser->call(
        "Emulation.setDeviceMetricsOverride",
        {{"width", pixels}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  }
  /// Loads the page anew, even if only `view` differs from what is open.
  static void open(const fs::path& page, const std::string& view = "") {
    browser->open(Folder().write("blank.html", ""));
    browser->open(page.native() + view);
  }
  static void press(std::initializer_list<const char*> keys) {
    for (const char* key : keys) browser->press(key);
  }
  /// A JavaScript expression for the elements that match.
  static std::string all(const std::string& selector) {
    return "[...document.querySelectorAll(" + nlohmann::json(selector).dump() + ")]";
  }
  static void click(const std::string& selector) {
    browser->evaluate(all(selector) + "[0].click()");
  }
  /// Presses a cell of the heat map. Rows and cases count from 0.
  static void click_cell(int row, int index) {
    browser->evaluate(fmt::format("{}[{}].click()",
                                  all(fmt::format("[aria-rowindex='{}'] .cell", row + 2)), index));
  }
  /// The text of each element that matches and is displayed.
  static std::vector<std::string> texts(const std::string& selector) {
    return browser->evaluate(
        all(selector) + ".filter((one) => one.checkVisibility()).map((one) => one.textContent)");
  }
  static std::vector<std::string> names() { return texts("[role=gridcell] bdi"); }
  /// The panes of the unfolded cases, without their line numbers.
  static std::vector<std::string> panes() { return texts("details[open] .code pre:last-child"); }
  static std::string dialog_text() {
    return browser->evaluate("document.querySelector('dialog[open]')?.textContent ?? 'closed'");
  }

  static inline std::unique_ptr<Browser> browser;
};

}  // namespace judge::test
