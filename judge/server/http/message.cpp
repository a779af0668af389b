#include "server/http/message.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "base/text.hpp"

namespace judge::http {

std::string_view Request::header(std::string_view name) const {
  const auto found = headers.find(lowercase(name));
  return found == headers.end() ? std::string_view() : found->second;
}

std::string_view Request::field(std::string_view name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? std::string_view() : found->value;
}

std::string_view Request::cookie(std::string_view name) const {
  for (const std::string_view pair : split(header("cookie"), ';')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos && trim(pair.substr(0, equals)) == name) {
      return trim(pair.substr(equals + 1));
    }
  }
  return {};
}

std::string percent_encoded(std::string_view text) {
  return boost::urls::encode(text, boost::urls::unreserved_chars);
}

std::string_view without_port(std::string_view host) {
  if (const std::size_t end = host.find(']'); host.starts_with('[') && end != host.npos) {
    return host.substr(1, end - 1);
  }
  return std::ranges::count(host, ':') == 1 ? host.substr(0, host.find(':')) : host;
}

bool is_ip_address(std::string_view name) {
  boost::system::error_code error;
  boost::asio::ip::make_address(std::string(name), error);
  return !error;
}

bool is_loopback(std::string_view name) {
  return lowercase(name) == "localhost" ||
         (is_ip_address(name) && boost::asio::ip::make_address(std::string(name)).is_loopback());
}

}  // namespace judge::http
