// Turns the bytes of one request into a Request. It does no input or output.
#pragma once

#include <boost/beast/http/basic_parser.hpp>
#include <optional>

#include "server/http/form.hpp"
#include "server/http/limits.hpp"
#include "server/http/message.hpp"

namespace judge::http {

/// Throws Refusal for a request that is malformed or beyond a limit, and is then of no more use.
class RequestReader : private boost::beast::http::basic_parser<true> {
 public:
  RequestReader(const Limits& limits, std::string peer);

  /// Removes from `input` what it can use. It stops at the end of the header, and is to be called
  /// again only after allow_body().
  void read(std::string& input);
  void allow_body(Bytes largest);

  using basic_parser::is_done;
  using basic_parser::is_header_done;
  using basic_parser::keep_alive;
  bool is_version_1_0() const { return is_version_1_0_; }
  bool is_head() const { return is_head_; }
  bool expects_continue() const;
  /// Of the body so far.
  Bytes received() const { return received_; }

  /// Once the header is done.
  const Request& request() const { return request_; }
  /// Once all is done.
  Request take();

 private:
  using Code = boost::beast::error_code;
  using Text = boost::beast::string_view;

  [[noreturn]] void refuse_long_header(std::string_view unread) const;
  void refuse_body_of(std::uint64_t more) const;

  void on_request_impl(boost::beast::http::verb, Text method, Text target, int version,
                       Code&) override;
  void on_field_impl(boost::beast::http::field, Text name, Text value, Code&) override;
  void on_header_impl(Code&) override;
  std::size_t on_body_impl(Text piece, Code&) override;
  void on_chunk_header_impl(std::uint64_t size, Text, Code&) override { refuse_body_of(size); }
  std::size_t on_chunk_body_impl(std::uint64_t, Text piece, Code& code) override {
    return on_body_impl(piece, code);
  }
  void on_response_impl(int, Text, int, Code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, Code&) override {}
  void on_finish_impl(Code&) override {}

  const Limits& limits_;
  Request request_;
  bool is_head_ = false;
  bool is_version_1_0_ = false;
  std::size_t header_size_ = 0;
  std::size_t header_lines_ = 0;
  Bytes largest_body_;
  Bytes received_;
  std::optional<MultipartParser> multipart_;
};

}  // namespace judge::http
