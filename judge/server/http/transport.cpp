#include "server/http/transport.hpp"

#include <openssl/err.h>
#include <sys/socket.h>

#include <cerrno>
#include <utility>

#include "server/http/refusal.hpp"

namespace judge::http {
namespace {

Transfer plain_outcome(ssize_t result, Need if_blocked) {
  if (result > 0) return {static_cast<std::size_t>(result)};
  return {0, result < 0 && (errno == EAGAIN || errno == EINTR) ? if_blocked : Need::closing};
}

Transfer send_plainly(int socket, std::string_view bytes) {
  return plain_outcome(send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL), Need::writable);
}

// OpenSSL's own writer raises SIGPIPE, and were that ignored, our children would ignore it too.
const BIO_METHOD* writer_without_signal() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "send");
    BIO_meth_set_write(made, [](BIO* bio, const char* bytes, int size) {
      const Transfer sent = send_plainly(*static_cast<const int*>(BIO_get_data(bio)),
                                         {bytes, static_cast<std::size_t>(size)});
      BIO_clear_retry_flags(bio);
      if (sent.need == Need::writable) BIO_set_retry_write(bio);
      return sent.count > 0 ? static_cast<int>(sent.count) : -1;
    });
    BIO_meth_set_ctrl(
        made, [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
    return made;
  }();
  return method;
}

}  // namespace

Transfer Transport::read(std::span<char> buffer) {
  if (tls_) {
    if (const Need need = start_session(); need != Need::nothing) return {0, need};
  }
  if (!session_) {
    return plain_outcome(recv(socket_, buffer.data(), buffer.size(), 0), Need::readable);
  }
  ERR_clear_error();
  return outcome_of(SSL_read(session_.get(), buffer.data(), static_cast<int>(buffer.size())));
}

Transfer Transport::write(std::string_view bytes) {
  if (!session_) return send_plainly(socket_, bytes);
  ERR_clear_error();
  return outcome_of(SSL_write(session_.get(), bytes.data(), static_cast<int>(bytes.size())));
}

void Transport::end_writing() {
  if (session_) SSL_shutdown(session_.get());
  session_.reset();
  shutdown(socket_, SHUT_WR);
}

Need Transport::start_session() {
  char first = 0;
  const Need need = plain_outcome(recv(socket_, &first, 1, MSG_PEEK), Need::readable).need;
  if (need != Need::nothing) return need;
  SSL_CTX* context = std::exchange(tls_, nullptr);
  if (first != SSL3_RT_HANDSHAKE) {
    throw Refusal(400, "This server speaks HTTPS. Start its address with https://.");
  }
  session_.reset(SSL_new(context));
  if (!session_) return Need::closing;
  BIO* reader = BIO_new_socket(socket_, BIO_NOCLOSE);
  BIO* writer = BIO_new(writer_without_signal());
  SSL_set_bio(session_.get(), reader, writer);
  if (!reader || !writer) return Need::closing;
  BIO_set_data(writer, &socket_);
  BIO_set_init(writer, 1);
  SSL_set_accept_state(session_.get());
  return Need::nothing;
}

Transfer Transport::outcome_of(int result) const {
  if (result > 0) return {static_cast<std::size_t>(result)};
  switch (SSL_get_error(session_.get(), result)) {
    case SSL_ERROR_WANT_READ:
      return {0, Need::readable};
    case SSL_ERROR_WANT_WRITE:
      return {0, Need::writable};
    default:
      return {0, Need::closing};
  }
}

}  // namespace judge::http
