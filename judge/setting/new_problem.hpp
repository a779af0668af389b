#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Names and contents.
using NewFiles = std::vector<std::pair<std::string, std::string>>;

/// Its last part, also if it is given as "." or with a slash at the end.
std::string name_of_new_folder(const fs::path& folder);
/// Returns the files' names. Throws Error if `folder` holds anything.
std::vector<std::string> write_new_folder(const fs::path& folder, const NewFiles& files);

/// Writes the smallest package that `verify` passes, and returns the names of its files. Throws
/// Error if `folder` holds anything, or its name cannot be a package's.
std::vector<std::string> write_new_problem(const fs::path& folder);

}  // namespace judge
