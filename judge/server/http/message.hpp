// HTTP requests and responses as plain values.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fd.hpp"

namespace judge::http {

/// A field of a form, or a parameter of a query.
struct Field {
  std::string name;
  std::string value;
  /// As the client gave it, and so unsafe as a path. Empty unless the field is an uploaded file.
  std::string file_name;
};

struct Request {
  /// A HEAD request comes as a GET, and its response's body is not sent.
  std::string method;
  /// The path and the query, as they were sent.
  std::string target;
  /// Decoded, and without empty ones: {"problems", "a b"} for /problems/a%20b/. One may be ".." or
  /// hold a slash, so they are unsafe as paths.
  std::vector<std::string> segments;
  /// By their names in lower case. Lines of one name are joined into a list.
  std::map<std::string, std::string, std::less<>> headers;
  /// The client's IP address.
  std::string peer;
  /// The query's, and then those of a URL-encoded or multipart form.
  std::vector<Field> fields;
  /// Empty if it was a form.
  std::string body;

  /// These three are empty if there is none of that name, and otherwise give the first.
  std::string_view header(std::string_view name) const;
  std::string_view field(std::string_view name) const;
  std::string_view cookie(std::string_view name) const;
};

/// A part of a body that is made while it is sent.
struct Piece {
  /// A body that is `broken` ends the connection at once, so that it is not taken for whole.
  enum class Then { more, end, broken };

  /// It may be empty.
  std::string text;
  Then then = Then::more;
};

/// Must be called once, at any time and from any thread.
using Deliver = std::function<void(Piece)>;
/// Is asked for each piece once the last has been sent, on the thread that serves every connection,
/// which it must not block. It is destroyed when the body or the connection ends.
using Stream = std::function<void(Deliver)>;

struct Response {
  unsigned status = 200;
  std::string media_type;
  std::string body;
  /// The length and the connection's are added. A line break in one makes the response a 500.
  std::vector<std::pair<std::string, std::string>> headers;
  /// An open file that is sent in place of `body`, piece by piece.
  std::shared_ptr<const Fd> file;
  /// Makes what follows `body`.
  Stream stream;
};

/// Sends the response. It may be kept, and called from any thread. Only the first call counts, and
/// if its last copy goes uncalled, the client is told 500.
using Reply = std::function<void(Response)>;

/// As one segment of a path, or one value of a query.
std::string percent_encoded(std::string_view text);

/// "localhost" for "localhost:80", and "::1" for "[::1]:80".
std::string_view without_port(std::string_view host);
bool is_ip_address(std::string_view name);
/// "localhost", or a loopback address.
bool is_loopback(std::string_view name);

}  // namespace judge::http
