#pragma once

#include "problem/problem.hpp"

namespace judge {

/// A folder on disk, or the content of an archive for as long as any copy of this lives.
struct ProblemFolder {
  /// Canonical.
  fs::path root;
  std::string name;
  std::shared_ptr<void> unpacked;
  std::vector<std::string> warnings;
  /// The folder or archive that was opened, if this is that or a copy of it. Canonical.
  fs::path origin;
};

/// Whether it is named as an archive that open_folder would unpack.
bool is_packed_problem(const fs::path& file);

/// Unpacks `location` if it is an archive, looking through the folders that wrap its content.
ProblemFolder open_folder(const fs::path& location);

/// Whether the folder is an assignment or a package of some dialect, as opposed to a plain folder
/// of tests.
bool is_package(const fs::path& folder);

/// Whether it is a package of a dialect that has the jury's solutions in sol/.
bool keeps_solutions_in_sol(const fs::path& folder);

/// Loads a package of any dialect or a plain folder of tests, from a folder or an archive.
/// Throws Error, naming file and line, if it is broken in a way that a verdict could depend on.
/// A package whose data is yet to be generated has no cases, unless it has a recipe for them.
Problem load_problem(const fs::path& location);
Problem load_problem(const ProblemFolder& folder);

}  // namespace judge
