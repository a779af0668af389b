#include "toolchain/file_states.hpp"

#include <fts.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// A record is a list of paths, each behind one of these and followed by its state.
constexpr char path_mark = 'p';
constexpr char tree_mark = 't';

FileTime as_file_time(const timespec& time) {
  return std::chrono::seconds(time.tv_sec) + FileTime(time.tv_nsec);
}

// Unlike the time of modification, the time of change cannot be set back by `cp -p` or `tar`.
std::string state_from(const struct stat& status, FileTime started) {
  const FileTime changed = as_file_time(status.st_ctim);
  const std::chrono::seconds rounding(status.st_ctim.tv_nsec == 0 ? 2 : 0);
  if (changed + rounding >= started) {
    return fmt::format("changing at {}",
                       std::chrono::system_clock::now().time_since_epoch().count());
  }
  return fmt::format("{}:{}:{}", status.st_ino, status.st_size, changed.count());
}

std::string state_of_path(const std::string& path, FileTime started) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? state_from(status, started) : "";
}

// Folders count only by name, since Python adds a __pycache__ on any import.
std::string state_of_tree(std::string root, FileTime started) {
  const std::array<char*, 2> roots{root.data(), nullptr};
  const auto by_name = [](const FTSENT** one, const FTSENT** other) {
    return std::strcmp((*one)->fts_name, (*other)->fts_name);
  };
  const std::unique_ptr<FTS, int (*)(FTS*)> walk(fts_open(roots.data(), FTS_LOGICAL, by_name),
                                                 fts_close);
  if (!walk) throw_errno("look through", root);
  Key key("tree 1");
  while (FTSENT* found = fts_read(walk.get())) {
    const std::string_view name(found->fts_name, found->fts_namelen);
    if (found->fts_info == FTS_F) key.add(found->fts_path, state_from(*found->fts_statp, started));
    if (found->fts_info != FTS_D) continue;
    if (name == "__pycache__" || name == ".git") {
      fts_set(walk.get(), found, FTS_SKIP);
    } else {
      key.add(found->fts_path, "folder");
    }
  }
  return key.digest();
}

}  // namespace

FileTime FileStates::now() {
  timespec time{};
  clock_gettime(CLOCK_REALTIME_COARSE, &time);
  return as_file_time(time);
}

const std::string& FileStates::state_of(const std::string& marked_path, FileTime started) {
  const std::lock_guard lock(mutex_);
  if (const auto known = states_.find(marked_path); known != states_.end()) return known->second;
  const std::string path = marked_path.substr(1);
  std::string state =
      marked_path[0] == tree_mark ? state_of_tree(path, started) : state_of_path(path, started);
  return states_[marked_path] = std::move(state);
}

std::string FileStates::record(const Inputs& inputs, FileTime started) {
  std::string text;
  const auto add = [&](const std::string& marked_path) {
    text += marked_path + '\0' + state_of(marked_path, started) + '\0';
  };
  for (const std::string& path : inputs.paths) add(path_mark + path);
  for (const std::string& tree : inputs.trees) add(tree_mark + tree);
  return text;
}

bool FileStates::is_current(std::string_view record) {
  const FileTime started = now();
  const auto fields = split(record, '\0');
  for (std::size_t at = 0; at + 1 < fields.size(); at += 2) {
    if (state_of(std::string(fields[at]), started) != fields[at + 1]) return false;
  }
  return true;
}

std::string FileStates::of_tree(const fs::path& tree) {
  return state_of(tree_mark + tree.native(), now());
}

std::vector<fs::path> outermost_of(std::vector<fs::path> paths) {
  std::ranges::sort(paths);
  std::vector<fs::path> outermost;
  for (fs::path& path : paths) {
    if (outermost.empty() || !is_within(path, outermost.back()))
      outermost.push_back(std::move(path));
  }
  return outermost;
}

}  // namespace judge
