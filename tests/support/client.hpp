// Somebody's browser, without the pages' scripts: it keeps a cookie, and follows no redirect.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/http/message.hpp"

namespace judge::test {

struct Answer {
  /// 0 if the connection failed.
  unsigned status = 0;
  /// By their names in lower case.
  std::map<std::string, std::string> headers;
  std::string body;

  std::string location() const;
  bool is_turned_away() const;
  /// The first group of the pattern's first match in the body, or "".
  std::string find(const std::string& pattern) const;
};

std::ostream& operator<<(std::ostream& stream, const Answer& answer);

std::string in_base64(std::string_view bytes);

using Fields = std::vector<http::Field>;

class Client {
 public:
  explicit Client(int server_port) : port(server_port) {}

  Answer get(const std::string& target);
  /// With the session's token, unless `fields` begin with another.
  Answer post(const std::string& target, Fields fields = {});
  /// `start` is such as "POST /path".
  Answer send_json(const std::string& start, const std::string& body);
  /// Sends a request, and leaves the answer to be read.
  Fd open(const std::string& start, const std::string& rest = "\r\n") const;
  Answer sign_in(const std::string& login, const std::string& password);
  /// For the API, from now on.
  void authenticate(const std::string& login, const std::string& password);
  /// Takes the token for forms from the home page.
  void learn_token();

  /// Returns the submission's path. Throws Error if it is refused.
  std::string hand_in(const std::string& problem, const std::string& name,
                      const std::string& content);
  /// The page, once it no longer waits for anything.
  Answer settled(const std::string& path);

  int port;
  /// Sent with each request. They include the cookie.
  std::map<std::string, std::string> headers{{"Host", "localhost"}};
  std::string token;

 private:
  Answer send(const std::string& start, const std::string& rest);
};

}  // namespace judge::test
