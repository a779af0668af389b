#include "problem/contest_rules.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/contest_file.hpp"

namespace judge {
namespace {

// Those from "title" on are other tools', and are here so as not to pass for slips.
constexpr auto contest_keys = std::to_array<std::string_view>({"id",
                                                               "name",
                                                               "formal_name",
                                                               "short_name",
                                                               "start_time",
                                                               "end_time",
                                                               "duration",
                                                               "scoreboard_freeze_duration",
                                                               "scoreboard_freeze_length",
                                                               "scoreboard_freeze_time",
                                                               "scoreboard_freeze",
                                                               "freeze",
                                                               "scoreboard_thaw_time",
                                                               "scoreboard_type",
                                                               "penalty_time",
                                                               "penalty",
                                                               "public",
                                                               "languages",
                                                               "title",
                                                               "language",
                                                               "location",
                                                               "shortname",
                                                               "cid",
                                                               "uuid"});

/// Under the first of the keys that is there, in which older files have hyphens.
const Yaml& stated(const Yaml& about, std::initializer_list<const char*> keys) {
  for (const char* key : keys) {
    for (const std::string& spelling : {std::string(key), replace_all(key, "_", "-")}) {
      const Yaml& value = about[spelling];
      if (value && !(value.is_scalar() && value.text().empty())) return value;
    }
  }
  static const Yaml absent;
  return absent;
}

Instant instant_in(const Yaml& value) {
  if (const auto instant = parse_instant(value.text())) return *instant;
  value.fail(fmt::format(
      "\"{}\" is not one definite time from 1970 to 2199; write it as 2027-04-10 10:00, or with "
      "its zone as 2027-04-10T10:00:00+02:00",
      shorten(value.text(), 60)));
}

ContestTime length_in(const Yaml& value) {
  if (value.text() == "0") return {};
  const auto length = parse_contest_time(value.text());
  if (length && *length >= std::chrono::hours(10) && std::ranges::count(value.text(), ':') == 1) {
    value.fail(fmt::format(
        "{} could be minutes or hours; write hours, minutes and seconds, such as 1:30:00",
        value.text()));
  }
  if (length && *length >= ContestTime()) return *length;
  value.fail(fmt::format(
      "\"{}\" is not a length of time; write hours, minutes and seconds, such as 1:30:00",
      shorten(value.text(), 60)));
}

/// DOMjudge gives a moment as a time, or as the time since the start.
ContestTime since_start_in(const Yaml& value, const std::optional<Instant>& start) {
  if (const auto since = parse_contest_time(value.text())) return *since;
  const Instant instant = instant_in(value);
  if (!start) value.fail("this time needs a `start_time`; give one, or remove this line");
  return std::chrono::floor<ContestTime>(instant - *start);
}

void read_duration(const Yaml& about, const fs::path& file, ContestRules& rules) {
  const Yaml& duration = stated(about, {"duration"});
  const Yaml& end = stated(about, {"end_time"});
  if (!duration && !end) {
    rules.warnings.push_back(
        fmt::format("{}: no `duration` is given, so the contest lasts 5:00:00", file.native()));
    return;
  }
  ContestTimes& times = rules.times;
  times.duration = duration ? length_in(duration) : since_start_in(end, times.start);
  if (times.duration <= ContestTime() || times.duration > longest_contest) {
    (duration ? duration : end)
        .fail(fmt::format("a contest must end after its start, and within {} days; correct this",
                          longest_contest.count()));
  }
  if (duration && end && times.start && since_start_in(end, times.start) != times.duration) {
    rules.warnings.push_back(
        fmt::format("{}: `end_time` differs from `duration`, which counts", end.where()));
  }
}

void read_freeze(const Yaml& about, ContestRules& rules) {
  ContestTimes& times = rules.times;
  const Yaml& length = stated(about, {"scoreboard_freeze_duration", "scoreboard_freeze_length"});
  const Yaml& moment = stated(about, {"scoreboard_freeze_time", "scoreboard_freeze", "freeze"});
  if (!length && !moment) return;
  times.freeze = length ? length_in(length) : times.duration - since_start_in(moment, times.start);
  if (times.freeze < ContestTime() || times.freeze > times.duration) {
    (length ? length : moment)
        .fail("the freeze does not lie within the contest; correct it, or the `duration`");
  }
  if (!length && parse_contest_time(moment.text()) && 2 * times.freeze > times.duration) {
    rules.warnings.push_back(fmt::format(
        "{}: this counts from the start, so most of the contest is frozen; for the time before the "
        "end, call it `scoreboard_freeze_duration`",
        moment.where()));
  }
}

std::chrono::minutes penalty_in(const Yaml& value) {
  constexpr std::chrono::minutes most = std::chrono::days(1);
  const std::string& text = value.text();
  if (const auto count = parse_integer(text); count && *count >= 0 && *count <= most.count())
    return std::chrono::minutes(*count);
  // "20:00" would be twenty hours.
  const auto time = std::ranges::count(text, ':') == 2 ? parse_contest_time(text) : std::nullopt;
  if (time && *time >= ContestTime() && *time <= most &&
      *time % std::chrono::minutes(1) == ContestTime()) {
    return std::chrono::floor<std::chrono::minutes>(*time);
  }
  value.fail(fmt::format("the penalty is whole minutes from 0 to {}, such as 20 or 0:20:00",
                         most.count()));
}

bool is_score_type(const Yaml& value) {
  const std::string type = lowercase(value.text());
  if (type != "score" && type != "pass-fail")
    value.fail("`scoreboard_type` is either pass-fail or score");
  return type == "score";
}

void read_languages(const Yaml& list, ContestRules& rules) {
  if (list.is_list() && std::ranges::any_of(list.items(), &Yaml::is_map)) {
    rules.warnings.push_back(fmt::format(
        "{}: these compilers are not used; to limit the languages, list codes, as in [cpp, java]",
        list.where()));
    return;
  }
  for (const std::string& text : list.texts()) {
    for (const std::string& code : split_words(replace_all(lowercase(text), ",", " ")))
      rules.languages.push_back(code);
  }
  if (std::ranges::count(rules.languages, "all") > 0) rules.languages.clear();
  if (list) rules.languages_place = list.where();
}

std::string contest_id_from(std::string name) {
  RE2::GlobalReplace(&name, RE2(R"([^\w.-]+)", RE2::Latin1), "-");
  name = name.substr(0, 36);
  RE2::GlobalReplace(&name, "^[.-]+|[.-]+$", "");
  return name.empty() ? "contest" : name;
}

}  // namespace

ContestRules read_contest_rules(const fs::path& root) {
  const auto file = find_contest_file(root, "contest");
  const Yaml about = load_contest_file(file);
  ContestRules rules{.warnings = misspelt_keys(about, contest_keys)};
  const Yaml& id = stated(about, {"id"});
  const Yaml& short_name = stated(about, {"short_name", "shortname"});
  rules.id = id ? contest_id_in(id)
                : contest_id_from(short_name ? short_name.text() : root.filename().native());
  if (const Yaml& start = stated(about, {"start_time"})) rules.times.start = instant_in(start);
  read_duration(about, file.value_or(root / "contest.yaml"), rules);
  read_freeze(about, rules);
  if (const Yaml& penalty = stated(about, {"penalty_time", "penalty"}))
    rules.penalty = penalty_in(penalty);
  if (const Yaml& type = stated(about, {"scoreboard_type"}))
    rules.ranks_by_score = is_score_type(type);
  if (const Yaml& is_public = stated(about, {"public"})) rules.is_public = is_public.boolean();
  read_languages(about["languages"], rules);
  if (const Yaml& thaw = stated(about, {"scoreboard_thaw_time"})) {
    rules.warnings.push_back(fmt::format(
        "{}: `scoreboard_thaw_time` is not used; the jury thaws on its own page", thaw.where()));
  }
  return rules;
}

}  // namespace judge
