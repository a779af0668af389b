#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>

#include "judging/engine.hpp"
#include "render/terminal.hpp"

namespace judge {

/// Shows warnings on standard error and, if that is a terminal, one line with a bar and an
/// estimate.
class Progress : public Observer {
 public:
  ~Progress() override { clear(); }

  void begin(std::string_view stage, std::size_t steps) override;
  void advance(std::string_view what) override;
  /// Each message is shown once.
  void warn(std::string_view message) override;
  /// Takes the line away; call it before printing results.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  void draw(std::string_view what);
  void erase();

  Terminal terminal_ = Terminal::of(stderr);
  std::mutex mutex_;
  std::set<std::string, std::less<>> warned_;
  std::string stage_;
  std::size_t steps_ = 0;
  std::size_t done_ = 0;
  Clock::time_point began_;
  Clock::time_point drawn_;
  bool visible_ = false;
};

}  // namespace judge
