// A read-only mount does not keep a program from connecting to a socket that lies in it. So in the
// namespaces tier the launcher connects for the program, and only to sockets of the run's own.
#pragma once

#include "sandbox/launcher/supervised_call.hpp"

namespace judge {

/// Answers a call of connect(). The run's own files are those on `scratch_device`. Fails with
/// EAGAIN, rather than wait, if the listener's queue is full.
long connect_within_run(const SupervisedCall& call, dev_t scratch_device);

}  // namespace judge
