// One client's connection: a request is read, handed over and answered, and then the next.
// All of it runs on the listener's thread, and no step blocks.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "server/http/budget.hpp"
#include "server/http/refusal.hpp"
#include "server/http/request_reader.hpp"
#include "server/http/response_writer.hpp"
#include "server/http/sockets.hpp"
#include "server/http/transport.hpp"
#include "server/http/watched_socket.hpp"

namespace judge::http {

class Connections;

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Clock = std::chrono::steady_clock;

  Connection(Connections& owner, Accepted accepted);

  /// Has it do what it can without waiting, after the others' turns.
  void resume();
  /// Leaves its owner.
  void close();
  /// Gives up the request that is being read, and closes after the answer.
  void refuse(const Refusal& refusal);
  /// Refuses or closes, if its deadline has passed.
  void check_deadline(Clock::time_point now);

  const std::string& network() const { return network_; }
  /// Whether it is between requests or past its last, so that closing it loses nothing.
  bool is_idle() const { return phase_ == Phase::idle || phase_ == Phase::lingering; }
  /// When its phase began, or in a transfer the time up to which it has kept the least rate.
  Clock::time_point waiting_since() const { return since_; }
  /// Of the body that is still arriving.
  Bytes upload() const { return upload_.size(); }
  /// Of the response that waits for the client.
  Bytes download() const { return download_.size(); }

 private:
  /// It is `handling` while it waits for a response, or for the next piece of one.
  enum class Phase { idle, header, body, handling, writing, lingering, closed };
  class PendingReply;

  void advance();
  Need step();
  void wait_for(Need need);
  void close_unless_answered();
  void enter(Phase phase);
  void credit(std::uint64_t bytes);

  Need receive();
  Need read_header();
  void admit();
  Need read_body();
  void hand_over();
  /// Without a response, the client is told 500.
  void respond(std::optional<Response> response);
  void respond_with(const Refusal& refusal, const Request& request = {});
  void ask_for_piece();
  Need write();

  Connections& owner_;
  WatchedSocket socket_;
  Transport transport_;
  std::string address_;
  std::string network_;
  Phase phase_ = Phase::header;
  Clock::time_point since_ = Clock::now();
  bool awaits_readable_ = false;
  bool awaits_writable_ = false;

  /// Received and not yet parsed.
  std::string input_;
  std::unique_ptr<RequestReader> reader_;
  std::optional<ResponseWriter> writer_;
  Phase after_writing_ = Phase::lingering;
  bool is_head_ = false;
  bool reads_chunks_ = false;
  Budget::Share upload_;
  Budget::Share download_;
};

}  // namespace judge::http
