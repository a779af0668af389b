#include "server/http/connections.hpp"

#include <algorithm>

namespace judge::http {

void Connections::add(Accepted accepted) {
  const auto added = std::make_shared<Connection>(*this, std::move(accepted));
  by_peer_[added->network()].push_back(added);
  added->resume();
  if (++count_ <= limits.connections) return;

  // Among peers with equally many, the choice falls as it does among one's connections.
  const auto rank = [](const Group& group, const Connection& connection) {
    return std::tuple(group.size(), connection.is_idle(),
                      -connection.waiting_since().time_since_epoch());
  };
  auto dropped = added;
  auto highest = rank(by_peer_[added->network()], *added);
  for (const auto& [peer, group] : by_peer_) {
    if (group.size() < std::get<0>(highest)) continue;
    for (const auto& connection : group) {
      if (const auto its = rank(group, *connection); its > highest) {
        highest = its;
        dropped = connection;
      }
    }
  }
  dropped->close();
}

void Connections::remove(const Connection& connection) {
  const auto entry = by_peer_.find(connection.network());
  std::erase_if(entry->second, [&](const auto& other) { return other.get() == &connection; });
  if (entry->second.empty()) by_peer_.erase(entry);
  --count_;
}

void Connections::check_deadlines() {
  Group all;
  for (const auto& [peer, group] : by_peer_) all.insert(all.end(), group.begin(), group.end());
  const auto now = Connection::Clock::now();
  for (const auto& connection : all) connection->check_deadline(now);
}

void Connections::keep_within_budgets() {
  while (uploads.is_exceeded()) {
    const auto holder = largest_holder(&Connection::upload);
    if (!holder) break;
    holder->refuse({503, "The server is taking too many uploads. Try again in a few seconds."});
  }
  while (downloads.is_exceeded()) largest_holder(&Connection::download)->close();
}

std::shared_ptr<Connection> Connections::largest_holder(Bytes (Connection::*held)() const) const {
  const auto held_by = [held](const auto& connection) { return (*connection.*held)(); };
  const Group* heaviest = nullptr;
  Bytes most;
  for (const auto& [peer, group] : by_peer_) {
    Bytes total;
    for (const auto& connection : group) total = total + held_by(connection);
    if (total > most) {
      most = total;
      heaviest = &group;
    }
  }
  return heaviest ? *std::ranges::max_element(*heaviest, {}, held_by) : nullptr;
}

}  // namespace judge::http
