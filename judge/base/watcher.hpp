// Doing something again whenever a file is saved.
#pragma once

#include <functional>
#include <map>
#include <stop_token>
#include <string>

#include "base/fd.hpp"

namespace judge {

/// Files and folders with their file_stamp(), as they were when they were added. They need not
/// exist.
struct WatchList {
  std::map<fs::path, std::string> files;
  /// A change in one of them has the list made again.
  std::map<fs::path, std::string> folders;
  /// Why the list may be incomplete. Another message, or none, counts as a save.
  std::string complaint;

  void add_file(const fs::path& file);
  void add_folder(const fs::path& folder);
};

/// Calls `round` now, and again whenever the files that `list` gives have changed, but not while
/// `essential` is missing. A save that overtakes a round triggers its token; it may then throw
/// Cancelled.
[[noreturn]] void watch_files(const std::function<WatchList()>& list, const fs::path& essential,
                              const std::function<void(const std::stop_token&)>& round);

}  // namespace judge
