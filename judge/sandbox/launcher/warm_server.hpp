// A runtime that outlives its run, so that later runs need not start it. It asks for things by
// calling fsync, which any language can do and which the filter passes to the launcher:
//
//   1. fsync(0) waits for a case. On return, descriptor 0 holds its arguments, each ended by a NUL.
//      A server that forks does so now. The child goes back to step 1 and the parent goes on, so
//      that each case's process is the launcher's own child, as a fresh one is.
//   2. fsync(0) returns with the case's streams as descriptors 0, 1 and 2. fsync(2) in its place
//      declines the case.
//   3. The process ends. One that does not fork may instead call fsync(0) for "exit code 0", and go
//      back to step 1, which it must repeat for as long as that fails; or fsync(2) if it cannot be
//      sure that the case ran as in a fresh process.
//
// A child that waits at step 1 has run nothing of any case, and its parent gets its streams only
// after that. A process that has run a case is not trusted: it is stopped until the next one.
#pragma once

#include <optional>

#include "sandbox/launcher/processes.hpp"
#include "sandbox/launcher/supervised_call.hpp"
#include "sandbox/protocol.hpp"

namespace judge {

class WarmServer {
 public:
  explicit WarmServer(bool forks) : forks_(forks) {}

  /// Takes in a call of fsync.
  void hear(SupervisedCall call);
  /// Whether it can take a case. It may have been killed meanwhile.
  bool is_waiting() const;
  /// Hands it one. `streams` are standard input, output and error.
  void resume(const std::vector<std::string>& arguments, std::vector<Fd> streams);

  /// The process that runs the present case, and the time that it had used before.
  pid_t pid() const { return pid_; }
  Seconds earlier_cpu() const { return earlier_cpu_; }
  /// The child that waits for the next case, and is no part of this one; or 0.
  pid_t standby() const;
  /// Whether the start or the case is over, although its process lives on.
  bool has_paused() const;

  /// Call when the run is over. Adds to `report`, and returns whether the server can be kept, in
  /// which case no other process is left.
  bool conclude(const RunSettings& settings, RunReport& report);

 private:
  enum class Stage { starting, waiting, continued, woken, running, stopping };

  void wake(const SupervisedCall& call);
  void give_streams();
  void end_case(const SupervisedCall& call);
  void carry_forbidden_action(RunReport& report);
  bool is_alone() const;
  bool is_worn(const RunSettings& settings, const RunReport& report) const;

  bool forks_;
  Stage stage_ = Stage::starting;
  pid_t pid_ = 0;
  /// The calls of steps 1 and 2, while they are unanswered.
  std::optional<SupervisedCall> ready_;
  std::optional<SupervisedCall> asking_;
  Fd arguments_;
  std::vector<Fd> streams_;
  bool is_sure_ = false;
  ActionText forbidden_action_;

  Seconds earlier_cpu_{};
  Seconds start_cpu_{};
  Seconds slowest_case_{};
  Bytes start_memory_;
};

}  // namespace judge
