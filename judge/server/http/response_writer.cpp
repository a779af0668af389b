#include "server/http/response_writer.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <boost/beast/http/status.hpp>
#include <ctime>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::http {
namespace {

constexpr Bytes piece_size = kib(32);

void append_header(std::string& text, std::string_view name, std::string_view value) {
  const auto breaks_name = [](char c) { return c <= ' ' || c > '~' || c == ':'; };
  const auto breaks_value = [](char c) { return c == '\r' || c == '\n' || c == '\0'; };
  if (name.empty() || std::ranges::any_of(name, breaks_name) ||
      std::ranges::any_of(value, breaks_value)) {
    throw Error("the response header \"{}\" has a character that cannot be sent", name);
  }
  text.append(name).append(": ").append(value).append("\r\n");
}

std::string current_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", parts);
}

}  // namespace

ResponseWriter::ResponseWriter(Response response, bool with_body, bool keep_alive)
    : body_(std::move(response.body)), file_(std::move(response.file)) {
  const unsigned status = response.status;
  if (status < 100 || status > 599) throw Error("{} is no HTTP status", status);
  const std::string_view phrase =
      boost::beast::http::obsolete_reason(boost::beast::http::int_to_status(status));
  piece_ = fmt::format("HTTP/1.1 {} {}\r\n", status, phrase);
  if (status >= 200) {
    append_header(piece_, "Date", current_date());
    append_header(piece_, "Connection", keep_alive ? "keep-alive" : "close");
  }
  if (response.stream) {
    is_chunked_ = keep_alive;
    if (is_chunked_) append_header(piece_, "Transfer-Encoding", "chunked");
    if (with_body) {
      stream_ = std::move(response.stream);
      add({std::move(body_)});
    }
  } else if (status >= 200 && status != 204 && status != 304) {
    const std::uint64_t length = file_ ? file_->size().count : body_.size();
    append_header(piece_, "Content-Length", std::to_string(length));
    if (with_body) size_ = length;
  }
  if (!response.media_type.empty()) append_header(piece_, "Content-Type", response.media_type);
  for (const auto& [name, value] : response.headers) {
    const std::string key = lowercase(name);
    if (key == "content-length" || key == "transfer-encoding" || key == "connection") continue;
    append_header(piece_, name, value);
  }
  piece_ += "\r\n";
  append_piece();
}

std::string_view ResponseWriter::unsent() {
  if (sent_ == piece_.size()) {
    piece_.clear();
    sent_ = 0;
    append_piece();
  }
  return std::string_view(piece_).substr(sent_);
}

void ResponseWriter::add(Piece piece) {
  body_ = std::move(piece.text);
  if (is_chunked_ && !body_.empty()) body_ = fmt::format("{:x}\r\n{}\r\n", body_.size(), body_);
  if (piece.then == Piece::Then::end) {
    stream_ = nullptr;
    if (is_chunked_) body_ += "0\r\n\r\n";
  }
  size_ = body_.size();
  offset_ = 0;
}

void ResponseWriter::append_piece() {
  const std::uint64_t count = std::min(piece_size.count, size_ - offset_);
  if (count == 0) return;
  if (file_) {
    const std::string content = file_->read({count}, offset_);
    if (content.size() < count) throw Error("a file became shorter while it was being sent");
    piece_ += content;
  } else {
    piece_.append(body_, offset_, count);
  }
  offset_ += count;
}

}  // namespace judge::http
