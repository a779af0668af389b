// Finds the cause of a failure at the user's own line. Nothing here bears on a verdict.
#pragma once

#include "practice/run.hpp"

namespace judge {

struct Explanation {
  /// Empty if the cause has no place in the user's code.
  std::string file;
  std::size_t line = 0;
  /// The text of that line.
  std::string code;
  std::string cause;
  /// "file:line" of the calls that led there, innermost first.
  std::vector<std::string> callers;
  /// Which of an assignment's tests it is about.
  std::string test;

  /// "sol.cpp:14: index 1000 is past the end of `dist`".
  std::string summary() const;
};

/// Whether explain() would have to build and run the submission again.
bool needs_checked_run(Engine& engine, const RunResult& run);

/// Of the run's first failure, or an assignment's first crash. C and C++ are run again on that
/// case, with sanitizers and checked containers; for other languages the stack trace of the judged
/// run is read.
std::optional<Explanation> explain(Engine& engine, const RunResult& run);

}  // namespace judge
