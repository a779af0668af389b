#include "shapes/interval.hpp"

namespace judge::shape {
namespace {

Wide magnitude(Interval a) { return std::max(-a.low, a.high); }

// Right for any operation that is monotonic in each operand while the other is held still.
Interval at_corners(Op op, Interval a, Interval b) {
  const auto [low, high] = std::minmax({apply(op, a.low, b.low), apply(op, a.low, b.high),
                                        apply(op, a.high, b.low), apply(op, a.high, b.high)});
  return {low, high};
}

Interval apply_to_intervals(Op op, Interval a, Interval b) {
  if (a.is_point() && b.is_point()) return {apply(op, a.low, b.low), apply(op, a.low, b.low)};
  if (op == Op::divide && b.low <= 0 && b.high >= 0) return {-magnitude(a), magnitude(a)};
  if (op == Op::remainder) {
    const Wide most = std::max<Wide>(magnitude(b) - 1, 0);
    return {a.low < 0 ? -most : 0, most};
  }
  if (op == Op::power && a.low < 1) {
    const Wide most = apply(op, std::max<Wide>(magnitude(a), 1), b.high);
    return {a.low < 0 ? -most : 0, most};
  }
  Interval result = at_corners(op, a, b);
  if (op == Op::distance && a.low <= b.high && b.low <= a.high) result.low = 0;
  return result;
}

}  // namespace

Interval interval_of(const Expr& expr, const std::vector<Interval>& fields) {
  if (expr.op == Op::constant) return {expr.value, expr.value};
  if (expr.op == Op::field) return fields[expr.value];
  return apply_to_intervals(expr.op, interval_of(expr.operands[0], fields),
                            interval_of(expr.operands[1], fields));
}

bool may_hold(const Condition& condition, const std::vector<Interval>& fields) {
  const Interval left = interval_of(condition.left, fields);
  const Interval right = interval_of(condition.right, fields);
  if (condition.relation == Relation::at_most) return left.low <= right.high;
  if (condition.relation == Relation::equal)
    return left.low <= right.high && right.low <= left.high;
  return !left.is_point() || !right.is_point() || left.low != right.low;
}

}  // namespace judge::shape
