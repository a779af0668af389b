#include "sandbox/launcher/input_watch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// Beyond this many lines the input is data, and looking at every thread for each would be slow.
constexpr int most_careful_waits = 1000;
/// Another thread may compute for as long as the input takes to come.
constexpr Seconds most_time_of_others{0.2};
constexpr int most_refusals = 200;
constexpr std::uint64_t most_polled = 1024;

#ifdef SYS_poll
constexpr std::array poll_calls{SYS_ppoll, SYS_poll};
constexpr std::array select_calls{SYS_pselect6, SYS_select};
constexpr std::array epoll_calls{SYS_epoll_pwait, SYS_epoll_pwait2, SYS_epoll_wait};
#else
constexpr std::array poll_calls{SYS_ppoll};
constexpr std::array select_calls{SYS_pselect6};
constexpr std::array epoll_calls{SYS_epoll_pwait, SYS_epoll_pwait2};
#endif
constexpr std::array read_calls{SYS_read, SYS_readv, SYS_preadv2, SYS_splice};

Fd open_in_proc(pid_t thread, std::string_view name) {
  return Fd(open(fmt::format("/proc/{}/{}", thread, name).c_str(), O_RDONLY | O_CLOEXEC));
}

template <typename Item>
std::vector<Item> array_in(pid_t thread, std::uint64_t address, std::uint64_t count) {
  std::vector<Item> items(count);
  const ssize_t size = pread(open_in_proc(thread, "mem").number(), items.data(),
                             count * sizeof(Item), static_cast<off_t>(address));
  items.resize(std::max<ssize_t>(size, 0) / sizeof(Item));
  return items;
}

Seconds cpu_of(const std::vector<Process>& processes) {
  Seconds total{};
  for (const Process& process : processes) total += own_cpu(process);
  return total;
}

}  // namespace

InputWatch::InputWatch(const Fd& device) {
  checked(fstat(device.number(), &device_), "inspect a pseudo-terminal");
  checked(access("/proc/thread-self/syscall", F_OK), "see through /proc what a program waits for");
}

bool InputWatch::is_device(pid_t thread, std::uint64_t descriptor) const {
  struct stat file{};
  return stat(fmt::format("/proc/{}/fd/{}", thread, static_cast<int>(descriptor)).c_str(), &file) ==
             0 &&
         file.st_dev == device_.st_dev && file.st_ino == device_.st_ino;
}

bool InputWatch::polls_device(pid_t thread, std::uint64_t address, std::uint64_t count) const {
  return std::ranges::any_of(array_in<pollfd>(thread, address, std::min(count, most_polled)),
                             [&](const pollfd& wait) {
                               return (wait.events & POLLIN) != 0 && is_device(thread, wait.fd);
                             });
}

bool InputWatch::selects_device(pid_t thread, std::uint64_t address, std::uint64_t count) const {
  count = std::min(count, most_polled);
  const auto bits = array_in<std::uint64_t>(thread, address, (count + 63) / 64);
  for (std::size_t number = 0; number < std::min(count, 64 * bits.size()); ++number) {
    if (((bits[number / 64] >> (number % 64)) & 1U) != 0 && is_device(thread, number)) return true;
  }
  return false;
}

// Each member has a line such as "tfd: 0 events: 19 data: ...", with the events in hexadecimal.
bool InputWatch::is_in_epoll_set(pid_t thread, std::uint64_t descriptor) const {
  const std::string text = read_kernel_file(fmt::format("/proc/{}/fdinfo/{}", thread, descriptor));
  return std::ranges::any_of(split(text, '\n'), [&](std::string_view line) {
    const std::vector<std::string> words = split_words(line);
    return words.size() > 3 && words[0] == "tfd:" &&
           (std::strtoul(words[3].c_str(), nullptr, 16) & POLLIN) != 0 &&
           is_device(thread, std::strtoul(words[1].c_str(), nullptr, 10));
  });
}

// The file says "running" unless the thread is blocked, and then has the call's number and, in
// hexadecimal, its arguments: see proc_pid_syscall(5).
bool InputWatch::is_waiting(const Reader& reader) {
  std::array<char, 256> text{};
  const ssize_t size = pread(reader.call.number(), text.data(), text.size() - 1, 0);
  // One refusal may come from a process that is starting or ending.
  refusals_in_a_row_ = size < 0 && errno == EPERM ? refusals_in_a_row_ + 1 : 0;
  if (refusals_in_a_row_ > most_refusals)
    throw Error("cannot see when a program waits for input; lower kernel.yama.ptrace_scope to 1");
  if (size <= 0 || text[0] == 'r') return false;
  char* rest = text.data();
  const long call = std::strtol(rest, &rest, 10);
  const std::uint64_t first = std::strtoull(rest, &rest, 16);
  const std::uint64_t second = std::strtoull(rest, &rest, 16);
  const auto is_among = [&](const auto& calls) { return std::ranges::count(calls, call) > 0; };
  if (is_among(read_calls)) return is_device(reader.thread, first);
  if (is_among(poll_calls)) return polls_device(reader.thread, first, second);
  if (is_among(select_calls)) return selects_device(reader.thread, second, first);
  return is_among(epoll_calls) && is_in_epoll_set(reader.thread, first);
}

bool InputWatch::find_reader(const std::vector<Process>& processes) {
  for (const Process& process : processes) {
    for (const pid_t thread : process.threads) {
      Reader reader{thread, open_in_proc(thread, "syscall")};
      if (!is_waiting(reader)) continue;
      reader_ = std::move(reader);
      return true;
    }
  }
  return false;
}

bool InputWatch::is_awaited(pid_t except) {
  const bool waits_again = reader_.call && is_waiting(reader_);
  if (waits_again && waits_ >= most_careful_waits) {
    looks_past_reader_ = 0;
    return true;
  }
  // The next reader is nearly always the last one.
  if (!waits_again && reader_.call && ++looks_past_reader_ % 8 != 0) return false;
  const std::vector<Process> processes = list_processes(except);
  if (!waits_again && !find_reader(processes)) return false;

  // Threads are looked at one after another. If none has used any time meanwhile, and none has come
  // or gone, then they were all asleep at once.
  const Seconds cpu = cpu_of(processes);
  const bool is_quiet = thread_states(processes).find_first_of("RDt") == std::string::npos &&
                        is_waiting(reader_) && list_processes(except) == processes &&
                        cpu_of(processes) == cpu;
  if (!busy_since_) busy_since_ = cpu;
  if (!is_quiet && cpu - *busy_since_ < most_time_of_others) return false;
  // A thread that never rests would hold up every line.
  waits_ = is_quiet ? waits_ + 1 : most_careful_waits;
  busy_since_.reset();
  looks_past_reader_ = 0;
  return true;
}

}  // namespace judge
