// While a supervised call waits for the launcher, a signal can interrupt it. Unless the handler
// asks for restarts, the call then fails with EINTR, which mmap or stat never does elsewhere. So
// the launcher traces the few processes that have such a handler, only to have those calls
// restarted.
//
// This needs x86-64, since other processors settle on EINTR where a tracer cannot change it.
#pragma once

#include <sys/types.h>

#include "sandbox/sandbox.hpp"

namespace judge {

/// Traces the process of `thread` and its later children, each until it runs another program.
void restart_calls_of(pid_t thread);

/// Lets a traced thread go on, after wait() has reported it as stopped with `status`.
void resume_traced(pid_t thread, int status, Tier tier);

}  // namespace judge
