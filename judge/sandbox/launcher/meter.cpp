#include "sandbox/launcher/meter.hpp"

#include <unistd.h>

#include <algorithm>

namespace judge {
namespace {

// A run that is kept from the cores gets this many times its wall limit before we give up.
constexpr int patience = 10;

Seconds seconds_of(timeval time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

// Not the sum of what wait() reports, which includes traced processes that another parent reaps.
Seconds time_of_reaped_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
}

}  // namespace

Meter::Meter(const RunSettings& settings, RunReport& report)
    : settings_(settings), report_(report), reaped_in_earlier_runs_(time_of_reaped_children()) {}

void Meter::discount(pid_t process, Seconds used) { last_seen_[process] = discounted_ = used; }

void Meter::sample(const std::vector<Process>& processes, Bytes shared_memory) {
  const RunReport before = report_;
  stop_clock();
  Seconds total = reaped_ - discounted_;
  std::map<pid_t, Seconds> seen;
  tasks_ = 0;
  // Parents are read first: a child reaped meanwhile is then missed once, never counted twice.
  for (const Process& process : processes) {
    const Seconds own = seen[process.pid] = own_cpu(process);
    all_seen_ += std::max(Seconds(), own - last_seen_[process.pid]);
    total += own + reaped_cpu(process);
    tasks_ += process.threads.size();
  }
  last_seen_ = std::move(seen);
  report_.cpu = std::max({report_.cpu, total, all_seen_});

  const Seconds elapsed = report_.wall - before.wall;
  const Seconds used = report_.cpu - before.cpu;
  const bool wanted_a_core =
      used > 0.9 * elapsed || thread_states(processes).find_first_of("Rt") != std::string::npos;
  runnable_ += wanted_a_core ? std::max(elapsed, used) : used;
  report_.starved = runnable_ - report_.cpu;
  report_.peak_memory =
      std::max(report_.peak_memory, resident_memory(processes, shared_memory, settings_.memory));
}

Bytes Meter::faulted_in(const std::vector<Process>& processes) const {
  std::uint64_t faults = reaped_faults_;
  for (const Process& process : processes) faults += page_faults(process);
  return {faults * sysconf(_SC_PAGESIZE)};
}

void Meter::add(const rusage& usage) {
  reaped_faults_ += usage.ru_minflt + usage.ru_majflt;
  reaped_ = time_of_reaped_children() - reaped_in_earlier_runs_;
  report_.cpu = std::max(report_.cpu, reaped_ - discounted_);
  report_.peak_memory = std::max(report_.peak_memory, kib(usage.ru_maxrss));
}

Stop Meter::passed_limit() const {
  if (report_.peak_memory > settings_.memory) return Stop::memory;
  if (report_.errors_size > settings_.errors) return Stop::errors;
  return report_.cpu > settings_.cpu ? Stop::cpu : Stop::none;
}

Stop Meter::passed_deadline() const {
  if (std::cmp_greater(tasks_, settings_.tasks)) return Stop::tasks;
  const Seconds wall = report_.wall - excused_;
  if (wall - report_.starved > settings_.wall) return Stop::idle;
  return wall > patience * settings_.wall ? Stop::starved : Stop::none;
}

}  // namespace judge
