#include "classroom/output_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t journal_digest_size = 64;

fs::path journal_file(const fs::path& out) { return state_folder(out) / "written"; }

// A name may hold any byte but NUL. The leading one ends a record that a crash cut short.
std::string journal_record(const std::string& name, const std::string& digest) {
  return '\0' + digest + name;
}

// Empty for anything but a plain file.
std::string digest_on_disk(const fs::path& file) {
  return fs::is_regular_file(fs::symlink_status(file)) ? sha256(Fd::open(file)) : "";
}

// Empty if another run holds the lock. Some network file systems have none, which is no reason to
// stop.
Fd lock_workspace(const fs::path& folder) {
  const fs::path file = folder / "lock";
  Fd lock(checked(open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666), "write", file.native()));
  const bool is_held = flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  return is_held ? Fd() : std::move(lock);
}

}  // namespace

fs::path state_folder(const fs::path& out) { return out / ".judge"; }
fs::path shards_folder(const fs::path& out) { return out / "shards"; }
fs::path adjustments_file(const fs::path& out) { return out / "adjustments.csv"; }
fs::path earlier_folder(const fs::path& out) { return out / "earlier"; }

GradingWorkspace::GradingWorkspace(const fs::path& out, const std::string& name)
    : folder_(fs::absolute(state_folder(out)) / name) {
  fs::create_directories(folder_);
  lock_ = lock_workspace(folder_);
  if (!lock_) {
    throw Error("{}: another judge is grading into it; wait for that one, or give another --out",
                out.native());
  }
  fs::remove_all(folder_ / "work");
  fs::create_directory(folder_ / "work");
  scratch_.emplace(folder_ / "work");
}

void GradingWorkspace::forget_results() const {
  for (const fs::path& space : list_folder(folder_.parent_path())) {
    // A run that is just starting has no store yet, and must not find its lock taken.
    if (!fs::is_directory(space / "store")) continue;
    const Fd lock = space == folder_ ? Fd() : lock_workspace(space);
    if (space == folder_ || lock) fs::remove_all(space / "store");
  }
}

OutputFolder::OutputFolder(const fs::path& folder, Observer& observer) : observer_(observer) {
  fs::create_directories(state_folder(folder));
  folder_ = fs::canonical(folder);
  const fs::path file = journal_file(folder_);
  journal_ = Fd(checked(open(file.c_str(), O_CREAT | O_APPEND | O_RDWR | O_CLOEXEC, 0666), "write",
                        file.native()));
  const std::string records = journal_.read(gib(1));
  for (const std::string_view record : split(records, '\0')) {
    if (record.size() <= journal_digest_size) continue;
    earlier_[std::string(record.substr(journal_digest_size))].emplace(
        record.substr(0, journal_digest_size));
  }
}

std::string OutputFolder::journal_name(const fs::path& file) const {
  return is_within(file, folder_) ? file.lexically_relative(folder_) : file;
}

bool OutputFolder::is_ours(const std::string& name, const std::string& digest) const {
  const auto found = earlier_.find(name);
  return found != earlier_.end() && found->second.contains(digest);
}

void OutputFolder::move_aside(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path kept = file;
    kept.replace_extension(fmt::format("kept-{}{}", number, file.extension().native()));
    if (fs::exists(fs::symlink_status(kept))) continue;
    fs::rename(file, kept);
    observer_.warn(fmt::format("{} was made or edited by hand; that version is now {}",
                               file.native(), kept.filename().native()));
    return;
  }
}

void OutputFolder::write(const fs::path& name, const std::function<void(const Fd&)>& fill) {
  const fs::path file = folder_ / name;
  AtomicFile staged(file);
  try {
    fill(staged.fd());
  } catch (const Error& failure) {
    // The staged file has no name yet, so its own message cannot give one.
    throw Error("{} was not written, and the same command will resume: {}", file.native(),
                failure.what());
  }
  const std::string entry = journal_name(file);
  const std::string& digest = written_[entry] = sha256(staged.fd());
  const std::string present = digest_on_disk(file);
  if (!is_ours(entry, digest)) journal_.write(journal_record(entry, digest));
  if (present == digest) return;
  if (fs::exists(fs::symlink_status(file)) && !is_ours(entry, present)) move_aside(file);
  staged.commit();
}

void OutputFolder::write(const fs::path& name, std::string_view content) {
  write(name, [&](const Fd& file) { file.write(content); });
}

void OutputFolder::withdraw(const fs::path& name) {
  const fs::path file = folder_ / name;
  const std::string entry = journal_name(file);
  if (!earlier_.contains(entry)) return;
  if (is_ours(entry, digest_on_disk(file))) {
    fs::remove(file);
  } else if (fs::exists(fs::symlink_status(file))) {
    move_aside(file);
  }
  earlier_.erase(entry);
}

void OutputFolder::prune(const fs::path& folder) {
  const fs::path top = fs::weakly_canonical(folder);
  std::erase_if(earlier_, [&](const auto& entry) {
    fs::path file = folder_ / entry.first;
    if (written_.contains(entry.first) || !is_within(file, top)) return false;
    if (!entry.second.contains(digest_on_disk(file))) return true;
    // Only an empty folder can be removed, which ends the climb.
    for (std::error_code full; file != top && fs::remove(file, full);) file = file.parent_path();
    return true;
  });
}

void OutputFolder::finish() {
  for (const auto& [name, digest] : written_) earlier_[name] = {digest};
  std::string records;
  for (const auto& [name, digests] : earlier_) {
    for (const std::string& digest : digests) records += journal_record(name, digest);
  }
  write_file(journal_file(folder_), records);
}

}  // namespace judge
