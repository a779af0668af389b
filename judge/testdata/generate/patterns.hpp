#pragma once

#include <optional>
#include <string>

#include "base/fd.hpp"

namespace judge {

/// Looks for a `match` pattern anywhere in a file, with ^ and $ at each line and . matching line
/// ends. Nothing if it is found; otherwise why not, in words that follow the pattern.
std::optional<std::string> miss_of_pattern(const std::string& pattern, const Fd& file);

}  // namespace judge
