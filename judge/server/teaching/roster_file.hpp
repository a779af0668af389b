// The students in a gradebook export, a table with headings, or a bare list.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace judge::server {

struct RosterEntry {
  std::size_t line = 0;
  /// As the file has it. No two entries have the same, nor the same login.
  std::string id;
  std::string login;
  /// The key in `identifiers` that the login came from.
  std::string login_kind;
  /// Empty if the file has none.
  std::string name;
  /// Folded, by kind: login_key, email_key, or the heading of a column of ids.
  std::map<std::string, std::string> identifiers;
};

inline constexpr const char* login_key = "login";
inline constexpr const char* email_key = "email";

/// As UTF-8, with single spaces between its words.
std::string tidy_cell(std::string_view cell);

/// Throws Error, with `file` and the line, unless there are students and all can be told apart.
std::vector<RosterEntry> read_roster(const std::string& file, std::string_view bytes);

}  // namespace judge::server
