// Records are CBOR, which unlike JSON holds any bytes that a program printed. Renaming a field here
// changes the format.
#include "server/state/judgement.hpp"

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>

namespace judge::server {
namespace {

using Record = nlohmann::json;

// Each struct's fields in their order. Leaving one out does not compile.
template <typename Value>
constexpr auto field_names = nullptr;
template <>
constexpr std::array field_names<Excerpt>{"text", "first_line", "mark", "mark_length", "continues"};
template <>
constexpr std::array field_names<Picture>{"image", "media_type", "file", "text"};
template <>
constexpr std::array field_names<NamedExcerpt>{"name", "content"};
template <>
constexpr std::array field_names<Evidence>{"input",      "expected", "actual",     "errors",
                                           "transcript", "picture",  "invocation", "files",
                                           "compared",   "dialogue", "report"};
template <>
constexpr std::array field_names<CaseResult>{"name",
                                             "verdict",
                                             "cpu",
                                             "wall",
                                             "peak_memory",
                                             "message",
                                             "team_message",
                                             "score",
                                             "score_multiplier",
                                             "evidence",
                                             "points",
                                             "max_points",
                                             "would_pass_with",
                                             "remembered",
                                             "was_warm"};
template <>
constexpr std::array field_names<GroupResult>{"name", "verdict", "score", "max_score"};
template <>
constexpr std::array field_names<SubmissionResult>{
    "verdict", "score", "max_score", "message", "language", "diagnostics", "cases", "groups"};
template <>
constexpr std::array field_names<TestSummary>{"name",      "verdict", "points", "max_points",
                                              "is_hidden", "limit",   "advice", "hint"};
template <>
constexpr std::array field_names<Feedback>{"diagnostics", "tests",  "released",    "hidden",
                                           "hints",       "groups", "group_rules", "advice"};
template <>
constexpr std::array field_names<Explanation>{"file", "line", "code", "cause", "callers", "test"};
template <>
constexpr std::array field_names<NamedFile>{"name", "content"};
template <>
constexpr std::array field_names<Judgement>{
    "notes",        "status", "why_not_judged", "language", "test_points",
    "test_maximum", "files",  "was_run",        "feedback", "problem_digest",
    "judge_error",  "result", "explanation",    "advice",   "own_output"};
template <>
constexpr std::array field_names<Adjustment>{"hand_points",    "marked_submission", "override_mark",
                                             "extension_days", "extra_attempts",    "comment"};

template <typename Value>
concept HasFields = requires { field_names<Value>.size(); };

template <typename Value>
Record to_record(const Value& value) {
  if constexpr (HasFields<Value>) {
    static_assert(field_names<Value>.size() == boost::pfr::tuple_size_v<Value>);
    Record fields = Record::object();
    boost::pfr::for_each_field(value, [&](const auto& field, std::size_t index) {
      Record held = to_record(field);
      // The default of every text and list is the empty one.
      if (!held.empty() && held != "") fields[field_names<Value>.at(index)] = std::move(held);
    });
    return fields;
  } else if constexpr (std::is_enum_v<Value>) {
    return to_string(value);
  } else if constexpr (std::is_same_v<Value, Seconds>) {
    return value.count();
  } else if constexpr (std::is_same_v<Value, Bytes>) {
    return value.count;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_record(*value) : Record();
  } else if constexpr (requires(Value list) { list.emplace_back(); }) {
    Record items = Record::array();
    for (const auto& item : value) items.push_back(to_record(item));
    return items;
  } else {
    return value;
  }
}

template <typename Value>
void from_record(const Record& record, Value& value) {
  if constexpr (HasFields<Value>) {
    boost::pfr::for_each_field(value, [&](auto& field, std::size_t index) {
      const auto held = record.find(field_names<Value>.at(index));
      if (held != record.end()) from_record(*held, field);
    });
  } else if constexpr (std::is_same_v<Value, Verdict>) {
    value = parse_verdict(record.get<std::string>()).value();
  } else if constexpr (std::is_same_v<Value, Status>) {
    value = status_named(record.get<std::string>()).value();
  } else if constexpr (std::is_same_v<Value, Seconds>) {
    value = Seconds(record.get<double>());
  } else if constexpr (std::is_same_v<Value, Bytes>) {
    record.get_to(value.count);
  } else if constexpr (requires { value.has_value(); }) {
    from_record(record, value.emplace());
  } else if constexpr (requires { value.emplace_back(); }) {
    for (const Record& item : record) from_record(item, value.emplace_back());
  } else {
    record.get_to(value);
  }
}

std::string cbor_of(const Record& record) {
  std::string bytes;
  Record::to_cbor(record, bytes);
  return bytes;
}

template <typename Value>
Value value_in(std::string_view bytes) {
  Value value;
  from_record(Record::from_cbor(bytes), value);
  return value;
}

}  // namespace

std::string record_of(const Judgement& judgement) { return cbor_of(to_record(judgement)); }
std::string record_of(const Adjustment& adjustment) { return cbor_of(to_record(adjustment)); }
Judgement judgement_in(std::string_view record) { return value_in<Judgement>(record); }
Adjustment adjustment_in(std::string_view record) { return value_in<Adjustment>(record); }

std::optional<Status> status_named(std::string_view name) {
  for (int number = 0; number <= static_cast<int>(Status::overridden); ++number) {
    if (to_string(static_cast<Status>(number)) == name) return static_cast<Status>(number);
  }
  return std::nullopt;
}

}  // namespace judge::server
