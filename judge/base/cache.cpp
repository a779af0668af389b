// Layout: entries/<key>/{manifest,files/}, values/<key>, work/<key>.lock and work/<key>/ while an
// entry is being made, and `usage`, a running estimate of the total size. The key of a current
// entry is that of a value, which holds the name of the entry.
#include "base/cache.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr Bytes disk_block = kib(4);

// Empty if the file is missing, or the lock is taken and `how` has LOCK_NB. Whoever removes a lock
// file holds its lock, so a lock on a file that has lost its name is tried again.
Fd lock_file(const fs::path& file, int flags, int how) {
  for (;;) {
    Fd locked(open(file.c_str(), flags | O_RDWR | O_CLOEXEC, 0600));
    if (!locked || TEMP_FAILURE_RETRY(flock(locked.number(), how)) != 0) return {};
    if (file_stamp(file) == file_stamp(locked.path())) return locked;
  }
}

Fd lock_or_throw(const fs::path& file) {
  Fd locked = lock_file(file, O_CREAT, LOCK_EX);
  if (!locked) throw_errno("write to the cache at", file.native());
  return locked;
}

// Holds the sole right to the folder `work`, and removes it at the end.
std::shared_ptr<void> claim_work_folder(const fs::path& work) {
  const fs::path lock_name = fs::path(work) += ".lock";
  return {nullptr, [=, lock = std::make_shared<Fd>(lock_or_throw(lock_name))](void*) {
            std::error_code left_for_eviction;
            fs::remove_all(work, left_for_eviction);
            fs::remove(lock_name, left_for_eviction);
          }};
}

std::optional<fs::path> usual_cache_folder() {
  if (const auto folder = environment("JUDGE_CACHE_DIR")) return *folder;
  if (const auto folder = environment("XDG_CACHE_HOME")) return fs::path(*folder) / "judge";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache" / "judge";
  return std::nullopt;
}

std::string manifest_of(const fs::path& files) {
  std::set<std::string> lines;
  std::error_code shows_as_mismatch;
  for (const auto& entry : fs::recursive_directory_iterator(files, shows_as_mismatch)) {
    if (entry.is_directory()) continue;
    // Without the inode, so that a cache restored from a copy stays valid.
    lines.insert(fmt::format("{} {} {}\n", entry.path().native().substr(files.native().size()),
                             entry.file_size(shows_as_mismatch),
                             entry.last_write_time(shows_as_mismatch).time_since_epoch().count()));
  }
  return Key("manifest 1").add_each("file", lines).digest();
}

Bytes size_on_disk(const fs::path& item) {
  std::error_code gone;
  const auto size_of = [&](const fs::path& path) {
    const std::uintmax_t size = fs::file_size(path, gone);
    return disk_block + Bytes{gone ? 0 : size};
  };
  Bytes total = size_of(item);
  for (fs::recursive_directory_iterator it(item, gone), end; it != end; it.increment(gone)) {
    total = total + size_of(it->path());
  }
  return total;
}

// Programs may run as another user than the judge. The cache's own folders keep others out.
void make_readable(const fs::path& files) {
  const auto open_up = [](const fs::path& path) {
    fs::permissions(path, static_cast<fs::perms>(is_executable(path) ? 0755 : 0644));
  };
  open_up(files);
  for (const auto& entry : fs::recursive_directory_iterator(files)) open_up(entry.path());
}

