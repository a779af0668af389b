// One run of a compiler or build script in the sandbox.
#pragma once

#include "toolchain/build_inputs.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/unit.hpp"

namespace judge {

/// Where compilers leave their results, beside the sources.
constexpr const char* output_folder = ".out";

struct Compiled {
  bool succeeded = false;
  std::string diagnostics;
  /// Another try would end the same way.
  bool is_lasting = true;
  /// It ran into one of its limits.
  bool was_stopped = false;
  ListedInputs listed;
  /// All that `diagnostics` was cut from.
  std::string messages;
  Seconds cpu{};
};

/// A file's name as an argument that no tool takes for an option.
std::string as_argument(const std::string& name);

/// A run of `command` under the limits for compiling.
RunRequest compiler_run(Command command, const BuildRequest& request);

/// Runs `command` among the unit's files. On success `folder` gets those files and the results.
/// `objects` lie beside them meanwhile. Throws Error if the machine is at fault.
Compiled compile(Sandbox& sandbox, const Unit& unit, Command command, const BuildRequest& request,
                 const fs::path& folder, const SourceFiles& objects = {});

struct CompilersFiles {
  std::function<void(const Scratch&)> lay_out;
  /// Called only on success.
  std::function<void(const Scratch&)> keep;
};

/// What compile() does, for a caller who handles the files.
Compiled run_compiler(Sandbox& sandbox, const Unit& unit, Command command,
                      const BuildRequest& request, const CompilersFiles& files);

/// What compile() does with the scratch folder before its command, and after one that succeeds.
void lay_out(const Scratch& scratch, const Unit& unit);
void store_compiled(const Scratch& scratch, const Unit& unit, const fs::path& folder);

/// What went wrong with the machine while a compiler ran, if anything did.
std::optional<std::string> machine_fault_in(const Outcome& outcome);

/// The start of a compiler's messages, cut to what a person would read.
std::string trim_diagnostics(std::string_view text);

}  // namespace judge
