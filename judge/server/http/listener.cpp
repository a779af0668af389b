#include "server/http/listener.hpp"

#include <malloc.h>

#include <algorithm>
#include <boost/asio/basic_waitable_timer.hpp>
#include <list>

#include "server/http/certificate.hpp"
#include "server/http/connections.hpp"
#include "server/http/sockets.hpp"

namespace judge::http {
namespace {

using Timer = boost::asio::basic_waitable_timer<Connection::Clock,
                                                boost::asio::wait_traits<Connection::Clock>,
                                                boost::asio::io_context::executor_type>;

constexpr int accepts_per_turn = 32;
// Left to itself, malloc comes to keep large blocks in its heap, where growing bodies leave holes
// of twice their size.
constexpr int smallest_block_to_give_back = 256 << 10;
constexpr Seconds pause_after_failed_accept{0.1};

void after(Timer& timer, Seconds delay, std::function<void()> action) {
  timer.expires_after(std::chrono::duration_cast<Timer::duration>(delay));
  timer.async_wait([then = std::move(action)](const boost::system::error_code& error) {
    if (!error) then();
  });
}

struct Acceptor {
  Acceptor(boost::asio::io_context& io, Fd listening)
      : socket(io, std::move(listening)), pause(io.get_executor()) {}

  WatchedSocket socket;
  Timer pause;

  void keep_accepting(Connections& connections) {
    socket.when(Need::readable, [&] {
      try {
        for (int count = 0; count < accepts_per_turn; ++count) {
          auto accepted = accept_from(socket.number());
          if (!accepted) break;
          connections.add(std::move(*accepted));
        }
        keep_accepting(connections);
      } catch (const std::exception&) {
        // The socket stays readable, so trying again at once would take a whole core.
        after(pause, pause_after_failed_accept, [&] { keep_accepting(connections); });
      }
    });
  }
};

// One timer for all costs less than one that each read and write would have to move.
void keep_checking_deadlines(Timer& timer, Connections& connections) {
  const Limits& limits = connections.limits;
  const Seconds shortest =
      std::min({limits.header_time, limits.idle_time, limits.most_lag, limits.linger_time});
  after(timer, shortest / 10, [&] {
    connections.check_deadlines();
    keep_checking_deadlines(timer, connections);
  });
}

}  // namespace

struct Listener::State {
  std::shared_ptr<boost::asio::io_context> io = std::make_shared<boost::asio::io_context>();
  Limits limits;
  TlsContext tls;
  std::uint16_t port = 0;
  std::list<Acceptor> acceptors;
};

Listener::Listener(const Endpoint& endpoint, const Limits& limits)
    : state_(std::make_unique<State>()) {
  mallopt(M_MMAP_THRESHOLD, smallest_block_to_give_back);
  state_->limits = limits;
  state_->limits.connections = make_room_for_connections(limits.connections);
  if (endpoint.certificate) state_->tls = make_tls_context(*endpoint.certificate);
  ListeningSockets listening = listen_on(endpoint.host, endpoint.port);
  state_->port = listening.port;
  for (Fd& socket : listening.sockets) {
    state_->acceptors.emplace_back(*state_->io, std::move(socket));
  }
}

Listener::~Listener() = default;

std::uint16_t Listener::port() const { return state_->port; }

void Listener::run(const Handler& handler) {
  Connections connections(state_->io, state_->tls.get(), state_->limits, handler);
  Timer timer(state_->io->get_executor());
  keep_checking_deadlines(timer, connections);
  for (Acceptor& acceptor : state_->acceptors) acceptor.keep_accepting(connections);
  state_->io->run();
}

void Listener::stop() { state_->io->stop(); }

}  // namespace judge::http
