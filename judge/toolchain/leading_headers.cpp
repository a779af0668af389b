#include "toolchain/leading_headers.hpp"

#include <algorithm>

#include "toolchain/scanner.hpp"

namespace judge {
namespace {

constexpr std::size_t most_leading_headers = 64;

// The name of the next directive, if only blank lines and comments come before it.
std::string_view next_directive(SourceScanner& scanner) {
  Lexeme first = scanner.next_nonblank();
  while (first.kind == Lexeme::Kind::newline) first = scanner.next_nonblank();
  return first.text == "#" ? scanner.next_nonblank().text : "";
}

// What follows "#include". Of the names in quotes, only one is surely the library's.
std::string included_library_header(SourceScanner& scanner) {
  const Lexeme opener = scanner.next_nonblank();
  if (opener.text.starts_with('"') && opener.content == whole_standard_library) {
    return whole_standard_library;
  }
  if (opener.text != "<") return {};
  std::string name;
  for (Lexeme part = scanner.next(); part.text != ">"; part = scanner.next()) {
    if (part.ends_line()) return {};
    name += part.text;
  }
  return name;
}

}  // namespace

bool is_library_header_name(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_+./";
  return !name.empty() && name.size() < 100 && name.front() != '/' && name.front() != '.' &&
         name.find_first_not_of(allowed) == std::string_view::npos &&
         name.find("..") == std::string_view::npos;
}

Words leading_headers(std::string_view text) {
  Words headers;
  SourceScanner scanner(text, Syntax::cpp);
  while (headers.size() < most_leading_headers) {
    const std::string_view directive = next_directive(scanner);
    if (directive == "define" && headers.empty()) {
      scanner.skip_line();
      continue;
    }
    if (directive != "include") break;
    const std::string name = included_library_header(scanner);
    if (name == whole_standard_library && headers.empty()) return {name};
    if (name == whole_standard_library || !is_library_header_name(name)) break;
    headers.push_back(name);
    if (!scanner.next_nonblank().ends_line()) break;
  }
  return headers;
}

Words leading_headers(const Unit& unit) {
  std::optional<Words> shared;
  for (const std::string& name : unit.sources) {
    Words own = leading_headers(unit.files.at(name).content);
    // A list of one is right for any source: it stands for nothing but that header.
    if (own == Words{whole_standard_library}) return own;
    if (shared) own.erase(std::ranges::mismatch(own, *shared).in1, own.end());
    shared = std::move(own);
  }
  Words headers = shared.value_or(Words{});
  const auto is_own = [&](const std::string& name) { return unit.files.contains(name); };
  headers.erase(std::ranges::find_if(headers, is_own), headers.end());
  return headers;
}

}  // namespace judge
