#pragma once

#include <sys/stat.h>

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Empty if `name` is a link, or no folder that can be read.
Fd open_folder(int parent, const char* name);
/// The names in the folder `name` of `parent`, without "." and ".."; none if it cannot be read.
std::vector<std::string> names_in(int parent, const char* name);

/// A folder that programs write to, and that is emptied between runs.
class RunFolder {
 public:
  /// Makes the folder, and removes it at the end.
  explicit RunFolder(std::string path);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  const Fd& fd() const { return folder_; }
  const std::string& path() const { return path_; }

  /// Makes an entry that wipe() leaves alone, for the caller to mount something on.
  void add_mount_point(const std::string& name, bool is_folder);
  /// Removes whatever is there, however deep or locked, and resets the folder's mode, group and
  /// times. It is quicker if the caller knows that nobody has made or changed an entry since the
  /// last time.
  void wipe(bool may_have_changed = true);

 private:
  void empty() const;

  std::string path_;
  Fd folder_;
  bool in_memory_ = false;
  std::vector<std::string> mount_points_;
  struct stat when_wiped_{};
};

}  // namespace judge
