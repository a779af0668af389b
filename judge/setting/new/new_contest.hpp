#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Writes a contest of two small problems that can be served as it is. Returns the names of its
/// own files, and of its problems' folders with a slash. Throws Error if `folder` holds anything.
std::vector<std::string> write_new_contest(const fs::path& folder);

}  // namespace judge
