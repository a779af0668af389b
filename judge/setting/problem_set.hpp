// The problems that a command is to work on when it is given one path.
#pragma once

#include "judging/engine.hpp"
#include "problem/contest.hpp"
#include "problem/load.hpp"

namespace judge {

/// One problem, a folder of packages or a contest, any of which may be an archive.
struct ProblemSet {
  enum class Kind { problem, packages, contest };

  Kind kind = Kind::problem;
  ProblemFolder folder;
  /// Empty for one problem. If its files cannot be read it has every package, with no labels.
  Contest contest;
  /// Why they cannot be read.
  std::string failure;

  /// Throws Error if the entry has a fault, or is an archive that cannot be unpacked.
  ProblemFolder open(const Contest::Entry& entry) const;
  /// Packages that are no contest's have labels only where they are made into one.
  std::string label_of(const Contest::Entry& entry) const {
    return kind == Kind::contest ? entry.label : "";
  }
};

/// Warns of the packages that problems.yaml leaves out. A folder with no package in it counts as
/// one problem. Throws Error if there is no such path, or it is a contest without problems.
ProblemSet open_problem_set(Observer& observer, const fs::path& location);

/// "A. fire", or "fire" if there is no label.
std::string labelled(std::string_view label, std::string_view name);

/// The message of what `work` throws, or nothing. Only a cancellation passes through.
std::string failure_of(const std::function<void()>& work);

}  // namespace judge
