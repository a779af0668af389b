#include "sandbox/launcher/call_restart.hpp"

#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "sandbox/launcher/file_calls.hpp"
#include "sandbox/launcher/policy.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {

#ifdef __x86_64__
namespace {

// The kernel's ERESTARTSYS and ERESTARTNOINTR, which only tracers get to see.
constexpr unsigned long long restart_if_handler_asks = -512ULL;
constexpr unsigned long long restart_always = -513ULL;

bool may_be_supervised(long call, Tier tier) {
  if (call == SYS_mmap || call == SYS_rt_sigaction || call == SYS_connect || call == SYS_fsync)
    return true;
  if (std::ranges::count(setting_calls, call) > 0) return true;
  if (const DeniedCall* denied = find_denied_call(call)) {
    return tier == Tier::landlock || denied->kind != DeniedCall::Kind::needs_namespaces;
  }
  return tier == Tier::landlock &&
         (find_file_call(call) != nullptr || std::ranges::count(signal_calls, call) > 0);
}

void restart_if_supervised(pid_t thread, Tier tier) {
  user_regs_struct registers{};
  if (ptrace(PTRACE_GETREGS, thread, 0, &registers) == 0 &&
      registers.rax == restart_if_handler_asks &&
      may_be_supervised(static_cast<long>(registers.orig_rax), tier)) {
    registers.rax = restart_always;
    ptrace(PTRACE_SETREGS, thread, 0, &registers);
  }
}

}  // namespace

void restart_calls_of(pid_t thread) {
  constexpr long events =
      PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC;
  // This fails for a thread that is traced already, and where the machine forbids tracing.
  for (const pid_t sibling : threads_of(thread)) ptrace(PTRACE_SEIZE, sibling, 0, events);
}

void resume_traced(pid_t thread, int status, Tier tier) {
  const int event = status >> 16;
  const long signal = WSTOPSIG(status);
  if (event == 0) {
    restart_if_supervised(thread, tier);
    ptrace(PTRACE_CONT, thread, 0, signal);
    return;
  }
  // Letting go of a process that a signal has stopped leaves it stopped, as it should be.
  const bool lets_go =
      event == PTRACE_EVENT_EXEC || (event == PTRACE_EVENT_STOP && signal != SIGTRAP);
  ptrace(lets_go ? PTRACE_DETACH : PTRACE_CONT, thread, 0, 0);
}
#else
void restart_calls_of(pid_t) {}
void resume_traced(pid_t, int, Tier) {}
#endif

}  // namespace judge
