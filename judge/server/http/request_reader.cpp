#include "server/http/request_reader.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "server/http/refusal.hpp"

namespace judge::http {
namespace {

// Beast 1.81 fails an assertion if it is twice shown less than this, the least that can remain.
constexpr std::string_view last_chunk = "0\r\n\r\n";

std::string media_type_of(const Request& request) {
  const std::string_view value = request.header("content-type");
  return lowercase(trim(value.substr(0, value.find(';'))));
}

[[noreturn]] void refuse_target(const Limits& limits) {
  throw Refusal(414, fmt::format("The address is longer than {}.", to_string(limits.target)));
}

[[noreturn]] void refuse_syntax(std::string_view fault) {
  throw Refusal(400, fmt::format("The request is not valid HTTP: {}.", fault));
}

}  // namespace

RequestReader::RequestReader(const Limits& limits, std::string peer) : limits_(limits) {
  request_.peer = std::move(peer);
  // Beast's limits are left out: that of a header starts again with each piece of it.
  header_limit(UINT32_MAX);
  body_limit(boost::none);
}

void RequestReader::read(std::string& input) {
  const bool is_in_header = !is_header_done();
  std::string_view rest = input;
  while (!rest.empty() && !is_done() && is_in_header != is_header_done()) {
    if (!is_in_header && chunked() && rest.size() < last_chunk.size()) break;
    Code code;
    const std::size_t used = put(boost::asio::const_buffer(rest.data(), rest.size()), code);
    rest.remove_prefix(used);
    if (is_in_header) header_size_ += used;
    if (code == boost::beast::http::error::need_more) break;
    if (code) refuse_syntax(code.message());
  }
  if (is_in_header) {
    if (header_size_ + (is_header_done() ? 0 : rest.size()) > limits_.header.count) {
      refuse_long_header(input);
    }
  } else if (!is_done() && rest.size() > limits_.header.count) {
    refuse_syntax("a chunk's header is too long");
  }
  input.erase(0, input.size() - rest.size());
}

void RequestReader::allow_body(Bytes largest) {
  largest_body_ = largest;
  if (is_done()) return;
  refuse_body_of(content_length().value_or(0));
  if (media_type_of(request_) == "multipart/form-data") {
    multipart_.emplace(request_.header("content-type"), CountLimit{limits_.form_fields});
  }
}

bool RequestReader::expects_continue() const {
  return !is_version_1_0_ && lowercase(request_.header("expect")) == "100-continue";
}

Request RequestReader::take() {
  std::vector<Field> form;
  if (multipart_) {
    form = multipart_->finish();
  } else if (media_type_of(request_) == "application/x-www-form-urlencoded") {
    form = parse_url_encoded(std::exchange(request_.body, {}), {limits_.form_fields});
  }
  std::ranges::move(form, std::back_inserter(request_.fields));
  return std::move(request_);
}

void RequestReader::refuse_long_header(std::string_view unread) const {
  if (request_.target.empty() && unread.find('\n') > limits_.target.count) refuse_target(limits_);
  throw Refusal(431, fmt::format("The request's header is larger than {}. Clearing this site's "
                                 "cookies may help.",
                                 to_string(limits_.header)));
}

void RequestReader::refuse_body_of(std::uint64_t more) const {
  if (more <= largest_body_.count - received_.count) return;
  throw Refusal(413, fmt::format("The upload is larger than {}.", to_string(largest_body_)));
}

void RequestReader::on_request_impl(boost::beast::http::verb, Text method, Text target, int version,
                                    Code&) {
  is_head_ = method == "HEAD";
  is_version_1_0_ = version == 10;
  if (target.size() > limits_.target.count) refuse_target(limits_);
  if (!target.starts_with('/')) refuse_syntax("its path does not start with /");
  request_.method = is_head_ ? Text("GET") : method;
  request_.target = target;
  const std::string_view path = target.substr(0, target.find('?'));
  const CountLimit limit{limits_.header_items, 414};
  request_.segments = parse_path(path, limit);
  if (path.size() < target.size()) {
    request_.fields = parse_url_encoded(target.substr(path.size() + 1), limit);
  }
}

void RequestReader::on_field_impl(boost::beast::http::field, Text name, Text value, Code&) {
  // Lines after a chunked body come too late for `admit` to see them.
  if (is_header_done()) return;
  CountLimit{limits_.header_items, 431}.check_room(header_lines_++, "header lines");
  const auto [entry, is_new] = request_.headers.try_emplace(lowercase(name), value);
  if (is_new) return;
  const std::string& key = entry->first;
  if (key == "host" || key == "content-length" || key == "content-type") {
    refuse_syntax(fmt::format("it has two {} lines", key));
  }
  entry->second.append(key == "cookie" ? "; " : ", ").append(value);
}

void RequestReader::on_header_impl(Code&) {
  if (!is_version_1_0_ && !request_.headers.contains("host")) refuse_syntax("it has no host line");
  if (request_.headers.contains("transfer-encoding") &&
      (is_version_1_0_ || lowercase(request_.header("transfer-encoding")) != "chunked")) {
    refuse_syntax("its transfer encoding is not supported");
  }
  if (request_.header("content-length").find(',') != std::string_view::npos) {
    refuse_syntax("it has two lengths");
  }
}

std::size_t RequestReader::on_body_impl(Text piece, Code&) {
  received_.count += piece.size();
  if (multipart_) {
    multipart_->put(piece);
  } else {
    request_.body.append(piece);
  }
  return piece.size();
}

}  // namespace judge::http
