// An exported contest's own files. They are written afresh from known keys, so that no password
// and no server's address goes with them.
#pragma once

#include "problem/contest.hpp"
#include "setting/export/export.hpp"

namespace judge {

/// contest.yaml, and what the statements share. Adds to `warnings` what the form cannot hold.
std::vector<ZipEntry> contest_files_for(const Contest& contest, std::optional<PackageForm> form,
                                        std::vector<std::string>& warnings);

/// The problem's lines in problems.yaml.
std::string problems_yaml_entry(const Contest::Entry& entry, std::size_t ordinal,
                                const Problem& problem);

}  // namespace judge
