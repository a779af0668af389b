// An input shape as data.
//
// The files of this folder are both part of the judge and the text of the validator that it
// exports. So they are C++17, and use the standard library alone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace judge::shape {

using Int = std::int64_t;
/// Arithmetic is done in this type, and sticks at `wide_limit` rather than overflowing.
__extension__ using Wide = __int128;
constexpr Wide wide_limit = Wide{1} << 120;

enum class Op {
  constant,
  field,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  distance,
  min,
  max
};

struct Expr {
  Op op = Op::constant;
  /// The constant, or the field's slot.
  Int value = 0;
  /// None or two.
  std::vector<Expr> operands;
};

enum class Relation { at_most, equal, unequal };

struct Condition {
  Expr left;
  Relation relation = Relation::at_most;
  Expr right;
  std::string text;
};

/// A `count` is not written in the input: it numbers a repeat's rounds or an array's places.
/// Nor is a `total`, which adds something up over a repeat.
enum class Type { integer, decimal, string, word, count, total };
enum class Order { any, ascending, descending };

/// Something with a name and bounds. Its slot is its place in Shape::fields. Slots follow the
/// order of the input, and bounds mention earlier slots only.
struct Field {
  Type type = Type::integer;
  std::string name;
  int line = 0;
  /// They bound a number, a string's length or a word's place in `words`.
  Expr low;
  Expr high;
  std::string low_text;
  std::string high_text;
  /// A decimal is held as a whole number of units in its last possible place.
  int least_places = 0;
  int places = 0;
  std::string alphabet;
  std::vector<std::string> words;
  /// Makes it an array of such values.
  std::optional<Expr> length;
  Order order = Order::any;
  bool distinct = false;
  /// The slot that holds an element's place, from 1.
  std::optional<int> index;
};

struct Grid {
  Expr rows;
  Expr columns;
  /// The characters that may appear any number of times.
  std::string cells;
  /// Those that appear a set number of times, and those numbers.
  std::string counted;
  std::vector<Expr> counts;
};

struct Graph {
  Expr nodes;
  Expr edges;
  Int first = 1;
  bool directed = false;
  bool connected = false;
  bool acyclic = false;
  bool loops = true;
  bool repeats = true;
  /// Each edge names its lesser end first.
  bool ordered = false;
};

struct Total {
  int slot = 0;
  Expr term;
};

struct Repeat {
  int count = 0;
  std::optional<int> index;
  /// If the input does not state the count: the line that ends the repeat, or "" for its end.
  std::optional<std::string> until;
  std::vector<Total> totals;
  /// No two rounds agree in all of these slots.
  std::vector<int> distinct;
};

enum class Form { line, column, grid, graph, repeat, either };

struct Step {
  Form form = Form::line;
  int line = 0;
  /// The slots of a line or a column, or those that follow the ends of each edge.
  std::vector<int> fields;
  std::vector<Condition> conditions;
  Grid grid;
  Graph graph;
  Repeat repeat;
  /// What is repeated; or, for `either`, lines that each begin with a word of their own.
  std::vector<Step> body;
};

struct Shape {
  /// For messages.
  std::string file;
  std::vector<Field> fields;
  std::vector<Step> steps;
};

inline Wide apply(Op op, Wide a, Wide b) {
  Wide result = 0;
  switch (op) {
    case Op::add:
      return std::clamp(a + b, -wide_limit, wide_limit);
    case Op::subtract:
      return std::clamp(a - b, -wide_limit, wide_limit);
    case Op::multiply:
      if (__builtin_mul_overflow(a, b, &result)) {
        return (a < 0) == (b < 0) ? wide_limit : -wide_limit;
      }
      return std::clamp(result, -wide_limit, wide_limit);
    case Op::divide:
      return b == 0 ? 0 : a / b;
    case Op::remainder:
      return b == 0 ? 0 : a % b;
    case Op::power:
      // Past 128 factors, only the parity of their number still matters.
      result = 1;
      for (b = std::min(b, 128 + b % 2); b > 0; --b) result = apply(Op::multiply, result, a);
      return result;
    case Op::distance:
      return apply(Op::subtract, std::max(a, b), std::min(a, b));
    case Op::min:
      return std::min(a, b);
    default:
      return std::max(a, b);
  }
}

/// `values` are by slot.
inline Wide evaluate(const Expr& expr, const std::vector<Int>& values) {
  if (expr.op == Op::constant) return expr.value;
  if (expr.op == Op::field) return values[expr.value];
  return apply(expr.op, evaluate(expr.operands[0], values), evaluate(expr.operands[1], values));
}

inline Int saturate(Wide value) {
  return static_cast<Int>(std::clamp<Wide>(value, INT64_MIN, INT64_MAX));
}

inline bool holds(const Condition& condition, const std::vector<Int>& values) {
  const Wide left = evaluate(condition.left, values);
  const Wide right = evaluate(condition.right, values);
  if (condition.relation == Relation::at_most) return left <= right;
  return (left == right) == (condition.relation == Relation::equal);
}

/// Inclusive.
struct Bounds {
  Int low = 0;
  Int high = 0;
};

inline Bounds bounds_of(const Field& field, const std::vector<Int>& values) {
  return {saturate(evaluate(field.low, values)), saturate(evaluate(field.high, values))};
}

/// The number as it is written in an input, with no needless zero at its end.
inline std::string number_text(const Field& field, Int value) {
  std::string text = std::to_string(value);
  if (field.places == 0) return text;
  const std::size_t sign = value < 0 ? 1 : 0;
  const std::size_t places = field.places;
  if (text.size() - sign <= places) text.insert(sign, places + 1 + sign - text.size(), '0');
  text.insert(text.size() - places, 1, '.');
  for (int left = field.places; left > field.least_places && text.back() == '0'; --left) {
    text.pop_back();
  }
  if (text.back() == '.') text.pop_back();
  return text;
}

/// What a round of `repeat` must not share with another. `strings` are by slot too.
inline std::string round_key(const Repeat& repeat, const std::vector<Int>& values,
                             const std::vector<std::string>& strings) {
  std::string key;
  for (const int slot : repeat.distinct) {
    key += std::to_string(values[slot]) + ' ' + strings[slot] + '\n';
  }
  return key;
}

}  // namespace judge::shape
