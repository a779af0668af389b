// Arithmetic on ranges of values. A result may be wider than the truth, but never narrower, and
// is exact when every operand is one value.
#pragma once

#include "shapes/embedded/model.hpp"

namespace judge::shape {

struct Interval {
  Wide low = 0;
  Wide high = 0;

  bool is_point() const { return low == high; }
};

/// `fields` are by slot.
Interval interval_of(const Expr& expr, const std::vector<Interval>& fields);
bool may_hold(const Condition& condition, const std::vector<Interval>& fields);

}  // namespace judge::shape
