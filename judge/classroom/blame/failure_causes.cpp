#include "classroom/blame/failure_causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <vector>

#include "base/text.hpp"

namespace judge {
namespace {

/// The name of what is missing or doubled stands between two texts. An empty second one is the
/// line's end.
struct MessagePattern {
  Cause::Kind kind;
  std::string_view before;
  std::string_view after;
};

constexpr auto message_patterns = [] {
  using enum Cause::Kind;
  return std::to_array<MessagePattern>({
      // C and C++
      {library, "fatal error: ", ": No such file or directory"},
      {library, "fatal error: ", " file not found"},
      {library, "cannot find -l", ""},
      {library, "library not found: ", ""},
      {library, "error while loading shared libraries: ", ":"},
      {definition, "undefined reference to ", ""},
      {definition, "undefined symbol: ", ""},
      {duplicate, "multiple definition of ", ""},
      {duplicate, "duplicate symbol: ", ""},
      {definition, "error: ", " was not declared in this scope"},
      {definition, "use of undeclared identifier ", ""},
      {command, "make: ", ": No such file or directory"},
      // Python
      {library, "No module named ", ""},
      {definition, "cannot import name ", " from"},
      {definition, "NameError: name ", " is not defined"},
      {file, "No such file or directory: ", ""},
      // Java
      {library, "error: package ", " does not exist"},
      {library, "ClassNotFoundException: ", ""},
      {definition, "symbol:   class ", ""},
      {definition, "symbol:   variable ", ""},
      {definition, "there is no ", " method to start"},
      {file, "FileNotFoundException: ", " (No such file"},
      {file, "NoSuchFileException: ", ""},
      // JavaScript
      {library, "Cannot find module ", ""},
      {library, "Cannot find package ", " imported"},
      {file, "no such file or directory, open ", ""},
      // Rust, Go, C# and Bash
      {library, "can't find crate for ", ""},
      {library, "unresolved import ", ""},
      {library, "use of undeclared crate or module ", ""},
      {library, "unresolved module or unlinked crate ", ""},
      {library, "no required module provides package ", ":"},
      {library, "no required module provides package ", ";"},
      {library, "type or namespace name ", " could not be found"},
      {command, ": ", ": command not found"},
  });
}();

std::optional<Cause> cause_matching(const MessagePattern& pattern, std::string_view line) {
  std::size_t start = line.find(pattern.before);
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t end =
      pattern.after.empty() ? line.size() : line.find(pattern.after, start + pattern.before.size());
  if (end == std::string_view::npos) return std::nullopt;
  start = line.rfind(pattern.before, end - pattern.before.size()) + pattern.before.size();
  std::string_view name = trim(line.substr(start, end - start));
  if (name.starts_with('\'') || name.starts_with('`')) {
    name = name.substr(1, name.find_first_of("'`", 1) - 1);
  }
  // A linker adds its reason, and Rust the rest of a path.
  if (pattern.kind == Cause::Kind::library) name = name.substr(0, name.find(':'));
  // mold names the object files first.
  if (const std::size_t last = name.rfind(".o: "); last != name.npos) name.remove_prefix(last + 4);
  // A runtime may give the path of the run's own folder.
  if (name.starts_with('/')) name.remove_prefix(name.rfind('/') + 1);
  return name.empty() ? std::nullopt : std::optional(Cause{pattern.kind, shorten(name, 100)});
}

struct SourcePlace {
  std::string_view file;
  std::string_view line;
};

// The first `file:12`, `file(12` or `file", line 12` that names one of the files.
std::optional<SourcePlace> place_in(std::string_view text, const KnownFiles& files) {
  const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  for (std::size_t end = 0; (end = text.find_first_of(":(\"", end + 1)) != text.npos;) {
    constexpr std::string_view pythons_way = "\", line ";
    std::string_view number = text.substr(end);
    number.remove_prefix(number.starts_with(pythons_way) ? pythons_way.size() : 1);
    number = number.substr(0, std::ranges::find_if_not(number, is_digit) - number.begin());
    if (number.empty()) continue;
    for (const char* starts_after : {"/(\"", "/(\" "}) {
      const std::size_t start = text.find_last_of(starts_after, end - 1) + 1;
      const std::string_view name = text.substr(start, end - start);
      if (files.teachers.contains(name) || files.students.contains(name)) return {{name, number}};
    }
  }
  return std::nullopt;
}

// A compiler names each error's place. Of a stack trace only the innermost frame counts, which
// Python prints last and the others first.
std::vector<SourcePlace> blamed_places(const std::vector<std::string_view>& lines,
                                       const KnownFiles& files) {
  std::vector<SourcePlace> errors;
  std::optional<SourcePlace> innermost;
  for (const std::string_view line : lines) {
    const auto place = place_in(line, files);
    if (!place) continue;
    if (line.find("error:") != line.npos) errors.push_back(*place);
    if (!innermost || trim(line).starts_with("File \"")) innermost = place;
  }
  if (errors.empty() && innermost) errors.push_back(*innermost);
  return errors;
}

}  // namespace

std::string describe(const Cause& cause) {
  constexpr std::array patterns{"the library {} was not found",
                                "the command {} was not found",
                                "the file {} was not found",
                                "{} is not defined",
                                "{} is defined twice",
                                "the error is at {}, in the problem's own code",
                                "{} on every case"};
  return fmt::format(fmt::runtime(patterns.at(static_cast<std::size_t>(cause.kind))), cause.name);
}

std::string library_holding(std::string_view part) {
  const std::size_t slash = part.find('/');
  const std::size_t dot = part.find('.');
  if (part.empty() || dot == 0) return std::string(part);
  return std::string(part.substr(0, slash != part.npos ? slash + 1 : part.find('.', dot + 1)));
}

std::set<Cause> causes_in(std::string_view messages, const KnownFiles& files) {
  std::set<Cause> causes;
  const std::vector<std::string_view> lines = split(messages, '\n');
  for (const std::string_view line : lines) {
    for (const MessagePattern& pattern : message_patterns) {
      if (auto cause = cause_matching(pattern, line)) causes.insert(std::move(*cause));
    }
  }
  if (files.teachers.empty()) return causes;
  for (const auto& [file, line] : blamed_places(lines, files)) {
    if (!files.teachers.contains(file)) continue;
    causes.insert({Cause::Kind::teachers_line, fmt::format("{}:{}", file, line)});
  }
  return causes;
}

}  // namespace judge
