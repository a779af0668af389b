#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <future>
#include <set>

#include "server/http/refusal.hpp"
#include "server/queue/changes.hpp"
#include "server/queue/turns.hpp"
#include "server/web/rate_limit.hpp"
#include "server/web/request_turns.hpp"

namespace judge::server {
namespace {

using namespace std::chrono_literals;

std::optional<SubmissionId> whole_turn(Turns& turns) {
  if (!turns.has_turn()) return std::nullopt;
  const Turn turn = turns.take();
  turns.end(turn);
  return turn.submission;
}

TEST(Turns, ANewcomerGoesBeforeTheRestOfAFlood) {
  Turns turns;
  for (SubmissionId id = 1; id <= 100; ++id) turns.add(1, id);
  const Turn first = turns.take();
  EXPECT_EQ(first.submission, 1);
  turns.add(1, 101);
  EXPECT_FALSE(turns.has_turn());
  turns.end(first);
  turns.add(2, 200);
  turns.add(3, 300);
  turns.add(2, 201);
  std::vector<SubmissionId> order(5);
  for (SubmissionId& id : order) id = whole_turn(turns).value();
  EXPECT_THAT(order, testing::ElementsAre(200, 300, 2, 201, 3));
}

RC_GTEST_PROP(Turns, NobodyGoesTwiceWhileAnotherWaitsOnce, ()) {
  constexpr int accounts = 4;
  // An account's number adds a submission, and a larger one takes one.
  const auto steps = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, accounts + 3));
  Turns turns;
  std::map<int, std::deque<SubmissionId>> waiting;
  std::map<int, std::set<int>> passed_by;
  SubmissionId count = 0;
  for (const int step : steps) {
    if (step < accounts) {
      turns.add(step, waiting[step].emplace_back(++count * accounts + step));
      continue;
    }
    const std::optional<SubmissionId> taken = whole_turn(turns);
    RC_ASSERT(taken.has_value() == !waiting.empty());
    if (!taken) continue;
    const int account = static_cast<int>(*taken % accounts);
    RC_ASSERT(waiting.at(account).front() == *taken);
    waiting[account].pop_front();
    if (waiting[account].empty()) waiting.erase(account);
    for (const auto& [other, line] : waiting) RC_ASSERT(passed_by[other].insert(account).second);
    passed_by[account].clear();
  }
}

TEST(RequestTurns, OnesRequestsGoInOrderAndHoldUpNobodyElses) {
  RequestTurns turns;
  std::vector<int> resumed;
  RequestTurns::Turn held = turns.take_or_wait("ada", nullptr);
  for (int i = 0; i < 64; ++i) {
    EXPECT_FALSE(turns.take_or_wait("ada", [&, i](RequestTurns::Turn turn) {
      resumed.push_back(i);
      held = std::move(turn);
    }));
  }
  EXPECT_THROW(turns.take_or_wait("ada", nullptr), http::Refusal);
  EXPECT_TRUE(turns.take_or_wait("bob", nullptr));
  for (int i = 0; i < 2; ++i) std::exchange(held, nullptr).reset();
  EXPECT_THAT(resumed, testing::ElementsAre(0, 1));
  while (held) std::exchange(held, nullptr).reset();
  EXPECT_TRUE(turns.take_or_wait("ada", nullptr));
}

TEST(RateLimit, AllowsABurstAndThenOneEachInterval) {
  RateLimit limit(3, 10s);
  const auto start = RateLimit::Clock::now();
  for (int i = 0; i < 3; ++i) {
    EXPECT_TRUE(limit.allows("a", start));
    limit.count("a", start);
  }
  for (int i = 0; i < 1000; ++i) limit.count(std::to_string(i), start);
  EXPECT_FALSE(limit.allows("a", start + 9s));
  EXPECT_TRUE(limit.allows("b", start));
  EXPECT_TRUE(limit.allows("a", start + 10s));
}

TEST(Changes, AWaitEndsWithNewsOfItsTopicEvenIfThatCameFirst) {
  Changes changes;
  std::vector<std::string> resumed;
  const Changes::Version seen = changes.now();
  changes.announce("early");
  for (const char* topic : {"early", "late", "quiet"})
    changes.wait({"other", topic}, seen, "ada", 1h, [&, topic] { resumed.emplace_back(topic); });
  changes.announce("late");
  changes.announce("late");
  EXPECT_THAT(resumed, testing::ElementsAre("early", "late"));
  changes.announce_all();
  EXPECT_EQ(resumed.back(), "quiet");
}

TEST(Changes, AWaitEndsWithItsPatienceOrWhenItsOwnerHasTooMany) {
  std::promise<void> gave_up;
  std::vector<int> resumed;
  Changes changes;
  for (int i = 0; i < 18; ++i)
    changes.wait({"t"}, changes.now(), "ada", 1h, [&, i] { resumed.push_back(i); });
  changes.wait({"t"}, changes.now(), "bob", 1ms, [&] { gave_up.set_value(); });
  gave_up.get_future().get();
  EXPECT_THAT(resumed, testing::ElementsAre(0, 1));
}

}  // namespace
}  // namespace judge::server
