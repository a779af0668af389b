#include "server/replay/feed_objects.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "problem/contest_file.hpp"
#include "server/contest/live_contest.hpp"

namespace judge::server {
namespace {

using Value = nlohmann::json;

/// An object's properties. One that is null counts as absent, and one of another type throws Error.
class Properties {
 public:
  explicit Properties(const Value& object) : object_(object) {
    if (!object.is_object()) throw Error("expected a JSON object, not {}", object.type_name());
  }

  const Value& operator[](const char* name) const {
    static const Value absent;
    const auto found = object_.find(name);
    return found == object_.end() ? absent : *found;
  }

  std::string text(const char* name, const std::string& otherwise = "") const {
    const std::string text = text_in((*this)[name], name);
    return text.empty() ? otherwise : text;
  }

  std::string required_text(const char* name) const {
    std::string found = text(name);
    if (found.empty()) throw Error("\"{}\" is missing", name);
    return found;
  }

  std::vector<std::string> texts(const char* name) const {
    std::vector<std::string> all;
    for (const Value& one : (*this)[name]) all.push_back(text_in(one, name));
    return all;
  }

  std::optional<bool> flag(const char* name) const {
    const Value& value = (*this)[name];
    if (value.is_null()) return std::nullopt;
    if (!value.is_boolean()) throw Error("\"{}\" must be true or false", name);
    return value.get<bool>();
  }

  std::optional<double> number(const char* name) const {
    const Value& value = (*this)[name];
    if (value.is_null()) return std::nullopt;
    const auto found = value.is_number() ? value.get<double>() : parse_number(text(name));
    if (!found) throw Error("\"{}\" must be a number", name);
    return found;
  }

  ContestTime time(const char* name) const {
    const std::string written = required_text(name);
    if (const auto length = parse_contest_time(written)) return *length;
    throw Error(R"("{}" must be like "1:05:00", not "{}")", name, printable(shorten(written, 40)));
  }

 private:
  // Some systems write their ids as numbers.
  static std::string text_in(const Value& value, const char* name) {
    if (value.is_structured()) throw Error("\"{}\" must be a string", name);
    return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : value.dump();
  }

  const Value& object_;
};

// It is a number of minutes up to the version 2023-06, and a length of time after that.
std::chrono::minutes penalty_in(const Properties& contest) {
  const char* name = "penalty_time";
  const double minutes = contest.text(name).find(':') == std::string::npos
                             ? contest.number(name).value_or(20)
                             : static_cast<double>(contest.time(name).count()) / 60'000;
  if (minutes < 0 || minutes > 100'000 || minutes != std::floor(minutes))
    throw Error("\"{}\" must be a whole number of minutes, from 0 to 100000", name);
  return std::chrono::minutes(static_cast<int>(minutes));
}

FeedObjects::Contest contest_in(const Properties& data) {
  ContestTimes times{.duration = data.time("duration")};
  if (times.duration <= ContestTime() || times.duration > longest_contest)
    throw Error("\"duration\" must be more than nothing, and a year at most");
  if (const char* name = "scoreboard_freeze_duration"; !data.text(name).empty())
    times.freeze = std::clamp(data.time(name), ContestTime(), times.duration);
  return {{data.text("name", data.text("formal_name")), times, penalty_in(data),
           data.text("scoreboard_type") == "score"},
          data.text("main_scoreboard_group_id")};
}

void read_object(const Properties& data, FeedObjects::JudgementType& type) {
  type = {data.flag("solved").value_or(false), data.flag("penalty")};
}

void read_object(const Properties& data, FeedObjects::Problem& problem) {
  const std::string id = data.text("id");
  problem = {{id, data.text("label", id), data.text("name")},
             data.number("ordinal").value_or(0),
             data.number("max_score")};
  problem.shown.rgb = rgb_in(data.text("rgb"));
}

void read_object(const Properties& data, FeedObjects::Group& group) {
  group = {{data.text("id"), data.text("name", data.text("id"))},
           data.flag("hidden").value_or(false)};
}

void read_object(const Properties& data, Organization& organization) {
  organization = {data.text("id"), data.text("name"), data.text("formal_name")};
}

void read_object(const Properties& data, Team& team) {
  const std::string id = data.text("id");
  team = {.id = id,
          .name = data.text("name", id),
          .label = data.text("label", id),
          .display_name = data.text("display_name"),
          .organization = data.text("organization_id"),
          .groups = data.texts("group_ids"),
          .is_hidden = data.flag("hidden").value_or(false)};
}

void read_object(const Properties& data, FeedObjects::Submission& submission) {
  submission = {data.text("team_id"), data.required_text("problem_id"), data.time("contest_time")};
}

// `valid` is what DOMjudge had before the standard had `current`.
void read_object(const Properties& data, FeedObjects::Judgement& judgement) {
  const bool is_in_force = data.flag("current").value_or(data.flag("valid").value_or(true));
  const std::string type =
      data.text("judgement_type_id", data.text("simplified_judgement_type_id"));
  judgement = {data.required_text("submission_id"), is_in_force ? type : "", data.number("score")};
}

// In a feed with `op`, an event's id is its own. Without, it is the object's.
template <typename Object>
void update(FeedCollection<Object>& collection, const Properties& event) {
  const auto put = [&](const Value& object) {
    const Properties data(object);
    const auto [place, is_new] = collection.entries.try_emplace(data.required_text("id"));
    if (is_new) place->second.order = collection.created++;
    read_object(data, place->second.object);
  };
  const Value& data = event["data"];
  if (event.text("op") == "delete") {
    collection.entries.erase(Properties(data).required_text("id"));
  } else if (data.is_null() && !event["id"].is_null()) {
    collection.entries.erase(event.text("id"));
  } else if (data.is_null() || data.is_array()) {
    collection.entries.clear();
    for (const Value& object : data) put(object);
  } else {
    put(data);
  }
}

void take_event(std::string_view line, FeedObjects& objects) {
  if (line.size() > longest_feed_line.count)
    throw Error("the line is longer than {}", to_string(longest_feed_line));
  const Value parsed = Value::parse(as_utf8(line), nullptr, false);
  if (!parsed.is_object() || !parsed.contains("type")) {
    throw Error(
        "this is not an event; a feed has one JSON object with a \"type\" on each line, so check "
        "that the file is the contest's event-feed.ndjson, and whole");
  }
  const Properties event(parsed);
  const std::string type = event.text("type");
  if ((type == "contest" || type == "contests") && event.text("op") != "delete" &&
      !event["data"].is_null()) {
    objects.contest = contest_in(Properties(event["data"]));
  }
  if (type == "judgement-types") update(objects.judgement_types, event);
  if (type == "problems") update(objects.problems, event);
  if (type == "groups") update(objects.groups, event);
  if (type == "organizations") update(objects.organizations, event);
  if (type == "teams") update(objects.teams, event);
  if (type == "submissions") update(objects.submissions, event);
  if (type == "judgements") update(objects.judgements, event);
}

}  // namespace

FeedObjects read_feed_objects(const fs::path& feed) {
  const std::string text = read_text(feed, largest_feed);
  FeedObjects objects;
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view line = trim(std::string_view(text).substr(start, end - start));
    start = end + 1;
    try {
      if (!line.empty()) take_event(line, objects);
    } catch (const Error& fault) {
      throw Error("{}:{}: {}", feed.native(), number, fault.what());
    }
  }
  return objects;
}

}  // namespace judge::server
