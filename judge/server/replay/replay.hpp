// What stands in for the jury in a replay, and for the other teams' submitting.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

/// A contest's routes without those that need a jury or a password, and with the start button's.
std::vector<Route> replay_routes(std::vector<Route> contest_routes);

/// While it lasts, it gives news of each recorded submission as its time comes, thaws the
/// scoreboard at the end, and has whatever ended in a JE judged again.
class ReplayHost {
 public:
  explicit ReplayHost(Site& site);

 private:
  using Clock = std::chrono::steady_clock;

  void watch(const std::stop_token& stop);
  void retry_held(const ContestView& contest);

  Site& site_;
  /// Doubles for as long as something is held, which has been since `held_since_`.
  Clock::duration retry_delay_;
  Clock::time_point held_since_ = Clock::now();
  std::jthread thread_;
};

}  // namespace judge::server
