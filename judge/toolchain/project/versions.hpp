// Tells which files are versions of one file, and which of them is the student's latest work.
#pragma once

#include "toolchain/project/given_files.hpp"

namespace judge {

/// "stats.py" for "stats (1).py", "Copy of stats.py", "stats_old.py" and "stats.py.txt".
fs::path plain_name(const fs::path& name);
/// The same, but only for what a desktop or a download added. Its author may mean "deep_copy.py".
fs::path authors_name(const fs::path& name);

/// Whether a file is called `wanted`, but for folders, letter case, what plain_name() removes,
/// another spelling of a source's extension, and an ending such as "-1", "_v2" or "_final".
bool is_version_of(const ProjectFile& file, const fs::path& wanted);

struct Latest {
  /// Several, if nothing tells them apart and they differ.
  ProjectFiles best;
  /// Another that differs, and in which the work may have gone on.
  const ProjectFile* rival = nullptr;
};

/// `versions` is not empty.
Latest latest_of(ProjectFiles versions, const fs::path& wanted, const ChoiceRules& rules,
                 const GivenFiles& given);

}  // namespace judge
