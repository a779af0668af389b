#pragma once

#include <string>

#include "base/files.hpp"

namespace judge {

/// Ends the message that `folder` is no problem: `; did you mean the problem around it, ".."?`, or
/// "" if it lies in none.
std::string suggest_problem_around(const fs::path& folder);

}  // namespace judge
