#include "base/files.hpp"

#include <elf.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/error.hpp"

namespace judge {

std::string read_file(const fs::path& file, Bytes limit) {
  const Fd opened = Fd::open(file);
  if (opened.size() > limit) {
    throw Error("{}: is {}, and the limit for this kind of file is {}", file.native(),
                to_string(opened.size()), to_string(limit));
  }
  return opened.read(limit);
}

AtomicFile::AtomicFile(fs::path destination) : destination_(std::move(destination)) {
  const fs::path folder = fs::absolute(destination_).parent_path();
  std::error_code reported_by_open;
  fs::create_directories(folder, reported_by_open);
  thread_local std::mt19937_64 random(std::random_device{}());
  staged_ = folder / fmt::format(".judge-{:016x}", random());
  file_ = Fd(open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
  if (file_) return;
  // Network and Windows file systems have no unnamed files.
  file_ = Fd(checked(open(staged_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666), "write",
                     destination_.native()));
  named_ = true;
}

AtomicFile::~AtomicFile() {
  if (named_) unlink(staged_.c_str());
}

void AtomicFile::commit() {
  const auto link_as = [&](const fs::path& name) {
    return linkat(AT_FDCWD, file_.path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW);
  };
  if (!named_) {
    if (link_as(destination_) == 0) return;
    checked(link_as(staged_), "write", destination_.native());
    named_ = true;
  }
  checked(rename(staged_.c_str(), destination_.c_str()), "write", destination_.native());
  named_ = false;
}

void write_file(const fs::path& file, std::string_view content) {
  AtomicFile staged(file);
  staged.fd().write(content);
  staged.commit();
}

void write_file(const fs::path& file, const Fd& content) {
  AtomicFile staged(file);
  staged.fd().write_from(content);
  staged.commit();
}

void rewrite_file(const fs::path& file, std::string_view content) {
  const fs::path target = fs::weakly_canonical(file);
  const fs::file_status before = fs::status(target);
  write_file(target, content);
  std::error_code has_no_modes;
  if (fs::exists(before)) fs::permissions(target, before.permissions(), has_no_modes);
}

bool is_executable(const fs::path& file) {
  const fs::file_status status = fs::status(file);
  return fs::exists(status) && (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
}

void make_executable(const fs::path& file) {
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
}

bool is_binary_program(std::string_view start) { return start.starts_with(ELFMAG); }

bool is_binary_program(const Fd& file) { return is_binary_program(file.read(Bytes{SELFMAG})); }

bool is_clutter(const fs::path& name) {
  return name_matches(
      name, {".*", "*~", "#*#", "~$*", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"});
}

bool name_matches(const fs::path& name, std::initializer_list<const char*> patterns) {
  const fs::path last = name.filename();
  return std::ranges::any_of(patterns, [&](const char* pattern) {
    return fnmatch(pattern, last.c_str(), FNM_CASEFOLD) == 0;
  });
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) return {};
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) -> const std::string& {
    return entry.path().native();
  });
  return entries;
}

bool is_within(const fs::path& inner, const fs::path& outer) {
  const fs::path relative = inner.lexically_normal().lexically_relative(outer.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

std::string file_stamp(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return {};
  return fmt::format("{}:{}.{:09}:{}", status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ino);
}

std::string tree_stamp(const fs::path& path) {
  std::string stamp = file_stamp(path);
  for (const fs::directory_entry& entry : list_folder(path)) {
    stamp += ' ' + (entry.is_symlink() ? file_stamp(entry.path()) : tree_stamp(entry.path()));
  }
  return stamp;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

fs::path own_executable() { return fs::read_symlink("/proc/self/exe"); }

bool is_helper_program() {
  return own_executable().parent_path().native().ends_with("/libexec/judge");
}

fs::path install_prefix() {
  const fs::path folder = own_executable().parent_path();
  return is_helper_program() ? folder.parent_path().parent_path() : folder.parent_path();
}

}  // namespace judge
