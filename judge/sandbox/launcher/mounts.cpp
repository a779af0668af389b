// The namespaces tier. Each view is a read-only tree of bind mounts, which a program enters with
// chroot. The launcher stays outside, so that it can build more. A program cannot leave: it has no
// capability and no descriptor of a folder outside, and it cannot make a user namespace.
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "sandbox/launcher/confinement.hpp"
#include "sandbox/launcher/identity.hpp"

namespace judge {
namespace {

// In our private mount namespace we build over /sys, which holds nothing that a run could need.
constexpr const char* staging_folder = "/sys";
constexpr const char* scratch_inside = "/scratch";

void mount_tmpfs(const std::string& path) {
  checked(mount("judge", path.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, "mode=755"), "mount a tmpfs");
}

// The kernel's mount_setattr, which the C library declares only from 2.36 on. These three of its
// attributes have the values of the flags of mount().
void make_read_only(const std::string& path, unsigned flags, std::uint64_t more) {
  const std::array<std::uint64_t, 4> attributes{MS_RDONLY | MS_NOSUID | more};
  checked(syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), flags, &attributes, sizeof attributes),
          "make a mount read-only");
}

class MountView {
 public:
  MountView(std::size_t number, const std::vector<PathRule>& rules, const ScratchFolder& scratch,
            bool is_read_only)
      : root_(fmt::format("{}/{}", staging_folder, number)) {
    fs::create_directory(root_);
    mount_tmpfs(root_);
    std::vector<std::string> masks{root_};
    for (const PathRule& rule : rules) {
      if (rule.kind == PathRule::Kind::link) {
        add_link(rule.path, rule.target);
      } else if (rule.kind == PathRule::Kind::show) {
        make_read_only(bind(rule.path, rule.path), AT_RECURSIVE, MS_NODEV);
      } else if (fs::is_directory(rule.path)) {
        mount_tmpfs(masks.emplace_back(inside(rule.path)));
      } else {
        make_read_only(bind("/dev/null", rule.path), 0, MS_NODEV);
      }
    }
    for (const char* device : harmless_devices) make_read_only(bind(device, device), 0, 0);
    for (const auto& [link, target] : stream_links) add_link(link, target);
    for (const auto& [path, text] : account_files(scratch_inside)) {
      if (!fs::exists(inside(path))) write_file(inside(path), text);
    }
    make_read_only(bind("/proc", "/proc"), 0, 0);
    const std::string working = bind(scratch.working().path(), scratch_inside);
    if (is_read_only) masks.push_back(working);
    for (const char* path : temporary_folders) fs::create_directories(inside(path));
    for (const std::string& mask : masks) make_read_only(mask, 0, 0);
    for (const char* path : temporary_folders) {
      cover(path, temporary_.emplace_back(
                      fmt::format("{}/{}-{}", scratch.path(), number, temporary_.size())));
    }
  }
  MountView(const MountView&) = delete;
  MountView& operator=(const MountView&) = delete;
  ~MountView() {
    umount2(root_.c_str(), MNT_DETACH);
    rmdir(root_.c_str());
  }

  const std::string& root() const { return root_; }
  void wipe() {
    for (RunFolder& folder : temporary_) folder.wipe();
  }

 private:
  std::string inside(const fs::path& path) const { return root_ + path.native(); }

  std::string bind(const fs::path& source, const fs::path& path) const {
    const fs::path target = inside(path);
    if (fs::is_directory(source)) {
      fs::create_directories(target);
    } else if (!fs::exists(target)) {
      fs::create_directories(target.parent_path());
      checked(mknod(target.c_str(), S_IFREG | 0644, 0), "make a mount point for", path.native());
    }
    checked(mount(source.c_str(), target.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "mount",
            source.native());
    return target;
  }

  // Mounts `folder` at `path`, and brings back on top of it what the view had there, such as a
  // cache under /tmp. Programs can neither remove nor rename a mount point.
  void cover(const char* path, RunFolder& folder) const {
    constexpr unsigned clone_tree = 1;
    constexpr unsigned from_descriptor = 4;
    std::vector<std::pair<std::string, Fd>> trees;
    for (const auto& entry : list_folder(inside(path))) {
      folder.add_mount_point(entry.path().filename(), fs::is_directory(entry.symlink_status()));
      const long tree = syscall(SYS_open_tree, AT_FDCWD, entry.path().c_str(),
                                clone_tree | O_CLOEXEC | AT_RECURSIVE | AT_SYMLINK_NOFOLLOW);
      trees.emplace_back(entry.path(), static_cast<int>(checked(tree, "copy the mounts in", path)));
    }
    folder.wipe();
    bind(folder.path(), path);
    for (const auto& [target, tree] : trees) {
      checked(syscall(SYS_move_mount, tree.number(), "", AT_FDCWD, target.c_str(), from_descriptor),
              "mount in", path);
    }
  }

  void add_link(const fs::path& path, const fs::path& target) const {
    fs::create_directories(inside(path.parent_path()));
    fs::create_symlink(target, inside(path));
  }

  std::string root_;
  std::list<RunFolder> temporary_;
};

class MountConfinement : public Confinement {
 public:
  ScratchFolder& scratch() override { return scratch_; }

  bool arrange(const RunStrings& strings, bool is_read_only) override {
    scratch_.working().wipe();
    if (view_ != nullptr) view_->wipe();
    const MountView* before = view_;
    view_ = &views_.get(strings, is_read_only, [&](const std::vector<PathRule>& rules) {
      return std::make_unique<MountView>(made_++, rules, scratch_, is_read_only);
    });
    return view_ == before;
  }

  bool enter() const noexcept override {
    return chroot(view_->root().c_str()) == 0 && chdir(scratch_inside) == 0 && drop_capabilities();
  }

  // Unmounting view by view is slow, and the namespace ends with this process anyway.
  ~MountConfinement() override { umount2(staging_folder, MNT_DETACH); }

 private:
  ScratchFolder scratch_ =
      ScratchFolder::in_memory(staging_folder + std::string(scratch_inside), scratch_inside);
  ViewCache<MountView> views_;
  MountView* view_ = nullptr;
  std::size_t made_ = 0;
};

}  // namespace

std::unique_ptr<Confinement> confine_by_mounts() {
  checked(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "mount in a user namespace");
  checked(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC,
                "hidepid=invisible,subset=pid"),
          "mount /proc");
  mount_tmpfs(staging_folder);
  return std::make_unique<MountConfinement>();
}

}  // namespace judge
