#include "judging/assignment/calls/value.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <compare>
#include <optional>

#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge::calls {
namespace {

using Kind = Value::Kind;

// The drivers count neither entries nor the names of parts, and stop a little past their bounds.
constexpr std::size_t most_nodes = 1'000'000;
constexpr int most_depth = 400;

bool is_well_formed(const Value& value) {
  const auto is_entry = [](const Value& item) { return item.kind == Kind::entry; };
  if (value.kind == Kind::entry) return value.items.size() == 2;
  if (value.kind == Kind::map) return std::ranges::all_of(value.items, is_entry);
  return value.kind != Kind::exact || value.items.size() == 1;
}

void tidy(Value& value) {
  if (value.kind == Kind::object) {
    std::erase_if(value.items, [](const Value& part) {
      static const RE2 pointer("0x[0-9a-f]{6}|[A-Z;]\\w*@[0-9a-f]{6,8}($|[^\\w.])");
      return part.kind == Kind::string && RE2::PartialMatch(part.text, pointer);
    });
  } else if (value.is_collection() && !value.items.empty() &&
             value.items.back().kind == Kind::too_large) {
    value = {Kind::too_large};
  } else if (value.kind == Kind::set || value.kind == Kind::map) {
    std::ranges::stable_sort(value.items, comes_before);
  }
}

class NodeReader {
 public:
  explicit NodeReader(std::string_view text) : rest_(text) {}

  std::optional<Value> read(int depth = 0) {
    if (rest_.empty() || depth > most_depth || ++nodes_ > most_nodes) return std::nullopt;
    Value value{static_cast<Kind>(rest_.front())};
    std::size_t size = 0;
    const auto [colon, failure] = std::from_chars(rest_.begin() + 1, rest_.end(), size);
    rest_ = {colon, rest_.end()};
    if (failure != std::errc() || !take(':') || size > rest_.size()) return std::nullopt;
    value.text = rest_.substr(0, size);
    rest_.remove_prefix(size);
    while (!take(';')) {
      auto item = read(depth + 1);
      if (!item) return std::nullopt;
      value.items.push_back(std::move(*item));
    }
    tidy(value);
    return is_well_formed(value) ? std::optional(std::move(value)) : std::nullopt;
  }

 private:
  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view rest_;
  std::size_t nodes_ = 0;
};

int rank_of(const Value& value) {
  if (value.is_number()) return 1;
  if (value.is_text()) return 2;
  return value.is_collection() ? 3 : static_cast<int>(value.kind) + 256;
}

std::weak_ordering order_of(const Value& one, const Value& other) {
  if (const auto order = rank_of(one) <=> rank_of(other); order != 0) return order;
  if (one.is_number()) {
    // Adding 0 turns -0 into 0.
    const auto order = std::weak_order(one.number() + 0.0, other.number() + 0.0);
    return order != 0 ? order : one.text <=> other.text;
  }
  if (one.items.empty() && other.items.empty() && !one.is_collection()) {
    const auto order = std::lexicographical_compare_three_way(
        one.text.begin(), one.text.end(), other.text.begin(), other.text.end(),
        [](unsigned char a, unsigned char b) { return std::tolower(a) <=> std::tolower(b); });
    return order != 0 ? order : one.text <=> other.text;
  }
  return std::lexicographical_compare_three_way(one.items.begin(), one.items.end(),
                                                other.items.begin(), other.items.end(), order_of);
}

std::optional<Value> stated_number(const std::string& text) {
  const std::string word = lowercase(replace_all(text, "_", ""));
  std::string sign;
  std::string digits;
  static const RE2 whole("(?:\\+|(-))?0*([0-9]+)");
  static const RE2 hexadecimal("0x([0-9a-f]{1,16})");
  static const RE2 special("(?:\\+|(-))?\\.?(inf|nan)(?:inity)?");
  if (text.starts_with('_') || text.ends_with('_')) return std::nullopt;
  if (RE2::FullMatch(word, whole, &sign, &digits))
    return Value{Kind::integer, digits == "0" ? digits : sign + digits};
  if (RE2::FullMatch(word, hexadecimal, &digits))
    return Value{Kind::integer, std::to_string(std::stoull(digits, nullptr, 16))};
  if (RE2::FullMatch(word, special, &sign, &digits)) return Value{Kind::real, sign + digits};
  return parse_number(word) ? std::optional(Value{Kind::real, word}) : std::nullopt;
}

Value value_in(const Yaml& node) {
  if (node.is_null()) return {Kind::null};
  if (node.is_scalar()) {
    const std::string& text = node.text();
    if (node.is_quoted()) return {Kind::string, text};
    if (text == "None" || text == "nullptr") return {Kind::null};
    if (lowercase(text) == "true") return {Kind::boolean, "1"};
    if (lowercase(text) == "false") return {Kind::boolean, "0"};
    return stated_number(text).value_or(Value{Kind::string, text});
  }
  Value value{node.is_list() ? Kind::listing : Kind::map};
  if (node.is_list()) {
    std::ranges::transform(node.items(), std::back_inserter(value.items), value_in);
    return value;
  }
  for (const auto& [key, item] : node.entries())
    value.items.push_back({Kind::entry, "", {value_in(key), value_in(item)}});
  tidy(value);
  return value;
}

}  // namespace

bool Value::is_number() const {
  return kind == Kind::integer || kind == Kind::real || kind == Kind::single || kind == Kind::exact;
}

bool Value::is_collection() const {
  return kind == Kind::sequence || kind == Kind::set || kind == Kind::listing || kind == Kind::map;
}

double Value::number() const {
  double value = NAN;
  const char* start = text.data() + static_cast<int>(text.starts_with('+'));
  const bool fits =
      std::from_chars(start, text.data() + text.size(), value).ec != std::errc::result_out_of_range;
  return fits ? value : std::strtod(text.c_str(), nullptr);
}

std::vector<Value> read_values(std::string_view text) {
  std::vector<Value> values;
  NodeReader reader(text);
  while (auto value = reader.read()) values.push_back(std::move(*value));
  return values;
}

std::string as_nodes(const Value& value) {
  std::string text =
      fmt::format("{}{}:{}", static_cast<char>(value.kind), value.text.size(), value.text);
  for (const Value& item : value.items) text += as_nodes(item);
  return text + ';';
}

bool comes_before(const Value& one, const Value& other) { return order_of(one, other) < 0; }

Value stated_value(std::string_view yaml) { return value_in(Yaml::parse(yaml, "`returns`")); }

bool shows_address(std::string_view text) {
  static const RE2 address(
      " object at 0x[0-9a-f]+>|^\\[*([a-z_]+\\.)*[A-Z][\\w.$]*;?@[0-9a-f]{6,8}$");
  return text.find_first_of("@>") != std::string_view::npos &&
         RE2::PartialMatch({text.data(), text.size()}, address);
}

}  // namespace judge::calls
