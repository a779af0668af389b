#pragma once

#include <sys/resource.h>

#include <array>
#include <atomic>
#include <thread>

#include "sandbox/launcher/confinement.hpp"

namespace judge {

/// By RLIMIT_ resource.
using HardLimits = std::array<rlim_t, RLIMIT_NLIMITS>;

/// Starts programs from a thread of its own, which holds the seccomp filter that they inherit.
class Spawner {
 public:
  Spawner(Tier tier, const Confinement& confinement);
  Spawner(const Spawner&) = delete;
  Spawner& operator=(const Spawner&) = delete;
  ~Spawner();

  /// Where supervised system calls arrive; empty if there are none.
  const Fd& listener() const { return listener_; }

  /// Goes through every step but exec, and throws if one fails.
  void rehearse();
  /// Returns at once. `strings` must stay until finish(). The streams are closed once handed on.
  void start(const RunStrings& strings, const RunSettings& settings, std::vector<Fd> streams);
  /// The program's id, or 0 while it does not exist yet.
  pid_t pid() const { return std::atomic_ref(pid_).load(); }
  /// Whether the attempt to start it is over.
  bool has_started() const { return !busy_; }
  void await_start();
  /// Waits for that, and throws if the program could not be started.
  void finish();
  /// The most of an RLIMIT_ resource that the latest program was given.
  rlim_t hard_limit(int resource) const;

 private:
  void install_filter();
  void spawn();
  int become_program() noexcept;

  Tier tier_;
  const Confinement& confinement_;
  /// Those of the launcher, which no program can be given more than.
  HardLimits inherited_;
  Fd listener_;

  std::vector<char*> arguments_;
  std::vector<char*> environment_;
  std::vector<std::pair<int, rlimit>> limits_;
  bool fixes_addresses_ = false;
  bool hides_terminal_ = false;
  std::vector<Fd> streams_;
  mutable pid_t pid_ = 0;
  const char* failed_step_ = nullptr;
  int failure_ = 0;

  std::atomic<int> busy_ = 1;
  bool closing_ = false;
  std::jthread thread_;
};

}  // namespace judge
