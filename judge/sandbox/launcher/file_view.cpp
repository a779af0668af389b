#include "sandbox/launcher/file_view.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "base/text.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

constexpr int most_links = 40;

// What a process may read about itself. The rest of /proc/self describes the whole machine.
constexpr auto own_proc_entries = std::to_array<std::string_view>(
    {"auxv", "cmdline", "comm", "cwd", "environ", "exe", "fd", "io", "limits", "maps", "smaps",
     "smaps_rollup", "stat", "statm", "status", "task"});

bool is_at_or_beneath(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

// The root is the empty path here.
std::string_view parent_of(std::string_view path) { return path.substr(0, path.rfind('/')); }

// Last part first, so that the next one is at the back.
void push_parts(std::vector<std::string>& parts, std::string_view path) {
  const std::vector<std::string_view> more = split(path, '/');
  for (auto part = more.rbegin(); part != more.rend(); ++part) {
    if (!part->empty() && *part != ".") parts.emplace_back(*part);
  }
}

bool names_a_descriptor(std::string_view path) {
  return path.starts_with("/proc/") && parent_of(path).ends_with("/fd");
}

}  // namespace

Fd open_without_links(const std::string& path, int flags) {
  const open_how how{.flags = static_cast<std::uint64_t>(flags | O_PATH | O_CLOEXEC),
                     .resolve = RESOLVE_NO_SYMLINKS};
  return Fd(static_cast<int>(
      syscall(SYS_openat2, AT_FDCWD, path.empty() ? "/" : path.c_str(), &how, sizeof how)));
}

std::optional<std::string> read_link(int folder, const char* name) {
  std::array<char, PATH_MAX> target;
  const ssize_t size = readlinkat(folder, name, target.data(), target.size());
  return size < 0 ? std::nullopt : std::optional(std::string(target.data(), size));
}

FileView::FileView(const std::vector<PathRule>& rules, std::optional<int> capability)
    : capability_(capability) {
  for (const PathRule& rule : rules) {
    if (rule.kind == PathRule::Kind::hide) {
      reaches_[rule.path] = Reach::none;
    } else {
      allow(rule.path == "/" ? "" : rule.path,
            rule.kind == PathRule::Kind::show ? Reach::read : Reach::pass);
    }
  }
  for (const char* device : harmless_devices) allow(device, Reach::device);
  for (const auto& [link, target] : stream_links) allow(link, Reach::pass);
  for (const char* link : {"/proc/self", "/proc/thread-self"}) allow(link, Reach::pass);
}

void FileView::allow(const std::string& path, Reach reach) {
  if (reach != Reach::pass) reaches_[path] = reach;
  for (std::string_view way = path;; way = parent_of(way)) {
    if (reach_of(way) == Reach::none) reaches_[std::string(way)] = Reach::pass;
    if (way.empty()) return;
  }
}

void FileView::substitute(const std::string& path, const std::string& real, Reach reach) {
  allow(real, reach);
  if (reach_of(path) > Reach::pass && reach != Reach::change) return;
  allow(path, Reach::pass);
  substitutes_.emplace_back(path, real);
}

Reach FileView::reach_of(std::string_view path) const {
  for (std::string_view outer = path;; outer = parent_of(outer)) {
    if (const auto rule = reaches_.find(outer); rule != reaches_.end()) {
      return rule->second == Reach::pass && outer != path ? Reach::none : rule->second;
    }
    if (outer.find('/') == std::string_view::npos) return Reach::none;
  }
}

std::vector<std::string> FileView::entries_in(const std::string& folder) const {
  std::vector<std::string> entries;
  for (const auto& [path, reach] : reaches_) {
    if (reach != Reach::none && !path.empty() && parent_of(path) == folder) entries.push_back(path);
  }
  return entries;
}

