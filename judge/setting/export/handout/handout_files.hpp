#pragma once

#include "problem/formats/assignment/named_paths.hpp"
#include "toolchain/sources.hpp"

namespace judge {

/// Those of an assignment's own files that go into its handout. Each is checked as it is added,
/// with its links resolved: adding throws Error if it is the solution's or a hidden test's.
class HandoutFiles {
 public:
  explicit HandoutFiles(const Problem& problem);

  /// A file, or all in a folder.
  void add(const fs::path& location);
  /// What a visible test names; of a folder of tests, only the tests.
  void add_visible_tests();

  /// By their names in the assignment.
  const Locations& files() const { return files_; }
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  /// `wanted` is the path by which it was asked for: itself, or a folder above it.
  void add_file(const fs::path& file, const fs::path& wanted);
  void check_against_hidden(const fs::path& file, const fs::path& wanted);
  std::string name_of(const fs::path& location) const;

  const Problem& problem_;
  std::vector<assignment::NamedPath> named_;
  /// By the real paths of their files.
  std::multimap<fs::path, const assignment::NamedPath*> hidden_;
  Locations files_;
  std::vector<std::string> warnings_;
};

/// By their names within it. A link could lead to the solution, so none is followed.
Locations plain_files_beneath(const fs::path& folder);

}  // namespace judge
