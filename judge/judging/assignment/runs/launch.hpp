// How a test starts the program: directly with its arguments, or from a shell command.
#pragma once

#include "judging/assignment/test_context.hpp"

namespace judge {

struct Launch {
  /// What is run, which may be a shell. No path of the cache is in the name that the program sees.
  Program program;
  /// Adds the files by which a shell command reaches the program. It refers to the context.
  std::function<void(const Scratch&)> prepare;
  /// The command line as a student would type it.
  std::string invocation;
  /// The name of a script, which it sees as its own and which a student may have chosen.
  std::string script;
};

Launch launch_of(const TestContext& context);

}  // namespace judge
