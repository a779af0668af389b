// The keys by which 2025-09 and its drafts score a group, under each of their spellings.
#pragma once

#include "problem/formats/icpc/package.hpp"

namespace judge::icpc {

const Yaml& stated_maximum(const DataFolder& folder);
const Yaml& stated_aggregation(const DataFolder& folder);
const Yaml& stated_prerequisites(const DataFolder& folder);

/// Whether the folder has a key that legacy grading knows nothing of.
bool has_later_group_keys(const DataFolder& folder);
/// Throws Error for such a key in a place where it would have no effect.
void check_group_keys(Problem& problem, const DataFolder& folder);

}  // namespace judge::icpc
