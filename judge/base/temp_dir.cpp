#include "base/temp_dir.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"

namespace judge {
namespace {

// A folder of the user's own will hardly be called so.
constexpr std::string_view locked_prefix = "judge-locked-temp-";

fs::path make_private_folder(std::string name) {
  name += "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw_errno("make a folder in", fs::path(name).parent_path().native());
  }
  return name;
}

Fd open_folder_itself(const fs::path& folder) {
  return Fd(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

}  // namespace

TempDir::TempDir() {
  // Until it is locked, a new folder looks abandoned and may be removed. Where the file system has
  // no locks, none is ever removed.
  do {
    path_ = make_private_folder(fs::absolute(fs::temp_directory_path()) / locked_prefix);
    lock_ = open_folder_itself(path_);
    TEMP_FAILURE_RETRY(flock(lock_.number(), LOCK_EX));
  } while (!fs::exists(path_));
}

TempDir::TempDir(const fs::path& parent)
    : path_(make_private_folder(fs::absolute(parent) / "judge-")) {}

TempDir::~TempDir() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

void TempDir::remove_abandoned() {
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(fs::temp_directory_path(ignored), ignored)) {
    if (!path.filename().native().starts_with(locked_prefix)) continue;
    const Fd folder = open_folder_itself(path);
    struct stat status{};
    if (folder && fstat(folder.number(), &status) == 0 && status.st_uid == geteuid() &&
        flock(folder.number(), LOCK_EX | LOCK_NB) == 0) {
      fs::remove_all(path, ignored);
    }
  }
}

}  // namespace judge
