#include "sandbox/launcher/run_monitor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sandbox/launcher/call_restart.hpp"
#include "sandbox/launcher/meter.hpp"
#include "sandbox/launcher/processes.hpp"
#include "sandbox/launcher/shared_core.hpp"
#include "sandbox/launcher/syscall_supervisor.hpp"
#include "sandbox/launcher/terminal.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;
using Kind = Message::Kind;

// Most runs end before the first look. Memory can grow by some tens of MiB between two.
constexpr auto look_interval = 10ms;
constexpr int most_looks_at_hiding = 50;

constexpr std::size_t kept_at_each_end = kib(32).count - 8;

}  // namespace

class RunMonitor::Run {
 public:
  Run(RunMonitor& monitor, const RunStrings& strings, const RunSettings& settings,
      std::vector<Fd> streams)
      : monitor_(monitor), settings_(settings) {
    // A pipe is not kept: its reader must see the end as soon as the program closes it.
    const int output = streams.at(1).number();
    if (lseek(output, 0, SEEK_CUR) >= 0) output_ = Fd(fcntl(output, F_DUPFD_CLOEXEC, 3));
    if (settings.types_input) {
      terminal_.emplace(std::move(streams[0]), std::move(streams[1]), settings.output);
      streams = terminal_->streams();
    }
    if (settings.shared_core) shared_core_.emplace(*settings.shared_core);
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    errors_ = Fd(ends[0]);
    streams.emplace_back(ends[1]);
    // Our own write end saves waking up for the pipe's end, just before the program's.
    errors_kept_open_ = Fd(fcntl(ends[1], F_DUPFD_CLOEXEC, 3));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    if (settings.warmth != Warmth::uses_server) {
      monitor_.spawner_.start(strings, settings, std::move(streams));
      return;
    }
    server_->resume({strings.arguments.begin() + 2, strings.arguments.end()}, std::move(streams));
    meter_.discount(server_->pid(), server_->earlier_cpu());
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  void see_through() {
    try {
      while (!main_ended_ && report_.stop == Stop::none && !has_paused()) wait_and_react();
    } catch (...) {
      end_processes();
      throw;
    }
    meter_.stop_clock();
    const bool case_has_ended = !main_ended_ && has_paused();
    report_.warm.is_kept = server_ != nullptr && keeps_server();
    if (!report_.warm.is_kept) end_processes();
    // Killing a server that is worn says nothing of its last case.
    if (case_has_ended) report_.wait_status = 0;
    monitor_.spawner_.finish();
    while (read_errors()) {
    }
    if (terminal_) terminal_->read_output();
    if (report_.stop == Stop::none) report_.stop = passed_limit({});
    if (report_.stop == Stop::none && died_of(SIGXFSZ)) report_.stop = Stop::scratch;
    if (died_of(SIGSEGV)) blame_small_stack();
    send_report();
  }

  bool has_kept_server() const { return report_.warm.is_kept; }

 private:
  bool has_paused() const { return server_ != nullptr && server_->has_paused(); }

  pid_t main_process() const {
    return settings_.warmth == Warmth::uses_server ? server_->pid() : monitor_.spawner_.pid();
  }

  // A process that lives on leaves no final figures, so it gets a last look. The pages of its
  // shared mappings could not be counted in a later run.
  bool keeps_server() {
    bool has_shared_memory = false;
    if (!main_ended_ && report_.stop == Stop::none) {
      const std::vector<Process> processes = list_processes();
      const Bytes shared = supervisor_.shared_memory(processes);
      meter_.sample(processes, shared);
      report_.stop = passed_limit(processes);
      has_shared_memory = shared.count > 0;
    }
    return server_->conclude(settings_, report_) && !has_shared_memory;
  }

  void send_report() const {
    std::vector<int> files;
    if (all_errors_) {
      all_errors_.seal();
      files.push_back(all_errors_.number());
    }
    if (terminal_) files.push_back(terminal_->waits().number());
    send_message(monitor_.channel_, {.kind = Kind::ended, .report = report_}, errors_text_, files);
  }

  bool died_of(int signal) const {
    return WIFSIGNALED(report_.wait_status) && WTERMSIG(report_.wait_status) == signal;
  }

  void wait_and_react() {
    std::array waits{pollfd{monitor_.child_signals_.number(), POLLIN, 0},
                     pollfd{errors_.number(), POLLIN, 0},
                     pollfd{monitor_.spawner_.listener().number(), POLLIN, 0},
                     pollfd{monitor_.channel_.number(), POLLIN, 0},
                     pollfd{terminal_ ? terminal_->master().number() : -1, POLLIN, 0}};
    const auto until = terminal_ ? std::min(next_look_, terminal_->next_look()) : next_look_;
    const auto left = std::max<std::chrono::nanoseconds>(until - Meter::Clock::now(), 0ns);
    const timespec timeout{.tv_nsec = left.count()};
    ppoll(waits.data(), waits.size(), &timeout, nullptr);
    if (waits[0].revents != 0) {
      signalfd_siginfo ignored;
      checked(read(waits[0].fd, &ignored, sizeof ignored), "learn of a child's end");
      reap(WNOHANG);
      if (main_ended_) return;
    }
    if (waits[1].revents != 0) read_errors();
    if ((waits[2].revents & POLLIN) != 0) supervisor_.answer();
    if (waits[3].revents != 0) hear_judge();
    if (waits[4].revents != 0) terminal_->read_output();
    if (terminal_ && monitor_.spawner_.has_started())
      meter_.excuse(terminal_->type_if_awaited(supervisor_.standby()));
    if (report_.stop == Stop::none && Meter::Clock::now() >= next_look_) look();
  }

  void hear_judge() {
    const auto message = receive_message(monitor_.channel_);
    if (!message || message->head.kind == Kind::kill) {
      report_.stop = Stop::killed;
    } else {
      looks_until_asleep_ = 2;
      next_look_ = Meter::Clock::now();
    }
  }

  void look() {
    next_look_ = Meter::Clock::now() + (looks_until_asleep_ > 0 ? 1ms : look_interval);
    // Until exec, the child shows the launcher's memory and files as its own.
    if (!monitor_.spawner_.has_started()) return;
    monitor_.spawner_.finish();
    const std::vector<Process> processes = list_processes(supervisor_.standby());
    meter_.sample(processes, shared_memory(processes));
    report_.stop = passed_limit(processes);
    if (report_.stop == Stop::none) report_.stop = meter_.passed_deadline();
    if (report_.stop == Stop::none) stop_if_hiding(processes);
    if (shared_core_) shared_core_->place(processes);
    if (looks_until_asleep_ > 0) {
      const std::string states = thread_states(processes);
      const bool asleep =
          states.find('S') != std::string::npos && states.find_first_of("RDt") == std::string::npos;
      looks_until_asleep_ = asleep ? looks_until_asleep_ - 1 : 2;
      if (looks_until_asleep_ == 0) send_message(monitor_.channel_, {Kind::asleep});
    }
  }

  // Nothing tells which pages of a shared mapping are in use, but each has cost a page fault.
  Bytes shared_memory(const std::vector<Process>& processes) {
    const Bytes mapped = supervisor_.shared_memory(processes);
    if (mapped.count == 0 || !monitor_.page_by_page_) return mapped;
    return std::min(mapped, meter_.faulted_in(processes));
  }

  // The deleted files of such a process cannot be measured. Any process may look so for a moment
  // while it starts.
  void stop_if_hiding(const std::vector<Process>& processes) {
    if (monitor_.tier_ != Tier::landlock || std::ranges::none_of(processes, is_closed_to_us) ||
        ++looks_at_hiding_ < most_looks_at_hiding) {
      return;
    }
    report_.stop = Stop::killed;
    report_.forbidden_action.set("hide its memory from the judge");
  }

  // No process can raise the hard limit that the judge was started with.
  void blame_small_stack() {
    const rlim_t most = monitor_.spawner_.hard_limit(RLIMIT_STACK);
    if (most < settings_.memory.count && report_.peak_memory.count >= most) {
      report_.refused_action.set("grow its stack past the judge's own ulimit -Hs");
    }
  }

  Stop passed_limit(const std::vector<Process>& processes) {
    if (output_ && output_.size() > settings_.output) return Stop::output;
    if (monitor_.tier_ != Tier::none &&
        monitor_.confinement_.scratch().is_over_cap(supervisor_.deleted_files(processes))) {
      return Stop::scratch;
    }
    return meter_.passed_limit();
  }

  bool read_errors() {
    std::array<char, kib(16).count> buffer;
    const ssize_t count = read(errors_.number(), buffer.data(), buffer.size());
    if (count <= 0) return false;
    if (all_errors_ && report_.errors_size <= settings_.errors)
      all_errors_.write({buffer.data(), static_cast<std::size_t>(count)});
    report_.errors_size.count += count;
    errors_text_ = both_ends(errors_text_.append(buffer.data(), count), kept_at_each_end);
    return true;
  }

  // Reaps all that have ended; without WNOHANG, first waits for one.
  void reap(int first_wait) noexcept {
    const bool had_started = monitor_.spawner_.has_started();
    for (int options = first_wait;; options = WNOHANG) {
      int status = 0;
      rusage usage{};
      const pid_t pid = wait4(-1, &status, options | __WALL, &usage);
      if (pid <= 0) {
        all_reaped_ = pid < 0 && (main_ended_ || had_started);
        return;
      }
      if (WIFSTOPPED(status)) {
        resume_traced(pid, status, monitor_.tier_);
        // A program that is signalled without pause must not keep us from our other duties.
        if (Meter::Clock::now() < next_look_ || main_ended_) continue;
        raise(SIGCHLD);
        return;
      }
      meter_.add(usage);
      if (pid == main_process() && !std::exchange(main_ended_, true)) report_.wait_status = status;
    }
  }

  void end_processes() {
    while (!all_reaped_) {
      if (!main_ended_) monitor_.spawner_.await_start();
      kill_processes(monitor_.tier_);
      reap(0);
    }
  }

  RunMonitor& monitor_;
  const RunSettings& settings_;
  WarmServer* server_ = monitor_.server_ ? &*monitor_.server_ : nullptr;
  RunReport report_;
  Meter meter_{settings_, report_};
  SyscallSupervisor supervisor_{monitor_.spawner_, monitor_.confinement_, server_, report_};
  Fd output_;
  std::optional<Terminal> terminal_;
  std::optional<SharedCore> shared_core_;
  Fd errors_;
  Fd errors_kept_open_;
  std::string errors_text_;
  Fd all_errors_ = settings_.keeps_all_errors ? Fd::in_memory() : Fd();
  Meter::Clock::time_point next_look_ = Meter::Clock::now() + look_interval;
  int looks_until_asleep_ = 0;
  int looks_at_hiding_ = 0;
  bool main_ended_ = false;
  bool all_reaped_ = false;
};

RunMonitor::RunMonitor(Tier tier, const Fd& channel, Spawner& spawner, Confinement& confinement,
                       bool page_by_page)
    : tier_(tier),
      channel_(channel),
      spawner_(spawner),
      confinement_(confinement),
      page_by_page_(page_by_page) {
  checked(access("/proc/thread-self/children", R_OK), "list child processes through /proc");
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  child_signals_ = Fd(checked(signalfd(-1, &signals, SFD_CLOEXEC), "watch for children"));
}

void RunMonitor::run(const RunStrings& strings, const RunSettings& settings,
                     std::vector<Fd> streams) {
  const Warmth warmth = settings.warmth;
  if (warmth == Warmth::uses_server ? !server_ || !server_->is_waiting()
                                    : warmth != Warmth::fresh && !spawner_.listener()) {
    end_server();
    send_message(channel_, {.kind = Kind::ended, .report = {.warm = {.was_lost = true}}});
    return;
  }
  if (warmth != Warmth::fresh && !server_) server_.emplace(warmth == Warmth::starts_forking_server);
  Run run(*this, strings, settings, std::move(streams));
  run.see_through();
  if (!run.has_kept_server()) server_.reset();
}

void RunMonitor::end_server() {
  if (!server_) return;
  end_all_processes(tier_);
  server_.reset();
}

}  // namespace judge
