// The names by which browsers may reach the server. A page elsewhere can point a name of its own at
// this machine, so a request for any other name is refused.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "server/http/listener.hpp"

namespace judge::server {

class Address {
 public:
  /// `endpoint` has the port that was bound. `url` is that of --url; throws Error if it is
  /// malformed.
  Address(const http::Endpoint& endpoint, const std::optional<std::string>& url);

  /// For people to open, without a slash at the end.
  const std::string& url() const { return url_; }
  std::uint16_t port() const { return port_; }
  bool is_secure() const { return url_.starts_with("https:"); }
  /// Browsers keep cookies by host alone, so two servers on one machine need two names.
  std::string cookie_name() const { return "judge-" + std::to_string(port_); }

  bool is_for_us(const http::Request& request) const;
  /// Whether a browser says that another site's page made the request.
  bool is_cross_site(const http::Request& request) const;
  /// The client's address, which a proxy on this machine passes on.
  std::string client_of(const http::Request& request) const;

 private:
  std::optional<http::Certificate> certificate_;
  std::set<std::string, std::less<>> names_;
  bool is_proxied_;
  std::string url_;
  std::uint16_t port_;
};

}  // namespace judge::server
