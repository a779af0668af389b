#pragma once

#include <map>
#include <set>

#include "toolchain/unit.hpp"

namespace judge {

/// Which files others bring in, in any of the languages that start from a file.
class Imports {
 public:
  void note(const fs::path& file, std::string_view text);
  /// Whether it is a package's own file, or another file imports it.
  bool is_library(const fs::path& file) const;

 private:
  /// By each word on a line that imports.
  std::map<std::string, std::set<fs::path>> importers_;
};

/// Gives Java files the names that javac insists on. Returns the classes that have a main method.
Words name_java_files(Unit& unit);

/// Sets the unit's entry, and names its Java files. `own_names` are
/// the files that came from the source itself. Throws Unbuildable if there is no telling.
void settle_entry_point(Unit& unit, const BuildRequest& request, const Words& own_names);

}  // namespace judge
