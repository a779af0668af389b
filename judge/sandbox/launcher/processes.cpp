#include "sandbox/launcher/processes.hpp"

#include <fcntl.h>
#include <linux/kcmp.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sandbox/launcher/run_folder.hpp"

namespace judge {
namespace {

long long number_in(std::string_view word) { return parse_integer(word).value_or(0); }

// Fills in the threads of `process`, and returns their children.
std::vector<Process> find_threads_and_children(Process& process) {
  std::vector<Process> children;
  process.threads = threads_of(process.pid);
  for (const pid_t thread : process.threads) {
    for (const auto& child : split_words(
             read_kernel_file(fmt::format("/proc/{}/task/{}/children", process.pid, thread)))) {
      children.push_back({static_cast<pid_t>(number_in(child))});
    }
  }
  return children;
}

std::vector<Process> own_children() {
  Process launcher{getpid()};
  return find_threads_and_children(launcher);
}

// The fields of a `stat` file from the state on. The name before them may hold anything.
std::vector<std::string> stat_fields(const std::string& path) {
  const std::string text = read_kernel_file(path);
  auto fields = split_words(std::string_view(text).substr(text.rfind(')') + 1));
  fields.resize(16);
  return fields;
}

// It asks the last thread, since the first one reports nothing once it has exited.
std::string memory_file(const Process& process, std::string_view name) {
  return fmt::format("/proc/{}/task/{}/{}", process.pid,
                     process.threads.empty() ? process.pid : process.threads.back(), name);
}

std::uint64_t figure_after(const std::string& text, std::string_view label, int base = 10) {
  const std::size_t at = text.find(label);
  return at == std::string::npos ? 0 : std::strtoull(&text[at + label.size()], nullptr, base);
}

std::string status_text(pid_t thread) {
  return read_kernel_file(fmt::format("/proc/{}/status", thread));
}

// Sums, over the processes, the figures after the labels.
template <std::size_t Count>
std::array<Bytes, Count> sum_memory(const std::vector<Process>& processes, std::string_view file,
                                    const std::array<std::string_view, Count>& labels) {
  std::array<Bytes, Count> sums;
  for (const Process& process : processes) {
    const std::string text = read_kernel_file(memory_file(process, file));
    for (std::size_t i = 0; i < Count; ++i) sums[i] = sums[i] + kib(figure_after(text, labels[i]));
  }
  return sums;
}

}  // namespace

std::string read_kernel_file(const std::string& path) {
  const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> buffer;
  for (ssize_t count = 0; (count = read(file.number(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), count);
  }
  return text;
}

std::vector<Process> list_processes(pid_t except) {
  std::vector<Process> processes = own_children();
  for (std::size_t i = 0; i < processes.size(); ++i) {
    std::ranges::move(find_threads_and_children(processes[i]), std::back_inserter(processes));
  }
  std::erase_if(processes, [&](const Process& process) { return process.pid == except; });
  return processes;
}

bool belongs_to_run(pid_t thread) {
  return std::ranges::any_of(list_processes(), [&](const Process& process) {
    return std::ranges::count(process.threads, thread) > 0;
  });
}

pid_t process_of(pid_t thread) {
  const bool is_first = syscall(SYS_tgkill, thread, thread, 0) == 0;
  return is_first ? thread : static_cast<pid_t>(figure_after(status_text(thread), "\nTgid:"));
}

std::vector<pid_t> threads_of(pid_t thread) {
  std::vector<pid_t> threads;
  for (const std::string& name : names_in(AT_FDCWD, fmt::format("/proc/{}/task", thread).c_str())) {
    threads.push_back(static_cast<pid_t>(number_in(name)));
  }
  return threads;
}

mode_t file_mode_mask(pid_t thread) {
  return static_cast<mode_t>(figure_after(status_text(thread), "\nUmask:", 8));
}

int descriptor_flags(pid_t thread, int descriptor) {
  const std::string text = read_kernel_file(fmt::format("/proc/{}/fdinfo/{}", thread, descriptor));
  return static_cast<int>(figure_after(text, "\nflags:", 8));
}

bool is_closed_to_us(const Process& process) {
  const Fd mappings(open(memory_file(process, "maps").c_str(), O_RDONLY | O_CLOEXEC));
  return !mappings && errno == EACCES;
}

std::vector<Mapping> deleted_mappings(const Process& process) {
  constexpr std::string_view mark = " (deleted)";
  std::vector<Mapping> mappings;
  const std::string text = read_kernel_file(memory_file(process, "maps"));
  for (std::string_view line : split(text, '\n')) {
    if (!line.ends_with(mark) || line.find('/') == std::string_view::npos) continue;
    line.remove_suffix(mark.size());
    // "start-end permissions offset device inode path", with the first figures in hexadecimal.
    const std::vector<std::string> fields = split_words(line);
    const std::uint64_t length = figure_after(fields[0], "-", 16) - figure_after(fields[0], "", 16);
    mappings.push_back({std::string(line.substr(line.find('/'))), figure_after(fields.at(4), ""),
                        Bytes{figure_after(fields[2], "", 16) + length}});
  }
  return mappings;
}

Seconds own_cpu(const Process& process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process.pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return {};
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Seconds reaped_cpu(const Process& process) {
  const auto fields = stat_fields(fmt::format("/proc/{}/stat", process.pid));
  const auto ticks = static_cast<double>(number_in(fields[13]) + number_in(fields[14]));
  return Seconds(ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

std::uint64_t page_faults(const Process& process) {
  const auto fields = stat_fields(fmt::format("/proc/{}/stat", process.pid));
  return number_in(fields[7]) + number_in(fields[8]) + number_in(fields[9]) + number_in(fields[10]);
}

std::uint64_t times_asleep(pid_t thread) {
  return figure_after(status_text(thread), "\nvoluntary_ctxt_switches:");
}

std::uint64_t write_calls(pid_t thread) {
  return figure_after(read_kernel_file(fmt::format("/proc/{0}/task/{0}/io", thread)), "\nsyscw:");
}

std::string thread_states(const std::vector<Process>& processes) {
  std::string states;
  for (const Process& process : processes) {
    for (const pid_t thread : process.threads) {
      states += stat_fields(fmt::format("/proc/{}/task/{}/stat", process.pid, thread))[0];
    }
  }
  return states;
}

Bytes resident_memory(const std::vector<Process>& processes, Bytes shared, Bytes limit) {
  const auto not_resident = [shared](Bytes resident) {
    return Bytes{shared.count - std::min(shared, resident).count};
  };
  // Page tables count because reading untouched memory makes them without making a page resident.
  const auto [resident, resident_shared, swapped, tables] =
      sum_memory<4>(processes, "status", {"\nVmRSS:", "\nRssShmem:", "\nVmSwap:", "\nVmPTE:"});
  const Bytes quick = resident + not_resident(resident_shared) + swapped + tables;
  if (quick <= limit || processes.size() == 1 || std::ranges::any_of(processes, is_closed_to_us)) {
    return quick;
  }
  // The exact figure walks the page tables, so it is only asked for when it could matter. A child
  // between vfork and exec shows its parent's memory as its own, and is left out.
  std::vector<Process> distinct;
  for (const Process& process : processes) {
    const auto shares_memory = [&](const Process& other) {
      return syscall(SYS_kcmp, process.pid, other.pid, KCMP_VM, 0, 0) == 0;
    };
    if (std::ranges::none_of(distinct, shares_memory)) distinct.push_back(process);
  }
  const auto [own, own_shared, own_swapped] =
      sum_memory<3>(distinct, "smaps_rollup", {"\nPss:", "\nPss_Shmem:", "\nSwapPss:"});
  return own + not_resident(own_shared) + own_swapped + tables;
}

void kill_processes(Tier tier) {
  if (tier == Tier::namespaces) {
    kill(-1, SIGKILL);
    return;
  }
  // The filter keeps programs in our process group, and one signal to a group cannot be outrun by
  // forking. We step into the keeper's group meanwhile.
  if (setpgid(0, getppid()) == 0) {
    kill(-getpid(), SIGKILL);
    setpgid(0, 0);
  }
  for (const Process& child : own_children()) kill(child.pid, SIGKILL);
}

void end_all_processes(Tier tier) {
  kill_processes(tier);
  while (waitpid(-1, nullptr, __WALL) > 0) kill_processes(tier);
}

}  // namespace judge
