#include "sandbox/launcher/partial_folders.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace judge {

PartialFolders::~PartialFolders() {
  std::error_code left_behind;
  if (!made_.empty()) fs::remove_all(root_, left_behind);
}

Fd PartialFolders::open(const std::string& folder) {
  const auto [entry, is_new] = made_.try_emplace(folder, root_ / std::to_string(made_.size()));
  const fs::path& stand_in = entry->second;
  if (is_new) {
    std::error_code shows_on_opening;
    fs::create_directories(stand_in, shows_on_opening);
    for (const fs::path path : view_.entries_in(folder)) {
      const fs::path name = stand_in / path.filename();
      if (fs::is_directory(path, shows_on_opening)) {
        mkdir(name.c_str(), 0700);
      } else {
        mknod(name.c_str(), S_IFREG | 0600, 0);
      }
    }
  }
  return open_folder(AT_FDCWD, stand_in.c_str());
}

}  // namespace judge
