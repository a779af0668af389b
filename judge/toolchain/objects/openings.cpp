#include "toolchain/objects/openings.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/objects/seen_files.hpp"
#include "toolchain/scanner.hpp"

namespace judge {
namespace {

constexpr std::size_t most_opening_lines = 32;

struct Directive {
  /// Without its comments, and with one space for each run of blanks.
  std::string text;
  std::size_t end = 0;
};

// Those that come before any code.
std::vector<Directive> leading_directives(std::string_view text) {
  std::vector<Directive> directives;
  SourceScanner scanner(text, Syntax::cpp);
  while (directives.size() < most_opening_lines) {
    Lexeme part = scanner.next_nonblank();
    if (part.kind == Lexeme::Kind::newline) continue;
    if (part.text != "#") break;
    std::string line;
    for (; !part.ends_line(); part = scanner.next()) {
      if (part.is_blank() && part.text.find('\n') != std::string_view::npos) return directives;
      if (!part.is_blank() || !line.ends_with(' ')) line += part.is_blank() ? " " : part.text;
    }
    if (part.kind == Lexeme::Kind::end) break;
    directives.push_back(
        {std::string(trim(line)), static_cast<std::size_t>(part.text.end() - text.begin())});
  }
  return directives;
}

// With its quotes or brackets. Empty for any other directive.
std::string header_in(const Directive& directive) {
  static const RE2 include(R"(# ?include ?("[\w+./-]+"|<[\w+./-]+>))");
  std::string header;
  RE2::FullMatch(directive.text, include, &header);
  return header;
}

// Empty unless it is surely the file that the compiler takes.
std::string own_file_for(const Unit& unit, const std::string& includer, const std::string& header) {
  if (!header.starts_with('"')) return {};
  const std::string name =
      (fs::path(includer).parent_path() / header.substr(1, header.size() - 2)).lexically_normal();
  return unit.files.contains(name) ? name : "";
}

// These can be included twice to no effect.
bool is_standard_header(const Unit& unit, const std::string& header) {
  static const RE2 standard("<([a-z_]+)>");
  std::string name;
  return RE2::FullMatch(header, standard, &name) &&
         std::ranges::none_of(
             unit.files, [&](const auto& file) { return fs::path(file.first).filename() == name; });
}

// How many of a header's first directives only keep it from being read twice. A guard counts if
// nothing in `earlier`, nor any library, can have defined it or can use its name.
std::size_t length_of_guard(const std::vector<Directive>& directives, std::string_view earlier) {
  static const RE2 once("# ?pragma once");
  static const RE2 test("# ?ifndef ([A-Z][A-Z0-9_]*_H(?:PP)?(?:_[A-Z_]*)?)");
  static const RE2 definition("# ?define (\\w+)");
  std::size_t length = 0;
  if (!directives.empty() && RE2::FullMatch(directives.front().text, once)) ++length;
  std::string tested;
  std::string defined;
  const bool has_guard = directives.size() >= length + 2 &&
                         RE2::FullMatch(directives[length].text, test, &tested) &&
                         RE2::FullMatch(directives[length + 1].text, definition, &defined) &&
                         tested == defined && earlier.find(tested) == std::string_view::npos;
  return length + (has_guard ? 2 : 0);
}

// The standard headers with which one of the unit's own begins.
Words standard_headers_opening(const Unit& unit, std::string file, std::string earlier) {
  Words headers;
  for (std::size_t depth = 0; !file.empty() && depth < most_opening_lines; ++depth) {
    const std::string& text = unit.files.at(file).content;
    const std::vector<Directive> directives = leading_directives(text);
    std::string next;
    for (std::size_t at = length_of_guard(directives, earlier); at < directives.size(); ++at) {
      const std::string header = header_in(directives[at]);
      if (!is_standard_header(unit, header)) {
        next = own_file_for(unit, file, header);
        break;
      }
      headers.push_back(header);
    }
    earlier += text;
    file = std::move(next);
  }
  return headers;
}

}  // namespace

std::vector<Opening> openings_of(const Unit& unit, const std::string& source, const Words& flags) {
  std::vector<Opening> openings;
  Opening whole;
  for (const Directive& directive : leading_directives(unit.files.at(source).content)) {
    const std::string header = header_in(directive);
    if (header.empty()) break;
    if (const std::string own = own_file_for(unit, source, header); !own.empty()) {
      std::string earlier = join(flags, " ");
      for (const auto& [name, file] : files_seen_by(unit, source, whole.text))
        earlier += file.content;
      Opening partial = whole;
      for (const std::string& standard : standard_headers_opening(unit, own, earlier)) {
        partial.text += "#include " + standard + "\n";
        openings.push_back(partial);
      }
    }
    whole = {whole.text + "#include " + header + "\n", directive.end};
    openings.push_back(whole);
  }
  return openings;
}

// The comments stay, since the compiler may have something to say of them.
std::string after_opening(std::string_view text, const Opening& opening) {
  std::string rest;
  SourceScanner scanner(text.substr(0, opening.replaced), Syntax::cpp);
  for (Lexeme part = scanner.next(); part.kind != Lexeme::Kind::end; part = scanner.next()) {
    const bool stays = part.is_blank() || part.ends_line();
    rest += stays ? std::string(part.text) : std::string(part.text.size(), ' ');
  }
  return rest.append(text.substr(opening.replaced));
}

bool has_lasting_pragma(const SourceFiles& files) {
  static const RE2 harmless(R"((?m)^ *# *pragma +(once|GCC system_header)\b)", RE2::Latin1);
  return std::ranges::any_of(files, [](const auto& file) {
    std::string text = file.second.content;
    RE2::GlobalReplace(&text, harmless, "");
    return lowercase(text).find("pragma") != std::string::npos;
  });
}

}  // namespace judge
