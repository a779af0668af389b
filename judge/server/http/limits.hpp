// What the listener allows a client. docs/server.md states the defaults.
#pragma once

#include <cstddef>

#include "base/units.hpp"

namespace judge::http {

struct Limits {
  /// The path and the query (414).
  Bytes target = kib(8);
  /// The request line and the header lines together (431).
  Bytes header = kib(16);
  /// Of header lines (431), of a path's segments and of a query's parameters (414), each.
  std::size_t header_items = 100;
  /// Of a form, files included (413).
  std::size_t form_fields = 1000;

  /// All request bodies, each byte from its arrival until the reply. Beyond it the peer that is
  /// sending most has its largest unfinished upload refused (503).
  Bytes uploads = mib(48);
  /// All responses in memory that wait for their readers, none counting for more than a quarter.
  /// Beyond it the peer with most loses its largest.
  Bytes downloads = mib(64);
  /// Beyond it the peer with most loses its longest idle connection, or else its slowest.
  std::size_t connections = 4096;

  /// For a header to arrive (408). A new connection's includes the TLS handshake.
  Seconds header_time{10};
  /// Between a response and the next request.
  Seconds idle_time{60};
  /// A body (408) or a response may fall `most_lag` behind this rate. Being ahead earns nothing.
  Bytes least_per_second = kib(4);
  Seconds most_lag{30};
  /// How long a client may go on sending after its last response, so that it gets to read that.
  Seconds linger_time{10};
};

}  // namespace judge::http
