// The files among which an assignment's build command runs.
#pragma once

#include "toolchain/unit.hpp"

namespace judge {

/// `files` are the student's. Its language is the one that most likely goes with them.
Unit command_unit(SourceFiles files, const BuildRequest& request, const LanguageTable& table);

bool is_read_by_make(const fs::path& name);
/// The unit's command and its Makefiles.
std::string build_text_of(const Unit& unit);

}  // namespace judge
