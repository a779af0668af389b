// Plain structs as bytes. The compiler lists their fields, so a new one cannot be left out.
#pragma once

#include <bit>
#include <boost/pfr/core.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>

#include "base/fd.hpp"

namespace judge {

class Encoder {
 public:
  /// What stands for a file in the bytes, such as the digest of its content.
  using FileText = std::function<std::string(const fs::path&)>;

  Encoder() = default;
  explicit Encoder(FileText file_text) : file_text_(std::move(file_text)) {}

  template <typename Value>
  void add(const Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      add_number(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      add_number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<Value, Seconds>) {
      add(value.count());
    } else if constexpr (std::is_same_v<Value, std::string>) {
      add_number(value.size());
      bytes_ += value;
    } else if constexpr (std::is_same_v<Value, fs::path>) {
      add(file_text_(value));
    } else if constexpr (requires { value.has_value(); }) {
      add(value.has_value());
      if (value) add(*value);
    } else if constexpr (requires { value.begin(); }) {
      add_number(value.size());
      for (const auto& item : value) add(item);
    } else if constexpr (requires { value.valueless_by_exception(); }) {
      add(value.index());
      std::visit([this](const auto& held) { this->add(held); }, value);
    } else if constexpr (requires { value.first; }) {
      add(value.first);
      add(value.second);
    } else {
      add_except(value);
    }
  }

  /// Adds the fields of `value` other than `left_out`, which must be among them.
  template <typename Value, typename... Fields>
  void add_except(const Value& value, const Fields&... left_out) {
    boost::pfr::for_each_field(value, [&](const auto& field) {
      // What cannot be encoded, such as a pointer, compiles only if it is among those left out.
      if constexpr (!requires { field.get(); } ||
                    !(std::is_same_v<decltype(field), const Fields&> || ...)) {
        if (((static_cast<const void*>(&field) != &left_out) && ...)) this->add(field);
      }
    });
  }

  const std::string& bytes() const { return bytes_; }

 private:
  void add_number(std::uint64_t number);

  FileText file_text_;
  std::string bytes_;
};

/// Reads what an Encoder wrote into a value that starts out empty.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  template <typename Value>
  void read(Value& value) {
    if constexpr (std::is_same_v<Value, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(number());
    } else if constexpr (std::is_same_v<Value, Seconds>) {
      value = Seconds(std::bit_cast<double>(number()));
    } else if constexpr (std::is_same_v<Value, std::string>) {
      const std::size_t size = count();
      value = rest_.substr(0, size);
      rest_.remove_prefix(size);
    } else if constexpr (requires { value.has_value(); }) {
      if (number() != 0) read(value.emplace());
    } else if constexpr (requires { value.begin(); }) {
      value.resize(count());
      for (auto& item : value) read(item);
    } else {
      boost::pfr::for_each_field(value, [&](auto& field) { this->read(field); });
    }
  }

  /// Whether the bytes were used up exactly.
  bool has_fit() const { return !has_overrun_ && rest_.empty(); }

 private:
  std::uint64_t number();
  /// A number of things that follow, each of at least one byte.
  std::size_t count();

  std::string_view rest_;
  bool has_overrun_ = false;
};

/// `body` behind a checksum that also covers the judge's release.
std::string with_checksum(std::string_view body);
/// Nothing if the checksum does not fit.
std::optional<std::string_view> without_checksum(std::string_view bytes);

template <typename Value>
std::string encode(const Value& value) {
  Encoder encoder;
  encoder.add(value);
  return with_checksum(encoder.bytes());
}

/// Nothing if the bytes are damaged, or were written by another release.
template <typename Value>
std::optional<Value> decode(std::string_view bytes) {
  const std::optional<std::string_view> body = without_checksum(bytes);
  if (!body) return std::nullopt;
  Decoder decoder(*body);
  Value value;
  decoder.read(value);
  return decoder.has_fit() ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace judge
