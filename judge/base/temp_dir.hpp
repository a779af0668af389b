#pragma once

#include "base/fd.hpp"

namespace judge {

/// A private folder, removed with its content.
class TempDir {
 public:
  /// In the system's temporary folder, and locked for as long as this object lives.
  TempDir();
  explicit TempDir(const fs::path& parent);
  TempDir(TempDir&& other) noexcept
      : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}
  TempDir& operator=(TempDir other) noexcept {
    std::swap(path_, other.path_);
    std::swap(lock_, other.lock_);
    return *this;
  }
  ~TempDir();

  const fs::path& path() const { return path_; }

  /// Removes this user's folders in the system's temporary folder that nobody has locked, which
  /// are those of processes that were killed.
  static void remove_abandoned();

 private:
  fs::path path_;
  Fd lock_;
};

}  // namespace judge
