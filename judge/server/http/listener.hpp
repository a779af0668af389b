// An HTTP/1.1 server in which a waiting connection holds no thread. docs/server.md has its limits.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "base/error.hpp"
#include "base/units.hpp"
#include "server/http/limits.hpp"
#include "server/http/message.hpp"

namespace judge::http {

struct Certificate {
  /// PEM files.
  fs::path chain;
  fs::path key;

  /// Whether it is made out to that host name or address. Each call reads the file.
  bool covers(std::string_view name) const;
};

struct Endpoint {
  /// An address or a name. The listener binds all the addresses of a name that it can.
  std::string host = "localhost";
  /// 0 for any that is free.
  std::uint16_t port = 0;
  std::optional<Certificate> certificate;
};

/// All are called on the one thread that serves every connection, and must not block it. If one
/// throws, the client is told 500.
struct Handler {
  /// Sees a request before its body is read, and either answers it or gives the largest body.
  std::function<std::variant<Response, Bytes>(const Request&)> admit;
  std::function<void(Request, Reply)> handle;
  /// Words the listener's own refusals, such as 413 with "The upload is larger than 8 MiB." The
  /// request is as much as has been read of it.
  std::function<Response(const Request&, unsigned status, std::string_view reason)> refuse;
};

/// The port is in use, or not permitted.
class PortUnavailable : public Error {
  using Error::Error;
};

class Listener {
 public:
  /// Connections are queued from now on. Throws PortUnavailable, or Error for any other fault.
  /// It raises the process's soft limit on descriptors, and has malloc give large blocks back.
  explicit Listener(const Endpoint& endpoint, const Limits& limits = {});
  ~Listener();

  std::uint16_t port() const;

  /// Serves on this thread until stop(), which any thread may call, even beforehand. Then it closes
  /// every connection, and cannot be run again.
  void run(const Handler& handler);
  void stop();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
