#include "server/web/rate_limit.hpp"

#include <algorithm>

namespace judge::server {

bool RateLimit::allows(const std::string& key, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto found = recovered_at_.find(key);
  return found == recovered_at_.end() || found->second - now <= (burst_ - 1) * interval_;
}

void RateLimit::count(const std::string& key, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  if (recovered_at_.size() >= size_to_prune_) {
    std::erase_if(recovered_at_, [&](const auto& entry) { return entry.second <= now; });
    size_to_prune_ = 2 * recovered_at_.size() + 64;
  }
  Clock::time_point& recovered_at = recovered_at_[key];
  recovered_at = std::max(recovered_at, now) + interval_;
}

}  // namespace judge::server
