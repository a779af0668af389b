#pragma once

#include "problem/formats/icpc/package.hpp"

namespace judge::icpc {

/// The first key that only legacy graders understand, or null.
const Yaml* first_legacy_key(const Yaml& settings);
/// Every folder is a group, and inherits each key from the nearest one above that sets it.
void read_legacy_groups(Problem& problem, const Declared& declared,
                        std::span<const DataFolder> folders);

}  // namespace judge::icpc
