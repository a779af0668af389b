#pragma once

#include "toolchain/project/project_file.hpp"

namespace judge {

/// Those of `files` that are not code and that `program` names. A report or the author's own test
/// data stays behind, and so never counts against a limit on code.
ProjectFiles data_files_for(const ProjectFiles& program, const ProjectFiles& files);

}  // namespace judge
