// The file system as a program under Landlock should see it: the same as mounts would show.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sandbox/launcher/confinement.hpp"

namespace judge {

/// What a program may do with a file, in rising order.
enum class Reach {
  /// It does not exist for the program.
  none,
  /// It lies on the way to something else, so it shows only what leads there.
  pass,
  read,
  /// Read and write its content, but change nothing else.
  device,
  change,
};

/// Where a path leads.
struct Location {
  /// As the launcher names it, with no link on the way.
  std::string path;
  Reach reach = Reach::none;
  /// The file itself, as an O_PATH descriptor, or else why not.
  Fd file;
  int error = ENOENT;
  /// The kernel would not get there, or Landlock would not let the program in.
  bool is_substitute = false;
};

/// Opens as O_PATH, and fails with ELOOP rather than pass through a link.
Fd open_without_links(const std::string& path, int flags = 0);
/// Nothing if it is no link.
std::optional<std::string> read_link(int folder, const char* name);

class FileView {
 public:
  /// `capability` is the one that programs keep.
  FileView(const std::vector<PathRule>& rules, std::optional<int> capability);

  void allow(const std::string& path, Reach reach);
  /// Shows `real` at `path`. What is already allowed at or beneath `path` stays where it is.
  void substitute(const std::string& path, const std::string& real, Reach reach);

  std::optional<int> capability() const { return capability_; }

  /// For a path of ours that has no link in it.
  Reach reach_of(std::string_view path) const;
  /// The paths directly in a folder with Reach::pass that exist for the program.
  std::vector<std::string> entries_in(const std::string& folder) const;
  /// Follows an absolute path as `thread` gave it. The file is opened by the very path whose reach
  /// was decided, so swapping a link in meanwhile gains nothing.
  Location locate(pid_t thread, std::string_view path, bool follow) const;
  /// The file that a process holds open, given as /proc/PID/fd/NUMBER.
  Location locate_open_file(const std::string& path) const;
  /// What a link that locate() has found holds for `thread`; nothing if it is no link.
  static std::optional<std::string> target_of(pid_t thread, const std::string& link);

 private:
  std::string real_path(const std::string& path) const;
  Reach reach_for(pid_t thread, const std::string& path) const;
  Location walk(pid_t thread, std::string_view path, bool follow, bool reads_links) const;

  /// Each holds for all beneath it too, except `pass`.
  std::map<std::string, Reach, std::less<>> reaches_;
  std::vector<std::pair<std::string, std::string>> substitutes_;
  std::optional<int> capability_;
};

}  // namespace judge
