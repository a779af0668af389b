#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace judge {

/// Runs at most `jobs` pieces of work at once, the caller's thread being one of them. Up to `jobs`
/// threads may call it at once: its own threads then start only what leaves the total at `jobs`.
class JobPool {
 public:
  /// The cores that this process may use.
  static std::size_t default_jobs();

  explicit JobPool(std::size_t jobs);
  ~JobPool();

  std::size_t jobs() const;

  /// Calls `work` with 0 to count - 1, started in that order, and waits for all. It may be called
  /// from within `work`; free threads take the outermost work first. After an exception nothing
  /// more is started, and that of the lowest index is rethrown.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge
