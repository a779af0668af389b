#pragma once

#include "problem/load.hpp"
#include "support/folder.hpp"

namespace judge::test {

/// A package under construction, in a temporary folder.
class Package : public Folder {
 public:
  using Folder::Folder;

  /// Each case's input is its name, and its answer "yes".
  Package& with_cases(std::initializer_list<std::string> names) {
    for (const std::string& name : names) {
      write("data/" + name + ".in", name + "\n");
      write("data/" + name + ".ans", "yes\n");
    }
    return *this;
  }
  Problem load() const { return load_problem(path()); }
  std::string load_error() const {
    return error_of([&] { load(); });
  }
};

inline const std::string current_format = "problem_format_version: 2025-09\nname: Test\nuuid: 1\n";
inline const std::string draft_format = "problem_format_version: 2023-07-draft\n";

}  // namespace judge::test
