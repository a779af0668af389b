// The logs of a program that runs with AddressSanitizer and embedded/leak_check.c. They are files,
// so what the program does with its own streams has no bearing on them.
#pragma once

#include "judging/assignment/checks/check_context.hpp"

namespace judge {

/// Builds the leak check, or finds it in the cache. Throws Error if it does not build.
CacheEntry leak_check_library(Engine& engine);

/// Makes a checked program write its logs. Tracing each allocation through the C library, as from
/// getline(), is slow.
void turn_on_logs(Command& program, const CacheEntry& library, bool traces_through_libraries);

struct MemoryLogs {
  /// Some process got as far as the leak check.
  bool has_ended = false;
  /// The first of each, or empty.
  std::string invalid_access;
  std::string leak;

  /// Adds those that one run has left.
  void read(const Scratch& scratch);
};

/// Whether the first stack trace in a log passes through the student's files.
bool is_placed(std::string_view log, const OwnCode& code);

/// Both name and quote only the student's own lines.
CheckFailure explain_invalid_access(std::string_view log, const OwnCode& code);
CheckFailure explain_leak(std::string_view log, const OwnCode& code);

}  // namespace judge
