// The files of an assignment that belong to hidden tests and to no visible one.
#pragma once

#include <map>
#include <set>

#include "problem/problem.hpp"
#include "toolchain/project/project_file.hpp"

namespace judge {

class HiddenFiles {
 public:
  /// With no problem, nothing is hidden.
  HiddenFiles() = default;
  explicit HiddenFiles(const Problem& problem);

  /// Whether it is a hidden test's suite, input or answer, or among its `files`.
  bool has(const fs::path& location) const;
  /// Whether a hidden suite names the data file, while `code` at most lists its folder or puts its
  /// name together.
  bool is_named_only_by_hidden(const fs::path& name, const ProjectFiles& code) const;

 private:
  struct Owned {
    std::set<fs::path> files;
    /// A test from a folder is all the files with one stem.
    std::set<fs::path> stems;
    /// The copies made of `files`, by their last names.
    std::multimap<fs::path, fs::path> copies;

    void add(const TestCase& test);
    bool has(const fs::path& location) const;
  };

  Owned hidden_;
  Owned visible_;
  std::string hidden_suites_text_;
};

}  // namespace judge
