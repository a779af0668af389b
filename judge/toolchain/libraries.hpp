// Where a language's programs can get code from, besides their own files and the tools.
#pragma once

#include "toolchain/installation.hpp"

namespace judge {

/// What the entry's `readable` matches, other than parts of the tools' own prefix.
std::vector<fs::path> paths_made_readable(const Language& language);

/// Those, and each absolute path in its commands, options and variables, such as a class path's.
std::vector<fs::path> paths_named_by(const Language& language, const Installation& tools);

/// What its `list_packages` prints. It is asked again when one of those places gains or loses a
/// name, or a .pth file there changes.
std::vector<fs::path> listed_packages(const Language& language, const Installation& tools,
                                      Cache& cache, FileStates& states);

}  // namespace judge
