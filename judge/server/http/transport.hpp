// Reads and writes a non-blocking socket, plainly or by TLS. OpenSSL is given the socket itself,
// because Asio's TLS stream keeps about 70 KiB of buffers for as long as a connection is open.
#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <span>
#include <string_view>

namespace judge::http {

/// What has to happen before a connection can go on.
enum class Need { nothing, readable, writable, reply, closing };

struct Transfer {
  /// More than 0 exactly when nothing is needed.
  std::size_t count = 0;
  Need need = Need::nothing;
};

class Transport {
 public:
  /// Owns neither. Without `tls` it is plain.
  Transport(int socket, SSL_CTX* tls) : socket_(socket), tls_(tls) {}
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;

  /// If a client speaks plainly where TLS is due, this throws Refusal, and writing is then plain.
  Transfer read(std::span<char> buffer);
  /// After a need, it must be given the same bytes again.
  Transfer write(std::string_view bytes);
  /// Tells the client that no more will come. Reading is then plain, and good only for discarding.
  void end_writing();

 private:
  Need start_session();
  Transfer outcome_of(int result) const;

  int socket_;
  /// Until the client's first byte.
  SSL_CTX* tls_;
  std::unique_ptr<SSL, decltype(&SSL_free)> session_{nullptr, SSL_free};
};

}  // namespace judge::http