std::string FileView::real_path(const std::string& path) const {
  for (const auto& [shown, real] : substitutes_) {
    if (!is_at_or_beneath(path, shown)) continue;
    const std::string entry = path.substr(0, path.find('/', shown.size() + 1));
    const bool stays = entry != shown && reach_of(entry) != Reach::none &&
                       faccessat(AT_FDCWD, entry.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0;
    if (!stays) return real + path.substr(shown.size());
  }
  return path;
}

Reach FileView::reach_for(pid_t thread, const std::string& path) const {
  if (!path.starts_with("/proc/")) return reach_of(path);
  const std::vector<std::string_view> parts = split(std::string_view(path).substr(1), '/');
  const auto process = parse_integer(parts.at(1));
  if (!process) return reach_of(path);
  if (*process != thread && !belongs_to_run(static_cast<pid_t>(*process))) return Reach::none;
  const std::size_t entry = parts.size() > 3 && parts[2] == "task" ? 4 : 2;
  if (parts.size() == entry) return Reach::pass;
  return std::ranges::count(own_proc_entries, parts[entry]) > 0 ? Reach::read : Reach::none;
}

std::optional<std::string> FileView::target_of(pid_t thread, const std::string& link) {
  if (link == "/proc/self") return std::to_string(process_of(thread));
  if (link == "/proc/thread-self") return fmt::format("{}/task/{}", process_of(thread), thread);
  return read_link(AT_FDCWD, link.c_str());
}

Location FileView::locate_open_file(const std::string& path) const {
  Location found{.path = path, .reach = Reach::read};
  found.file = Fd(open(path.c_str(), O_PATH | O_CLOEXEC));
  const auto name = read_link(AT_FDCWD, found.file.path().c_str());
  if (name && reach_of(*name) == Reach::change) found.reach = Reach::change;
  // Landlock would not let it open its own typed streams again, as /dev/stdin or /dev/stdout.
  if (name && name->starts_with("/dev/pts/")) {
    found.reach = Reach::device;
    found.is_substitute = true;
  }
  return found;
}

Location FileView::walk(pid_t thread, std::string_view path, bool follow, bool reads_links) const {
  std::vector<std::string> ahead;
  push_parts(ahead, path);
  std::string reached;
  bool passed_a_substitute = false;
  for (int links = 0; !ahead.empty();) {
    const std::string part = std::move(ahead.back());
    ahead.pop_back();
    if (part == "..") {
      const std::string left = real_path(reached);
      if (std::error_code missing; !fs::is_directory(left + '/', missing)) return {};
      passed_a_substitute |= left != reached && left != real_path(std::string(parent_of(reached)));
      reached.resize(parent_of(reached).size());
      continue;
    }
    reached += '/' + part;
    if (!reads_links || (ahead.empty() && !follow)) continue;
    const std::string real = real_path(reached);
    if (real.starts_with("/proc/") && reach_for(thread, real) == Reach::none) return {};
    if (ahead.empty() && names_a_descriptor(real)) return locate_open_file(real);
    const auto target = target_of(thread, real);
    if (!target) continue;
    if (++links > most_links) return {.error = ELOOP};
    passed_a_substitute |= real != reached;
    reached.resize(target->starts_with('/') ? 0 : parent_of(reached).size());
    push_parts(ahead, *target);
  }

  Location found{.path = real_path(reached)};
  found.reach = reach_for(thread, found.path);
  found.is_substitute =
      passed_a_substitute || found.path != reached || found.path.starts_with("/proc/");
  const bool wants_folder = path.ends_with('/') || path.ends_with("/.");
  found.file =
      open_without_links(found.path, (follow ? 0 : O_NOFOLLOW) | (wants_folder ? O_DIRECTORY : 0));
  found.error = errno;
  return found;
}

Location FileView::locate(pid_t thread, std::string_view path, bool follow) const {
  // Most paths hold no link, and then one system call does.
  const bool looks_plain = path.find("..") == std::string_view::npos && !path.starts_with("/proc/");
  Location found = walk(thread, path, follow, !looks_plain);
  if (looks_plain && !found.file && found.error == ELOOP) found = walk(thread, path, follow, true);
  if (found.reach != Reach::none || found.path.empty()) return found;
  return {};
}

}  // namespace judge
