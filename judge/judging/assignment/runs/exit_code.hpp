// How a test's run ended, where an exit code other than 0 may be the right one.
#pragma once

#include "judging/verdict.hpp"
#include "problem/assignment.hpp"

namespace judge {

/// Whether its exit code is only a runtime's way of reporting an uncaught exception.
bool died_of_exception(const Outcome& run);

/// A shell reports a crash as an exit code. This makes it a signal again, unless the test states
/// that very code.
void see_through_shell(Outcome& run, const RunTest& test);

struct ExpectedEnding {
  int exit_code = 0;
  /// The test states the code, and the model too gets it by an uncaught exception.
  bool may_be_exception = false;
  /// See RunTest::ignores_exit_code.
  bool is_any_code = false;
};

/// decide() takes every code but 0 for a crash. So where another is expected and the program chose
/// its code, this sets the run's code to 0, and returns WA if the choice was wrong.
std::optional<Ruling> settle_exit_code(Outcome& run, const ExpectedEnding& expected);

}  // namespace judge
