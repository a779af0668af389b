#include "server/web/streams.hpp"

#include "server/http/faults.hpp"
#include "server/http/refusal.hpp"

namespace judge::server {

struct Streams::Open {
  Open(Streams& all, std::string who, http::Stream stream)
      : owner(all), requester(std::move(who)), make(std::move(stream)) {
    const std::lock_guard lock(owner.mutex_);
    std::size_t& count = owner.open_counts_[requester];
    if (count == most_streams_each) {
      throw http::Refusal(429, fmt::format("You have {} feeds or downloads open. Close one first.",
                                           most_streams_each));
    }
    ++count;
  }
  Open(const Open&) = delete;
  Open& operator=(const Open&) = delete;
  ~Open() {
    const std::lock_guard lock(owner.mutex_);
    const auto count = owner.open_counts_.find(requester);
    if (--count->second == 0) owner.open_counts_.erase(count);
  }

  Streams& owner;
  std::string requester;
  http::Stream make;
};

http::Stream Streams::adopt(const std::string& requester, http::Stream make) {
  const auto open = std::make_shared<Open>(*this, requester, std::move(make));
  return [this, open](const http::Deliver& deliver) {
    const http::Piece broken{.then = http::Piece::Then::broken};
    const bool is_taken = worker_.post([open, deliver, broken] {
      if (!http::run_guarded([&] { open->make(deliver); })) deliver(broken);
    });
    if (!is_taken) deliver(broken);
  };
}

}  // namespace judge::server
