#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <functional>
#include <utility>

#include "base/fd.hpp"
#include "server/http/transport.hpp"

namespace judge::http {

/// A socket of which Asio tells us when it is ready. Waiting so needs no buffer.
class WatchedSocket {
 public:
  WatchedSocket(boost::asio::io_context& io, Fd socket)
      : socket_(std::move(socket)), watch_(io.get_executor(), socket_.number()) {}
  ~WatchedSocket() { watch_.release(); }

  int number() const { return socket_.number(); }

  /// Calls `action` once, when the socket is readable or writable, or has failed.
  void when(Need need, std::function<void()> action) {
    watch_.async_wait(need == Need::writable ? Watch::wait_write : Watch::wait_read,
                      [then = std::move(action)](const boost::system::error_code& error) {
                        if (error != boost::asio::error::operation_aborted) then();
                      });
  }

 private:
  /// Naming the executor saves compiling the general one.
  using Watch = boost::asio::posix::basic_stream_descriptor<boost::asio::io_context::executor_type>;

  Fd socket_;
  Watch watch_;
};

}  // namespace judge::http
