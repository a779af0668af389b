// Listening and accepting. Asio's own calls would leave a socket open to a child process that
// another thread starts at that moment, so these make every socket close-on-exec from the start.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge::http {

struct ListeningSockets {
  std::vector<Fd> sockets;
  std::uint16_t port = 0;
};

/// On each of the host's addresses that this machine has. Throws PortUnavailable if the port is
/// taken on any, since a browser might reach the other program there.
ListeningSockets listen_on(const std::string& host, std::uint16_t port);

struct Accepted {
  Fd socket;
  std::string address;
  /// What limits take for one peer: the address, or with IPv6 its network, in which one machine
  /// can use any number of addresses.
  std::string network;
};

/// Nothing if no client waits. Throws Error if descriptors or memory have run out.
std::optional<Accepted> accept_from(int listening);

/// Raises this process's soft limit on descriptors, and returns how many connections it allows.
std::size_t make_room_for_connections(std::size_t wanted);

}  // namespace judge::http
