#pragma once

#include <map>

#include "sandbox/launcher/processes.hpp"

namespace judge {

/// Whether this machine gives shared memory one page for each page fault, and never huge pages.
bool shares_page_by_page();

/// Keeps count of a run's shared anonymous memory.
///
/// Its pages can leave every resident set and yet stay in memory, until the last part of their
/// mapping is unmapped. So all of a mapping may be in use for as long as any part of it is left.
/// /proc shows which are left, but not how large they were at first; that comes from the mmap
/// calls.
class SharedMemory {
 public:
  /// `thread` is about to map this much.
  void expect(pid_t thread, Bytes size);
  Bytes measure(const std::vector<Process>& processes);

 private:
  struct Expected {
    Bytes size;
    std::size_t count = 0;
  };

  /// By thread: its latest mappings, of one size, that have not been found in /proc.
  std::map<pid_t, Expected> expected_;
  /// By inode.
  std::map<std::uint64_t, Bytes> sizes_;
  Bytes ever_mapped_;
};

}  // namespace judge
