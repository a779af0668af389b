// The files that an assignment's tests name, and those made for the texts that they spell out.
#pragma once

#include <map>
#include <memory>

#include "base/temp_dir.hpp"
#include "base/yaml.hpp"

namespace judge::assignment {

struct GivenFile {
  fs::path location;
  /// Otherwise a text file loses its byte-order mark and carriage returns, as standard input does.
  bool is_raw = false;
};

/// By their names in the working folder.
using GivenFiles = std::map<fs::path, GivenFile>;

class TestFiles {
 public:
  /// `root` is canonical.
  explicit TestFiles(fs::path root) : root_(std::move(root)) {}

  const fs::path& root() const { return root_; }
  /// The file or folder that a node names. Throws Error unless it is in the assignment.
  fs::path named_by(const Yaml& node) const;
  fs::path file_named_by(const Yaml& node) const;

  /// A file with that content.
  fs::path holding(std::string_view text);
  /// A folder with those files and folders.
  fs::path folder_of(const GivenFiles& files);
  /// Keeps all that was made.
  std::shared_ptr<void> owner() const { return made_; }

 private:
  fs::path new_place();
  void copy_given(const GivenFile& given, const fs::path& target, int depth) const;

  fs::path root_;
  std::shared_ptr<TempDir> made_ = std::make_shared<TempDir>();
  std::size_t count_ = 0;
  std::map<std::string, fs::path, std::less<>> texts_;
  std::map<std::string, fs::path> folders_;
};

}  // namespace judge::assignment
