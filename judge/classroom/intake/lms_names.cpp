#include "classroom/intake/lms_names.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace judge {
namespace {

using NameParts = std::vector<std::string_view>;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Parts `first` to `last`, less the last, with the separators between them.
std::string span_of(const NameParts& parts, std::size_t first, std::size_t last) {
  return first < last ? std::string(parts[first].begin(), parts[last - 1].end()) : "";
}

// Where the user id is. A name such as team_7, and a file such as 1_fire.cpp, put more numbers
// beside it.
std::optional<std::size_t> canvas_id_place(const NameParts& parts) {
  const std::size_t anonymous = parts[0] == "LATE" ? 1 : 0;
  if (parts.size() > anonymous + 3 && parts[anonymous] == "anon" &&
      is_digits(parts[anonymous + 2])) {
    return anonymous + 1;
  }
  for (std::size_t at = 1; at + 2 < parts.size(); ++at) {
    if (!is_digits(parts[at]) || !is_digits(parts[at + 1])) continue;
    const bool ends_the_name = parts[at].size() <= 2 && at + 3 < parts.size() &&
                               parts[at + 1].size() >= 4 && parts[at + 2].size() >= 4 &&
                               is_digits(parts[at + 2]);
    return ends_the_name ? at + 1 : at;
  }
  const bool is_typed = parts.back() == "text.html" || parts.back() == "link.html";
  if (is_typed && parts.size() >= 3 && is_digits(parts[parts.size() - 2])) return parts.size() - 2;
  return std::nullopt;
}

// okaformina_LATE_48213_9920417_main-1.cpp
std::optional<LmsName> parse_canvas(std::string_view entry) {
  const NameParts parts = split(entry, '_');
  const std::optional<std::size_t> at = canvas_id_place(parts);
  if (!at) return std::nullopt;
  const bool late_first = parts[0] == "LATE";
  const bool late_last = *at > 1 && lowercase(parts[*at - 1]) == "late";
  const std::optional<long long> upload = parse_integer(parts[*at + 1]);
  return LmsName{.id = std::string(parts[*at]),
                 .name = span_of(parts, late_first ? 1 : 0, *at - (late_last ? 1 : 0)),
                 .file = span_of(parts, *at + (upload ? 2 : 1), parts.size()),
                 .upload = upload.value_or(0),
                 .late = late_first || late_last};
}

// Mina Okafor_70311_assignsubmission_file_main.cpp
std::optional<LmsName> parse_moodle(std::string_view entry) {
  const NameParts parts = split(entry, '_');
  for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
    if (parts[at] != "assignsubmission") continue;
    // The default group, for those who are in no team, has no number.
    const bool has_number = at > 1 && is_digits(parts[at - 1]);
    const std::string name = span_of(parts, 0, has_number ? at - 1 : at);
    return LmsName{.id = has_number ? std::string(parts[at - 1]) : name,
                   .name = name,
                   .file = span_of(parts, at + 2, parts.size())};
  }
  return std::nullopt;
}

// Lab 2_mokafor_attempt_2026-03-04-21-07-55_main.cpp
std::optional<LmsName> parse_blackboard(std::string_view entry) {
  constexpr std::string_view anchor = "_attempt_";
  constexpr std::size_t time_size = 19;
  for (std::size_t at = 0; (at = entry.find(anchor, at)) != std::string_view::npos; ++at) {
    const std::string_view time = entry.substr(at + anchor.size(), time_size);
    const NameParts fields = split(time, '-');
    if (time.size() != time_size || fields.size() != 6 || !std::ranges::all_of(fields, is_digits)) {
      continue;
    }
    const std::string_view rest = entry.substr(at + anchor.size() + time_size);
    if (rest != ".txt" && !rest.starts_with('_')) continue;
    return LmsName{.id = std::string(entry.substr(0, at)),
                   .file = std::string(rest == ".txt" ? "" : rest.substr(1)),
                   .attempt = std::string(time)};
  }
  return std::nullopt;
}

// How the months begin in English, Dutch, French, German, Italian, Portuguese and Spanish.
std::optional<long long> month_called(std::string_view word) {
  constexpr std::array months{"jan j\u00e4n ene gen",
                              "feb fev f\u00e9v",
                              "mar m\u00e4r maart mrt",
                              "apr avr abr",
                              "may mai mei mag",
                              "jun juin giu",
                              "jul juil lug",
                              "aug ago ao\u00fb",
                              "sep set",
                              "oct okt ott out",
                              "nov",
                              "dec dez dic d\u00e9c"};
  // Finnish has marraskuu for November.
  if (word.starts_with("marras")) return std::nullopt;
  for (std::size_t i = 0; i < months.size(); ++i) {
    for (const std::string_view start : split(months.at(i), ' ')) {
      if (word.starts_with(start)) return i + 1;
    }
  }
  return std::nullopt;
}

