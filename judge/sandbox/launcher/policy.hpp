// What the filter (policy.cpp) and the SyscallSupervisor that answers for it must agree on.
#pragma once

#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "base/units.hpp"

namespace judge {

/// From this size on, a mapping is looked at in case the kernel turns it down.
inline constexpr Bytes large_mapping = mib(512);

inline constexpr std::array signal_calls{SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo,
                                         SYS_rt_tgsigqueueinfo};

/// They change a setting of the process or thread that their first argument names.
inline constexpr std::array setting_calls{SYS_prlimit64, SYS_sched_setaffinity};

struct DeniedCall {
  enum class Kind {
    forbidden,
    /// Honest programs use it among their own processes, but the sandbox cannot offer it safely.
    ordinary,
    /// The same, except that the namespaces tier can.
    needs_namespaces,
  };

  int number;
  /// Follows "it tried to".
  std::string_view action;
  Kind kind = Kind::forbidden;
};

/// These fail and are named in the outcome. Other unlisted calls only fail.
inline constexpr auto denied_calls = std::to_array<DeniedCall>({
    {SYS_socket, "use the network"},
    {SYS_ptrace, "trace another process"},
    {SYS_process_vm_readv, "read another process's memory"},
    {SYS_process_vm_writev, "write another process's memory"},
    {SYS_shmat, "use System V shared memory"},
    {SYS_add_key, "use the kernel's keyring"},
    {SYS_request_key, "use the kernel's keyring"},
    {SYS_keyctl, "use the kernel's keyring"},
    {SYS_mount, "mount a file system"},
    {SYS_umount2, "unmount a file system"},
    {SYS_unshare, "make a namespace"},
    {SYS_setns, "enter a namespace"},
    {SYS_bpf, "load code into the kernel"},
    {SYS_init_module, "load code into the kernel"},
    {SYS_reboot, "reboot the machine"},
    {SYS_shmget, "use System V shared memory", DeniedCall::Kind::ordinary},
    {SYS_semget, "use System V semaphores", DeniedCall::Kind::ordinary},
    {SYS_msgget, "use System V message queues", DeniedCall::Kind::ordinary},
    {SYS_mq_open, "use POSIX message queues", DeniedCall::Kind::ordinary},
    {SYS_memfd_create, "make a file in memory", DeniedCall::Kind::ordinary},
    {SYS_bind, "listen on a local socket", DeniedCall::Kind::needs_namespaces},
    {SYS_sendmsg, "send a message with sendmsg", DeniedCall::Kind::needs_namespaces},
    {SYS_setsid, "start a new session", DeniedCall::Kind::ordinary},
    {SYS_setpgid, "start a new process group", DeniedCall::Kind::needs_namespaces},
});

/// Null if the call is not one of them.
inline const DeniedCall* find_denied_call(long number) {
  const auto* found = std::ranges::find(denied_calls, number, &DeniedCall::number);
  return found == denied_calls.end() ? nullptr : found;
}

}  // namespace judge
