// Tells from /proc whether a run is waiting for input from one device. A thread that sleeps, or
// waits for anything else, is not.
#pragma once

#include <sys/stat.h>

#include "sandbox/launcher/processes.hpp"

namespace judge {

class InputWatch {
 public:
  explicit InputWatch(const Fd& device);

  /// Whether a thread is blocked in reading or polling the device, and the others have nothing left
  /// to do, so that all output that comes before the wait has been written. Throws Error if the
  /// machine does not let us see that. The process `except` is no part of the run.
  bool is_awaited(pid_t except);

 private:
  struct Reader {
    pid_t thread = 0;
    /// Its `syscall` file.
    Fd call;
  };

  bool is_waiting(const Reader& reader);
  bool is_device(pid_t thread, std::uint64_t descriptor) const;
  bool polls_device(pid_t thread, std::uint64_t address, std::uint64_t count) const;
  bool selects_device(pid_t thread, std::uint64_t address, std::uint64_t count) const;
  bool is_in_epoll_set(pid_t thread, std::uint64_t descriptor) const;
  bool find_reader(const std::vector<Process>& processes);

  struct stat device_{};
  /// The thread that waited last.
  Reader reader_;
  int waits_ = 0;
  int refusals_in_a_row_ = 0;
  int looks_past_reader_ = 0;
  /// The run's CPU time when the reader was first seen waiting while another thread ran.
  std::optional<Seconds> busy_since_;
};

}  // namespace judge
