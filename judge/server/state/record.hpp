// Plain structs as records of the database. They are CBOR, which unlike JSON holds any bytes that a
// program printed. Fields go by name, and a missing one keeps its default.
#pragma once

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>

#include "problem/contest_rules.hpp"
#include "server/state/judgement.hpp"

namespace judge::server {

using Record = nlohmann::json;

/// A struct's fields in their order. Leaving one out does not compile, and renaming one changes the
/// format.
template <typename Value>
inline constexpr auto field_names = nullptr;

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
      const bool is_empty =
          held.is_string() ? held.template get_ref<std::string&>().empty() : held.empty();
      if (!is_empty) fields[field_names<Value>.at(index)] = std::move(held);
    });
    return fields;
  } else if constexpr (std::is_enum_v<Value>) {
    return to_string(value);
  } else if constexpr (std::is_same_v<Value, Seconds> || std::is_same_v<Value, ContestTime>) {
    return value.count();
  } else if constexpr (std::is_same_v<Value, Instant>) {
    return std::chrono::nanoseconds(value.time_since_epoch()).count();
  } else if constexpr (std::is_same_v<Value, Bytes>) {
    return value.count;
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_record(*value) : Record();
  } else if constexpr (requires(Value list) { list.emplace_back(); }) {
    Record items = Record::array();
    for (const auto& item : value) items.push_back(to_record(item));
    return items;
  } else if constexpr (requires { typename Value::mapped_type; }) {
    Record items = Record::object();
    for (const auto& [key, item] : value) items[key] = to_record(item);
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
  } else if constexpr (std::is_same_v<Value, Seconds> || std::is_same_v<Value, ContestTime>) {
    value = Value(record.get<typename Value::rep>());
  } else if constexpr (std::is_same_v<Value, Instant>) {
    value = Instant(std::chrono::nanoseconds(record.get<std::int64_t>()));
  } else if constexpr (std::is_same_v<Value, Bytes>) {
    record.get_to(value.count);
  } else if constexpr (requires { value.has_value(); }) {
    from_record(record, value.emplace());
  } else if constexpr (requires { value.emplace_back(); }) {
    for (const Record& item : record) from_record(item, value.emplace_back());
  } else if constexpr (requires { typename Value::mapped_type; }) {
    for (const auto& [key, item] : record.items()) from_record(item, value[key]);
  } else {
    record.get_to(value);
  }
}

template <typename Value>
std::string cbor_of(const Value& value) {
  std::string bytes;
  Record::to_cbor(to_record(value), bytes);
  return bytes;
}

template <typename Value>
Value value_in(std::string_view bytes) {
  Value value;
  from_record(Record::from_cbor(bytes), value);
  return value;
}

}  // namespace judge::server
