// Which of the files in a package count.
#pragma once

#include "problem/problem.hpp"

namespace judge::icpc {

/// A folder's entries in byte order, without hidden files and the litter of editors and tools.
std::vector<fs::directory_entry> visible_entries(const fs::path& folder);

/// Throws Error if `path` leads out of the package at `root`, which must be canonical.
void require_inside(const fs::path& path, const fs::path& root);
/// root/name, if there is such a file or folder. Throws Error if it leads out of the package.
std::optional<fs::path> find_inside(const fs::path& root, const fs::path& name);

/// The programs in a folder of the package, named by their paths under `base`. Headers beside them
/// become their companions, and other stray files a remark.
std::vector<ProgramSource> programs_in(Problem& problem, const fs::path& folder,
                                       const fs::path& base);

bool is_header_file(const fs::directory_entry& entry);
std::vector<fs::path> headers_in(const fs::path& folder);
/// Renamed so that it does not count, or left from the skeleton of a new BAPCtools problem.
bool is_switched_off(const fs::directory_entry& entry);
/// Going by its extension and first bytes.
bool could_be_program(const fs::directory_entry& entry);

}  // namespace judge::icpc
