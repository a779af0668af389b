// A build by an assignment's own command, which is nearly always `make`.
#pragma once

#include "toolchain/build_plan.hpp"
#include "toolchain/compile.hpp"

namespace judge {

struct CommandBuild {
  Command command;
  /// It refers to the plan's unit.
  std::function<void(const Scratch&)> lay_out;
};

/// How the unit's command is run. With `sets_warnings`, the unit's flags alone choose the warnings,
/// and the messages of each compiler that has heard so begin with `warnings_set_mark`.
CommandBuild command_build_for(const BuildPlan& plan, bool sets_warnings);

constexpr std::string_view warnings_set_mark = "The judge has set the warnings.";

/// Runs the unit's command among its files. On success `folder` gets those and what was built.
/// Throws Error, naming the Debian package, if the command needs a tool that is not installed.
Compiled build_by_command(Sandbox& sandbox, const BuildPlan& plan, const BuildRequest& request,
                          const fs::path& folder);

/// Sets how the program starts, and what it needs in its working folder. Throws Unbuildable if the
/// build did not make what `run` starts.
void set_start_by_command(Program& program, const BuildPlan& plan);

}  // namespace judge
