#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/temp_dir.hpp"

namespace judge::test {

/// A temporary folder that a test fills with files.
class Folder {
 public:
  Folder() = default;
  /// Names and contents.
  Folder(std::initializer_list<std::pair<std::string, std::string>> files);

  const fs::path& path() const { return folder_.path(); }
  fs::path operator/(const fs::path& name) const { return path() / name; }
  /// Returns the file's full path.
  fs::path write(const fs::path& name, std::string_view content) const;
  std::string read(const fs::path& name) const { return read_file(path() / name); }

 private:
  /// Not the kind that holds a lock: `generate` locks the folder of a package.
  TempDir folder_{fs::temp_directory_path()};
};

/// The project's source folder.
fs::path source_root();
/// A cache in the build folder that all tests share, so that each program compiles once.
fs::path shared_cache();

/// The message of the Error that `action` throws, or "(no error)".
template <typename Action>
std::string error_of(Action&& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

}  // namespace judge::test
