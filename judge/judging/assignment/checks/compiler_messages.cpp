#include "judging/assignment/checks/compiler_messages.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judging/assignment/checks/names/tokens.hpp"

namespace judge {
namespace {

constexpr std::size_t most_warnings = 200;

// A Makefile may compile from within a folder, so a path may have lost its start.
const std::string* own_file_at(const fs::path& written, const OwnCode& code) {
  std::string path = written.lexically_normal();
  if (path.starts_with('/')) return nullptr;
  while (path.starts_with("../")) path.erase(0, 3);
  if (const auto own = code.own.find(path); own != code.own.end()) return &own->first;
  const auto has_that_end = [&](const auto& file) {
    return ("/" + file.first).ends_with("/" + path);
  };
  if (std::ranges::any_of(code.provided, has_that_end)) return nullptr;
  const auto own = std::ranges::find_if(code.own, has_that_end);
  return own == code.own.end() ? nullptr : &own->first;
}

bool is_silencing_directive(const Tokens& tokens, std::size_t hash) {
  const Token& directive = tokens[hash + 1];
  if (directive.text == "pragma") {
    return tokens[hash + 2].is({"GCC", "clang"}) &&
           tokens[hash + 3].is({"diagnostic", "system_header", "optimize"});
  }
  const std::size_t number = directive.text == "line" ? hash + 2 : hash + 1;
  return parse_integer(tokens[number].text) && tokens[number + 1].text == "\"";
}

}  // namespace

std::vector<CompilerWarning> own_warnings_in(std::string_view messages, const OwnCode& code) {
  static const RE2 warning(R"(([^:]+):(\d{1,9})(?::\d+)?: warning: (.*))", RE2::Latin1);
  static const RE2 option(R"(^\[([a-z-]+)\] | \[(-W[^\]]+)\]$)", RE2::Latin1);
  std::vector<CompilerWarning> warnings;
  for (const std::string_view line : split(messages, '\n')) {
    std::string path;
    CompilerWarning found;
    if (!RE2::FullMatch(line, warning, &path, &found.line, &found.text)) continue;
    const std::string* file = own_file_at(path, code);
    if (file == nullptr) continue;
    found.file = *file;
    std::string of_java;
    RE2::PartialMatch(found.text, option, &of_java, &found.option);
    found.option += of_java;
    if (std::ranges::count(warnings, found) == 0) warnings.push_back(std::move(found));
    if (warnings.size() == most_warnings) break;
  }
  return warnings;
}

std::string without_silencing(std::string_view text) {
  const Tokens tokens(text, Syntax::cpp);
  std::string result;
  const char* copied = text.data();
  const std::string file_mark = sha256(text).substr(0, 8);
  const auto replace = [&](const Token& token, std::string_view with) {
    result.append(copied, token.text.begin()).append(with);
    copied = token.text.data() + token.text.size();
  };
  for (std::size_t place = 0; place < tokens.size(); ++place) {
    const Token& token = tokens[place];
    if (token.text == "_Pragma") replace(token, ignored_pragma);
    // As a macro's body, the rest of the line may hold anything and go on over several lines.
    if (token.starts_line && token.text == "#" && is_silencing_directive(tokens, place)) {
      replace(token, fmt::format("#define judge_{}_{} ", file_mark, place));
    }
  }
  return result.append(copied, text.data() + text.size());
}

}  // namespace judge
