#pragma once

#include "base/fd.hpp"

namespace judge {

/// Throws Error, naming the system and its file, if the folder has the settings of a judge whose
/// format is not read. Its tests alone would be judged with the wrong limits, checker and scores.
void refuse_other_judges_problem(const fs::path& folder);

}  // namespace judge
