// Tells a generator which values leave the rest of the input possible.
//
// Values are chosen in the order of their slots. So while one is being chosen, earlier slots are
// known, and each later one is taken as the whole interval that its bounds then allow.
#pragma once

#include "shapes/generate/interval.hpp"
#include "shapes/generate/rules.hpp"

namespace judge::shape {

class Constraints {
 public:
  Constraints(const Shape& shape, const std::map<int, Pin>& pins);

  /// Throws Error if a rule can never be met, or a count may pass the limit.
  void check();
  Int largest_count();
  /// All that the slot can ever hold. Like the two above, it is for before any choice is made.
  Interval extent_of(int slot);

  const Values& values() const { return values_; }
  std::vector<std::string>& strings() { return values_.strings; }
  const Slots& sizes() const { return rules_.sizes; }
  const Slots& keys() const { return rules_.keys; }
  bool is_steered(int slot) const { return !steering_[slot].empty(); }
  void fix(int slot, Int value);
  void fix_array(int slot, const std::vector<Int>& elements);

  /// The field's bounds, narrowed by its pin. Low is above high if that leaves nothing.
  Bounds bounds(int slot) const {
    const Field& field = shape_.fields[slot];
    const Int floor =
        field.type == Type::string ? std::max<Int>(pins_[slot].low, 0) : pins_[slot].low;
    return {std::max(value_of(lows_[slot]), floor),
            std::min(value_of(field.high), pins_[slot].high)};
  }
  /// Narrowed further, from both ends, by the rules. A value within may still break one.
  std::optional<Bounds> narrowed(int slot);
  bool allows(int slot, Int value);
  /// The allowed value within `range` that is nearest to `wish`, as far as a short search tells.
  std::optional<Int> nearest(int slot, Bounds range, Int wish);
  /// Why there is no value for the slot, or not that one, as "file:line: ...".
  std::string explain(int slot, std::optional<Int> value = {});

  /// How much of a total there is for a repeat that is about to begin.
  Int limit_of(const Total& total) const;
  /// The term's value when all slots from `first` on are their least. It leaves them so.
  Wide least_of(const Expr& term, int first);

 private:
  void pin(int slot, Bounds within);
  void pin_to_end(int slot, Extreme extreme);
  void connect_rules();
  /// Most bounds need no call of evaluate(), and no arithmetic in 128 bits.
  Int value_of(const Expr& expr) const {
    if (expr.op == Op::constant) return expr.value;
    return expr.op == Op::field ? values_.numbers[expr.value] : saturate(evaluate(expr, values_));
  }
  Interval interval(const Expr& expr) const { return interval_of(expr, intervals_, values_); }
  Bounds trimmed(int slot, Bounds range);
  void assume_unknown(int slot);
  void assume_all_unknown();
  bool is_possible(const Rule& rule) const;
  const Rule* broken_rule(int slot, Interval values);

  const Shape& shape_;
  Rules rules_;
  bool is_narrowed_;
  /// By slot: the field's lower bound, raised to its least length if it has one.
  std::vector<Expr> lows_;
  std::vector<Bounds> pins_;
  Values values_;
  std::vector<Interval> intervals_;
  /// By slot: the rules that steer it, and the later slots on which those depend.
  std::vector<std::vector<const Rule*>> steering_;
  std::vector<std::vector<int>> later_;
};

}  // namespace judge::shape
