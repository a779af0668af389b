// An assignment's `run`: the shell command that starts what its build command made.
#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"

namespace judge {

class RunCommand {
 public:
  explicit RunCommand(std::string_view text);

  /// The first word of its last command, unless that depends on the shell or on another folder.
  std::optional<fs::path> program() const;
  /// For `sh -c`. The shell's arguments are appended, and the program takes the shell's place, so
  /// that its signals are seen. `folder` has the results of the build.
  std::string script(const fs::path& folder) const;

 private:
  /// Earlier commands, and the variables that are set for the last.
  std::string before_;
  std::string last_;
};

}  // namespace judge
