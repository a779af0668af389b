// Lets a page wait for news on a topic without holding a thread.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "server/state/accounts.hpp"

namespace judge::server {

/// There are as many topics as accounts and problems, so what is kept of them stays bounded.
std::string account_topic(AccountId account);
std::string problem_topic(std::string_view problem);
/// Any student's work or mark.
inline constexpr std::string_view class_topic = "class";
/// What everybody may see of a contest's submissions and verdicts.
inline constexpr std::string_view public_topic = "public";

class Changes {
 public:
  /// It only grows, across restarts too.
  using Version = std::int64_t;
  using Clock = std::chrono::steady_clock;

  Changes();

  /// Take it before reading what may change.
  Version now();
  void announce(std::string_view topic);
  void announce_all();
  /// Announces an account's topic and the class's.
  void announce_work_of(AccountId account);

  /// Calls `resume` once, on any thread: when a topic has changed after `since`, or else after
  /// `patience`. It must be quick. A waiter's oldest wait ends early once it has many.
  void wait(std::vector<std::string> topics, Version since, const std::string& waiter,
            Clock::duration patience, std::function<void()> resume);

 private:
  struct Wait {
    std::vector<std::string> topics;
    std::string waiter;
    std::function<void()> resume;
  };
  using Waits = std::multimap<Clock::time_point, Wait>;

  /// Unlocks.
  void resume_each(std::unique_lock<std::mutex>& lock,
                   const std::function<bool(const Waits::value_type&)>& is_over);

  std::mutex mutex_;
  /// When every topic last changed.
  Version first_;
  Version latest_;
  std::map<std::string, Version, std::less<>> changed_at_;
  Waits waits_;
  std::condition_variable_any never_;
  std::jthread timer_;
};

}  // namespace judge::server
