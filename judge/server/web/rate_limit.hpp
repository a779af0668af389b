#pragma once

#include <chrono>
#include <map>
#include <mutex>
#include <string>

namespace judge::server {

/// For each key, `burst` events at once, and then one each `interval`.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int burst, Clock::duration interval) : burst_(burst), interval_(interval) {}

  bool allows(const std::string& key, Clock::time_point now = Clock::now());
  void count(const std::string& key, Clock::time_point now = Clock::now());

 private:
  int burst_;
  Clock::duration interval_;
  std::mutex mutex_;
  /// When each key has its whole burst again, at which it can be forgotten.
  std::map<std::string, Clock::time_point> recovered_at_;
  std::size_t size_to_prune_ = 0;
};

}  // namespace judge::server
