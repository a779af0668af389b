// What an assignment's tests leave unsaid comes from its model solution.
#pragma once

#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Gives each test a record of what the model does, and puts each suite's tests in its place.
/// The records live in the cache. Throws Error if the model does not build or cannot finish a test.
void consult_model(Engine& engine, Problem& problem);

}  // namespace judge
