#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// The packages in a contest's folder, up to three levels down and in byte order, or the folder
/// itself if it is one. Archives count only if there is no package folder, since contests keep
/// zipped copies beside those.
std::vector<fs::path> find_packages(const fs::path& folder);

/// A folder of problems, with what its contest.yaml and problems.yaml say. It needs neither.
struct Contest {
  struct Entry {
    /// Such as "A".
    std::string label;
    fs::path location;
  };

  fs::path root;
  /// The folder's name, unless one is stated.
  std::string title;
  std::string subtitle;
  /// As written: a time such as "2025-03-01T10:00:00+01:00", a year, or nothing.
  std::string start;
  /// In the order of their labels. Without problems.yaml they are lettered as find_packages() has
  /// them.
  std::vector<Entry> problems;
};

/// `root` is canonical. Throws Error, naming file and line, for a fault.
Contest read_contest(const fs::path& root);

/// The folder above a package, or above that, which has a contest.yaml or a problems.yaml.
std::optional<fs::path> contest_around(const fs::path& package);

}  // namespace judge
