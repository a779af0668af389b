// Turns a Response into bytes, a piece at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/http/message.hpp"

namespace judge::http {

class ResponseWriter {
 public:
  /// Throws Error if the status or a header cannot be sent as it is, as with a line break in it.
  /// A stream goes in chunks if the connection is kept alive, and otherwise ends with it.
  ResponseWriter(Response response, bool with_body, bool keep_alive);

  /// What to send next, which is empty at the end or until the stream's next piece. Throws Error if
  /// the file has become shorter.
  std::string_view unsent();
  void mark_sent(std::size_t count) { sent_ += count; }

  /// Empty unless more pieces are to come.
  const Stream& stream() const { return stream_; }
  /// Once all before it has been sent.
  void add(Piece piece);

  /// The memory that it holds.
  Bytes held() const { return {piece_.size() + body_.size()}; }

 private:
  void append_piece();

  std::string body_;
  std::shared_ptr<const Fd> file_;
  Stream stream_;
  bool is_chunked_ = false;
  /// Of the body or the file.
  std::uint64_t size_ = 0;
  std::uint64_t offset_ = 0;
  std::string piece_;
  std::size_t sent_ = 0;
};

}  // namespace judge::http
