#include "server/http/sockets.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <algorithm>
#include <boost/asio/ip/tcp.hpp>
#include <cerrno>
#include <cstring>
#include <set>

#include "base/text.hpp"
#include "server/http/listener.hpp"

namespace judge::http {
namespace {

namespace ip = boost::asio::ip;

// For all that the process does besides serving.
constexpr rlim_t other_descriptors = 1024;
// A socket, and a file that it is being sent.
constexpr rlim_t descriptors_per_connection = 2;
// Were the kernel to take megabytes at once, a steady reader would seem to stall for minutes.
constexpr int most_unsent_bytes = 64 << 10;
constexpr int tries_for_any_port = 20;

void set_option(const Fd& socket, int level, int option, int value) {
  setsockopt(socket.number(), level, option, &value, sizeof value);
}

std::set<ip::address> addresses_of(const std::string& host) {
  // A browser takes this name for either, whatever /etc/hosts says.
  if (lowercase(host) == "localhost") {
    return {ip::address_v4::loopback(), ip::address_v6::loopback()};
  }
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int code = getaddrinfo(host.c_str(), nullptr, &hints, &found); code != 0) {
    throw Error("cannot listen on {}: {}; give --host one of this machine's addresses", host,
                gai_strerror(code));
  }
  std::set<ip::address> addresses;
  for (const addrinfo* entry = found; entry; entry = entry->ai_next) {
    ip::tcp::endpoint endpoint;
    std::memcpy(endpoint.data(), entry->ai_addr, entry->ai_addrlen);
    addresses.insert(endpoint.address());
  }
  freeaddrinfo(found);
  return addresses;
}

// Fills in a port of 0. Returns no descriptor if this machine does not have the address.
Fd listen_at(ip::tcp::endpoint& endpoint) {
  const int number =
      socket(endpoint.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (number < 0 && errno == EAFNOSUPPORT) return {};
  Fd listening(checked(number, "open a socket"));
  set_option(listening, SOL_SOCKET, SO_REUSEADDR, 1);
  if (endpoint.address().is_v6()) set_option(listening, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  // Accepted sockets inherit these two.
  set_option(listening, IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(listening, IPPROTO_TCP, TCP_NOTSENT_LOWAT, most_unsent_bytes);
  auto size = static_cast<socklen_t>(endpoint.size());
  if (bind(number, endpoint.data(), size) == 0 && listen(number, SOMAXCONN) == 0 &&
      getsockname(number, endpoint.data(), &size) == 0) {
    return listening;
  }
  if (errno == EADDRNOTAVAIL) return {};
  if (errno == EADDRINUSE || errno == EACCES) {
    throw PortUnavailable("cannot listen on port {}: {}; choose another with --port",
                          endpoint.port(), errno == EACCES ? "not permitted" : "in use");
  }
  throw_errno("listen on", endpoint.address().to_string());
}

ListeningSockets listen_at_all(const std::set<ip::address>& addresses, std::uint16_t port) {
  ListeningSockets result{.port = port};
  for (const ip::address& address : addresses) {
    ip::tcp::endpoint endpoint(address, result.port);
    if (Fd listening = listen_at(endpoint)) result.sockets.push_back(std::move(listening));
    result.port = endpoint.port();
  }
  return result;
}

std::string network_of(const ip::address& address) {
  if (address.is_v4()) return address.to_string();
  auto bytes = address.to_v6().to_bytes();
  std::fill(bytes.begin() + 8, bytes.end(), 0);
  return ip::address_v6(bytes).to_string();
}

}  // namespace

ListeningSockets listen_on(const std::string& host, std::uint16_t port) {
  const std::set<ip::address> addresses = addresses_of(host);
  for (int tries = 1;; ++tries) {
    try {
      ListeningSockets result = listen_at_all(addresses, port);
      if (!result.sockets.empty()) return result;
      throw Error("cannot listen on {}: give --host one of this machine's addresses", host);
    } catch (const PortUnavailable&) {
      // The port that was free on the first address may be taken on another.
      if (port != 0 || tries == tries_for_any_port) throw;
    }
  }
}

std::optional<Accepted> accept_from(int listening) {
  ip::tcp::endpoint peer;
  auto size = static_cast<socklen_t>(peer.capacity());
  const int number = accept4(listening, peer.data(), &size, SOCK_CLOEXEC | SOCK_NONBLOCK);
  if (number < 0 && (errno == EAGAIN || errno == EINTR || errno == ECONNABORTED)) {
    return std::nullopt;
  }
  Fd accepted(checked(number, "accept a connection"));
  ip::address address = peer.address();
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    address = ip::make_address_v4(ip::v4_mapped, address.to_v6());
  }
  return Accepted{std::move(accepted), address.to_string(), network_of(address)};
}

std::size_t make_room_for_connections(std::size_t wanted) {
  rlimit limit{};
  checked(getrlimit(RLIMIT_NOFILE, &limit), "read the limit on open files");
  limit.rlim_cur = std::clamp<rlim_t>(wanted * descriptors_per_connection + other_descriptors,
                                      limit.rlim_cur, limit.rlim_max);
  checked(setrlimit(RLIMIT_NOFILE, &limit), "raise the limit on open files");
  // Where the hard limit is short, few connections being sent a file is the better bet.
  return std::min<rlim_t>(wanted, limit.rlim_cur - std::min(other_descriptors, limit.rlim_cur / 2));
}

}  // namespace judge::http
