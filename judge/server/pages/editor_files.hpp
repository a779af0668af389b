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

}  // namespace judge::server
