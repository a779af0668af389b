// The folder that a contest is exported to. It keeps a list of what the export put there, and the
// next export replaces only that: the teams and accounts that were added for an import stay.
#pragma once

#include <set>

#include "base/archive.hpp"

namespace judge {

class ExportFolder {
 public:
  /// Throws Error unless the folder is new, empty or an earlier export's.
  explicit ExportFolder(fs::path folder);

  /// Removes the earlier export, to make way for the files and folders of these names. Throws
  /// Error, having changed nothing, if something else has one of them.
  void make_way_for(const std::set<std::string>& names) const;
  void write(const ZipEntry& entry) const;

 private:
  fs::path folder_;
  std::set<std::string> earlier_;
};

}  // namespace judge
