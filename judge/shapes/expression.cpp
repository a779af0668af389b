#include "shapes/expression.hpp"

#include <array>
#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge::shape {
namespace {

// It also bounds the depth of the parser's recursion.
constexpr std::size_t expression_limit = 200;

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Scope& scope, const Yaml& at)
      : text_(text), rest_(text), scope_(scope), at_(at) {
    if (text.size() > expression_limit) {
      at.fail(fmt::format("an expression may have at most {} characters", expression_limit));
    }
  }

  Expr sum() {
    Expr result = product();
    while (const auto op = accept_one({{"+", Op::add}, {"-", Op::subtract}})) {
      result = combine(*op, std::move(result), product());
    }
    return result;
  }

  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  bool at_end() const { return trim(rest_).empty(); }

  [[noreturn]] void expected(std::string_view what) const {
    if (at_end() && std::ranges::count(text_, '(') > std::ranges::count(text_, ')')) {
      at_.fail(fmt::format("\"{}\" lacks a \")\"; within {{ }}, a value with a comma needs quotes",
                           text_));
    }
    at_.fail(fmt::format("in \"{}\", expected {} {}", text_, what,
                         at_end() ? "at the end" : fmt::format("before \"{}\"", trim(rest_))));
  }

 private:
  std::optional<Op> accept_one(std::initializer_list<std::pair<std::string_view, Op>> choices) {
    for (const auto& [token, op] : choices) {
      if (accept(token)) return op;
    }
    return std::nullopt;
  }

  void require(std::string_view token) {
    if (!accept(token)) expected(fmt::format("\"{}\"", token));
  }

  Expr product() {
    Expr result = factor();
    while (const auto op =
               accept_one({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}})) {
      result = combine(*op, std::move(result), factor());
    }
    return result;
  }

  Expr factor() {
    if (accept("-")) return constant(0) - factor();
    Expr base = atom();
    return accept("^") || accept("**") ? combine(Op::power, std::move(base), factor()) : base;
  }

  std::string_view token() {
    rest_ = trim(rest_);
    const auto end = std::ranges::find_if(
        rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '.'; });
    const std::string_view found(rest_.begin(), end);
    if (found.empty()) expected("a number or a name");
    rest_.remove_prefix(found.size());
    return found;
  }

  Expr atom() {
    if (accept("(")) return closed(sum());
    const std::string_view word = token();
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) {
      if (const auto value = parse_scaled(word, 0)) return constant(*value);
      at_.fail(
          fmt::format("\"{}\" is not a whole number of 64 bits; for fractions, write "
                      "{{decimal: low..high, places: 2}}",
                      word));
    }
    return accept("(") ? closed(call(word)) : named(word, Type::integer);
  }

  Expr closed(Expr inner) {
    require(")");
    return inner;
  }

  Expr call(std::string_view function) {
    if (function == "len") return named(token(), Type::string);
    Expr first = sum();
    if (function == "abs") return combine(Op::distance, std::move(first), constant(0));
    if (function != "min" && function != "max") {
      at_.fail(fmt::format("there is no function \"{}\"; use min, max, abs or len", function));
    }
    require(",");
    return combine(function == "min" ? Op::min : Op::max, std::move(first), sum());
  }

  Expr named(std::string_view name, Type wanted) const {
    const int slot = scope_.slot_of(name, at_);
    const Field& field = scope_.fields[slot];
    if (field.length || (field.type == Type::count ? Type::integer : field.type) != wanted) {
      at_.fail(fmt::format("{} cannot be used so: arithmetic takes integers, and len() of a string",
                           name));
    }
    return field_at(slot);
  }

  std::string_view text_;
  std::string_view rest_;
  const Scope& scope_;
  const Yaml& at_;
};

}  // namespace

Expr constant(Int value) { return {Op::constant, value}; }

Expr field_at(int slot) { return {Op::field, slot}; }

