// Tells a generator which values leave the rest of the input possible.
//
// Values are chosen in the order of their slots. So while one is being chosen, earlier slots are
// known, and each later one is taken as the whole interval that its bounds then allow.
#pragma once

#include "shapes/interval.hpp"
#include "shapes/rules.hpp"

namespace judge::shape {

class Constraints {
 public:
  Constraints(const Shape& shape, const std::map<int, Pin>& pins);

  /// Throws Error if a rule can never be met, or a count may pass the limit.
  void check();
  Int largest_count();

  const std::vector<Int>& values() const { return values_; }
  bool is_size(int slot) const { return rules_.sizes[slot]; }
  void fix(int slot, Int value);

  /// The field's bounds, narrowed by its pin. Low is above high if that leaves nothing.
  Bounds bounds(int slot) const;
  /// Narrowed further, from both ends, by the rules. A value within may still break one.
  std::optional<Bounds> narrowed(int slot);
  bool allows(int slot, Int value) { return !broken_rule(slot, {value, value}); }
  /// Why there is no value for the slot, as "file:line: ...".
  std::string explain(int slot);

 private:
  void pin(int slot, Bounds within);
  void pin_to_end(int slot, Extreme extreme);
  void connect_rules();
  void assume_unknown(int slot);
  void assume_all_unknown();
  bool is_possible(const Rule& rule) const;
  const Rule* broken_rule(int slot, Interval values);

  const Shape& shape_;
  Rules rules_;
  bool has_pins_;
  std::vector<Bounds> pins_;
  std::vector<Int> values_;
  std::vector<Interval> intervals_;
  /// By slot: the rules that steer it, and the later slots on which those depend.
  std::vector<std::vector<const Rule*>> steering_;
  std::vector<std::vector<int>> later_;
};

}  // namespace judge::shape
