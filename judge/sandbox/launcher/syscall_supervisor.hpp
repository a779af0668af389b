#pragma once

#include <optional>

#include "sandbox/launcher/file_broker.hpp"
#include "sandbox/launcher/shared_memory.hpp"
#include "sandbox/launcher/spawner.hpp"
#include "sandbox/launcher/warm_server.hpp"
#include "sandbox/protocol.hpp"

namespace judge {

/// Answers, for one run, the system calls that the filter passes to the launcher.
class SyscallSupervisor {
 public:
  /// Notes what it learns in `report`. `server` is null unless the run is a warm server's.
  SyscallSupervisor(const Spawner& spawner, Confinement& confinement, WarmServer* server,
                    RunReport& report);

  /// Call when the listener is readable.
  void answer();
  /// See WarmServer.
  pid_t standby() const { return server_ == nullptr ? 0 : server_->standby(); }

  /// The shared memory that `processes` hold.
  Bytes shared_memory(const std::vector<Process>& processes) {
    return shared_memory_.measure(processes);
  }
  /// The room on disk that their deleted files take up.
  Bytes deleted_files(const std::vector<Process>& processes) {
    return broker_ ? deleted_files_.measure(processes) : Bytes{};
  }

 private:
  Answer rule_on(const SupervisedCall& call);
  Answer rule_on_signal(const SupervisedCall& call);
  Answer rule_on_setting(const SupervisedCall& call) const;
  Answer rule_on_connection(const SupervisedCall& call);
  void note_mapping(const SupervisedCall& call);

  const Spawner& spawner_;
  WarmServer* server_;
  RunReport& report_;
  dev_t scratch_device_;
  DeletedFiles deleted_files_;
  /// Only under Landlock.
  std::optional<FileBroker> broker_;
  SharedMemory shared_memory_;
  int connections_ = 0;
};

}  // namespace judge
