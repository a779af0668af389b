// Precompiles the openings that several compilations have had in common. Nobody waits for one: the
// compilation that finds it due makes it, while the others go on without.
#pragma once

#include "toolchain/objects/step_runner.hpp"

namespace judge {

/// Any number of threads may use it.
class PrecompiledOpenings {
 public:
  /// Makes `step`, which compiles `source`, start from the longest of its openings that is ready.
  /// Returns whether there is one. It lasts as long as this object.
  bool apply(const StepRunner& runner, const std::string& source, Step& step);

 private:
  struct Candidate;
  struct Demand {
    /// The compilations that have had to do without it.
    int misses = 0;
    bool is_being_made = false;
    bool was_tried = false;
    std::optional<CacheEntry> entry;
  };

  std::vector<Candidate> candidates_for(const StepRunner& runner, const std::string& source);
  const Candidate* claim_one_due(std::span<const Candidate> candidates);
  void make(const StepRunner& runner, const Candidate& candidate);

  std::mutex mutex_;
  std::map<std::string, Demand> demands_;
};

/// Whether a compiler that started from a precompiled header might have said something else
/// without.
bool may_show_precompiling(std::string_view messages);

}  // namespace judge
