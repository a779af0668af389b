// The open connections, and what they share. Whatever runs short is taken from the peer that has
// most of it, so no peer can shut out another, and one alone (a class, perhaps) may have it all.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "server/http/connection.hpp"
#include "server/http/listener.hpp"

namespace judge::http {

class Connections {
 public:
  Connections(std::shared_ptr<boost::asio::io_context> context, SSL_CTX* tls_context,
              const Limits& all_limits, const Handler& request_handler)
      : io(std::move(context)), tls(tls_context), limits(all_limits), handler(request_handler) {}

  /// Starts serving it, and closes another if there are then too many.
  void add(Accepted accepted);
  /// The connection goes, and with it its socket, unless it is in the middle of a step.
  void remove(const Connection& connection);
  void check_deadlines();
  /// May refuse or close any connection, the caller too.
  void keep_within_budgets();

  /// Shared with each Reply, which may outlive the listener.
  const std::shared_ptr<boost::asio::io_context> io;
  /// Null for plain HTTP.
  SSL_CTX* const tls;
  const Limits& limits;
  const Handler& handler;
  const Budget uploads{limits.uploads};
  const Budget downloads{limits.downloads};

 private:
  using Group = std::vector<std::shared_ptr<Connection>>;

  /// Of the peer that holds most. Null if none holds any.
  std::shared_ptr<Connection> largest_holder(Bytes (Connection::*held)() const) const;

  std::map<std::string, Group> by_peer_;
  std::size_t count_ = 0;
};

}  // namespace judge::http
