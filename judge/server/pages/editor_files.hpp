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

/// {{>editor}} is the text field, and needs `source`. {{>chooser}} takes files, and needs
/// `has_editor` and `wanted`. Both are for the form #work, which editor.js improves.
std::pair<std::string_view, std::string_view> editor_partial();
std::pair<std::string_view, std::string_view> chooser_partial();

/// Nothing if it is too long, or has bytes that a page would show as escapes.
std::optional<std::string> as_editable(std::string_view content);

bool is_allowed(const Language& language, const Problem& problem);
/// Such as "main.py". The language must have an extension.
std::string editor_file_name(const Language& language);

/// The one file that the editor may write, in each of its possible names. There is none if an
/// assignment's work is several files.
std::vector<EditorFile> editor_files(const Problem& problem,
                                     const std::vector<Language>& installed);

}  // namespace judge::server
