#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "sandbox/launcher/run_folder.hpp"

namespace judge {

inline constexpr Bytes beyond_any_cap = gib(1024);

/// What a file on disk counts for.
Bytes cost_of(const struct stat& status);

/// Holds every folder that programs may write to, under one cap.
class ScratchFolder {
 public:
  /// Mounts a tmpfs at `path`, whose size the kernel enforces. Programs know the working folder as
  /// `working_path`.
  static ScratchFolder in_memory(const std::string& path, std::string working_path);
  /// A new folder in the temporary directory, whose size is found by looking.
  static ScratchFolder on_disk();

  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }
  dev_t device() const { return device_; }
  RunFolder& working() const { return *working_; }
  const std::string& working_path() const { return working_path_; }

  /// On disk, emptying and measuring are slow, so they are skipped after a run that wrote nothing.
  /// Whoever may write there, or lets a program do so, says it first.
  void note_change() { may_have_changed_ = true; }
  /// Whether that has happened since the last call.
  bool take_change() { return std::exchange(may_have_changed_, false); }

  /// Call once it has been emptied: whether files that a process still has open take up room.
  bool holds_deleted_files() const { return in_memory_ && usage() > mib(1); }

  /// Makes room for the judge's own files.
  void lift_cap();
  /// Allows `room` on top of what is there now.
  void cap(Bytes room, bool prepared);
  /// `deleted` is what files without a name take up on disk; a tmpfs counts those itself.
  bool is_over_cap(Bytes deleted) const;

 private:
  ScratchFolder(std::string path, std::string working_path, bool in_memory);
  Bytes usage() const;
  void resize(Bytes size);

  std::string path_;
  std::string working_path_;
  bool in_memory_;
  Fd folder_;
  dev_t device_ = 0;
  std::unique_ptr<RunFolder> working_;
  std::optional<Bytes> usage_when_empty_;
  bool may_have_changed_ = true;
  Bytes cap_;
  Bytes mounted_size_;
};

}  // namespace judge
