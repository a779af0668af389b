// Compiles calls together, and sets aside those that do not compile.
#pragma once

#include "judging/assignment/calls/call_program.hpp"

namespace judge::calls {

/// A build for each of `calls`, by its name. The diagnostics of each show no other call.
std::map<std::string, Build> compile_calls(Toolchain& toolchain, const BuildRequest& submission,
                                           CallProgram& program, const Calls& calls);

/// The one that compile_calls() tries first.
Driver first_driver_for(const CallProgram& program, Calls calls);

}  // namespace judge::calls
