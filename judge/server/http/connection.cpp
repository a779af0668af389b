#include "server/http/connection.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <boost/asio/post.hpp>

#include "server/http/connections.hpp"
#include "server/http/faults.hpp"

namespace judge::http {
namespace {

// Then a fast client lets the others have a turn.
constexpr int steps_per_turn = 16;
constexpr std::size_t read_size = 16 << 10;
constexpr std::string_view seconds_before_retry = "5";

Refusal our_fault() { return {500, "The server failed to answer. Its log may say why."}; }

}  // namespace

// What the copies of one Reply share. It alone is used on other threads.
class Connection::PendingReply {
 public:
  explicit PendingReply(Connection& connection)
      : io_(connection.owner_.io),
        connection_(connection.weak_from_this()),
        body_(connection.owner_.uploads) {
    body_.set(connection.upload_.size());
    connection.upload_.set({});
  }
  ~PendingReply() {
    run_guarded([this] { send(std::nullopt); });
  }

  void send(std::optional<Response> response) {
    if (is_sent_.exchange(true)) return;
    body_.set({});
    boost::asio::post(*io_, [weak = connection_, answer = std::move(response)]() mutable {
      const auto connection = weak.lock();
      if (!connection || connection->phase_ != Phase::handling) return;
      connection->respond(std::move(answer));
      connection->advance();
    });
  }

 private:
  std::shared_ptr<boost::asio::io_context> io_;
  std::weak_ptr<Connection> connection_;
  Budget::Share body_;
  std::atomic<bool> is_sent_ = false;
};

Connection::Connection(Connections& owner, Accepted accepted)
    : owner_(owner),
      socket_(*owner.io, std::move(accepted.socket)),
      transport_(socket_.number(), owner.tls),
      address_(std::move(accepted.address)),
      network_(std::move(accepted.network)),
      upload_(owner.uploads),
      download_(owner.downloads) {}

void Connection::resume() {
  boost::asio::post(*owner_.io, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->advance();
  });
}

void Connection::close() {
  if (phase_ == Phase::closed) return;
  phase_ = Phase::closed;
  upload_.set({});
  download_.set({});
  owner_.remove(*this);
}

void Connection::refuse(const Refusal& refusal) {
  const std::unique_ptr<RequestReader> reader = std::move(reader_);
  if (reader) is_head_ = reader->is_head();
  input_.clear();
  upload_.set({});
  after_writing_ = Phase::lingering;
  respond_with(refusal, reader ? reader->request() : Request());
  resume();
}

void Connection::check_deadline(Clock::time_point now) {
  const Limits& limits = owner_.limits;
  const Seconds allowed = phase_ == Phase::idle        ? limits.idle_time
                          : phase_ == Phase::header    ? limits.header_time
                          : phase_ == Phase::lingering ? limits.linger_time
                                                       : limits.most_lag;
  if (phase_ == Phase::handling || now - since_ < allowed) return;
  if (reader_ && phase_ != Phase::writing) {
    refuse({408, "The request arrived too slowly. Try again, on a better connection if you can."});
  } else {
    close();
  }
}

void Connection::advance() {
  const bool went_well = run_guarded([this] {
    try {
      for (int steps = 0; steps < steps_per_turn; ++steps) {
        if (const Need need = step(); need != Need::nothing) return wait_for(need);
      }
      resume();
    } catch (const Refusal& refusal) {
      refuse(refusal);
    }
  });
  if (!went_well) close();
}

Need Connection::step() {
  switch (phase_) {
    case Phase::idle:
    case Phase::header:
      return read_header();
    case Phase::body:
      return read_body();
    case Phase::handling:
      // Reading shows when the client goes away, but it must not fill our memory meanwhile.
      return input_.size() < read_size ? receive() : Need::reply;
    case Phase::writing:
      return write();
    case Phase::lingering: {
      const Need need = receive();
      input_.clear();
      return need;
    }
    case Phase::closed:
      break;
  }
  return Need::closing;
}

void Connection::wait_for(Need need) {
  if (need == Need::closing) return phase_ == Phase::handling ? close_unless_answered() : close();
  input_.shrink_to_fit();
  if (need == Need::reply) return;
  bool& awaits = need == Need::writable ? awaits_writable_ : awaits_readable_;
  if (std::exchange(awaits, true)) return;
  socket_.when(need, [weak = weak_from_this(), &awaits] {
    const auto self = weak.lock();
    if (!self) return;
    awaits = false;
    self->advance();
  });
}

// A client that has only ended its sending still gets a reply that is on its way to this thread.
void Connection::close_unless_answered() {
  boost::asio::post(*owner_.io, [weak = weak_from_this(), asked = since_] {
    if (const auto self = weak.lock(); self && self->since_ == asked) self->close();
  });
}

void Connection::enter(Phase phase) {
  phase_ = phase;
  since_ = Clock::now();
}

