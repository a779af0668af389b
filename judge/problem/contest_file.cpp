#include "problem/contest_file.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

// JSON is YAML, except that it escapes a character such as an emoji in two halves.
std::string with_surrogates_joined(std::string_view json) {
  static const RE2 pair(R"((?i)\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2}))");
  constexpr std::size_t pair_length = 12;
  std::string joined;
  for (std::size_t at = 0; at < json.size();) {
    unsigned high = 0;
    unsigned low = 0;
    if (json[at] == '\\' &&
        RE2::FullMatch(json.substr(at, pair_length), pair, RE2::Hex(&high), RE2::Hex(&low))) {
      joined += fmt::format("\\U{:08x}", 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00));
      at += pair_length;
    } else {
      const std::size_t length = json[at] == '\\' ? 2 : 1;
      joined += json.substr(at, length);
      at += length;
    }
  }
  return joined;
}

// Such as scoreboard_freeze_duration for "freeze duration".
std::string_view key_with_words(const std::string& key, std::span<const std::string_view> known) {
  const std::string words = '_' + replace_all(replace_all(key, "-", "_"), " ", "_") + '_';
  const auto found = std::ranges::find_if(known, [&](std::string_view one) {
    return fmt::format("_{}_", one).find(words) != std::string::npos;
  });
  return found == known.end() ? std::string_view(key) : *found;
}

// The "#" begins a comment that hides the closing brace, which the parser misses only lines later.
void refuse_unquoted_colours(std::string_view text, const fs::path& file) {
  static const RE2 unquoted(R"(^[^#]*\{[^#}]*\b(?:rgb|color): +(#[[:xdigit:]]+)\b)");
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (std::string colour; RE2::PartialMatch(line, unquoted, &colour))
      throw Error("{}:{}: # begins a comment; write the colour as \"{}\"", file.native(), number,
                  colour);
  }
}

}  // namespace

std::optional<fs::path> find_contest_file(const fs::path& root, std::string_view stem) {
  for (const char* ending : {".yaml", ".json"}) {
    fs::path file = root / (std::string(stem) + ending);
    std::error_code unreadable;
    if (fs::exists(fs::symlink_status(file, unreadable))) return file;
  }
  return std::nullopt;
}

Yaml load_contest_file(const std::optional<fs::path>& file) {
  if (!file) return {};
  const std::string text = as_utf8(read_text(*file, Yaml::size_limit));
  try {
    return Yaml::parse(file->extension() == ".json" ? with_surrogates_joined(text) : text, *file);
  } catch (const Error&) {
    refuse_unquoted_colours(text, *file);
    throw;
  }
}

bool is_contest_id(std::string_view text) {
  static const RE2 form(R"(\w([\w.-]{0,34}[\w-])?)");
  return RE2::FullMatch(text, form);
}

std::string contest_id_in(const Yaml& value) {
  if (!is_contest_id(value.text())) {
    value.fail(
        fmt::format("\"{}\" cannot be an id; use {}", shorten(value.text(), 60), contest_id_rule));
  }
  return value.text();
}

std::string rgb_in(std::string_view text) {
  static const RE2 form("#?([[:xdigit:]]{3}|[[:xdigit:]]{6})");
  std::string digits;
  return RE2::FullMatch(text, form, &digits) ? '#' + digits : "";
}

void refuse_cut_texts(const Yaml& map) {
  const Yaml* previous = nullptr;
  for (const auto& [key, value] : map.entries()) {
    // After a real key there is room for ": " before its value.
    const auto gap = value.column() - key.column() - std::ssize(key.text());
    if (previous != nullptr && previous->line() == key.line() && !value && (gap == 0 || gap == 1)) {
      key.fail(fmt::format("a comma ends the `{}` here; put its whole text in quotes",
                           shorten(previous->text(), 60)));
    }
    previous = &key;
  }
}

std::vector<std::string> misspelt_keys(const Yaml& map, std::span<const std::string_view> known) {
  std::vector<std::string> warnings;
  for (const auto& [key, value] : map.entries()) {
    if (std::ranges::count(known, replace_all(key.text(), "-", "_")) > 0) continue;
    const std::string guess = did_you_mean(key_with_words(lowercase(key.text()), known), known);
    if (guess.empty()) continue;
    warnings.push_back(
        fmt::format("{}: the key \"{}\" has no effect{}", key.where(), key.text(), guess));
  }
  return warnings;
}

}  // namespace judge
