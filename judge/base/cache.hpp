// The disposable store of built things, shared safely between threads and between processes.
//
// An entry is a folder that appears whole or not at all, and is never changed afterwards. One
// whose files no longer match its manifest is a miss. Past the size cap, the entries unused for
// longest are removed, but never one that some process holds.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/files.hpp"
#include "base/temp_dir.hpp"

namespace judge {

/// Keeps the entry from being removed for as long as any copy lives.
struct CacheEntry {
  fs::path folder;
  std::shared_ptr<Fd> hold;

  /// False if somebody has deleted or changed any of it since it was found.
  bool is_intact() const;
};

class Cache {
 public:
  /// $JUDGE_CACHE_DIR, else judge/ in the XDG cache folder.
  static fs::path default_folder();
  /// $JUDGE_CACHE_MIB, else 4 GiB.
  static Bytes default_cap();

  /// With no folder, the cache is a temporary one that ends with this object.
  explicit Cache(const std::optional<fs::path>& folder, Bytes cap = default_cap());

  const fs::path& folder() const { return folder_; }
  bool is_temporary() const { return temporary_.has_value(); }
  /// For a temporary cache: the values and current entries that are asked of it are dropped from
  /// the usual one, if there is one, so that they cannot come back after a run that did without.
  void supersede_default();
  const std::optional<fs::path>& superseded() const { return superseded_; }

  /// `key` is a digest from Key.
  std::optional<CacheEntry> find(std::string_view key) const;
  /// The entry, which `fill` first writes into an empty folder if it is missing. Others who want
  /// the same key wait. The folder is renamed afterwards, so its files must not hold its path.
  /// If `fill` throws, nothing is stored.
  CacheEntry obtain(std::string_view key, const std::function<void(const fs::path&)>& fill);

  /// The same two for an entry that also depends on things outside its key. If `is_current` says
  /// no to its folder, a new entry takes its place, while those who hold the old one keep it.
  using IsCurrent = std::function<bool(const fs::path&)>;
  std::optional<CacheEntry> find_current(std::string_view key, const IsCurrent& is_current) const;
  CacheEntry obtain_current(std::string_view key, const IsCurrent& is_current,
                            const std::function<void(const fs::path&)>& fill);
  /// Quicker than find_current(), since it neither holds the entry nor looks for damage.
  bool seems_to_have(std::string_view key, const IsCurrent& is_current) const;

  /// Entries that are one short text. remember() replaces an earlier value.
  std::optional<std::string> recall(std::string_view key) const;
  void remember(std::string_view key, std::string_view value);

  /// The SHA-256 of a file. That of a large file is remembered until the file changes.
  std::string digest_of(const fs::path& file);
  /// Covers a file's content, or the names and contents of all in a folder, if there is either.
  std::string digest_of_tree(const fs::path& path);

 private:
  std::optional<std::string> known_digest_of(const fs::path& file);
  void account_for(Bytes added);

  std::optional<TempDir> temporary_;
  fs::path folder_;
  std::optional<fs::path> superseded_;
  Bytes cap_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::string> digests_;
};

}  // namespace judge
