// Reads compilers' and runtimes' messages for the causes of a failure that may not be a student's.
#pragma once

#include <compare>
#include <set>
#include <string>
#include <string_view>

namespace judge {

struct Cause {
  enum class Kind { library, command, file, definition, duplicate, teachers_line, every_case };

  Kind kind = Kind::library;
  /// Such as "numpy" or "main.cpp:12".
  std::string name;

  /// It is something to install.
  bool is_dependency() const { return kind == Kind::library || kind == Kind::command; }

  friend auto operator<=>(const Cause&, const Cause&) = default;
};

/// Such as "the library numpy was not found".
std::string describe(const Cause& cause);

/// "boost/" for "boost/any.hpp", and "org.apache" for "org.apache.commons.io".
std::string library_holding(std::string_view part);

/// Files by their names without folders.
struct KnownFiles {
  std::set<std::string, std::less<>> teachers;
  std::set<std::string, std::less<>> students;
};

/// What the messages say was not found, and the lines of the teacher's files that they blame.
std::set<Cause> causes_in(std::string_view messages, const KnownFiles& files);

}  // namespace judge
