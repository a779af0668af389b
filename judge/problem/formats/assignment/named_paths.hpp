// Which of an assignment's own files and folders its tests name. The cases cannot say, as they
// refer to copies.
#pragma once

#include "problem/problem.hpp"

namespace judge::assignment {

struct NamedPath {
  enum class Use { given, expected, suite, folder };

  /// Beneath the assignment's folder, with no link resolved.
  fs::path location;
  Use use = Use::given;
  /// As in TestCase.
  std::size_t entry = 0;
  int line = 0;
  bool is_visible = false;
};

std::vector<NamedPath> paths_named_by_tests(const Problem& problem);

}  // namespace judge::assignment
