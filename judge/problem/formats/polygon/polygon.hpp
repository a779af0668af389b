#pragma once

#include "problem/problem.hpp"

namespace judge {

/// Loads a full Polygon package, following its problem.xml. `root` must be canonical.
Problem load_polygon(const fs::path& root);

}  // namespace judge
