// Collects an input's text and passes it on in large pieces.
#pragma once

#include <algorithm>
#include <array>

#include "shapes/embedded/layout.hpp"
#include "shapes/shape.hpp"

namespace judge::shape {

class Output {
 public:
  static constexpr std::size_t piece_size = 1 << 16;

  Int size() const { return passed_on_ + static_cast<Int>(used_); }
  /// What has not been passed on yet.
  std::string_view pending() const { return {buffer_.data(), used_}; }
  /// All that follows the first `offset` bytes, which must not have been passed on.
  std::string_view since(Int offset) const { return pending().substr(offset - passed_on_); }
  void mark_passed_on() {
    passed_on_ = size();
    used_ = 0;
  }
  /// Takes back all that follows the first `kept` bytes. False if that is too late.
  bool take_back(Int kept) {
    if (kept < passed_on_) return false;
    used_ = kept - passed_on_;
    return true;
  }

  /// `count` more bytes, for the caller to fill.
  std::span<char> extend(std::size_t count) {
    if (used_ + count > buffer_.size()) buffer_.resize(2 * (used_ + count));
    used_ += count;
    return {buffer_.data() + used_ - count, count};
  }
  void put(char c) { extend(1)[0] = c; }
  void put(std::string_view text) { text.copy(extend(text.size()).data(), text.size()); }
  void put_integer(Int value) {
    char* at = extend(20).data();
    const auto bits = static_cast<std::uint64_t>(value);
    *at = '-';
    at = value < 0 ? write_digits(at + 1, -bits) : write_digits(at, bits);
    used_ = at - buffer_.data();
  }
  /// For any field but a string.
  void put(const Field& field, Int value) {
    if (field.type == Type::integer && field.digits == 0) return put_integer(value);
    put(field.type == Type::word ? field.words[value] : number_text(field, value));
  }

 private:
  /// "0000" to "9999" in a row, and room to read four characters from anywhere in the last.
  static constexpr auto digit_groups = [] {
    std::array<char, 40'003> digits{};
    for (int at = 0; at < 40'000; ++at) {
      digits[at] = static_cast<char>('0' + at / 4 / std::array{1000, 100, 10, 1}[at % 4] % 10);
    }
    return digits;
  }();

  /// Returns where they end, and may write three characters beyond. Four digits at a time take
  /// half as long as std::to_chars or fmt, and writing numbers is much of generating.
  static char* write_digits(char* at, std::uint64_t number) {
    if (number >= 10'000) {
      at = write_digits(at, number / 10'000);
      return std::copy_n(&digit_groups[number % 10'000 * 4], 4, at);
    }
    const int zeros = int{number < 1000} + int{number < 100} + int{number < 10};
    return std::copy_n(&digit_groups[number * 4 + zeros], 4, at) - zeros;
  }

  std::string buffer_;
  std::size_t used_ = 0;
  Int passed_on_ = 0;
};

}  // namespace judge::shape
