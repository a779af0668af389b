#include "server/http/form.hpp"

#include <algorithm>
#include <boost/url/pct_string_view.hpp>
#include <optional>

#include "base/text.hpp"
#include "server/http/refusal.hpp"

namespace judge::http {
namespace {

constexpr std::size_t npos = std::string_view::npos;
// RFC 2046.
constexpr std::size_t longest_boundary = 70;
constexpr Bytes largest_part_header = kib(8);

[[noreturn]] void refuse_form(std::string_view fault) {
  throw Refusal(400, fmt::format("The form is malformed: {}.", fault));
}

void refuse_nul(std::string_view text) {
  if (text.find('\0') != npos) throw Refusal(400, "The request has a NUL character in its text.");
}

// Removes the text up to the separator, and that, from `rest`.
std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

std::string percent_decoded(std::string_view text, bool plus_is_space) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded) throw Refusal(400, "The request has a % without two hexadecimal digits after it.");
  boost::urls::encoding_opts options;
  options.space_as_plus = plus_is_space;
  std::string decoded = encoded->decode(options);
  refuse_nul(decoded);
  return decoded;
}

// Browsers write a quote as %22 and leave backslashes alone, even last ones, where other clients
// write \". So the closing quote is the one that ends the parameter.
std::string take_quoted(std::string_view& rest) {
  for (std::size_t end = rest.find('"', 1); end != npos; end = rest.find('"', end + 1)) {
    const std::size_t next = rest.find_first_not_of(" \t", end + 1);
    if (next != npos && rest[next] != ';') continue;
    const std::string_view text = rest.substr(1, end - 1);
    rest.remove_prefix(next == npos ? rest.size() : next + 1);
    return replace_all(text, "\\\"", "\"");
  }
  refuse_form("a quote is not closed");
}

// From a header's value such as `form-data; name="code"`.
std::optional<std::string> parameter_of(std::string_view rest, std::string_view wanted) {
  take_until(rest, ';');
  while (!rest.empty()) {
    const std::string name = lowercase(trim(take_until(rest, '=')));
    rest = trim(rest);
    std::string value =
        rest.starts_with('"') ? take_quoted(rest) : std::string(trim(take_until(rest, ';')));
    if (name == wanted) return value;
  }
  return std::nullopt;
}

// The HTML standard escapes these three in a name, and not the percent sign itself.
std::string unescaped_name(std::string_view name) {
  return replace_all(replace_all(replace_all(name, "%22", "\""), "%0D", "\r"), "%0A", "\n");
}

}  // namespace

void CountLimit::check_room(std::size_t count, std::string_view plural) const {
  if (count < most) return;
  throw Refusal(status, fmt::format("The request has more than {} {}.", most, plural));
}

std::vector<std::string> parse_path(std::string_view path, CountLimit limit) {
  std::vector<std::string> segments;
  while (!path.empty()) {
    const std::string_view segment = take_until(path, '/');
    if (segment.empty()) continue;
    limit.check_room(segments.size(), "parts in its path");
    segments.push_back(percent_decoded(segment, false));
  }
  return segments;
}

std::vector<Field> parse_url_encoded(std::string_view text, CountLimit limit) {
  std::vector<Field> fields;
  while (!text.empty()) {
    std::string_view pair = take_until(text, '&');
    if (pair.empty()) continue;
    limit.check_room(fields.size(), "fields");
    const std::string_view name = take_until(pair, '=');
    fields.push_back({percent_decoded(name, true), percent_decoded(pair, true)});
  }
  return fields;
}

MultipartParser::MultipartParser(std::string_view content_type, CountLimit limit) : limit_(limit) {
  const std::string boundary = parameter_of(content_type, "boundary").value_or("");
  if (boundary.empty() || boundary.size() > longest_boundary) {
    refuse_form("its Content-Type has no usable boundary");
  }
  delimiter_ = "\r\n--" + boundary;
}

void MultipartParser::put(std::string_view piece) {
  unread_ += piece;
  std::string_view rest = unread_;
  for (bool goes_on = true; goes_on && place_ != Place::epilogue;) {
    goes_on = place_ == Place::header ? read_header(rest) : read_content(rest);
  }
  unread_.erase(0, place_ == Place::epilogue ? npos : unread_.size() - rest.size());
}

std::vector<Field> MultipartParser::finish() {
  if (place_ != Place::epilogue) refuse_form("it ends before its last boundary");
  return std::move(fields_);
}

bool MultipartParser::read_content(std::string_view& rest) {
  const std::size_t end = rest.find(delimiter_);
  const std::size_t certain =
      end != npos ? end : rest.size() - std::min(rest.size(), delimiter_.size() - 1);
  if (place_ == Place::content) fields_.back().value += rest.substr(0, certain);
  rest.remove_prefix(certain);
  if (end == npos) return false;
  rest.remove_prefix(delimiter_.size());
  if (place_ == Place::content) end_field();
  place_ = Place::header;
  searched_ = 0;
  return true;
}

bool MultipartParser::read_header(std::string_view& rest) {
  if (rest.starts_with("--")) {
    place_ = Place::epilogue;
    return true;
  }
  constexpr std::string_view empty_line = "\r\n\r\n";
  const std::size_t end = rest.substr(0, largest_part_header.count).find(empty_line, searched_);
  if (end == npos) {
    if (rest.size() >= largest_part_header.count) refuse_form("a field's header is too long");
    searched_ = rest.size() - std::min(rest.size(), empty_line.size());
    return false;
  }
  begin_field(rest.substr(0, end));
  rest.remove_prefix(end + empty_line.size());
  place_ = Place::content;
  return true;
}

void MultipartParser::begin_field(std::string_view header) {
  limit_.check_room(fields_.size(), "fields");
  refuse_nul(header);
  if (!trim(take_until(header, '\n')).empty()) refuse_form("text follows a boundary");
  while (!header.empty()) {
    std::string_view line = trim(take_until(header, '\n'));
    if (lowercase(take_until(line, ':')) != "content-disposition") continue;
    const auto name = parameter_of(line, "name");
    if (!name) break;
    const auto file_name = parameter_of(line, "filename");
    is_file_input_ = file_name.has_value();
    fields_.push_back({unescaped_name(*name), "", unescaped_name(file_name.value_or(""))});
    return;
  }
  refuse_form("a field has no name");
}

void MultipartParser::end_field() {
  const Field& field = fields_.back();
  if (!field.file_name.empty()) return;
  refuse_nul(field.value);
  if (is_file_input_ && field.value.empty()) fields_.pop_back();
}

}  // namespace judge::http
