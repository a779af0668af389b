#include "server/web/request_turns.hpp"

#include "server/http/refusal.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_waiting_requests = 64;

}  // namespace

RequestTurns::Turn RequestTurns::take_or_wait(const std::string& key, Resume resume) {
  std::unique_lock lock(mutex_);
  const auto [line, is_free] = waiting_.try_emplace(key);
  if (is_free) {
    lock.unlock();
    return turn_of(key);
  }
  if (line->second.size() == most_waiting_requests)
    throw http::Refusal(429, "Too many of your requests are waiting. Try again in a few seconds.");
  line->second.push_back(std::move(resume));
  return nullptr;
}

RequestTurns::Turn RequestTurns::turn_of(const std::string& key) {
  return {this, [key](RequestTurns* turns) { turns->pass_on(key); }};
}

void RequestTurns::pass_on(const std::string& key) {
  std::unique_lock lock(mutex_);
  std::deque<Resume>& line = waiting_.at(key);
  if (line.empty()) {
    waiting_.erase(key);
    return;
  }
  const Resume next = std::move(line.front());
  line.pop_front();
  lock.unlock();
  next(turn_of(key));
}

}  // namespace judge::server
