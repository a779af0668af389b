// Threads for work that would block the listener's own.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace judge::http {

class WorkQueue {
 public:
  WorkQueue(std::size_t threads, std::size_t most_waiting);
  /// Waits for all work that was posted.
  ~WorkQueue();

  /// From any thread. Returns false, and drops the work, if `most_waiting` wait for a thread
  /// already. What the work throws is written to standard error.
  bool post(std::function<void()> work);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
