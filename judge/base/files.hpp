// Whole files and folders. Writes are atomic: a reader sees the old file or the new one.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// The bytes of a file. One larger than `limit` is an error that names it.
std::string read_file(const fs::path& file, Bytes limit = mib(64));

/// A file that appears, whole, on commit(). If the process dies first, nothing is left behind.
/// Missing parent folders are made.
class AtomicFile {
 public:
  explicit AtomicFile(fs::path destination);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  const Fd& fd() const { return file_; }
  void commit();

 private:
  fs::path destination_;
  fs::path staged_;
  Fd file_;
  bool named_ = false;
};

void write_file(const fs::path& file, std::string_view content);
void write_file(const fs::path& file, const Fd& content);
/// For a file that its user edits too. A link to it and its permissions stay as they are.
void rewrite_file(const fs::path& file, std::string_view content);

bool is_executable(const fs::path& file);
void make_executable(const fs::path& file);
/// Whether a file that begins with `start` is a compiled program.
bool is_binary_program(std::string_view start);
bool is_binary_program(const Fd& file);
/// Whether a file or folder of this name is hidden, a backup, or left by a desktop or by Python.
bool is_clutter(const fs::path& name);
/// Whether the last part of `name` fits one of the shell patterns, in any letter case.
bool name_matches(const fs::path& name, std::initializer_list<const char*> patterns);

/// The entries of a folder in byte order; none if it does not exist.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// Whether `inner` is `outer` or lies beneath it, going by their spelling alone.
bool is_within(const fs::path& inner, const fs::path& outer);

/// Size, modification time and inode as text: a cheap sign of whether a file has changed.
/// Empty if there is no such file.
std::string file_stamp(const fs::path& file);
/// The same for a file or a folder and all beneath it.
std::string tree_stamp(const fs::path& path);

/// An environment variable that is set and not empty.
std::optional<std::string> environment(const char* name);

/// The running program, and the folder that holds its bin/, libexec/ and share/.
fs::path own_executable();
fs::path install_prefix();
/// Whether the running program is one of those in libexec/.
bool is_helper_program();

}  // namespace judge
