#include "shapes/generate/constraints.hpp"

#include <numeric>

#include "base/error.hpp"
#include "shapes/embedded/layout.hpp"

namespace judge::shape {

Constraints::Constraints(const Shape& shape, const std::map<int, Pin>& pins)
    : shape_(shape),
      rules_(rules_of(shape)),
      is_narrowed_(shape.is_narrowed || !pins.empty()),
      pins_(shape.fields.size(), {INT64_MIN, INT64_MAX}),
      values_(shape.fields.size()),
      intervals_(shape.fields.size()),
      steering_(shape.fields.size()),
      later_(shape.fields.size()) {
  for (const Field& field : shape.fields) lows_.push_back(field.low);
  for (const auto& [slot, least] : rules_.least_lengths) {
    lows_[slot] = combine(Op::max, lows_[slot], least);
  }
  for (const auto& [slot, wish] : pins) {
    if (wish.within) pin(slot, *wish.within);
  }
  for (const auto& [slot, wish] : pins) {
    if (wish.extreme != Extreme::none) pin_to_end(slot, wish.extreme);
  }
  connect_rules();
}

void Constraints::pin(int slot, Bounds within) {
  const Field& field = shape_.fields[slot];
  const std::string text =
      fmt::format("{} to lie in both {}..{} and {}..{}", field.name, field.low_text,
                  field.high_text, number_text(field, within.low), number_text(field, within.high));
  pins_[slot] = within;
  rules_.rules.push_back({{at_most(field.low, constant(within.high)), text}, field.line});
  rules_.rules.push_back({{at_most(constant(within.low), field.high), text}, field.line});
}

// For R=max to hold in every round, earlier choices such as the number of rounds must allow for
// it. Where that cannot be, it stays a mere leaning.
void Constraints::pin_to_end(int slot, Extreme extreme) {
  const Field& field = shape_.fields[slot];
  if (field.array || rules_.keys[slot]) return;
  const Expr& end = extreme == Extreme::least ? field.low : field.high;
  if (end.op != Op::constant) return;
  const Bounds unpinned = pins_[slot];
  const Int value = std::clamp(end.value, unpinned.low, unpinned.high);
  pin(slot, {value, value});
  assume_all_unknown();
  if (std::ranges::all_of(rules_.rules, [&](const Rule& rule) { return is_possible(rule); }))
    return;
  pins_[slot] = unpinned;
  rules_.rules.resize(rules_.rules.size() - 2);
}

void Constraints::connect_rules() {
  const int size = static_cast<int>(shape_.fields.size());
  std::vector<Slots> inputs(size);
  for (int slot = 0; slot < size; ++slot) {
    inputs[slot] = slots_in(lows_[slot]) | slots_in(shape_.fields[slot].high);
  }
  std::vector<Slots> related(size);
  assume_all_unknown();
  for (const Rule& rule : rules_.rules) {
    // One that always holds would only cost time, for every value.
    if (interval(rule.condition.test).low > 0) continue;
    Slots slots = slots_in(rule.condition.test);
    for (const Expr& guard : rule.guards) slots |= slots_in(guard);
    for (int slot = size - 1; slot >= 0; --slot) {
      if (!slots[slot]) continue;
      slots |= inputs[slot];
      if (slot < rule.first_slot || slot > rule.last_slot) continue;
      steering_[slot].push_back(&rule);
      related[slot] |= slots;
    }
  }
  for (int slot = 0; slot < size; ++slot) {
    for (int other = slot + 1; other < size; ++other) {
      if (related[slot][other]) later_[slot].push_back(other);
    }
  }
}

void Constraints::assume_unknown(int slot) {
  const Field& field = shape_.fields[slot];
  const Wide low = std::max<Wide>(interval(lows_[slot]).low, pins_[slot].low);
  const Wide high = std::min<Wide>(interval(field.high).high, pins_[slot].high);
  intervals_[slot] = {low, std::max(low, high)};
  values_.arrays[slot].clear();
}

void Constraints::assume_all_unknown() {
  for (int slot = 0; slot < std::ssize(intervals_); ++slot) assume_unknown(slot);
}

bool Constraints::is_possible(const Rule& rule) const {
  return interval(rule.condition.test).high > 0 ||
         std::ranges::any_of(rule.guards,
                             [&](const Expr& guard) { return interval(guard).low <= 0; });
}

void Constraints::check() {
  assume_all_unknown();
  for (const Rule& rule : rules_.rules) {
    // A part that can only ever be left out is a slip, unless pins or a count of 0 ask for that.
    const auto never = [&](const Expr& guard) { return interval(guard).high <= 0; };
    if (interval(rule.condition.test).high > 0 || std::ranges::any_of(rule.guards, never)) continue;
    if (is_narrowed_ && is_possible(rule)) continue;
    throw Error("{}:{}: this cannot be satisfied: it needs {}", shape_.file, rule.line,
                rule.condition.text);
  }
  for (const Count& count : rules_.counts) {
    const Int most = saturate(interval(count.expr).high);
    if (most <= count_limit) continue;
    throw Error("{}:{}: a count here may be {}, past the limit of {}; lower its bound", shape_.file,
                count.line, most, count_limit);
  }
}

Int Constraints::largest_count() {
  assume_all_unknown();
  Wide largest = 1;
  for (const Count& count : rules_.counts) {
    largest = std::max(largest, interval(count.expr).high);
  }
  return saturate(largest);
}

Interval Constraints::extent_of(int slot) {
  assume_all_unknown();
  return intervals_[slot];
}

void Constraints::fix(int slot, Int value) {
  values_.numbers[slot] = value;
  intervals_[slot] = {value, value};
}

void Constraints::fix_array(int slot, const std::vector<Int>& elements) {
  if (!shape_.fields[slot].array->is_indexed) return;
  values_.arrays[slot] = elements;
  if (elements.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(elements);
  intervals_[slot] = {least, greatest};
}

Int Constraints::limit_of(const Total& total) const {
  return total.starts ? bounds(total.slot).high : values_.numbers[total.slot];
}

Wide Constraints::least_of(const Expr& term, int first) {
  const Slots used = slots_in(term);
  for (int slot = first; (used >> slot).any(); ++slot) {
    const Bounds range = narrowed(slot).value_or(bounds(slot));
    fix(slot, shape_.fields[slot].type == Type::total ? range.high : range.low);
  }
  return evaluate(term, values_);
}

bool Constraints::allows(int slot, Int value) {
  return !is_barred(shape_.fields[slot], value) &&
         (!is_steered(slot) || !broken_rule(slot, {value, value}));
}

const Rule* Constraints::broken_rule(int slot, Interval values) {
  intervals_[slot] = values;
  for (const int other : later_[slot]) assume_unknown(other);
  for (const Rule* rule : steering_[slot]) {
    if (!is_possible(*rule)) return rule;
  }
  return nullptr;
}

std::optional<Bounds> Constraints::narrowed(int slot) {
  const Bounds range = bounds(slot);
  if (range.low > range.high) return std::nullopt;
  return is_steered(slot) ? trimmed(slot, range) : range;
}

Bounds Constraints::trimmed(int slot, Bounds range) {
  // Moves one end inwards past the longest stretch that certainly breaks a rule.
  const auto trim = [&](Int& end, Int other) {
    if (allows(slot, end)) return;
    Int broken = end;
    while (true) {
      const Int middle = std::midpoint(broken, other);
      if (middle == broken) break;
      (broken_rule(slot, {std::min(end, middle), std::max(end, middle)}) ? broken : other) = middle;
    }
    end = other;
  };
  trim(range.low, range.high);
  trim(range.high, range.low);
  return range;
}

std::optional<Int> Constraints::nearest(int slot, Bounds range, Int wish) {
  if (range.has(wish) && allows(slot, wish)) return wish;
  // Looks outwards from two values, the one below the other.
  const auto search = [&](Wide below, Wide above, Int reach) -> std::optional<Int> {
    for (Int away = 0; away <= reach && (below - away >= range.low || above + away <= range.high);
         ++away) {
      for (const Wide value : {below - away, above + away}) {
        if (value >= range.low && value <= range.high && allows(slot, saturate(value)))
          return saturate(value);
      }
    }
    return std::nullopt;
  };
  wish = std::clamp(wish, range.low, range.high);
  if (const auto close = search(wish, wish, 3)) return close;
  return search(trimmed(slot, {range.low, wish}).high, trimmed(slot, {wish, range.high}).low, 1000);
}

std::string Constraints::explain(int slot, std::optional<Int> value) {
  const Field& field = shape_.fields[slot];
  const Bounds range = value ? Bounds{*value, *value} : bounds(slot);
  const Rule* rule = nullptr;
  if (range.low <= range.high) rule = broken_rule(slot, {range.low, range.low});
  if (!rule) {
    return fmt::format("{}:{}: found no value for {} within its bounds", shape_.file, field.line,
                       field.name);
  }
  return fmt::format("{}:{}: found no value for {} that satisfies this: it needs {}", shape_.file,
                     rule->line, field.name, rule->condition.text);
}

}  // namespace judge::shape
