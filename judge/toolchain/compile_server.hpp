// Compiles in a compiler that is already running: the language's `compile_server`.
//
// It is a warm server that does not fork (see sandbox/launcher/warm_server.hpp), and each compile
// is one of its cases. The arguments are the whole of the usual command, and the scratch folder and
// the messages are as that command would have them. It leaves what would have been the exit code in
// the file .exit_code, or else has declined.
#pragma once

#include <atomic>
#include <mutex>

#include "toolchain/build_plan.hpp"
#include "toolchain/compile.hpp"

namespace judge {

/// Any number of threads may use it at once.
class CompileServers {
 public:
  CompileServers(Sandbox& sandbox, Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  /// As compile(). Nothing if that must do it, and then `folder` is untouched.
  std::optional<Compiled> compile(const BuildPlan& plan, const BuildRequest& request,
                                  const fs::path& folder);

 private:
  std::optional<fs::path> built_server_for(const BuildPlan& plan);

  Sandbox& sandbox_;
  Cache& cache_;
  std::mutex building_;
  /// By the identity of their tools. Nothing for one that does not build.
  std::map<std::string, std::optional<CacheEntry>> built_;
  std::atomic<std::size_t> compiles_ = 0;
};

}  // namespace judge
