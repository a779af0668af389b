// Adds to a contest's problems.yaml, leaving all that is there as its author wrote it.
#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"

namespace judge {

struct ListedProblem {
  fs::path list;
  std::string label;
  /// False if the list had it already.
  bool is_added = true;
};

/// Lists a package under the next label, if it lies in a contest's folder, or in problems/ there,
/// and the contest has a problems.yaml. Throws Error, having changed nothing, if it cannot.
std::optional<ListedProblem> list_in_contest(const fs::path& package);

}  // namespace judge
