#pragma once

#include "problem/problem.hpp"

namespace judge::plain {

enum class Subfolders {
  /// Only those whose names say that they hold tests.
  named_for_tests,
  all,
};

/// The tests in a folder and in its test folders, in numeric order. Throws Error if a pairing is
/// ambiguous, or if an answer in a series has no input.
std::vector<TestCase> find_cases(const fs::path& root,
                                 Subfolders searched = Subfolders::named_for_tests);

}  // namespace judge::plain
