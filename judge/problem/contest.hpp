#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "base/units.hpp"

namespace judge {

class Yaml;

/// A folder with this file holds an exported copy of a contest, whose packages are not the
/// problems of the folder around it.
constexpr const char* exported_contest_mark = ".judge-export";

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
    /// With MissingProblems::kept, says that there is no such problem, and where it is listed.
    std::string fault;
    /// Such as "#ff0000" and "red"; either may be empty.
    std::string rgb;
    std::string color;

    /// The name of its folder or archive.
    std::string id() const;
  };

  fs::path root;
  /// The folder's name, unless one is stated.
  std::string title;
  std::string subtitle;
  /// As written: a time such as "2025-03-01T10:00:00+01:00", a year, or nothing.
  std::string start;
  /// In the order of their ordinals, and then of their labels. Without problems.yaml they are
  /// lettered as find_packages() has them.
  std::vector<Entry> problems;
  /// Keys in the list of problems that have no effect.
  std::vector<std::string> warnings;
};

enum class MissingProblems { refused, kept };

/// `root` is canonical. Throws Error, naming file and line, for a fault.
Contest read_contest(const fs::path& root, MissingProblems missing = MissingProblems::refused);

/// The entries in the content of a problems.yaml.
const std::vector<Yaml>& listed_items(const Yaml& list);

/// A, A1, A2, A10, B, Z, AA.
bool comes_before(std::string_view label, std::string_view other);
/// B for A, AA for Z, and 10 for 9.
std::string label_after(std::string label);

/// Whether it has a contest.yaml, a contest.json or a problems.yaml.
bool has_contest_files(const fs::path& folder);

/// The folder above a package, or above that, which has such files.
std::optional<fs::path> contest_around(const fs::path& package);
/// The `time_limit` with which that contest lists the package.
std::optional<Seconds> listed_time_limit(const fs::path& package);

}  // namespace judge
