// The answers that are made while they are sent. They take turns on one thread, a piece at a time,
// so however many there are, they hold up no page and take one core at most.
#pragma once

#include <map>
#include <mutex>

#include "server/http/message.hpp"
#include "server/http/work_queue.hpp"

namespace judge::server {

inline constexpr std::size_t most_streams_each = 10;

class Streams {
 public:
  /// Gives a stream that calls `make` on that thread, where it may block and throw. Throws Refusal
  /// if the requester has too many open.
  http::Stream adopt(const std::string& requester, http::Stream make);

 private:
  struct Open;

  std::mutex mutex_;
  std::map<std::string, std::size_t> open_counts_;
  http::WorkQueue worker_{1, 8192};
};

}  // namespace judge::server
