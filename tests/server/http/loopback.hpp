// A listener on a thread of its own, and clients that talk to it over loopback.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "server/http/listener.hpp"

namespace judge::test {

/// Only a failing test waits this long.
constexpr std::chrono::seconds patience(60);

/// Answers 401 to /private, keeps the Reply of /wait, and lists the fields and body of the rest.
class EchoServer {
 public:
  explicit EchoServer(const http::Limits& limits = {}, const http::Endpoint& endpoint = {})
      : listener_(endpoint, limits) {}
  ~EchoServer() { listener_.stop(); }

  std::uint16_t port() const { return listener_.port(); }

  /// Waits for the next one that is kept.
  http::Reply take_reply() {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait_for(lock, patience, [&] { return !kept_.empty(); })) {
      throw Error("no request came");
    }
    http::Reply reply = std::move(kept_.front());
    kept_.pop_front();
    return reply;
  }

 private:
  static std::variant<http::Response, Bytes> admit(const http::Request& request) {
    if (request.target == "/private") return http::Response{401};
    if (request.target == "/admit-throws") throw Error("secret");
    return mib(1);
  }

  static http::Response refuse(const http::Request&, unsigned status, std::string_view reason) {
    return {status, "text/plain", "Refused: " + std::string(reason)};
  }

  void handle(const http::Request& request, http::Reply reply) {
    if (request.target == "/throws") throw Error("secret");
    if (request.target == "/wait") {
      const std::lock_guard lock(mutex_);
      kept_.push_back(std::move(reply));
      arrived_.notify_all();
      return;
    }
    std::string text = request.method + " " + request.target + " " + request.body;
    for (const http::Field& field : request.fields) {
      text += fmt::format("[{}|{}|{}]", field.name, field.file_name, field.value);
    }
    reply({200, "text/plain", text, {{"Peer", request.peer}}});
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::deque<http::Reply> kept_;
  http::Listener listener_;
  std::jthread thread_{[this] {
    const auto handler = [this](const http::Request& request, http::Reply reply) {
      handle(request, std::move(reply));
    };
    listener_.run({admit, handler, refuse});
  }};
};

struct Answer {
  /// 0 if the connection ended first.
  int status = 0;
  std::string header;
  std::string body;
};

class Client {
 public:
  /// It is the peer 127.0.0.`peer`.
  explicit Client(const EchoServer& server, unsigned peer = 1)
      : socket_(checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "open a socket")) {
    const timeval timeout{patience.count()};
    setsockopt(socket_.number(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
    const sockaddr_in from{AF_INET, 0, {htonl(INADDR_LOOPBACK - 1 + peer)}};
    const sockaddr_in to{AF_INET, htons(server.port()), {htonl(INADDR_LOOPBACK)}};
    checked(bind(socket_.number(), reinterpret_cast<const sockaddr*>(&from), sizeof from), "bind");
    checked(connect(socket_.number(), reinterpret_cast<const sockaddr*>(&to), sizeof to),
            "connect");
  }

  /// Whether all of it was taken.
  bool send(std::string_view bytes) const {
    return ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }
  void end_sending() const { shutdown(socket_.number(), SHUT_WR); }

  Answer read_header() {
    while (input_.find("\r\n\r\n") == std::string::npos) {
      if (!receive()) return {};
    }
    const std::string header = take(input_.find("\r\n\r\n") + 4);
    return {std::stoi(header.substr(header.find(' '))), header};
  }

  /// The body is short if the connection ends first.
  Answer read() {
    Answer answer = read_header();
    const std::size_t line = answer.header.find("Content-Length:");
    if (line == std::string::npos) return answer;
    const std::size_t length = std::stoul(answer.header.substr(answer.header.find(':', line) + 1));
    while (input_.size() < length && receive()) {
    }
    answer.body = take(length);
    return answer;
  }

  std::string read_to_end() {
    while (receive()) {
    }
    return take(input_.size());
  }

  Answer ask(std::string_view request) {
    send(request);
    return read();
  }

  /// Waits for the server to send more, or to close.
  bool is_closed() { return input_.empty() && !receive(); }

 private:
  bool receive() {
    std::array<char, 65536> buffer{};
    const ssize_t count = recv(socket_.number(), buffer.data(), buffer.size(), 0);
    if (count < 0 && errno == EAGAIN) throw Error("the server neither sent nor closed");
    if (count > 0) input_.append(buffer.data(), count);
    return count > 0;
  }

  std::string take(std::size_t count) {
    std::string taken = input_.substr(0, count);
    input_.erase(0, count);
    return taken;
  }

  Fd socket_;
  std::string input_;
};

}  // namespace judge::test
