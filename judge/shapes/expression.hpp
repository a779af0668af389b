// The arithmetic in a shape: bounds, counts and conditions.
#pragma once

#include <bitset>

#include "shapes/shape.hpp"

namespace judge::shape {

Expr constant(Int value);
Expr field_at(int slot);
/// Worked out at once if it mentions no field and fits in 64 bits.
Expr combine(Op op, Expr left, Expr right);
inline Expr operator+(Expr a, Expr b) { return combine(Op::add, std::move(a), std::move(b)); }
inline Expr operator-(Expr a, Expr b) { return combine(Op::subtract, std::move(a), std::move(b)); }
inline Expr operator*(Expr a, Expr b) { return combine(Op::multiply, std::move(a), std::move(b)); }

using Slots = std::bitset<field_limit>;
Slots slots_in(const Expr& expr);

/// The names that an expression may use.
struct Scope {
  const std::vector<Field>& fields;
  std::vector<int> visible;

  std::optional<int> find(std::string_view name) const;
  /// Fails at `at`, with a suggestion, if there is no such name.
  int slot_of(std::string_view name, const Yaml& at) const;
};

/// The two sides of "low..high", trimmed; a text without the dots is both.
std::pair<std::string_view, std::string_view> split_range(std::string_view text);
/// A literal such as 12, -0.5, 1_000 or 2e5, in units of 10^-places, if it is a whole number of
/// them.
std::optional<Int> parse_scaled(std::string_view text, int places);

/// These fail at `at`. The result is in units of 10^-places.
Expr parse_expression(std::string_view text, const Scope& scope, const Yaml& at, int places = 0);
/// "a < b <= c" gives two.
std::vector<Condition> parse_conditions(const Yaml& node, const Scope& scope);

}  // namespace judge::shape
