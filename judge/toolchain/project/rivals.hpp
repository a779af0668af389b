// Settles which of a project's programs is the one to judge.
#pragma once

#include <optional>

#include "toolchain/project/dependencies.hpp"

namespace judge {

struct ChoiceRules {
  std::string problem_name;
  /// The families that the problem takes, if not all.
  std::vector<std::string> languages;
  /// As in BuildRequest.
  std::map<std::string, fs::path> includes;
  /// The user's pattern for the file to judge.
  std::optional<std::string> main;
  std::optional<AssignmentRules> assignment;

  bool asks_for(const ProjectFile& file) const;
};

/// Leaves out the entries that are surely not the program: tests, old versions, libraries with a
/// main function of their own, and the like. At least one stays.
ProjectFiles serious_entries(ProjectFiles entries, const Dependencies& dependencies,
                             const ChoiceRules& rules);

/// Those of several serious entries that the names and build files among `files` point to.
ProjectFiles likely_entries(ProjectFiles entries, const Dependencies& dependencies,
                            const ProjectFiles& files, const ChoiceRules& rules);

}  // namespace judge
