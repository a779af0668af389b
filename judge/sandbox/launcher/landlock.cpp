// The Landlock tier. It uses only what the first version of Landlock has, so that it behaves alike
// on every kernel; the seccomp filter and file_broker.hpp cover the rest.
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/launcher/confinement.hpp"
#include "sandbox/launcher/file_view.hpp"
#include "sandbox/launcher/identity.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

using Rights = std::uint64_t;

constexpr Rights first_version_rights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1U) - 1;
// From version 2 on. Without it, files cannot move between the folders of the scratch folder.
constexpr Rights refer_right = 1U << 13U;
constexpr Rights file_rights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr Rights folder_rights = file_rights | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Rights device_rights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;

bool is_behind_closed_folder(const fs::path& path) {
  for (fs::path above = path; above.has_relative_path();) {
    above = above.parent_path();
    if ((fs::status(above).permissions() & fs::perms::others_exec) == fs::perms::none) return true;
  }
  return false;
}

// Only a judge started as root has one to give: its programs run as nobody, but its cache and
// toolchains may lie under /root. Landlock still decides what they can open.
std::optional<int> capability_for(const std::vector<PathRule>& rules, const fs::path& scratch) {
  const bool is_needed =
      is_behind_closed_folder(scratch) || std::ranges::any_of(rules, [](const PathRule& rule) {
        return rule.kind != PathRule::Kind::hide && is_behind_closed_folder(rule.path);
      });
  return is_needed ? capability_to_traverse() : std::nullopt;
}

Fd make_rule_set(Rights handled) {
  const landlock_ruleset_attr attributes{.handled_access_fs = handled};
  const long made = syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0);
  return Fd(static_cast<int>(checked(made, "make a Landlock rule set")));
}

struct LandlockView {
  Fd rule_set;
  FileView files;

  LandlockView(const std::vector<PathRule>& rules, Rights handled, const fs::path& scratch)
      : rule_set(make_rule_set(handled)), files(rules, capability_for(rules, scratch)) {
    for (const PathRule& rule : rules) {
      if (rule.kind == PathRule::Kind::show) show(rule.path, rules);
    }
    for (const char* device : harmless_devices) grant(device, device_rights);
  }

  void grant(const fs::path& path, Rights rights) const {
    const Fd file(checked(open(path.c_str(), O_PATH | O_CLOEXEC), "open", path.native()));
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = file.number()};
    checked(syscall(SYS_landlock_add_rule, rule_set.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "add a Landlock rule for", path.native());
  }

  // Landlock can only allow, so hiding something means allowing all that lies beside its path.
  void show(const fs::path& path, const std::vector<PathRule>& rules) {
    bool holds_hidden = false;
    for (const PathRule& rule : rules) {
      if (rule.kind != PathRule::Kind::hide) continue;
      if (rule.path == path) return;
      holds_hidden = holds_hidden || is_within(rule.path, path);
    }
    if (!holds_hidden) {
      grant(path, fs::is_directory(path) ? folder_rights : file_rights);
      return;
    }
    for (const auto& entry : list_folder(path)) {
      if (!entry.is_symlink()) show(entry.path(), rules);
    }
  }
};

Rights rights_of_this_kernel() {
  const long version =
      checked(syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION),
              "use Landlock, which needs Linux 5.13 with it switched on");
  return first_version_rights | (version >= 2 ? refer_right : 0);
}

// From 2 on, Yama keeps a process from the memory of its own children, where their paths are.
void require_access_to_children() {
  constexpr const char* setting = "/proc/sys/kernel/yama/ptrace_scope";
  const std::string scope = read_kernel_file(setting);
  if (scope.starts_with('3') || (scope.starts_with('2') && !holds_capability(CAP_SYS_PTRACE))) {
    throw Error("{} is {}; it must be 0 or 1", setting, scope[0]);
  }
}

class LandlockConfinement : public Confinement {
 public:
  LandlockConfinement() {
    for (const char* path : temporary_folders) temporary_.emplace_back(substitute_for(path));
    for (const auto& [path, text] : account_files(scratch_.working_path())) {
      write_file(substitute_for(path), text);
    }
  }

  ScratchFolder& scratch() override { return scratch_; }
  const FileView* files() const override { return &view_->files; }

  bool arrange(const RunStrings& strings, bool is_read_only) override {
    const bool may_have_changed = scratch_.take_change();
    scratch_.working().wipe(may_have_changed);
    for (RunFolder& folder : temporary_) folder.wipe(may_have_changed);
    const LandlockView* before = view_;
    view_ = &views_.get(strings, is_read_only, [&](const std::vector<PathRule>& rules) {
      return make_view(rules, is_read_only);
    });
    return view_ == before;
  }

  bool enter() const noexcept override {
    return fchdir(scratch_.working().fd().number()) == 0 &&
           drop_capabilities(view_->files.capability()) &&
           syscall(SYS_landlock_restrict_self, view_->rule_set.number(), 0) == 0;
  }

 private:
  std::string substitute_for(std::string_view path) const {
    return scratch_.path() + '/' + replace_all(path.substr(1), "/", "-");
  }

  std::unique_ptr<LandlockView> make_view(const std::vector<PathRule>& rules, bool is_read_only) {
    auto view = std::make_unique<LandlockView>(rules, all_rights_, scratch_.path());
    view->grant(scratch_.working_path(), is_read_only ? folder_rights : all_rights_);
    view->files.allow(scratch_.working_path(), is_read_only ? Reach::read : Reach::change);
    for (const char* path : temporary_folders) {
      view->grant(substitute_for(path), all_rights_);
      view->files.substitute(path, substitute_for(path), Reach::change);
    }
    for (const auto& [path, text] : account_files("")) {
      view->files.substitute(path, substitute_for(path), Reach::read);
    }
    return view;
  }

  Rights all_rights_ = rights_of_this_kernel();
  ScratchFolder scratch_ = ScratchFolder::on_disk();
  std::list<RunFolder> temporary_;
  ViewCache<LandlockView> views_;
  const LandlockView* view_ = nullptr;
};

}  // namespace

std::unique_ptr<Confinement> confine_by_landlock() {
  require_access_to_children();
  return std::make_unique<LandlockConfinement>();
}

}  // namespace judge
