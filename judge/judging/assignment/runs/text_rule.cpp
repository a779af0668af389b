#include "judging/assignment/runs/text_rule.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

enum class Phrase { contains, lacks, matches, ends_with };

std::vector<std::pair<Phrase, std::string>> phrases_of(const TextRule& rule) {
  std::vector<std::pair<Phrase, std::string>> phrases;
  phrases.reserve(rule.contains.size() + rule.lacks.size() + rule.matches.size() + 1);
  for (const std::string& text : rule.contains) phrases.emplace_back(Phrase::contains, text);
  for (const std::string& text : rule.lacks) phrases.emplace_back(Phrase::lacks, text);
  for (const std::string& text : rule.matches) phrases.emplace_back(Phrase::matches, text);
  if (rule.ends_with) phrases.emplace_back(Phrase::ends_with, *rule.ends_with);
  return phrases;
}

std::string in_words(Phrase kind, std::string_view phrase) {
  constexpr std::array verbs{"contains", "does not contain", "matches", "ends with"};
  return fmt::format("a text that {} \"{}\"", verbs.at(static_cast<std::size_t>(kind)),
                     replace_all(shorten(phrase, 200), "\n", "\\n"));
}

std::string_view without_trailing_space(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n\f\v") + 1);
}

std::string pattern_for(Phrase kind, const std::string& phrase) {
  if (kind == Phrase::matches) return "(?m)" + phrase;
  const std::string text = replace_all(phrase, "\r\n", "\n");
  if (kind != Phrase::ends_with) return RE2::QuoteMeta(text);
  return RE2::QuoteMeta(std::string(without_trailing_space(text))) + "\\z";
}

std::optional<TextFault> check_phrase(Phrase kind, const std::string& phrase, const Fd& file,
                                      std::string_view text, bool is_case_sensitive) {
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(is_case_sensitive);
  const RE2 pattern(pattern_for(kind, phrase), options);
  if (!pattern.ok())
    throw Error("cannot look for \"{}\": {}", shorten(phrase, 40), pattern.error());
  if (kind == Phrase::ends_with) text = without_trailing_space(text);
  re2::StringPiece found;
  const bool is_there = pattern.Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED,
                                      &found, kind == Phrase::lacks ? 1 : 0);
  if (is_there != (kind == Phrase::lacks)) return std::nullopt;

  TextFault fault{.message = "expected " + in_words(kind, phrase),
                  .expected = {.text = in_words(kind, phrase)}};
  if (kind == Phrase::lacks) {
    fault.actual = excerpt_of(FileReader::raw(file), found.data() - text.data(), found.size());
  } else if (kind == Phrase::ends_with) {
    fault.actual = excerpt_of(FileReader::raw(file), text.size(), 0);
  } else {
    fault.actual = excerpt_of(FileReader::raw(file));
  }
  if (text.empty()) fault.message += ", but it is empty";
  return fault;
}

bool is_binary_file(const fs::path& file) {
  return Fd::open(file).read(kib(4)).find('\0') != std::string::npos;
}

}  // namespace

std::optional<TextFault> check_text(const TextRule& rule, const Fd& actual,
                                    const CompareOptions& options) {
  // It is cleaned just as the expected text is, which may be the model's.
  const Fd clean =
      is_utf16(actual.read(Bytes{2})) ? snapshot_raw(actual) : snapshot_text(actual.path());
  if (rule.whole) {
    const CompareOptions exactly{.case_sensitive = true, .space_change_sensitive = true};
    if (const auto at =
            compare(*rule.whole, clean, is_binary_file(*rule.whole) ? exactly : options)) {
      return TextFault{
          at->message,
          excerpt_of(FileReader::text(*rule.whole), at->expected_offset, at->expected_length),
          excerpt_of(FileReader::raw(clean), at->actual_offset, at->actual_length),
          at->passing_tolerance};
    }
  }
  if (!has_phrases(rule)) return std::nullopt;
  const std::string text = clean.read(clean.size());
  for (const auto& [kind, phrase] : phrases_of(rule)) {
    if (auto fault = check_phrase(kind, phrase, clean, text, options.case_sensitive)) return fault;
  }
  return std::nullopt;
}

std::optional<TextFault> check_readings(std::span<const TextRule> rules,
                                        std::span<const Fd> readings,
                                        const CompareOptions& options) {
  std::optional<TextFault> first;
  for (const TextRule& rule : rules) {
    for (const Fd& reading : readings) {
      auto fault = check_text(rule, reading, options);
      if (!fault) return std::nullopt;
      if (!first) first = std::move(fault);
    }
  }
  return first;
}

Excerpt excerpt_of(const TextRule& rule) {
  if (rule.whole) return excerpt_of(FileReader::text(*rule.whole));
  std::vector<std::string> lines;
  for (const auto& [kind, phrase] : phrases_of(rule)) lines.push_back(in_words(kind, phrase));
  return {.text = join(lines, "\n")};
}

bool has_phrases(const TextRule& rule) { return !phrases_of(rule).empty(); }

}  // namespace judge
