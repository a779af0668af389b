#include "sandbox/launcher/run_folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/error.hpp"

namespace judge {
namespace {

// Lifts the folders in `name` up into `root` rather than descending, so that any depth will do.
void dismantle(int root, const std::string& name, std::size_t& lifted) {
  fchmodat(root, name.c_str(), 0700, 0);
  const Fd folder = open_folder(root, name.c_str());
  for (const std::string& child : names_in(folder.number(), ".")) {
    if (unlinkat(folder.number(), child.c_str(), 0) == 0) continue;
    fchmodat(folder.number(), child.c_str(), 0700, 0);
    while (renameat(folder.number(), child.c_str(), root, std::to_string(lifted++).c_str()) != 0) {
      if (errno != ENOTDIR && errno != ENOTEMPTY && errno != EEXIST && errno != EBUSY)
        throw_errno("empty the scratch folder");
    }
  }
  checked(unlinkat(root, name.c_str(), AT_REMOVEDIR), "empty the scratch folder");
}

auto changeable_parts(const struct stat& status) {
  return std::tuple(status.st_size, status.st_mode, status.st_gid);
}

}  // namespace

Fd open_folder(int parent, const char* name) {
  return Fd(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

std::vector<std::string> names_in(int parent, const char* name) {
  const Fd folder = open_folder(parent, name);
  std::vector<std::string> names;
  alignas(dirent64) std::array<char, 4096> buffer;
  for (ssize_t size = 0; (size = getdents64(folder.number(), buffer.data(), buffer.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&buffer[at]);
      const std::string_view found = entry->d_name;
      if (found != "." && found != "..") names.emplace_back(found);
      at += entry->d_reclen;
    }
  }
  return names;
}

RunFolder::RunFolder(std::string path) : path_(std::move(path)) {
  checked(mkdir(path_.c_str(), 0700), "make the scratch folder", path_);
  folder_ = open_folder(AT_FDCWD, path_.c_str());
  struct statfs system{};
  checked(fstatfs(folder_.number(), &system), "open", path_);
  in_memory_ = system.f_type == TMPFS_MAGIC;
}

RunFolder::~RunFolder() {
  try {
    wipe();
    std::error_code still_mounted;
    fs::remove_all(path_, still_mounted);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
}

void RunFolder::add_mount_point(const std::string& name, bool is_folder) {
  checked(is_folder ? mkdirat(folder_.number(), name.c_str(), 0755)
                    : mknodat(folder_.number(), name.c_str(), S_IFREG | 0644, 0),
          "make a mount point for", name);
  mount_points_.push_back(name);
}

void RunFolder::wipe(bool may_have_changed) {
  const int root = folder_.number();
  // In a tmpfs, a folder's size tells how many entries it has.
  struct stat now{};
  if ((may_have_changed && !in_memory_) || fstat(root, &now) != 0 ||
      changeable_parts(now) != changeable_parts(when_wiped_)) {
    empty();
    fstat(root, &when_wiped_);
  }
  // Even if it is untouched, or its times would tell the next run so.
  futimens(root, nullptr);
}

void RunFolder::empty() const {
  const int root = folder_.number();
  checked(fchmod(root, 0700), "reset the scratch folder");
  // This fails where our group has no number, and there no program can have changed it.
  std::ignore = fchown(root, -1, getegid());
  std::size_t lifted = 0;
  for (auto names = names_in(root, "."); names.size() > mount_points_.size();
       names = names_in(root, ".")) {
    for (const std::string& name : names) {
      if (std::ranges::count(mount_points_, name) > 0) continue;
      if (unlinkat(root, name.c_str(), 0) != 0) dismantle(root, name, lifted);
    }
  }
}

}  // namespace judge
