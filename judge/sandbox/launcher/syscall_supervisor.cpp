#include "sandbox/launcher/syscall_supervisor.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <csignal>

#include "sandbox/launcher/call_restart.hpp"
#include "sandbox/launcher/identity.hpp"
#include "sandbox/launcher/local_socket.hpp"
#include "sandbox/launcher/policy.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

// One that is never accepted keeps its buffers without taking up a descriptor.
constexpr int most_connections = 4096;

struct KernelSigaction {
  std::uintptr_t handler;
  unsigned long flags;
};

Answer rule_on_handler(const SupervisedCall& call, RunReport& report) {
  const auto action = call.pointee<KernelSigaction>(1);
  const bool ignores = action.handler == std::bit_cast<std::uintptr_t>(SIG_IGN);
  // The kernel adds a child's time to its parent's only if the parent can wait for it.
  if (call.integer(0) == SIGCHLD && (ignores || (action.flags & SA_NOCLDWAIT) != 0)) {
    report.refused_action.set("ignore SIGCHLD");
    return 0;
  }
  if (action.handler != 0 && !ignores && (action.flags & SA_RESTART) == 0) {
    restart_calls_of(call.thread());
  }
  return std::nullopt;
}

}  // namespace

SyscallSupervisor::SyscallSupervisor(const Spawner& spawner, Confinement& confinement,
                                     WarmServer* server, RunReport& report)
    : spawner_(spawner),
      server_(server),
      report_(report),
      scratch_device_(confinement.scratch().device()),
      deleted_files_(confinement.scratch()) {
  if (const FileView* files = confinement.files()) {
    broker_.emplace(*files, confinement.scratch(), deleted_files_, report);
  }
}

void SyscallSupervisor::answer() {
  auto call = SupervisedCall::receive(spawner_.listener());
  if (!call) return;
  if (const FileCall* kind = find_file_call(call->number())) {
    broker_.value().answer(std::move(*call), *kind);
  } else if (call->number() == SYS_fsync && server_ != nullptr) {
    server_->hear(std::move(*call));
  } else {
    call->answer(rule_on(*call));
  }
}

Answer SyscallSupervisor::rule_on(const SupervisedCall& call) {
  if (const DeniedCall* denied = find_denied_call(call.number())) {
    const bool is_forbidden = denied->kind == DeniedCall::Kind::forbidden;
    (is_forbidden ? report_.forbidden_action : report_.refused_action).set(denied->action);
    return -EPERM;
  }
  if (call.number() == SYS_fsync) return std::nullopt;
  if (call.number() == SYS_rt_sigaction) return rule_on_handler(call, report_);
  if (call.number() == SYS_connect) return rule_on_connection(call);
  if (std::ranges::count(setting_calls, call.number()) > 0) return rule_on_setting(call);
  if (call.number() != SYS_mmap) return rule_on_signal(call);
  note_mapping(call);
  return std::nullopt;
}

Answer SyscallSupervisor::rule_on_signal(const SupervisedCall& call) {
  const pid_t target = call.integer(0);
  if (belongs_to_run(target)) return std::nullopt;
  // The run's process group holds the launcher as well.
  if (call.number() == SYS_kill && (target == 0 || target == -getpid())) {
    for (const Process& process : list_processes(standby())) kill(process.pid, call.integer(1));
    return 0;
  }
  if (kill(target, 0) != 0 && errno == ESRCH) return -ESRCH;
  report_.forbidden_action.set("signal another process");
  return -EPERM;
}

// Asking for more than the run's limits is not a fault, so a program is given all that there is.
Answer SyscallSupervisor::rule_on_setting(const SupervisedCall& call) const {
  const pid_t target = call.integer(0) == 0 ? call.thread() : call.integer(0);
  // Later cases would inherit a setting of the standby.
  if (target != call.thread() && (!belongs_to_run(target) || target == standby())) return -EPERM;
  if (call.number() != SYS_prlimit64 || call.argument(2) == 0) return std::nullopt;
  const rlim_t most = spawner_.hard_limit(call.integer(1));
  const auto wanted = call.pointee<rlimit>(2);
  if (std::max(wanted.rlim_cur, wanted.rlim_max) <= most) return std::nullopt;

  const rlimit given{std::min(wanted.rlim_cur, most), std::min(wanted.rlim_max, most)};
  rlimit before{};
  if (const LoweredCapabilities as_program(std::nullopt);
      syscall(SYS_prlimit64, target, call.integer(1), &given, &before) != 0) {
    return -errno;
  }
  return call.argument(3) == 0 ? 0 : call.write(3, std::as_bytes(std::span(&before, 1)));
}

Answer SyscallSupervisor::rule_on_connection(const SupervisedCall& call) {
  const long result =
      connections_ < most_connections ? connect_within_run(call, scratch_device_) : -EAGAIN;
  if (result == 0) ++connections_;
  if (result == -EAGAIN)
    report_.refused_action.set("make more local connections than there is room for");
  return result;
}

void SyscallSupervisor::note_mapping(const SupervisedCall& call) {
  const Bytes size{call.argument(1)};
  const int protection = call.integer(2);
  const int flags = call.integer(3);
  std::error_code closed;
  const bool is_anonymous =
      (flags & MAP_ANONYMOUS) != 0 || fs::is_character_file(call.path_of(call.integer(4)), closed);
  if (!is_anonymous && closed != std::errc::permission_denied) {
    if (broker_) deleted_files_.hold(call.path_of(call.integer(4)));
    return;
  }
  if ((flags & MAP_SHARED) != 0) {
    shared_memory_.expect(call.thread(), size);
  } else if ((protection & PROT_WRITE) != 0) {
    // We cannot see the call's result, but the kernel gives us the same answer.
    void* probe = mmap(nullptr, size.count, protection,
                       MAP_PRIVATE | MAP_ANONYMOUS | (flags & MAP_NORESERVE), -1, 0);
    if (probe == MAP_FAILED) {
      report_.refused_allocation = size;
    } else {
      munmap(probe, size.count);
    }
  }
}

}  // namespace judge
