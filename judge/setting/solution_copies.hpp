// Parts of an assignment's solution that students are given, by mistake or on purpose.
#pragma once

#include "problem/problem.hpp"
#include "toolchain/project/project_file.hpp"

namespace judge {

/// All the files of a part of an assignment, such as solution/, with the code among them read.
std::vector<ProjectFile> read_part(const fs::path& folder, const LanguageTable& languages);

struct SolutionCopies {
  /// A sentence for each.
  std::vector<std::string> warnings;
  /// Each of the solution's source files has one.
  bool is_whole = false;
};

/// `handed_out` are files, by their names in the assignment. A header under its own name is taken
/// for the interface that students are meant to have.
SolutionCopies find_solution_copies(const Problem& problem, const Locations& handed_out,
                                    const LanguageTable& languages);

}  // namespace judge
