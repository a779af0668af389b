#pragma once

#include "problem/problem.hpp"

namespace judge::plain {

/// The tests in a folder and in its test folders, in numeric order. Throws Error if a pairing is
/// ambiguous, or if an answer in a series has no input.
std::vector<TestCase> find_cases(const fs::path& root);

}  // namespace judge::plain