// Removes what is oldest until the rest fits in `target`, and returns the size of the rest.
Bytes evict(const fs::path& cache, Bytes target) {
  std::error_code raced;
  for (const auto& work : list_folder(cache / "work")) {
    if (work.path().extension() != ".lock") continue;
    if (const Fd abandoned = lock_file(work.path(), 0, LOCK_EX | LOCK_NB)) {
      fs::remove_all(fs::path(work.path()).replace_extension(), raced);
      fs::remove(work.path(), raced);
    }
  }
  std::vector<std::tuple<fs::file_time_type, fs::path, Bytes>> items;
  Bytes total;
  for (const char* kind : {"entries", "values"}) {
    for (const auto& item : list_folder(cache / kind)) {
      items.emplace_back(item.last_write_time(raced), item.path(), size_on_disk(item.path()));
      total = total + std::get<Bytes>(items.back());
    }
  }
  std::ranges::sort(items);
  for (const auto& [used, path, size] : items) {
    if (total <= target) break;
    const Fd unheld = lock_file(path / "manifest", 0, LOCK_EX | LOCK_NB);
    if (!unheld && fs::exists(path / "manifest", raced)) continue;
    fs::remove_all(path, raced);
    total.count -= size.count;
  }
  return total;
}

void mark_used(const fs::path& item) { utimensat(AT_FDCWD, item.c_str(), nullptr, 0); }

std::chrono::nanoseconds time_of_change(const struct stat& status) {
  return std::chrono::seconds(status.st_ctim.tv_sec) +
         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

std::string state_of_file(const struct stat& status) {
  return fmt::format("{}:{}:{}:{}", status.st_dev, status.st_ino, status.st_size,
                     time_of_change(status).count());
}

}  // namespace

bool CacheEntry::is_intact() const {
  struct stat manifest{};
  return fstat(hold->number(), &manifest) == 0 && manifest.st_nlink > 0 &&
         hold->read(disk_block) == manifest_of(folder);
}

fs::path Cache::default_folder() {
  if (const auto folder = usual_cache_folder()) return *folder;
  throw Error("there is no place for the cache: set HOME or JUDGE_CACHE_DIR, or pass --no-cache");
}

Bytes Cache::default_cap() {
  const auto setting = environment("JUDGE_CACHE_MIB");
  if (!setting) return gib(4);
  const auto count = parse_integer(*setting);
  if (!count || *count < 1 || *count > 1'000'000'000) {
    throw Error("JUDGE_CACHE_MIB is \"{}\"; set it to a number of MiB, such as 4096", *setting);
  }
  return mib(*count);
}

Cache::Cache(const std::optional<fs::path>& folder, Bytes cap) : cap_(cap) {
  folder_ = fs::weakly_canonical(fs::absolute(folder ? *folder : temporary_.emplace().path()));
  std::error_code reported_by_mkdir;
  fs::create_directories(folder_, reported_by_mkdir);
  for (const char* part : {"entries", "values", "work"}) {
    if (mkdir((folder_ / part).c_str(), 0700) != 0 && errno != EEXIST) {
      throw_errno("make the cache (JUDGE_CACHE_DIR chooses another place) at", folder_.native());
    }
  }
}

void Cache::supersede_default() { superseded_ = usual_cache_folder(); }

std::optional<CacheEntry> Cache::find(std::string_view key) const {
  const fs::path entry = folder_ / "entries" / key;
  Fd manifest = lock_file(entry / "manifest", 0, LOCK_SH);
  if (!manifest || manifest.read(disk_block) != manifest_of(entry / "files")) return std::nullopt;
  mark_used(entry);
  return CacheEntry{entry / "files", std::make_shared<Fd>(std::move(manifest))};
}

CacheEntry Cache::obtain(std::string_view key, const std::function<void(const fs::path&)>& fill) {
  if (auto entry = find(key)) return std::move(*entry);
  const fs::path work = folder_ / "work" / key;
  const auto claim = claim_work_folder(work);
  if (auto entry = find(key)) return std::move(*entry);

  fs::remove_all(work);
  fs::create_directories(work / "files");
  fill(work / "files");
  make_readable(work / "files");
  write_file(work / "manifest", manifest_of(work / "files"));
  auto hold = std::make_shared<Fd>(lock_file(work / "manifest", 0, LOCK_SH));
  const fs::path entry = folder_ / "entries" / key;
  fs::remove_all(entry);
  fs::rename(work, entry);
  account_for(size_on_disk(entry));
  return {entry / "files", std::move(hold)};
}

