// Tells whether files outside the cache have changed, from their time stamps alone.
#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/fd.hpp"

namespace judge {

using FileTime = std::chrono::nanoseconds;

/// What something depends on. A path need not exist.
struct Inputs {
  /// For a folder, only which names it holds counts.
  std::set<std::string> paths;
  /// Each with all that is beneath it.
  std::set<std::string> trees;
};

/// Looks at each path once. Any number of threads may use it.
class FileStates {
 public:
  /// By the clock that stamps files.
  static FileTime now();

  /// The state of the inputs of work that began at `started`. If one has changed since then, there
  /// is no telling what the work saw, and no other FileStates will find the record current.
  std::string record(const Inputs& inputs, FileTime started);
  bool is_current(std::string_view record);

  std::string of_tree(const fs::path& tree);

 private:
  const std::string& state_of(const std::string& marked_path, FileTime started);

  std::mutex mutex_;
  std::unordered_map<std::string, std::string> states_;
};

/// Sorted, and without those that lie within another.
std::vector<fs::path> outermost_of(std::vector<fs::path> paths);

}  // namespace judge
