#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Writes the smallest package that `verify` passes, and returns the names of its files. Throws
/// Error if `folder` holds anything, or its name cannot be a package's.
std::vector<std::string> write_new_problem(const fs::path& folder);

}  // namespace judge