std::optional<CacheEntry> Cache::find_current(std::string_view key,
                                              const IsCurrent& is_current) const {
  const auto name = recall(key);
  auto entry = name ? find(*name) : std::nullopt;
  return entry && is_current(entry->folder) ? std::move(entry) : std::nullopt;
}

bool Cache::seems_to_have(std::string_view key, const IsCurrent& is_current) const {
  const auto name = recall(key);
  if (!name) return false;
  const fs::path files = folder_ / "entries" / *name / "files";
  try {
    return fs::exists(files) && is_current(files);
  } catch (const Error&) {
    return false;
  }
}

CacheEntry Cache::obtain_current(std::string_view key, const IsCurrent& is_current,
                                 const std::function<void(const fs::path&)>& fill) {
  if (auto entry = find_current(key, is_current)) return std::move(*entry);
  const auto claim = claim_work_folder(folder_ / "work" / key);
  if (auto entry = find_current(key, is_current)) return std::move(*entry);
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  const std::string name = Key("entry 1").add("key", key).add("at", std::to_string(now)).digest();
  CacheEntry entry = obtain(name, fill);
  remember(key, name);
  return entry;
}

std::optional<std::string> Cache::recall(std::string_view key) const {
  if (superseded_) unlink((*superseded_ / "values" / key).c_str());
  const fs::path file = folder_ / "values" / key;
  const Fd opened(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!opened) return std::nullopt;
  const std::string stored = opened.read(mib(64));
  const std::size_t line_end = stored.find('\n');
  std::string value = stored.substr(line_end + 1);
  if (stored.substr(0, line_end) != sha256(value)) return std::nullopt;
  mark_used(file);
  return value;
}

void Cache::remember(std::string_view key, std::string_view value) {
  write_file(folder_ / "values" / key, fmt::format("{}\n{}", sha256(value), value));
  account_for(disk_block + Bytes{value.size()});
}

// A class asks for each case once a student, and this takes one system call.
std::optional<std::string> Cache::known_digest_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  const std::string identity = state_of_file(status);
  const std::lock_guard lock(mutex_);
  const auto known = digests_.find(identity);
  return known == digests_.end() ? std::nullopt : std::optional(known->second);
}

std::string Cache::digest_of(const fs::path& file) {
  if (auto known = known_digest_of(file)) return std::move(*known);
  const Fd opened = Fd::open(file);
  struct stat status{};
  checked(fstat(opened.number(), &status), "inspect", file.native());
  // Time stamps advance in ticks, so a file changed just now could change again unnoticed.
  const Seconds tick(status.st_ctim.tv_nsec == 0 ? 2 : 0.02);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - time_of_change(status);
  if (age < tick) return sha256(opened);

  const std::string identity = state_of_file(status);
  const bool is_large = opened.size() > kib(64);
  const std::string key = Key("digest 1").add("file", identity).digest();
  auto digest = is_large ? recall(key) : std::nullopt;
  if (!digest) {
    digest = sha256(opened);
    if (is_large) remember(key, *digest);
  }
  const std::lock_guard lock(mutex_);
  return digests_[identity] = *digest;
}

std::string Cache::digest_of_tree(const fs::path& path) {
  if (auto known = known_digest_of(path)) return std::move(*known);
  if (fs::is_regular_file(path)) return digest_of(path);
  Key key("tree 1");
  for (const fs::directory_entry& entry : list_folder(path)) {
    const bool may_loop = entry.is_symlink() && entry.is_directory();
    key.add(entry.path().filename().native(), may_loop ? "" : digest_of_tree(entry.path()));
  }
  return key.digest();
}

void Cache::account_for(Bytes added) {
  const Fd usage = lock_or_throw(folder_ / "usage");
  const auto recorded = parse_integer(trim(usage.read(disk_block)));
  Bytes total = added + Bytes{static_cast<std::uint64_t>(recorded.value_or(0))};
  if (!recorded || total > cap_) total = evict(folder_, {cap_.count / 4 * 3});
  usage.write(fmt::format("{:20}", total.count));
}

}  // namespace judge
