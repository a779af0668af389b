// The program in a folder that the user works in, chosen as it would be if handed in.
#pragma once

#include <optional>
#include <string>

#include "toolchain/sources.hpp"

namespace judge {

struct FolderChoice {
  SourceFiles files;
  std::optional<std::string> entry_point;
  /// As in Choice.
  std::string doubt;
};

/// Nothing unless the request is for the user's own folder, and that holds a program. Throws Error
/// if there are rivals.
std::optional<FolderChoice> choose_in_users_folder(const BuildRequest& request,
                                                   const LanguageTable& languages);

}  // namespace judge
