// Reads the tokens of an input strictly, in constant memory, and knows where it is.
#pragma once

#include <cstring>
#include <functional>
#include <string_view>

#include "shapes/embedded/structures.hpp"

namespace judge::shape {

/// Thrown at the first thing that is wrong with an input.
struct Violation {
  std::string message;
  /// The line of the shape that holds the rule, where that is known.
  int rule = 0;
};

struct Place {
  Int line = 1;
  Int column = 1;

  [[noreturn]] void fail(const std::string& what, int rule = 0) const {
    throw Violation{
        "line " + std::to_string(line) + ", column " + std::to_string(column) + ": " + what, rule};
  }
};

/// Fills a buffer and returns how many bytes it put there; 0 only at the end.
using Source = std::function<std::size_t(char*, std::size_t)>;

class Scanner {
 public:
  /// No number, word or closing line is as long.
  static constexpr std::size_t lookahead = 64;

  explicit Scanner(Source source) : source_(std::move(source)) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  Int offset() const { return dropped_ + (at_ - buffer_.data()); }
  bool at_end() { return ahead().empty(); }
  /// Only for use just after a token.
  bool at_line_end() const { return *at_ == '\n'; }
  bool at_line(const std::string& text) {
    return ahead().substr(0, text.size() + 1) == text + '\n';
  }
  /// The characters up to the next space or line end, which stay unread.
  std::string_view next_word() {
    const std::string_view text = ahead();
    return text.substr(0, text.find_first_of(" \r\n"));
  }
  /// The same for the characters of a set.
  std::string_view next_run(const CharacterSet& allowed) {
    const std::string_view text = ahead();
    std::size_t size = 0;
    while (size < text.size() && allowed.has(text[size])) ++size;
    return text.substr(0, size);
  }
  void skip(std::size_t count) {
    mark();
    at_ += count;
  }

  void literal(char expected) {
    if (ahead().empty() || *at_ != expected) missing(expected);
    ++at_;
    if (expected == '\n') {
      ++line_;
      line_start_ = offset();
    }
  }

  /// In units of the field's last place.
  Int number(const Field& field) {
    ahead();
    mark();
    const bool negative = *at_ == '-';
    const char* const first = at_ + (negative ? 1 : 0);
    const char* next = first;
    std::uint64_t whole = 0;
    const int most = field.digits > 0 ? field.digits : 19;
    while (is_digit(*next) && next - first < most) whole = whole * 10 + (*next++ - '0');
    if (next == first) unexpected("a number for " + field.name);
    if (next - first < field.digits) {
      fail(field.name + " must have " + std::to_string(field.digits) + " digits");
    }
    if (*first == '0' && next - first > 1 && field.digits == 0) {
      fail(field.name + " has a leading zero");
    }
    Wide value = field.type == Type::decimal ? with_fraction(field, whole, next) : whole;
    if (negative && value == 0) fail(field.name + " is zero, but has a minus sign");
    if (negative) value = -value;
    if ((is_digit(*next) && field.digits == 0) || value != saturate(value))
      fail(field.name + " is far out of bounds");
    at_ = next;
    return static_cast<Int>(value);
  }

  /// Passes over at most `most` characters of the set, hands them to `take` in pieces, and
  /// returns their number.
  template <typename Take>
  Int run(const CharacterSet& allowed, Int most, Take take) {
    mark();
    Int count = 0;
    while (count < most && !at_end() && allowed.has(*at_)) {
      const char* const stop = at_ + std::min<Int>(most - count, end_ - at_);
      const char* next = at_;
      while (next < stop && allowed.has(*next)) ++next;
      take(std::string_view(at_, next - at_));
      count += next - at_;
      at_ = next;
    }
    return count;
  }

  /// Where the token that was read last begins.
  Place marked() const { return marked_; }
  [[noreturn]] void fail(const std::string& what, int rule = 0) const { marked_.fail(what, rule); }
  /// Blames what comes next.
  [[noreturn]] void unexpected(const std::string& expected) {
    mark();
    fail("expected " + expected + ", found " + describe_next());
  }
  void mark() { marked_ = {line_, offset() - line_start_ + 1}; }

 private:
  static bool is_digit(char c) { return c >= '0' && c <= '9'; }

  [[noreturn]] void missing(char c) {
    if (c == ' ') unexpected("a space");
    unexpected(c == '\n' ? "the end of the line" : std::string{'"', c, '"'});
  }

  std::string_view ahead() {
    if (static_cast<std::size_t>(end_ - at_) < lookahead && !exhausted_) refill();
    return {at_, std::min<std::size_t>(lookahead, end_ - at_)};
  }

  void refill() {
    std::size_t size = end_ - at_;
    dropped_ = offset();
    std::memmove(buffer_.data(), at_, size);
    while (size < lookahead && !exhausted_) {
      const std::size_t added = source_(buffer_.data() + size, buffer_.size() - 1 - size);
      exhausted_ = added == 0;
      size += added;
    }
    buffer_[size] = '\0';  // Ends a number at the end of the input.
    at_ = buffer_.data();
    end_ = at_ + size;
  }

  Wide with_fraction(const Field& field, Wide value, const char*& next) const {
    int places = 0;
    if (*next == '.' && is_digit(next[1])) {
      for (++next; is_digit(*next); ++next) {
        if (++places > field.places) break;
        value = value * 10 + (*next - '0');
      }
    }
    if (places > field.places || places < field.least_places) {
      const bool many = places > field.places;
      fail(field.name + " must have at " + (many ? "most " : "least ") +
           std::to_string(many ? field.places : field.least_places) + " decimal places");
    }
    for (; places < field.places; ++places) value *= 10;
    return value;
  }

  std::string describe_next() {
    if (at_end()) return "the end of the input";
    if (*at_ == '\n') return offset() == line_start_ ? "an empty line" : "the end of the line";
    if (*at_ == '\r') return "a carriage return";
    if (*at_ == ' ') return "a space";
    std::string text;
    for (const char c : next_word().substr(0, 20)) {
      const auto code = static_cast<unsigned char>(c);
      const char* const hex = "0123456789abcdef";
      const bool plain = code > ' ' && code < 127;
      text += plain ? std::string{c} : std::string{'\\', 'x', hex[code / 16], hex[code % 16]};
    }
    return '"' + text + '"';
  }

  Source source_;
  std::vector<char> buffer_ = std::vector<char>(1 << 16);
  const char* at_ = buffer_.data();
  const char* end_ = at_;
  bool exhausted_ = false;
  Int dropped_ = 0;
  Int line_ = 1;
  Int line_start_ = 0;
  Place marked_;
};

}  // namespace judge::shape
