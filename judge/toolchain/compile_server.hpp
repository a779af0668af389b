// Compiles in a compiler that is already running: the language's `compile_server`.
//
// It is a warm server that does not fork (see sandbox/launcher/warm_server.hpp), and each compile
// is one of its cases. The arguments are the whole of the usual command, and the scratch folder and
// the messages are as that command would have them. It leaves what would have been the exit code in
// the file .exit_code, or else has declined.
#pragma once

#include <atomic>

#include "toolchain/build_plan.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/warm_servers.hpp"

namespace judge {

/// Any number of threads may use it at once.
class CompileServers {
 public:
  CompileServers(Sandbox& sandbox, WarmServers& servers) : sandbox_(sandbox), servers_(servers) {}

  /// As compile(). Nothing if that must do it, and then `folder` is untouched.
  std::optional<Compiled> compile(const BuildPlan& plan, const BuildRequest& request,
                                  const fs::path& folder);

 private:
  Sandbox& sandbox_;
  WarmServers& servers_;
  std::atomic<std::size_t> compiles_ = 0;
};

}  // namespace judge
