#include "problem/formats/assignment/slips.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::assignment {
namespace {

bool is_free_text(std::string_view key) {
  return std::ranges::count(split("title name hint stdin stdout stderr contains lacks matches "
                                  "ends_with call setup returns command args",
                                  ' '),
                            key) > 0;
}

void refuse_if_cut(const Yaml& text, std::span<const std::string_view> lines) {
  if (!text.is_scalar() || text.is_quoted() || std::cmp_greater(text.line(), lines.size())) return;
  const std::string_view line = lines[text.line() - 1];
  const std::size_t at = line.find(text.text(), text.column() - 1);
  static const RE2 cut(R"(^ +#[^\s#])");
  if (at == line.npos || !RE2::PartialMatch(line.substr(at + text.text().size()), cut)) return;
  text.fail(fmt::format(
      "the text ends at \"{}\", since # begins a comment; put the whole text in quotes, or a space "
      "after the #",
      shorten(text.text(), 40)));
}

/// Those that may name a file to read. What follows ">" is written.
std::vector<std::string> words_naming_files(const Yaml& entry) {
  const std::string text = join(entry["args"].texts(), " ") + " " +
                           join(entry["command"].texts(), " ") + " " +
                           join(entry["setup"].texts(), " ") + " " +
                           (entry["call"].is_scalar() ? entry["call"].text() : "");
  static const RE2 word(R"((>\s*)?([\pL\pN_./-]+\.\w+))");
  std::vector<std::string> words;
  std::vector<std::string> written;
  re2::StringPiece rest(text);
  for (std::string arrow, name; RE2::FindAndConsume(&rest, word, &arrow, &name);) {
    (arrow.empty() ? words : written).push_back(fs::path(name).lexically_normal());
  }
  std::erase_if(words,
                [&](const std::string& name) { return std::ranges::count(written, name) > 0; });
  return words;
}

}  // namespace

void refuse_cut_texts(const Yaml& node, std::span<const std::string_view> lines) {
  if (node.is_list()) {
    for (const Yaml& item : node.items()) refuse_cut_texts(item, lines);
  }
  if (!node.is_map()) return;
  for (const auto& [key, value] : node.entries()) {
    refuse_cut_texts(value, lines);
    if (!is_free_text(key.text())) continue;
    for (const Yaml& text : value.is_list() ? value.items() : std::vector{value})
      refuse_if_cut(text, lines);
  }
}

void complete_given_files(const Yaml& entry, const fs::path& root, GivenFiles& given) {
  // The test may be about a file that is not there. With no model, no slip can become the standard.
  const bool may_lack_files =
      entry["exit"] || entry["raises"] || entry["folder"] || !fs::exists(root / "solution");
  const std::string writes = entry["writes"].dump();
  for (const fs::path name : words_naming_files(entry)) {
    if (name.is_absolute() || *name.begin() == ".." || given.contains(*name.begin())) continue;
    const auto same = given.find(name.filename());
    if (same != given.end() && same->second.location == root / name) {
      given.emplace(name, GivenFile(same->second));
      continue;
    }
    if (may_lack_files || given.contains(name) || writes.find(name) != std::string::npos) continue;
    const auto is_in = [&](const char* folder) {
      std::error_code too_long;
      return fs::is_regular_file(root / folder / name, too_long);
    };
    if (is_in("provided") || is_in("solution") || (!is_in("") && !is_in("tests"))) continue;
    entry.fail(fmt::format(
        "the test names {}, but the program would not find it; add files: [{}], or state `exit` "
        "or `raises` if the file is meant to be missing",
        name.native(), (is_in("") ? name : "tests" / name).native()));
  }
}

}  // namespace judge::assignment