void Connection::credit(std::uint64_t bytes) {
  const Seconds earned(static_cast<double>(bytes) /
                       static_cast<double>(owner_.limits.least_per_second.count));
  since_ = std::min(Clock::now(), since_ + std::chrono::duration_cast<Clock::duration>(earned));
}

Need Connection::receive() {
  std::array<char, read_size> buffer;
  const Transfer got = transport_.read(buffer);
  input_.append(buffer.data(), got.count);
  return got.need;
}

Need Connection::read_header() {
  if (input_.empty()) return receive();
  if (!reader_) reader_ = std::make_unique<RequestReader>(owner_.limits, address_);
  if (phase_ == Phase::idle) enter(Phase::header);
  reader_->read(input_);
  if (!reader_->is_header_done()) return receive();
  admit();
  return Need::nothing;
}

void Connection::admit() {
  is_head_ = reader_->is_head();
  reads_chunks_ = !reader_->is_version_1_0();
  std::variant<Response, Bytes> decision;
  if (!run_guarded([&] { decision = owner_.handler.admit(reader_->request()); })) throw our_fault();
  if (auto* response = std::get_if<Response>(&decision)) {
    // An unread body would be taken for the next request.
    after_writing_ = reader_->is_done() && reader_->keep_alive() ? Phase::idle : Phase::lingering;
    reader_.reset();
    return respond(std::move(*response));
  }
  reader_->allow_body(std::min(std::get<Bytes>(decision), owner_.limits.uploads));
  if (reader_->is_done() || !reader_->expects_continue()) return enter(Phase::body);
  writer_.emplace(Response{.status = 100}, false, true);
  after_writing_ = Phase::body;
  enter(Phase::writing);
}

Need Connection::read_body() {
  reader_->read(input_);
  if (const Bytes received = reader_->received(); received > upload_.size()) {
    credit(received.count - upload_.size().count);
    upload_.set(received);
    owner_.keep_within_budgets();
    if (phase_ != Phase::body) return Need::nothing;
  }
  if (!reader_->is_done()) return receive();
  hand_over();
  return Need::nothing;
}

void Connection::hand_over() {
  Request request = reader_->take();
  after_writing_ = reader_->keep_alive() ? Phase::idle : Phase::lingering;
  reader_.reset();
  enter(Phase::handling);
  const auto pending = std::make_shared<PendingReply>(*this);
  Reply reply = [pending](Response response) { pending->send(std::move(response)); };
  if (!run_guarded([&] { owner_.handler.handle(std::move(request), std::move(reply)); })) {
    pending->send(std::nullopt);
  }
}

void Connection::respond(std::optional<Response> response) {
  const auto start = [&] {
    if (response->stream && !reads_chunks_) after_writing_ = Phase::lingering;
    writer_.emplace(std::move(*response), !is_head_, after_writing_ == Phase::idle);
  };
  if (!response || !run_guarded(start)) return respond_with(our_fault());
  enter(Phase::writing);
}

void Connection::respond_with(const Refusal& refusal, const Request& request) {
  const auto start = [&](Response response) {
    if (refusal.status() == 503) response.headers.emplace_back("Retry-After", seconds_before_retry);
    writer_.emplace(std::move(response), !is_head_, after_writing_ == Phase::idle);
  };
  if (!run_guarded(
          [&] { start(owner_.handler.refuse(request, refusal.status(), refusal.what())); })) {
    start({refusal.status(), "text/plain; charset=utf-8", refusal.what()});
  }
  enter(Phase::writing);
}

void Connection::ask_for_piece() {
  download_.set({});
  enter(Phase::handling);
  writer_->stream()([io = owner_.io, weak = weak_from_this()](Piece made) {
    boost::asio::post(*io, [weak, piece = std::move(made)]() mutable {
      const auto self = weak.lock();
      if (!self || self->phase_ != Phase::handling) return;
      if (piece.then == Piece::Then::broken) return self->close();
      self->writer_->add(std::move(piece));
      self->enter(Phase::writing);
      self->advance();
    });
  });
}

Need Connection::write() {
  const std::string_view unsent = writer_->unsent();
  if (unsent.empty() && writer_->stream()) {
    ask_for_piece();
    return Need::nothing;
  }
  if (unsent.empty()) {
    writer_.reset();
    download_.set({});
    is_head_ = false;
    // Closing with unread input sends a reset, which can destroy the response on its way.
    if (after_writing_ == Phase::lingering) transport_.end_writing();
    enter(after_writing_);
    return Need::nothing;
  }
  const Transfer sent = transport_.write(unsent);
  writer_->mark_sent(sent.count);
  credit(sent.count);
  if (sent.need == Need::writable) {
    download_.set(std::min(writer_->held(), Bytes{owner_.limits.downloads.count / 4}));
    owner_.keep_within_budgets();
  }
  return phase_ == Phase::closed ? Need::closing : sent.need;
}

}  // namespace judge::http
