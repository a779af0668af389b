#include "sandbox/scratch.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

constexpr int deepest_folder = 32;

Fd open_beneath(const Fd& folder, const fs::path& name, int flags, mode_t mode = 0) {
  const open_how how{.flags = static_cast<std::uint64_t>(flags | O_CLOEXEC),
                     .mode = mode,
                     .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
  for (;;) {
    const long opened = syscall(SYS_openat2, folder.number(), name.c_str(), &how, sizeof how);
    // The kernel asks for another try when a rename anywhere races with the look-up.
    if (opened >= 0 || errno != EAGAIN) return Fd(static_cast<int>(opened));
  }
}

// A judge started as root runs programs as another user, who owns the folder.
void give_to_owner_of(const Fd& folder, const Fd& item) {
  if (geteuid() != 0) return;
  struct stat status{};
  checked(fstat(folder.number(), &status), "inspect the scratch folder");
  checked(fchown(item.number(), status.st_uid, status.st_gid), "hand over a scratch file");
}

}  // namespace

void Scratch::make_folder(const fs::path& name) const {
  fs::path reached = ".";
  for (const fs::path& part : name) {
    const Fd parent = open_beneath(folder_, reached, O_PATH);
    reached /= part;
    if (mkdirat(parent.number(), part.c_str(), 0755) == 0) {
      give_to_owner_of(folder_, open_beneath(folder_, reached, O_RDONLY | O_DIRECTORY));
    } else if (errno != EEXIST) {
      throw_errno("make the scratch folder", name.native());
    }
  }
}

Fd Scratch::create(const fs::path& name, bool executable) const {
  make_folder(name.parent_path());
  unlinkat(open_beneath(folder_, "." / name.parent_path(), O_PATH).number(),
           name.filename().c_str(), 0);
  Fd file = open_beneath(folder_, name, O_WRONLY | O_CREAT | O_EXCL, executable ? 0755 : 0644);
  if (!file) throw_errno("write the scratch file", name.native());
  give_to_owner_of(folder_, file);
  return file;
}

void Scratch::write(const fs::path& name, std::string_view content, bool executable) const {
  create(name, executable).write(content);
}

void Scratch::write(const fs::path& name, const Fd& content, bool executable) const {
  create(name, executable).write_from(content);
}

void Scratch::link(const fs::path& name, const fs::path& target) const {
  make_folder(name.parent_path());
  const Fd parent = open_beneath(folder_, "." / name.parent_path(), O_PATH);
  unlinkat(parent.number(), name.filename().c_str(), 0);
  checked(symlinkat(target.c_str(), parent.number(), name.filename().c_str()),
          "make the scratch link", name.native());
}

void Scratch::copy_in(const fs::path& folder) const {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (entry.is_directory()) {
      make_folder(name);
    } else {
      const Fd file = Fd::open(entry.path());
      write(name, file, is_executable(entry.path()));
    }
  }
}

std::optional<Fd> Scratch::open(const fs::path& name) const {
  // O_PATH names the file without opening it, which matters if it is a pipe or a device.
  const Fd named = open_beneath(folder_, name, O_PATH);
  if (!named && (errno == EMFILE || errno == ENFILE || errno == ENOMEM)) {
    throw_errno("read the scratch file", name.native());
  }
  if (!named || !fs::is_regular_file(named.path())) return std::nullopt;
  if (access(named.path().c_str(), R_OK) != 0) {
    fs::permissions(named.path(), fs::perms::owner_read, fs::perm_options::add);
  }
  return Fd::open(named.path());
}

std::vector<fs::path> Scratch::files() const {
  const fs::path root = folder_.path();
  std::vector<fs::path> names;
  for (fs::recursive_directory_iterator it(root, fs::directory_options::skip_permission_denied),
       end;
       it != end; ++it) {
    std::error_code unreachable;
    if (it.depth() >= deepest_folder) it.disable_recursion_pending();
    if (fs::is_regular_file(it->symlink_status(unreachable))) {
      names.push_back(it->path().lexically_relative(root));
    }
  }
  std::ranges::sort(names);
  return names;
}

void Scratch::copy_out(const fs::path& folder, const fs::path& from) const {
  fs::create_directories(folder);
  for (const fs::path& name : files()) {
    const auto file = is_within(name, from) ? open(name) : std::nullopt;
    if (!file) continue;
    const fs::path target = folder / name.lexically_relative(from);
    write_file(target, *file);
    if (is_executable(file->path())) make_executable(target);
  }
}

}  // namespace judge
