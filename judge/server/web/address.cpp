#include "server/web/address.hpp"

#include <re2/re2.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "base/text.hpp"

namespace judge::server {
namespace {

std::string machine_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  checked(gethostname(name.data(), name.size() - 1), "read this machine's name");
  return lowercase(name.data());
}

}  // namespace

Address::Address(const http::Endpoint& endpoint, const std::optional<std::string>& url)
    : certificate_(endpoint.certificate), is_proxied_(url.has_value()), port_(endpoint.port) {
  const bool is_any = endpoint.host == "0.0.0.0" || endpoint.host == "::";
  const std::string host = is_any ? machine_name() : lowercase(endpoint.host);
  names_ = {"localhost", host};
  if (!http::is_loopback(host)) names_.insert({machine_name(), machine_name() + ".local"});
  url_ = fmt::format("{}://{}:{}", certificate_ ? "https" : "http",
                     host.find(':') == std::string::npos ? host : '[' + host + ']', endpoint.port);
  if (!url) return;
  std::string authority;
  if (!RE2::FullMatch(lowercase(*url), R"((https?://([a-z0-9.:\[\]_-]+))/?)", &url_, &authority)) {
    throw Error("--url is {}; give an address with no path, such as https://judge.example.edu",
                *url);
  }
  // A browser leaves the usual port out of an Origin.
  if (url_.ends_with(is_secure() ? ":443" : ":80")) url_.erase(url_.rfind(':'));
  names_.emplace(http::without_port(authority));
}

// Nobody can point an IP address elsewhere.
bool Address::is_for_us(const http::Request& request) const {
  const std::string name = lowercase(http::without_port(request.header("host")));
  return names_.contains(name) || http::is_ip_address(name) ||
         (certificate_ && certificate_->covers(name));
}

bool Address::is_cross_site(const http::Request& request) const {
  const std::string_view site = request.header("sec-fetch-site");
  if (!site.empty() && site != "same-origin" && site != "none") return true;
  const std::string origin = lowercase(request.header("origin"));
  const std::string own =
      (certificate_ ? "https://" : "http://") + lowercase(request.header("host"));
  return !origin.empty() && origin != own && origin != url_;
}

std::string Address::client_of(const http::Request& request) const {
  const std::string_view last = trim(split(request.header("x-forwarded-for"), ',').back());
  const bool is_passed_on = is_proxied_ && http::is_loopback(request.peer);
  return is_passed_on && http::is_ip_address(last) ? std::string(last) : request.peer;
}

}  // namespace judge::server
