#include "judging/compare/number.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "judging/compare/window.hpp"

namespace judge::comparing {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

constexpr auto powers_of_ten = [] {
  std::array<std::int64_t, Block::size + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
  return powers;
}();

// Up to eight digits at once: pairs of lanes are merged three times over.
std::int64_t value_of_few_digits(const char* digits, unsigned count) {
  std::uint64_t lanes = 0;
  std::memcpy(&lanes, digits, sizeof lanes);
  const unsigned half_shift = 4 * (8 - count);  // One shift by 64 would be undefined.
  lanes = (lanes << half_shift << half_shift) & 0x0f0f0f0f0f0f0f0f;
  lanes = (lanes * 10 + (lanes >> 8U)) & 0x00ff00ff00ff00ff;
  lanes = (lanes * 100 + (lanes >> 16U)) & 0x0000ffff0000ffff;
  return static_cast<std::int64_t>((lanes * 10000 + (lanes >> 32U)) & 0xffffffff);
}

inline std::int64_t value_of_digits(const char* digits, unsigned count) {
  if (count <= 8) return value_of_few_digits(digits, count);
  return value_of_few_digits(digits, 8) * powers_of_ten[count - 8] +
         value_of_few_digits(digits + 8, count - 8);
}

double value_of_any(std::string_view token) {
  if (token.size() >= Window::reach) return not_a_number;
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  double value = not_a_number;
  const auto [end, error] = std::from_chars(token.begin(), token.end(), value);
  if (end != token.end()) return not_a_number;
  // from_chars does not tell underflow, which is a number, from overflow.
  if (error == std::errc::result_out_of_range)
    value = std::strtod(std::string(token).c_str(), nullptr);
  return std::isfinite(value) ? value : not_a_number;
}

}  // namespace

// Most tokens are at most 15 digits around a point. Those digits as a whole number, and the power
// of ten, are exact as doubles, so one division rounds correctly.
double value_of(std::string_view token) {
  const bool negative = token.starts_with('-');
  const char* const digits = token.data() + (negative ? 1 : 0);
  const auto length = static_cast<unsigned>(token.end() - digits);
  if (std::endian::native != std::endian::little || length < 2 || length > Block::size) {
    return value_of_any(token);
  }
  const unsigned others = ~Block(digits).digits() & ((1U << length) - 1);
  const auto whole = static_cast<unsigned>(std::countr_zero(others));
  if (others == 0 || (others & (others - 1)) != 0 || digits[whole] != '.') {
    return value_of_any(token);
  }
  const unsigned decimals = length - whole - 1;
  const std::int64_t scaled = value_of_digits(digits, whole) * powers_of_ten[decimals] +
                              value_of_digits(digits + whole + 1, decimals);
  return static_cast<double>(negative ? -scaled : scaled) /
         static_cast<double>(powers_of_ten[decimals]);
}

}  // namespace judge::comparing
