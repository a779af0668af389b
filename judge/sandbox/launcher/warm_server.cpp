#include "sandbox/launcher/warm_server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "sandbox/launcher/run_folder.hpp"

namespace judge {
namespace {

// Code that earlier cases have had compiled is taken to be at most this many times as fast.
constexpr int most_speed_up = 10;

// A timer can send SIGCONT.
bool may_have_timers(pid_t pid) {
  const std::string file = fmt::format("/proc/{}/timers", pid);
  return access(file.c_str(), F_OK) != 0 || !read_kernel_file(file).empty();
}

// Files that cases leave open count against the limit of later ones.
bool has_many_open_files(pid_t pid) {
  constexpr std::size_t most = 48;
  return names_in(AT_FDCWD, fmt::format("/proc/{}/fd", pid).c_str()).size() > most;
}

}  // namespace

void WarmServer::hear(SupervisedCall call) {
  const bool asks = call.integer(0) == STDIN_FILENO;
  const pid_t caller = process_of(call.thread());
  if (stage_ == Stage::starting && asks) {
    pid_ = caller;
    ready_ = std::move(call);
    stage_ = Stage::waiting;
  } else if (stage_ == Stage::continued && asks && caller == pid_) {
    wake(call);
  } else if (stage_ == Stage::woken && (caller == pid_ || (forks_ && asks))) {
    (caller == pid_ ? asking_ : ready_) = std::move(call);
    if (asking_ && (ready_ || !forks_)) give_streams();
  } else if (stage_ == Stage::running && caller == pid_ && !forks_) {
    end_case(call);
  } else if (stage_ == Stage::stopping && caller == pid_) {
    // A call that we held would keep its thread from stopping.
    call.answer(-EINTR);
  } else {
    call.answer(std::nullopt);
  }
}

bool WarmServer::is_waiting() const {
  return ready_ ? ready_->is_waiting() : stage_ == Stage::stopping && has_paused();
}

void WarmServer::resume(const std::vector<std::string>& arguments, std::vector<Fd> streams) {
  std::string text;
  for (const std::string& argument : arguments) text += argument + '\0';
  arguments_ = Fd::in_memory(text);
  streams_ = std::move(streams);
  is_sure_ = false;
  if (forks_) pid_ = ready_.value().thread();
  earlier_cpu_ = own_cpu({pid_});
  stage_ = Stage::continued;
  // This also takes back a stop that an earlier case has sent to the standby.
  kill(pid_, SIGCONT);
  if (const auto call = std::exchange(ready_, std::nullopt)) wake(*call);
}

void WarmServer::wake(const SupervisedCall& call) {
  call.answer(std::min(0L, call.hand_over(std::exchange(arguments_, Fd()), false, STDIN_FILENO)));
  stage_ = Stage::woken;
}

void WarmServer::give_streams() {
  const SupervisedCall call = std::exchange(asking_, std::nullopt).value();
  is_sure_ = call.integer(0) == STDIN_FILENO;
  for (int target = 0; is_sure_ && target < std::ssize(streams_); ++target) {
    is_sure_ = call.hand_over(streams_[target], false, target) == target;
  }
  streams_.clear();
  stage_ = Stage::running;
  if (!is_sure_) kill(pid_, SIGKILL);
  call.answer(0);
}

void WarmServer::end_case(const SupervisedCall& call) {
  is_sure_ = is_sure_ && call.integer(0) == STDIN_FILENO;
  // Before Linux 5.19 a stop would restart an unanswered call, which would then pass for step 1.
  if (is_sure_) call.answer(0);
  kill(pid_, is_sure_ ? SIGSTOP : SIGKILL);
  stage_ = Stage::stopping;
}

// Once its call is gone, its number may have passed to a process of the case.
pid_t WarmServer::standby() const {
  return forks_ && stage_ != Stage::waiting && is_waiting() ? ready_->thread() : 0;
}

bool WarmServer::has_paused() const {
  if (stage_ != Stage::stopping) return stage_ == Stage::waiting;
  siginfo_t change{};
  return waitid(P_PID, pid_, &change, WSTOPPED | WNOHANG | WNOWAIT) == 0 && change.si_pid == pid_ &&
         change.si_code == CLD_STOPPED;
}

// A case may move its own child to another process group.
bool WarmServer::is_alone() const {
  const pid_t server = forks_ ? ready_->thread() : pid_;
  const std::vector<Process> processes = list_processes();
  return processes.size() == 1 && processes[0].pid == server && getpgid(server) == getpgrp() &&
         (!forks_ || processes[0].threads.size() == 1);
}

// After a long case, a new process makes the next one's time and memory those of a fresh one.
bool WarmServer::is_worn(const RunSettings& settings, const RunReport& report) const {
  return report.cpu > settings.cpu / 4 || earlier_cpu_ > most_server_cpu / 2 ||
         report.peak_memory.count > settings.memory.count / 3 * 2 || may_have_timers(pid_) ||
         has_many_open_files(pid_);
}

// A JVM probes the network once, when it first uses a file channel. That could be named in the
// message of any later case that fails, but means nothing for one that ends well.
void WarmServer::carry_forbidden_action(RunReport& report) {
  if (report.forbidden_action.words.front() != 0) forbidden_action_ = report.forbidden_action;
  report.forbidden_action = report.wait_status == 0 ? ActionText() : forbidden_action_;
}

bool WarmServer::conclude(const RunSettings& settings, RunReport& report) {
  const bool has_started = stage_ == Stage::waiting;
  if (has_started) {
    start_cpu_ = report.cpu;
    start_memory_ = report.peak_memory;
  }
  report.warm.was_lost = stage_ == Stage::continued || stage_ == Stage::woken;
  report.warm.is_sure = has_started || is_sure_;
  // All that the case found ready was paid for by the process's earlier time.
  report.warm.spared_cpu =
      forks_ ? start_cpu_
             : std::min(earlier_cpu_, start_cpu_ + slowest_case_ + most_speed_up * report.cpu);
  if (forks_) report.warm.spared_memory = start_memory_;
  if (!has_started) slowest_case_ = std::max(slowest_case_, report.cpu);
  if (!forks_ && !has_started) carry_forbidden_action(report);
  return report.stop == Stop::none && is_waiting() && is_alone() &&
         (forks_ || has_started || !is_worn(settings, report));
}

}  // namespace judge
