// What the names in a project say about its files, and which file a written name means.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Whether the file or folder there was made by a system, an editor, a build or an installer.
bool is_litter(const fs::path& location);

/// From the likeliest to be the student's latest work to the least.
enum class Standing {
  current,
  /// "main copy.c", "Main (1).java", "starter/main.c". The work may have gone on in it.
  copy,
  /// "main_old.c", "backup/main.c", "build/lib/main.py".
  old,
};

Standing standing_of(const fs::path& name);
/// Whether it is called like something written to try a program out, or lies among such files.
bool is_named_like_a_test(const fs::path& name);
bool is_named_main(const fs::path& name);
/// Whether it tells a build tool or an editor what to build or start.
bool is_build_file(const fs::path& name);

bool is_makefile(const fs::path& name);

/// Whether both end as headers do, as .h and .hpp, or both as C++ sources do.
bool have_like_endings(const fs::path& a, const fs::path& b);

/// Whether it has a shell's wildcards.
bool is_pattern(std::string_view name);
/// Whether the last parts of `name` fit the pattern, in any letter case.
bool fits_pattern(const fs::path& name, const fs::path& pattern);

/// How many folders, from the top, two files share, less those that `file` lies deeper.
int nearness(const fs::path& file, const fs::path& from);

/// Of the files that go by one name, only so many are weighed, so that time grows with their number
/// and not with its square.
constexpr std::size_t most_namesakes = 32;

/// Finds files as the author's machine did, with its search path and its disregard of letter case.
class FileFinder {
 public:
  void add(const fs::path& name);

  /// The files that an #include line of `from` may mean, the likeliest first. One that lies just
  /// where the line says comes alone.
  std::vector<fs::path> included(const fs::path& from, std::string_view written) const;
  /// The same for one of python_imports.
  std::vector<fs::path> imported(const fs::path& from, const fs::path& module) const;

 private:
  std::set<fs::path> names_;
  std::map<std::string, std::vector<fs::path>> by_file_name_;
  std::map<std::string, std::vector<fs::path>> by_module_name_;
};

}  // namespace judge
