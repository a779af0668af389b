// The processes of a run: everything below the launcher, which adopts orphans.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "sandbox/sandbox.hpp"

namespace judge {

/// A file of /proc; empty if its process has gone.
std::string read_kernel_file(const std::string& path);

struct Process {
  pid_t pid = 0;
  std::vector<pid_t> threads;

  bool operator==(const Process&) const = default;
};

/// Parents come before their children. `except` is one without children, such as a warm server's
/// standby.
std::vector<Process> list_processes(pid_t except = 0);

/// Whether a process or thread of that number is among them.
bool belongs_to_run(pid_t thread);
pid_t process_of(pid_t thread);
/// All the threads of its process.
std::vector<pid_t> threads_of(pid_t thread);
mode_t file_mode_mask(pid_t thread);
/// The O_ flags of one of its descriptors.
int descriptor_flags(pid_t thread, int descriptor);

/// Whether the kernel keeps its mappings and open files from us, as it does once a process has run
/// a file that it may not read.
bool is_closed_to_us(const Process& process);

struct Mapping {
  std::string path;
  std::uint64_t inode = 0;
  /// How far into the file it reaches.
  Bytes extent;
};

/// Those of its mappings whose file has no name any more.
std::vector<Mapping> deleted_mappings(const Process& process);

/// Its threads' time, without its children's.
Seconds own_cpu(const Process& process);
/// The time of the children that it has reaped.
Seconds reaped_cpu(const Process& process);
/// Its own page faults, and those of the children that it has reaped.
std::uint64_t page_faults(const Process& process);
/// How often it has waited for something other than a core.
std::uint64_t times_asleep(pid_t thread);
/// Zero where the kernel does not count them.
std::uint64_t write_calls(pid_t thread);
/// A letter for each thread, as ps shows it: R if it runs or waits only for a core, S if it sleeps,
/// t if it waits for us as its tracer.
std::string thread_states(const std::vector<Process>& processes);

/// Resident memory, with pages that several share counted once. `shared` is the size of the
/// shared mappings: their pages can leave the resident set and yet stay in memory.
Bytes resident_memory(const std::vector<Process>& processes, Bytes shared, Bytes limit);

/// Sends SIGKILL to every process of the run.
void kill_processes(Tier tier);
/// The same, and waits for their ends.
void end_all_processes(Tier tier);

}  // namespace judge
