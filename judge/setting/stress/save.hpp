// Adds inputs to a problem's cases, wherever that problem keeps them.
#pragma once

#include <span>

#include "judging/engine.hpp"
#include "problem/problem.hpp"
#include "setting/stress/search.hpp"

namespace judge {

/// Throws Error if cases could not be added, so that no search is wasted.
void require_savable(const Problem& problem);

/// The names begin with `prefix`. With `keep_answers`, the answers are written down too, rather
/// than left to the package's solution. Returns where each case went, for people to read.
std::vector<std::string> save_cases(Engine& engine, const Problem& problem,
                                    std::span<const SharedInput> cases, std::string_view prefix,
                                    bool keep_answers);

}  // namespace judge
