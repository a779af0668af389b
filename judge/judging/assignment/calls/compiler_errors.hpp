// Reads what GCC, Clang and javac say of a program with many calls in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::calls {

/// One or more errors in the same place, with their notes.
struct CompilerError {
  /// The name of the call that it arose in or from. Empty if it names none.
  std::string call;
  /// The file that it begins with.
  std::string file;
  /// With no line or name of the driver's, and so perhaps empty.
  std::string text;
};

/// Those that have an error in them.
std::vector<CompilerError> compiler_errors(std::string_view diagnostics);

}  // namespace judge::calls
