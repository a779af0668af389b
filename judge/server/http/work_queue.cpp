#include "server/http/work_queue.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <mutex>

#include "server/http/faults.hpp"

namespace judge::http {

struct WorkQueue::State {
  State(std::size_t threads, std::size_t most_waiting)
      : free_places(threads + most_waiting), pool(threads) {}

  std::mutex mutex;
  std::size_t free_places;
  boost::asio::thread_pool pool;
};

WorkQueue::WorkQueue(std::size_t threads, std::size_t most_waiting)
    : state_(std::make_unique<State>(threads, most_waiting)) {}

WorkQueue::~WorkQueue() { state_->pool.join(); }

bool WorkQueue::post(std::function<void()> work) {
  {
    const std::lock_guard lock(state_->mutex);
    if (state_->free_places == 0) return false;
    --state_->free_places;
  }
  boost::asio::post(state_->pool, [&state = *state_, action = std::move(work)] {
    run_guarded(action);
    const std::lock_guard lock(state.mutex);
    ++state.free_places;
  });
  return true;
}

}  // namespace judge::http
