#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// The judge's only way into a run's scratch folder. Names are relative to it. It follows no link
/// and opens nothing but regular files, whatever the program left there.
class Scratch {
 public:
  explicit Scratch(Fd folder) : folder_(std::move(folder)) {}

  /// These make missing parent folders and replace an existing file.
  Fd create(const fs::path& name, bool executable = false) const;
  void write(const fs::path& name, std::string_view content, bool executable = false) const;
  void write(const fs::path& name, const Fd& content, bool executable = false) const;
  /// A symbolic link to one of our own files, which the program must be allowed to read.
  void link(const fs::path& name, const fs::path& target) const;
  void make_folder(const fs::path& name) const;
  /// Copies in the content of one of our own folders, keeping which files are executable.
  void copy_in(const fs::path& folder) const;

  /// Nothing unless `name` is a regular file.
  std::optional<Fd> open(const fs::path& name) const;
  /// The regular files at any depth, sorted.
  std::vector<fs::path> files() const;
  /// Copies those beneath `from` into one of our own folders, keeping which are executable.
  void copy_out(const fs::path& folder, const fs::path& from = ".") const;

 private:
  Fd folder_;
};

}  // namespace judge
