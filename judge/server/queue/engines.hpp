// An Engine remembers compilers, headers and digests for as long as it lives, which suits a
// command. A server therefore replaces its Engine from time to time: it sees upgrades, and its
// memory does not grow.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "judging/engine.hpp"

namespace judge::server {

/// Writes a line for whoever started the server.
void log_line(std::string_view message);

class Engines {
 public:
  static constexpr std::chrono::minutes longest_use{10};

  /// No program that they run can see `hidden`.
  Engines(const Settings& settings, std::vector<fs::path> hidden);

  const Settings& settings() const { return settings_; }
  /// The one that submissions share. Ask again for each.
  std::shared_ptr<Engine> shared();
  /// Repeats `step` until it returns false or the shared one is replaced, and all that time counts
  /// as one of its jobs. A job that seemed free between two submissions would help with a third,
  /// and start another runtime for it.
  void repeat_as_one_job(const std::function<bool()>& step);
  /// The next shared one is new.
  void renew();
  std::unique_ptr<Engine> fresh(Observer& observer) const;
  /// Changes when somebody deletes the cache. What was made before may then lack its files.
  std::size_t cache_generation();

 private:
  /// Call it under the mutex.
  void notice_lost_cache();

  Settings settings_;
  std::vector<fs::path> hidden_;
  Observer silent_;
  std::mutex mutex_;
  std::shared_ptr<Engine> shared_;
  std::chrono::steady_clock::time_point made_at_;
  std::size_t uses_ = 0;
  /// Held open, so that a new folder of that name cannot be taken for it.
  Fd cache_entries_;
  std::size_t cache_generation_ = 0;
};

}  // namespace judge::server
