// Which files are the user's work, where `judge run` is given more than those.
#pragma once

#include "judging/engine.hpp"
#include "problem/problem.hpp"

namespace judge {

struct AssignmentWork {
  fs::path location;
  /// Keeps it alive if it is a copy.
  std::shared_ptr<void> copy;
};

/// An archive stands for its content. The assignment's own folder stands for the user's files in
/// it, or else for solution/, or else for starter/. Anything else stands for itself.
AssignmentWork find_work(Engine& engine, const Problem& problem, const fs::path& submission);

}  // namespace judge
