#pragma once

#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Gives each case that has no answer the output of `reference`, which may be far slower than the
/// time limit. The answers live in the returned cache entries; nothing is written beside the
/// tests. Throws Error if the reference does not build or fails.
std::vector<CacheEntry> supply_missing_answers(Engine& engine, Problem& problem,
                                               const fs::path& reference,
                                               const std::stop_token& cancel);

}  // namespace judge
