#pragma once

#include <sys/resource.h>

#include <chrono>
#include <map>

#include "sandbox/launcher/processes.hpp"
#include "sandbox/protocol.hpp"

namespace judge {

/// Adds up what one run uses, in a RunReport, and says when that passes a limit.
class Meter {
 public:
  using Clock = std::chrono::steady_clock;

  Meter(const RunSettings& settings, RunReport& report);

  /// Leaves out the time that a process had used before the run.
  void discount(pid_t process, Seconds used);
  /// Looks at the processes that are alive.
  void sample(const std::vector<Process>& processes, Bytes shared_memory);
  /// The size of a page, for each page fault so far.
  Bytes faulted_in(const std::vector<Process>& processes) const;
  /// Takes in the final figures of a process whose end the launcher has been told of.
  void add(const rusage& usage);
  /// Keeps time that the run spent waiting for us out of its wall limit.
  void excuse(Seconds waited) { excused_ += waited; }
  void stop_clock() { report_.wall = Clock::now() - began_; }

  /// Of the limits that hold for a run's totals, the first that is passed.
  Stop passed_limit() const;
  /// The same for those that only end a run that is still going.
  Stop passed_deadline() const;

 private:
  const RunSettings& settings_;
  RunReport& report_;
  Clock::time_point began_ = Clock::now();
  Seconds reaped_in_earlier_runs_;
  Seconds reaped_{};
  Seconds discounted_{};
  std::uint64_t reaped_faults_ = 0;
  Seconds runnable_{};
  Seconds excused_{};
  std::size_t tasks_ = 0;
  // A floor under the total, in case some process's time reaches no parent.
  std::map<pid_t, Seconds> last_seen_;
  Seconds all_seen_{};
};

}  // namespace judge
