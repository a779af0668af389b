#include "sandbox/launcher/shared_core.hpp"

#include <algorithm>
#include <utility>

namespace judge {
namespace {

// Waking another core takes about 10 microseconds, which is little beside a longer turn.
constexpr Seconds longest_quick_turn{200e-6};

}  // namespace

SharedCore::SharedCore(int core) {
  CPU_SET(core, &shared_);
  sched_getaffinity(0, sizeof all_, &all_);
}

void SharedCore::place(const std::vector<Process>& processes) {
  const Clock::time_point now = Clock::now();
  const Seconds elapsed = now - std::exchange(last_look_, now);
  std::map<pid_t, Thread> seen;
  for (const Process& process : processes) {
    for (const pid_t thread : process.threads) {
      // A new thread has the cores of the one that made it.
      const Thread before = threads_.try_emplace(thread, Thread{0, 0, has_held_any_}).first->second;
      const std::uint64_t sleeps = std::max(times_asleep(thread), before.sleeps);
      const std::uint64_t writes = std::max(write_calls(thread), before.writes);
      // A turn has both. Sleeps alone may be waits for a lock, or for the supervisor.
      const std::uint64_t turns = std::min(sleeps - before.sleeps, writes - before.writes);
      const bool is_quick = longest_quick_turn * turns > elapsed;
      if (is_quick || before.is_held)
        sched_setaffinity(thread, sizeof(cpu_set_t), is_quick ? &shared_ : &all_);
      has_held_any_ = has_held_any_ || is_quick;
      seen[thread] = {sleeps, writes, is_quick};
    }
  }
  threads_ = std::move(seen);
}

}  // namespace judge
