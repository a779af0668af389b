#include "base/job_pool.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <mutex>
#include <set>
#include <thread>

#include "base/error.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

TEST(JobPool, LendsNoThreadWhileItsCallersTakeAllTheJobs) {
  JobPool pool(2);
  std::latch have_begun(2);
  std::latch have_ended(2);
  std::mutex mutex;
  std::set<std::thread::id> workers;
  const auto call = [&] {
    pool.for_each(1, [&](std::size_t) {
      have_begun.arrive_and_wait();
      pool.for_each(20, [&](std::size_t) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        const std::lock_guard lock(mutex);
        workers.insert(std::this_thread::get_id());
      });
      have_ended.arrive_and_wait();
    });
  };
  std::jthread other(call);
  call();
  other.join();
  EXPECT_EQ(workers.size(), 2);
}

TEST(JobPool, LendsItsThreadsToALoneCaller) {
  JobPool pool(2);
  std::latch are_both_running(2);
  pool.for_each(1, [&](std::size_t) {
    pool.for_each(2, [&](std::size_t) { are_both_running.arrive_and_wait(); });
  });
  EXPECT_TRUE(are_both_running.try_wait());
}

TEST(JobPool, NestedWorkRunsOnceEachAndWithinTheLimit) {
  JobPool pool(3);
  std::vector<std::atomic<int>> calls(400);
  std::atomic<int> running = 0;
  pool.for_each(20, [&](std::size_t outer) {
    pool.for_each(20, [&](std::size_t inner) {
      EXPECT_LE(++running, 3);
      ++calls[outer * 20 + inner];
      --running;
    });
  });
  for (const auto& count : calls) EXPECT_EQ(count, 1);
}

TEST(JobPool, TheEarliestFailureIsTheOneReported) {
  JobPool pool(4);
  const auto fail_from_ten = [](std::size_t index) {
    if (index >= 10) throw Error("{}", index);
  };
  for (int round = 0; round < 50; ++round)
    EXPECT_EQ(error_of([&] { pool.for_each(100, fail_from_ten); }), "10");
}

}  // namespace
}  // namespace judge::test
