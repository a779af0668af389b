// Writes a folder from templates. A template is a list of files: for each, a line "==> NAME" and
// then its text.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

/// Its last part, also if it is given as "." or with a slash at the end.
std::string name_of_new_folder(const fs::path& folder);

/// "Two Sum" for "two-sum".
std::string title_for_name(std::string_view name);

/// A later template's file replaces an earlier one's, and `words` fill in each {{name}}. Returns
/// the files' names. Throws Error if `folder` holds anything.
std::vector<std::string> write_new_folder(const fs::path& folder,
                                          const std::vector<std::string_view>& templates,
                                          const std::map<std::string, std::string>& words);

}  // namespace judge
