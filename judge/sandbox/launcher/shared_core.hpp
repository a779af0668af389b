// Two programs that take quick turns spend most of their time on waking each other's core. On one
// core they are spared that.
#pragma once

#include <sched.h>

#include <chrono>
#include <map>

#include "sandbox/launcher/processes.hpp"

namespace judge {

/// Keeps a thread on the core of the run's partner, for as long as it takes quick turns.
class SharedCore {
 public:
  explicit SharedCore(int core);

  void place(const std::vector<Process>& processes);

 private:
  using Clock = std::chrono::steady_clock;
  struct Thread {
    std::uint64_t sleeps = 0;
    std::uint64_t writes = 0;
    bool is_held = false;
  };

  cpu_set_t shared_{};
  cpu_set_t all_{};
  Clock::time_point last_look_ = Clock::now();
  std::map<pid_t, Thread> threads_;
  bool has_held_any_ = false;
};

}  // namespace judge
