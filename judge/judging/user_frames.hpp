// The stack traces that sanitizers and runtimes print, reduced to the user's own code.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct Frame {
  std::string file;
  std::size_t line = 0;
  /// From 1; 0 if unknown.
  std::size_t column = 0;

  bool operator==(const Frame&) const = default;
};

/// The places named in `trace` that lie in `own_files`, innermost first.
std::vector<Frame> user_frames(std::string_view trace, const std::vector<std::string>& own_files);

/// The same text without Python's and the JVM's frames of library code.
std::string without_library_frames(std::string_view errors);

/// The same text without the frames by which we started a Python program.
std::string without_starting_frames(std::string_view errors);

}  // namespace judge
