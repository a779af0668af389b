// What students are given of an assignment: the statement, the starter, the provided files and the
// visible tests. It is itself an assignment, with the model's records in place of a solution.
#pragma once

#include "base/archive.hpp"
#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Handout {
  /// They refer to files that live as long as the problem.
  std::vector<ZipEntry> entries;
  std::size_t tests = 0;
  std::vector<std::string> warnings;
};

/// `zip` is where it will be written. Throws Error if it would give away the solution or a hidden
/// test.
Handout make_handout(Engine& engine, const Problem& problem, const fs::path& zip);

}  // namespace judge
