// Each person's requests of one kind are answered one at a time, so that however many one sends,
// another's waits for one of them at most.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace judge::server {

class RequestTurns {
 public:
  /// The turn lasts until the last copy is gone.
  using Turn = std::shared_ptr<void>;
  using Resume = std::function<void(Turn)>;

  /// The turn, if `key` has none under way. Otherwise null, and `resume` is later given one, on any
  /// thread; it must be quick. Throws Refusal if too many wait already.
  Turn take_or_wait(const std::string& key, Resume resume);

 private:
  Turn turn_of(const std::string& key);
  void pass_on(const std::string& key);

  std::mutex mutex_;
  /// Has just the keys whose turn is under way.
  std::map<std::string, std::deque<Resume>> waiting_;
};

}  // namespace judge::server
