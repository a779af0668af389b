// Headless Chromium, driven through its debugging protocol over a socket pair.
#pragma once

#include <functional>

#include "base/temp_dir.hpp"
#include "support/command.hpp"

namespace judge::test {

class Browser {
 public:
  /// Why it cannot start here; empty if it can.
  static std::string obstacle();

  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// These three return once the page has loaded.
  void open(const fs::path& page);
  void go_to(const std::string& url);
  void navigate_by(const std::function<void()>& action);
  /// For a JavaScript expression to become true, within the present page.
  void wait_until(const std::string& condition);
  /// A real click on the middle of the first such element.
  void click(const std::string& selector);
  /// Into whatever has the focus.
  void type(const std::string& text);
  std::string text_of(const std::string& selector);
  /// The value of a JavaScript expression.
  nlohmann::json evaluate(const std::string& expression);
  /// A real key press: "Enter", "Escape", "Tab", "End", "ArrowDown" and the like, or a character.
  void press(const std::string& key);
  nlohmann::json call(const std::string& method,
                      const nlohmann::json& parameters = nlohmann::json::object());

  /// Uncaught exceptions, and whatever the pages' policy refused.
  const std::vector<std::string>& complaints() const { return complaints_; }

 private:
  nlohmann::json receive();

  TempDir profile_;
  Fd channel_;
  int pid_ = 0;
  int calls_ = 0;
  bool is_loaded_ = false;
  std::string session_;
  std::string unread_;
  std::vector<std::string> complaints_;
};

}  // namespace judge::test
