#include "judging/compare/numbers_only.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "judging/compare/window.hpp"

namespace judge::comparing {
namespace {

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_letter(char byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }

/// In "sum-5" the dash may be a hyphen or a minus sign.
enum class Sign { plus, minus, either };

/// Its size is exactly 0.`digits` times ten to the `exponent`.
struct Decimal {
  Sign sign = Sign::plus;
  /// With no zero at either end.
  std::string digits;
  long long exponent = 0;
  std::uint64_t offset = 0;
  std::size_t length = 0;

  double size() const {
    return std::strtod(fmt::format("0.{:.40}0e{}", digits, exponent).c_str(), nullptr);
  }
};

class NumberReader {
 public:
  /// With `joins_thousands`, "1,234" is one number.
  NumberReader(FileReader file, bool joins_thousands)
      : window_(std::move(file)), joins_thousands_(joins_thousands) {}

  std::uint64_t offset() const { return window_.offset(); }

  std::optional<Decimal> next() {
    while (window_.top_up()) {
      const std::size_t dash = at(0) == '-' ? 1 : (window_.view().starts_with("\u2212") ? 3 : 0);
      const std::size_t lead = dash > 0 && at(dash) == '$' ? dash + 1 : dash;
      const Sign sign = dash > 0 ? meaning_of_dash() : Sign::plus;
      if (sign != Sign::plus && begins_number(lead, '-')) return read_number(sign, lead);
      if (begins_number(0, last_)) return read_number(Sign::plus, 0);
      skip(std::max<std::size_t>(1, length_of_terminal_code()));
    }
    return std::nullopt;
  }

 private:
  // A window is followed by spaces, so looking a few bytes past its end is safe.
  char at(std::size_t index) const { return window_.begin()[index]; }

  void skip(std::size_t count) {
    before_last_ = count > 1 ? at(count - 2) : last_;
    last_ = at(count - 1);
    window_.advance(count);
    window_.top_up();
  }

  // The point in "No.5", "...5" and "1.2.3" begins no fraction.
  bool begins_number(std::size_t index, char before) const {
    return is_digit(at(index)) || (at(index) == '.' && is_digit(at(index + 1)) &&
                                   !is_digit(before) && !is_letter(before) && before != '.');
  }

  // "3-5" and "----5" have no sign, but "3--5" has one.
  Sign meaning_of_dash() const {
    if (is_digit(last_) || (last_ == '-' && !is_digit(before_last_))) return Sign::plus;
    return is_letter(last_) && !follows_terminal_code_ ? Sign::either : Sign::minus;
  }

  // Codes for colours hold digits that nobody sees.
  std::size_t length_of_terminal_code() {
    std::size_t length = 0;
    if (at(0) == '\x1b' && at(1) == '[') {
      length = 2;
      while (is_digit(at(length)) || at(length) == ';' || at(length) == '?') ++length;
      length = is_letter(at(length)) ? length + 1 : 0;
    }
    follows_terminal_code_ = length > 0;
    return length;
  }

  std::size_t read_digits(std::string& digits) {
    std::size_t count = 0;
    for (; is_digit(at(0)); skip(1), ++count) digits += at(0);
    return count;
  }

  bool begins_thousands() const {
    return joins_thousands_ && at(0) == ',' && is_digit(at(1)) && is_digit(at(2)) &&
           is_digit(at(3)) && !is_digit(at(4));
  }

  long long read_exponent() {
    constexpr long long largest = 1'000'000'000'000;
    const std::size_t lead = at(1) == '-' || at(1) == '+' ? 2 : 1;
    if ((at(0) != 'e' && at(0) != 'E') || !is_digit(at(lead))) return 0;
    const bool is_negative = at(1) == '-';
    long long exponent = 0;
    for (skip(lead); is_digit(at(0)); skip(1))
      exponent = std::min(largest, 10 * exponent + (at(0) - '0'));
    return is_negative ? -exponent : exponent;
  }

  Decimal read_number(Sign sign, std::size_t lead) {
    Decimal number{.sign = sign, .offset = offset()};
    if (lead > 0) skip(lead);
    std::string& digits = number.digits;
    const bool may_have_thousands = read_digits(digits) <= 3;
    while (may_have_thousands && begins_thousands()) {
      skip(1);
      read_digits(digits);
    }
    const std::size_t whole = digits.size();
    if (at(0) == '.' && is_digit(at(1))) {
      skip(1);
      read_digits(digits);
    }
    const long long power = read_exponent();
    const std::size_t zeros = std::min(digits.find_first_not_of('0'), digits.size());
    digits.erase(0, zeros);
    digits.erase(digits.find_last_not_of('0') + 1);
    if (!digits.empty())
      number.exponent = power + static_cast<long long>(whole) - static_cast<long long>(zeros);
    number.length = offset() - number.offset;
    return number;
  }

  Window window_;
  bool joins_thousands_;
  char last_ = ' ';
  char before_last_ = ' ';
  bool follows_terminal_code_ = false;
};

bool passes_for(const Decimal& want, const Decimal& got, const CompareOptions& options) {
  const bool same_sign =
      want.sign == got.sign || want.sign == Sign::either || got.sign == Sign::either;
  if (want.digits == got.digits && want.exponent == got.exponent &&
      (same_sign || want.digits.empty())) {
    return true;
  }
  const double allowed = std::max(options.absolute_tolerance.value_or(0),
                                  options.relative_tolerance.value_or(0) * want.size());
  const double error = std::abs(want.size() - (same_sign ? got.size() : -got.size()));
  return allowed > 0 && std::isfinite(error) && error <= allowed;
}

std::optional<Mismatch> first_wrong_number(const fs::path& expected, const Fd& actual,
                                           const CompareOptions& options, bool joins_thousands) {
  NumberReader wanted(FileReader::text(expected), joins_thousands);
  NumberReader gotten(FileReader::raw(actual), joins_thousands);
  for (std::size_t count = 0;; ++count) {
    const auto want = wanted.next();
    const auto got = gotten.next();
    if (!want && !got) return std::nullopt;
    if (want && got && passes_for(*want, *got, options)) continue;
    Mismatch::Kind kind = Mismatch::Kind::token;
    if (!want) kind = Mismatch::Kind::extra;
    if (!got) kind = Mismatch::Kind::missing;
    return Mismatch{.kind = kind,
                    .expected_offset = want ? want->offset : wanted.offset(),
                    .actual_offset = got ? got->offset : gotten.offset(),
                    .expected_length = want ? want->length : 0,
                    .actual_length = got ? got->length : 0,
                    .numbers_before = count};
  }
}

}  // namespace

// "1,234" may be two numbers or one. The reading that gets further gives the message.
std::optional<Mismatch> find_number_mismatch(const fs::path& expected, const Fd& actual,
                                             const CompareOptions& options) {
  const auto apart = first_wrong_number(expected, actual, options, false);
  if (!apart) return std::nullopt;
  const auto joined = first_wrong_number(expected, actual, options, true);
  return !joined || joined->actual_offset > apart->actual_offset ? joined : apart;
}

}  // namespace judge::comparing

bool judge::has_numbers(const fs::path& file) {
  return comparing::NumberReader(FileReader::text(file), false).next().has_value();
}
