// `judge generate` on any number of problems, folders of them and contests.
#pragma once

#include <span>

#include "testdata/generate.hpp"

namespace judge {

enum class GenerateTask { update, upgrade, check };

struct GeneratedProblem : GenerateResult {
  /// In its contest, if that was named.
  std::string label;
  /// False for a problem in a contest or folder that has no generators.yaml, and needs none.
  bool is_generated = true;
};

/// Works on all problems at once, and one that is broken comes back with its faults. `show` gets
/// each in order, as soon as it and those before it are done, and on one thread at a time.
std::vector<GeneratedProblem> generate_problems(
    Engine& engine, std::span<const std::string> locations, GenerateTask task,
    const std::function<void(const GeneratedProblem&)>& show);

}  // namespace judge