Expr combine(Op op, Expr left, Expr right) {
  Expr result{op};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  if (slots_in(result).none()) {
    const Wide value = evaluate(result, {});
    if (value == saturate(value)) return constant(saturate(value));
  }
  return result;
}

Slots slots_in(const Expr& expr) {
  Slots slots;
  if (expr.op == Op::field) slots.set(expr.value);
  for (const Expr& operand : expr.operands) slots |= slots_in(operand);
  return slots;
}

std::optional<int> Scope::find(std::string_view name) const {
  for (const int slot : visible) {
    if (fields[slot].name == name) return slot;
  }
  return std::nullopt;
}

int Scope::slot_of(std::string_view name, const Yaml& at) const {
  if (const auto slot = find(name)) return *slot;
  std::vector<std::string_view> names;
  names.reserve(visible.size());
  for (const int slot : visible) names.emplace_back(fields[slot].name);
  at.fail(fmt::format("no value named \"{}\" comes before this{}", shorten(name, 60),
                      did_you_mean(name, names)));
}

std::pair<std::string_view, std::string_view> split_range(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {trim(text), trim(text)};
  return {trim(text.substr(0, dots)), trim(text.substr(dots + 2))};
}

std::optional<Int> parse_scaled(std::string_view text, int places) {
  const std::string plain = lowercase(replace_all(text, "_", ""));
  const auto halves = split(plain, 'e');
  const auto exponent = halves.size() == 2 ? parse_integer(halves[1]) : 0;
  if (halves.size() > 2 || !exponent || *exponent < -40 || *exponent > 40) return std::nullopt;
  std::string digits(halves[0]);
  Int shift = *exponent + places;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    shift -= static_cast<Int>(digits.size() - point);
  }
  const auto mantissa = parse_integer(digits);
  if (!mantissa) return std::nullopt;
  const Wide scale = apply(Op::power, 10, std::abs(shift));
  if (shift < 0 && *mantissa % scale != 0) return std::nullopt;
  const Wide value = apply(shift < 0 ? Op::divide : Op::multiply, *mantissa, scale);
  if (value != saturate(value)) return std::nullopt;
  return saturate(value);
}

Expr parse_expression(std::string_view text, const Scope& scope, const Yaml& at, int places) {
  if (const auto literal = parse_scaled(text, places)) return constant(*literal);
  if (const auto slot = scope.find(text); slot && places > 0) {
    const Field& field = scope.fields[*slot];
    if (field.places == places && !field.length) return field_at(*slot);
  }
  if (places > 0 && parse_number(text)) {
    at.fail(fmt::format("{} with {} decimal places is not a number of at most 18 digits",
                        shorten(text, 40), places));
  }
  ExpressionParser parser(text, scope, at);
  Expr result = parser.sum();
  if (!parser.at_end()) parser.expected("an operator");
  if (places == 0) return result;
  return std::move(result) * combine(Op::power, constant(10), constant(places));
}

std::vector<Condition> parse_conditions(const Yaml& node, const Scope& scope) {
  constexpr std::array<std::string_view, 7> signs{"<=", ">=", "==", "!=", "<", ">", "="};
  ExpressionParser parser(node.text(), scope, node);
  std::vector<Condition> conditions;
  Expr left = parser.sum();
  do {
    const auto sign = std::ranges::find_if(signs, [&](auto s) { return parser.accept(s); });
    if (sign == signs.end()) parser.expected("one of < <= == != >= >");
    const Expr right = parser.sum();
    Condition condition{left, Relation::at_most, right, node.text()};
    if (sign->starts_with('=')) condition.relation = Relation::equal;
    if (sign->starts_with('!')) condition.relation = Relation::unequal;
    if (sign->starts_with('>')) std::swap(condition.left, condition.right);
    if (*sign == "<" || *sign == ">") condition.left = condition.left + constant(1);
    conditions.push_back(std::move(condition));
    left = right;
  } while (!parser.at_end());
  return conditions;
}

}  // namespace judge::shape
