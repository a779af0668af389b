// Landlock lets a program list a whole folder or none of it. So for a folder of which a program may
// see only some entries, the launcher hands it a stand-in that has just their names.
#pragma once

#include <map>

#include "sandbox/launcher/file_view.hpp"

namespace judge {

/// Holds one run's stand-ins, out of the program's reach.
class PartialFolders {
 public:
  PartialFolders(const FileView& view, const ScratchFolder& scratch)
      : view_(view), root_(scratch.path() + "/partial") {}
  PartialFolders(const PartialFolders&) = delete;
  PartialFolders& operator=(const PartialFolders&) = delete;
  ~PartialFolders();

  /// Empty, with errno set, if it cannot be made.
  Fd open(const std::string& folder);

 private:
  const FileView& view_;
  fs::path root_;
  std::map<std::string, fs::path> made_;
};

}  // namespace judge
