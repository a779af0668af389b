// What the editor on a problem's page writes, and what it starts with.
#pragma once

#include <string>
#include <vector>

#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge::server {

struct EditorFile {
  std::string name;
  /// Its language, or its name if the assignment fixes that.
  std::string label;
};

/// The one file that the editor may write, in each of its possible names. There is none if an
/// assignment's work is several files.
std::vector<EditorFile> editor_files(const Problem& problem,
                                     const std::vector<Language>& installed);

/// What is handed out: an assignment's starter and provided files, or a package's attachments. By
/// their names in the download.
std::map<std::string, fs::path> handed_out_files(const Problem& problem);

}  // namespace judge::server
