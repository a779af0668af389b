// A fixture for somebody's way through the served pages, in a real browser.
#pragma once

#include "support/browser.hpp"

namespace judge::test {

class Journey : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string obstacle = Browser::obstacle(); !obstacle.empty())
      GTEST_SKIP() << obstacle;
    browser.emplace();
  }

  void follow(const std::string& selector) {
    browser->navigate_by([&] { browser->click(selector); });
  }

  void write_program(const std::string& text) {
    browser->click(".CodeMirror");
    browser->evaluate("document.querySelector('.CodeMirror').CodeMirror.execCommand('selectAll')");
    browser->type(text);
    browser->wait_until("document.querySelector('[name=source]').value === " +
                        nlohmann::json(text).dump());
  }

  void choose(const std::string& name, const std::string& value) {
    browser->evaluate(fmt::format(R"({{
      const select = document.querySelector('select[name={}]');
      select.value = '{}';
      select.dispatchEvent(new Event('change'));
    }})",
                                  name, value));
  }

  /// On the page that asks for it.
  void enter_password(const std::string& login, const std::string& password) {
    browser->wait_until("document.activeElement.name === 'login'");
    browser->type(login);
    browser->press("Tab");
    browser->type(password);
    browser->navigate_by([&] { browser->press("Enter"); });
  }

  void drop(const fs::path& file) {
    const nlohmann::json data{
        {"items", nlohmann::json::array()}, {"files", {file.native()}}, {"dragOperationsMask", 1}};
    for (const char* step : {"dragEnter", "dragOver", "drop"})
      browser->call("Input.dispatchDragEvent",
                    {{"type", step}, {"x", 100}, {"y", 200}, {"data", data}});
    browser->wait_until(
        "!document.getElementById('clear').hidden && (document.getElementById('editing')?.hidden "
        "?? true)");
  }

  /// Once the result has that text, and waits for nothing more.
  std::string result_with(const std::string& text) {
    browser->wait_until(
        fmt::format("document.querySelector('#live:not([data-since])')?.innerText.includes({})",
                    nlohmann::json(text).dump()));
    return browser->text_of("#live");
  }

  void expect_to_fit_the_screen() {
    EXPECT_EQ(browser->evaluate("document.documentElement.scrollWidth"), 360)
        << browser->text_of("h1");
  }

  std::optional<Browser> browser;
};

}  // namespace judge::test