// "Mar 4, 2026 907 PM", "4 March 2026 2107" or "2026-03-04 2107" as text that sorts. Any other word
// might change the order, so it makes the time unknown.
std::optional<std::string> sortable_time(std::string_view time) {
  static const RE2 seconds(R"((\d:\d\d):\d\d)");
  std::string words = case_folded(time);
  RE2::Replace(&words, seconds, R"(\1)");
  std::erase_if(words, [](char c) { return c == ':' || c == '.'; });
  for (const char* space : {"\u00a0", "\u202f", ",", "-"}) words = replace_all(words, space, " ");
  std::vector<long long> numbers;
  std::optional<long long> month;
  std::string half;
  for (const std::string& word : split_words(words)) {
    if (const std::optional<long long> number = parse_integer(word)) {
      numbers.push_back(*number);
    } else if (word == "am" || word == "pm" || word == "a" || word == "p" || word == "m") {
      half += word;
    } else if (const std::optional<long long> named = month_called(word)) {
      month = named;
    } else if (word != "de") {
      return std::nullopt;
    }
  }
  if (!month && numbers.size() == 4 && numbers[0] > 31) {
    month = numbers[1];
    numbers = {numbers[2], numbers[0], numbers[3]};
  }
  if (!month || numbers.size() != 3 || numbers[0] > 31) return std::nullopt;
  const bool has_half = half == "am" || half == "pm";
  const long long clock = has_half ? numbers[2] % 1200 + (half == "pm" ? 1200 : 0) : numbers[2];
  return fmt::format("{:04}-{:02}-{:02}-{:04}", numbers[1], *month, numbers[0], clock);
}

// 51877-204466 - Mina Okafor - Mar 4, 2026 907 PM - main.cpp
std::optional<LmsName> parse_brightspace(std::string_view entry) {
  constexpr std::string_view dash = " - ";
  const std::size_t ids_end = entry.find(dash);
  const NameParts ids = split(entry.substr(0, ids_end), '-');
  if (ids_end == std::string_view::npos || ids.size() != 2 ||
      !std::ranges::all_of(ids, is_digits)) {
    return std::nullopt;
  }
  const std::size_t name_start = ids_end + dash.size();
  // A name may itself hold the dash or a student's number, and some sites put no space after it.
  constexpr std::string_view before_time = "- ";
  for (std::size_t at = name_start; (at = entry.find(before_time, at)) != entry.npos; ++at) {
    const std::string_view rest = entry.substr(at + before_time.size());
    const std::string_view time = rest.substr(0, rest.find(dash));
    const bool is_time =
        std::ranges::count_if(time, [](char c) { return c >= '0' && c <= '9'; }) >= 5 &&
        time.find(' ') != time.npos && time.find(before_time) == time.npos;
    if (!is_time) continue;
    return LmsName{.id = std::string(ids[0]),
                   .name = std::string(trim(entry.substr(name_start, at - name_start))),
                   .file = std::string(time == rest ? "" : rest.substr(time.size() + dash.size())),
                   .attempt = sortable_time(time)};
  }
  return std::nullopt;
}

}  // namespace

std::string_view to_string(Layout layout) {
  constexpr std::array names{"plain", "Canvas", "Moodle", "Blackboard", "Brightspace"};
  return names.at(static_cast<std::size_t>(layout));
}

std::optional<LmsName> parse_lms_name(Layout layout, std::string_view entry) {
  switch (layout) {
    case Layout::canvas:
      return parse_canvas(entry);
    case Layout::moodle:
      return parse_moodle(entry);
    case Layout::blackboard:
      return parse_blackboard(entry);
    case Layout::brightspace:
      return parse_brightspace(entry);
    default:
      return std::nullopt;
  }
}

std::string return_name_for(Layout layout, const LmsName& entry) {
  // Both systems split at underscores and go by the numbers, so the name must add neither.
  std::string name = shorten(replace_all(printable(entry.name), "_", " "), 100);
  std::erase(name, '\\');
  // Moodle passes over a file that looks hidden, and Canvas drops the word LATE.
  name.erase(0, name.find_first_not_of(".~ "));
  if (name.empty() || is_digits(name) || name == "LATE") name = "student";
  // Every release of Moodle reads this flat form. Those in no team have no number.
  if (layout == Layout::moodle && is_digits(entry.id))
    return fmt::format("{}_{}_assignsubmission_file_feedback.html", name, entry.id);
  // Canvas wants the number of one of the student's files, and ignores what follows it.
  if (layout == Layout::canvas && entry.upload > 0)
    return fmt::format("{}_{}_{}_feedback.html", name, entry.id, entry.upload);
  return "";
}

std::optional<std::int64_t> time_of_attempt(std::string_view attempt) {
  namespace chrono = std::chrono;
  const std::string digits = replace_all(attempt, "-", "");
  if (!is_digits(digits) || (digits.size() != 12 && digits.size() != 14)) return std::nullopt;
  const auto field = [&](std::size_t at, std::size_t size = 2) {
    return static_cast<int>(parse_integer(digits.substr(at, size)).value_or(0));
  };
  const auto date = chrono::year(field(0, 4)) / field(4) / field(6);
  if (!date.ok() || field(0, 4) < 1970 || field(8) > 23 || field(10) > 59) return std::nullopt;
  const auto clock =
      chrono::hours(field(8)) + chrono::minutes(field(10)) + chrono::seconds(field(12));
  return (chrono::sys_days(date) + clock).time_since_epoch().count();
}

std::optional<std::int64_t> time_in_words(std::string_view text) {
  // The first word may be a weekday, and "mardi" or "martes" would pass for a month.
  const std::size_t first_end = text.find_first_of(", ");
  const bool may_have_weekday =
      first_end != text.npos && text.find_first_of("0123456789") > first_end;
  std::optional<std::string> time;
  if (may_have_weekday) time = sortable_time(text.substr(first_end));
  if (!time) time = sortable_time(text);
  return time_of_attempt(time.value_or(""));
}

}  // namespace judge
