#include "sandbox/launcher/scratch_folder.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/error.hpp"

namespace judge {
namespace {

// Every file counts as at least this, so that empty ones are bounded too.
constexpr Bytes file_cost = kib(1);
constexpr const char* working_name = "/work";
constexpr int deepest_measured = 64;
constexpr unsigned long tmpfs_flags = MS_NOSUID | MS_NODEV | MS_NOATIME;

// A folder that the program has closed is opened for the moment. Its own calls of chmod wait for
// this thread, so none is undone.
Bytes measure(int parent, const char* name, int depth) {
  if (depth > deepest_measured) return beyond_any_cap;
  const Fd folder(openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  struct stat own{};
  if (fstat(folder.number(), &own) != 0) return {};
  constexpr mode_t open_to_owner = S_IRUSR | S_IXUSR;
  const bool is_closed = (own.st_mode & open_to_owner) != open_to_owner;
  if (is_closed) chmod(folder.path().c_str(), own.st_mode | open_to_owner);
  Bytes total;
  for (const std::string& child : names_in(folder.number(), ".")) {
    struct stat status{};
    if (fstatat(folder.number(), child.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    total = total + cost_of(status);
    if (S_ISDIR(status.st_mode)) total = total + measure(folder.number(), child.c_str(), depth + 1);
  }
  if (is_closed) chmod(folder.path().c_str(), own.st_mode);
  return total;
}

}  // namespace

Bytes cost_of(const struct stat& status) {
  return file_cost + Bytes{static_cast<std::uint64_t>(status.st_size)};
}

ScratchFolder ScratchFolder::in_memory(const std::string& path, std::string working_path) {
  fs::create_directory(path);
  checked(mount("scratch", path.c_str(), "tmpfs", tmpfs_flags, "size=1m"), "mount a tmpfs");
  return {path, std::move(working_path), true};
}

ScratchFolder ScratchFolder::on_disk() {
  std::string path = fs::canonical(fs::temp_directory_path()) / "judge-scratch-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw_errno("make the scratch folder", path);
  return {path, path + working_name, false};
}

ScratchFolder::ScratchFolder(std::string path, std::string working_path, bool in_memory)
    : path_(std::move(path)),
      working_path_(std::move(working_path)),
      in_memory_(in_memory),
      folder_(open_folder(AT_FDCWD, path_.c_str())),
      working_(std::make_unique<RunFolder>(path_ + working_name)) {
  struct stat status{};
  checked(fstat(folder_.number(), &status), "open", path_);
  device_ = status.st_dev;
}

ScratchFolder::~ScratchFolder() {
  working_.reset();
  std::error_code left_behind;
  if (!in_memory_) fs::remove_all(path_, left_behind);
}

void ScratchFolder::resize(Bytes size) {
  if (!in_memory_ || size == mounted_size_) return;
  const std::string options =
      fmt::format("size={},nr_inodes={}", size.count, size.count / file_cost.count);
  checked(mount(nullptr, path_.c_str(), nullptr, MS_REMOUNT | tmpfs_flags, options.c_str()),
          "resize the scratch folder");
  mounted_size_ = size;
}

void ScratchFolder::lift_cap() {
  note_change();
  resize(gib(64));
}

void ScratchFolder::cap(Bytes room, bool prepared) {
  // On disk, looking is slow, and an unprepared folder always holds the same.
  if (!in_memory_ && !prepared && !usage_when_empty_) usage_when_empty_ = usage();
  cap_ = room + (in_memory_ || prepared ? usage() : *usage_when_empty_);
  // A little more, so that a program that wants too much is seen to have passed the cap.
  resize(cap_ + kib(64));
}

Bytes ScratchFolder::usage() const {
  if (in_memory_) {
    struct statfs space{};
    checked(fstatfs(folder_.number(), &space), "measure the scratch folder");
    return {(space.f_blocks - space.f_bfree) * space.f_bsize +
            (space.f_files - space.f_ffree) * file_cost.count};
  }
  return measure(folder_.number(), ".", 0);
}

bool ScratchFolder::is_over_cap(Bytes deleted) const {
  return (in_memory_ || may_have_changed_) && usage() + deleted > cap_;
}

}  // namespace judge
