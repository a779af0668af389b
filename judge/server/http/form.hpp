// Paths, queries and forms. All throw Refusal for what is malformed or has too many parts, and for
// a NUL anywhere but in an uploaded file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/http/message.hpp"

namespace judge::http {

/// `status` refuses more than `most` segments or fields.
struct CountLimit {
  std::size_t most = 0;
  unsigned status = 413;

  /// Throws if there is no room for one beyond `count`.
  void check_room(std::size_t count, std::string_view plural) const;
};

std::vector<std::string> parse_path(std::string_view path, CountLimit limit);
/// A query, or a form of type application/x-www-form-urlencoded.
std::vector<Field> parse_url_encoded(std::string_view text, CountLimit limit);

/// Reads multipart/form-data as it arrives, in pieces of any size, and keeps only the fields.
class MultipartParser {
 public:
  /// `content_type` is that header's value, which has the boundary.
  MultipartParser(std::string_view content_type, CountLimit limit);

  void put(std::string_view piece);
  /// A file input in which nothing was chosen is left out.
  std::vector<Field> finish();

 private:
  enum class Place { preamble, header, content, epilogue };

  /// Both consume from `rest`, and return whether they reached the end of their place.
  bool read_content(std::string_view& rest);
  bool read_header(std::string_view& rest);
  void begin_field(std::string_view header);
  void end_field();

  CountLimit limit_;
  std::string delimiter_;
  Place place_ = Place::preamble;
  /// An unfinished header, or what may be the start of a delimiter. The first delimiter need not
  /// follow a line, so one's end is supplied.
  std::string unread_ = "\r\n";
  /// How much of an unfinished header is known not to hold its end.
  std::size_t searched_ = 0;
  bool is_file_input_ = false;
  std::vector<Field> fields_;
};

}  // namespace judge::http
