#include "server/serve/endpoint.hpp"

namespace judge::server {

http::Endpoint endpoint_of(const ServeOptions& options) {
  constexpr std::uint16_t usual_port = 8080;
  http::Endpoint endpoint{options.host.value_or("localhost"), options.port.value_or(usual_port)};
  if (options.certificate.has_value() != options.key.has_value())
    throw Error("--cert and --key go together; give both");
  if (options.certificate) endpoint.certificate = {*options.certificate, *options.key};
  if (!http::is_loopback(endpoint.host) && !endpoint.certificate && !options.allows_plain_http) {
    throw Error(
        "--host {} would send passwords and work over the network unencrypted; give --cert and "
        "--key, or --plain-http if you trust the network",
        endpoint.host);
  }
  return endpoint;
}

std::unique_ptr<http::Listener> listen_at(http::Endpoint endpoint, bool may_move) {
  try {
    return std::make_unique<http::Listener>(endpoint);
  } catch (const http::PortUnavailable&) {
    if (!may_move) throw;
  }
  endpoint.port = 0;
  return std::make_unique<http::Listener>(endpoint);
}

}  // namespace judge::server
