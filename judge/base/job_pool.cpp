#include "base/job_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace judge {
namespace {

struct Batch {
  const std::function<void(std::size_t)>& work;
  std::size_t count;
  const Batch* parent;
  std::size_t next = 0;
  std::size_t running = 0;
  std::size_t failed_index = 0;
  std::exception_ptr failure;

  bool has_work() const { return next < count && !failure; }
  bool descends_from(const Batch* ancestor) const {
    return ancestor == nullptr || this == ancestor ||
           (parent != nullptr && parent->descends_from(ancestor));
  }
};

thread_local const Batch* current_batch = nullptr;

}  // namespace

struct JobPool::State {
  std::size_t jobs;
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<Batch*> batches;
  /// The threads that are in some piece of work.
  std::size_t busy = 0;
  bool closing = false;
  std::vector<std::jthread> threads;

  // Does one piece of work, or else waits for a change. A thread that waits for a batch helps only
  // within it: other work could need a lock that the thread already holds.
  void step(std::unique_lock<std::mutex>& lock, const Batch* within) {
    const auto found = std::ranges::find_if(batches, [&](const Batch* batch) {
      return batch->has_work() && batch->descends_from(within);
    });
    if (found == batches.end() || (within == nullptr && busy >= jobs)) {
      changed.wait(lock);
      return;
    }
    Batch& batch = **found;
    const std::size_t index = batch.next++;
    ++batch.running;
    const std::size_t joins = current_batch == nullptr ? 1 : 0;
    busy += joins;
    lock.unlock();
    std::exception_ptr failure;
    const Batch* outer = std::exchange(current_batch, &batch);
    try {
      batch.work(index);
    } catch (...) {
      failure = std::current_exception();
    }
    current_batch = outer;
    lock.lock();
    busy -= joins;
    if (failure && (!batch.failure || index < batch.failed_index)) {
      batch.failure = failure;
      batch.failed_index = index;
    }
    if (--batch.running == 0 && !batch.has_work()) changed.notify_all();
  }
};

std::size_t JobPool::default_jobs() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

JobPool::JobPool(std::size_t jobs) : state_(std::make_unique<State>()) { state_->jobs = jobs; }

JobPool::~JobPool() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->closing = true;
  }
  state_->changed.notify_all();
  state_->threads.clear();
}

std::size_t JobPool::jobs() const { return state_->jobs; }

void JobPool::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  State& state = *state_;
  Batch batch{work, count, current_batch};
  std::unique_lock lock(state.mutex);
  while (count > 1 && state.threads.size() + 1 < state.jobs) {
    state.threads.emplace_back([&state] {
      std::unique_lock own_lock(state.mutex);
      while (!state.closing) state.step(own_lock, nullptr);
    });
  }
  state.batches.push_back(&batch);
  if (count > 1) state.changed.notify_all();
  while (batch.has_work() || batch.running > 0) state.step(lock, &batch);
  std::erase(state.batches, &batch);
  if (batch.failure) std::rethrow_exception(batch.failure);
}

}  // namespace judge

#ifdef __SANITIZE_THREAD__
// glibc guards the time zone with a lock that ThreadSanitizer cannot see. The function's name is
// known only where glibc's symbols are installed (Debian's libc6-dbg).
extern "C" const char* __tsan_default_suppressions() { return "race:^tzset_internal$\n"; }
#endif
