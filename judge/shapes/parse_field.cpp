#include "shapes/parse_field.hpp"

#include <cctype>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"

namespace judge::shape {
namespace {

bool is_plain_ascii(char c) { return c >= ' ' && c <= '~'; }

bool is_character_range(char from, char to) {
  const auto within = [&](char first, char last) {
    return first <= from && from < to && to <= last;
  };
  return within('a', 'z') || within('A', 'Z') || within('0', '9');
}

void read_places(Field& field, const Yaml& node) {
  const auto [low, high] = split_range(node.text());
  const auto least = parse_integer(low);
  const auto most = parse_integer(high);
  if (!least || !most || *least < 0 || *least > *most || *most < 1 || *most > 18) {
    node.fail("places is a number from 1 to 18, or a range such as 0..6");
  }
  field.least_places = static_cast<int>(*least);
  field.places = static_cast<int>(*most);
}

Order parse_order(const Yaml& map) {
  const Yaml& node = map["sorted"];
  if (node && node.text() == "descending") return Order::descending;
  return (node && node.text() == "ascending") || flag(map, "sorted") ? Order::ascending
                                                                     : Order::any;
}

}  // namespace

const Yaml& required(const Yaml& map, std::string_view key) {
  if (map[key]) return map[key];
  if (map.has(key)) map[key].fail(fmt::format("{} has no value; a # in it needs quotes", key));
  map.fail(fmt::format("\"{}\" is missing here", key));
}

bool flag(const Yaml& map, std::string_view key) { return map[key] && map[key].boolean(); }

std::string parse_alphabet(const Yaml& node) {
  const std::string& text = node.text();
  if (text.empty() || !std::ranges::all_of(text, is_plain_ascii)) {
    node.fail("expected printable ASCII characters, such as \"a-z\" or \".#\"");
  }
  std::string alphabet;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    if (i + 2 < text.size() && text[i + 1] == '-' && is_character_range(first, text[i + 2])) i += 2;
    for (char c = first; c <= text[i]; ++c) {
      if (alphabet.find(c) == std::string::npos) alphabet += c;
    }
  }
  return alphabet;
}

void check_literal(const std::string& text, const Yaml& at) {
  if (text.empty() || text.size() > 60 || !std::ranges::all_of(text, is_plain_ascii)) {
    at.fail("expected 1 to 60 printable ASCII characters");
  }
}

Field word_field(const std::vector<std::string>& words, const Yaml& at) {
  if (words.empty() || words.size() > 1000) at.fail("expected a list of 1 to 1000 words");
  for (const std::string& word : words) {
    check_literal(word, at);
    if (word.find(' ') != std::string::npos) at.fail(fmt::format("\"{}\" is not one word", word));
    if (std::ranges::count(words, word) > 1) at.fail(fmt::format("\"{}\" is listed twice", word));
  }
  return {.type = Type::word,
          .high = constant(std::ssize(words) - 1),
          .low_text = words.front(),
          .high_text = words.back(),
          .words = words};
}

int FieldParser::add(Field field, const Yaml& at) {
  if (fields_.size() == field_limit) {
    at.fail(fmt::format("a shape may have at most {} values", field_limit));
  }
  field.line = at.line();
  fields_.push_back(std::move(field));
  return static_cast<int>(fields_.size()) - 1;
}

int FieldParser::declare(Field field, const Yaml& name) {
  field.name = name.text();
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (field.name.empty() || field.name.size() > 60 || !std::ranges::all_of(field.name, is_letter) ||
      (field.name[0] >= '0' && field.name[0] <= '9')) {
    name.fail(
        fmt::format("\"{}\" is not a name; use up to 60 letters, digits and _, a letter first",
                    shorten(field.name, 60)));
  }
  if (const auto earlier = scope.find(field.name)) {
    name.fail(fmt::format("the name {} is taken, on line {}", field.name, fields_[*earlier].line));
  }
  return scope.visible.emplace_back(add(std::move(field), name));
}

int FieldParser::add_named(const Yaml& name, const Yaml& description) {
  if (!description) {
    name.fail(fmt::format("\"{}\" needs a description, such as 1..100", shorten(name.text(), 60)));
  }
  const bool is_array =
      description.is_map() && (description.has("array") || description.has("permutation"));
  return declare(is_array ? array(description) : single(description), name);
}

std::optional<int> FieldParser::add_index(const Yaml& name, const Expr& count) {
  if (!name) return std::nullopt;
  return declare(
      {.type = Type::count, .low = constant(1), .high = combine(Op::max, count, constant(1))},
      name);
}

void FieldParser::read_bounds(Field& field, const Yaml& node) const {
  const auto [low, high] = split_range(node.text());
  if (low.empty() || high.empty()) node.fail("expected both bounds, as in 1..100");
  field.low = parse_expression(low, scope, node, field.places);
  field.high = parse_expression(high, scope, node, field.places);
  field.low_text = low;
  field.high_text = high;
  for (const Expr* bound : {&field.low, &field.high}) {
    if (bound->op == Op::constant || slots_in(*bound).any()) continue;
    node.fail(fmt::format("\"{}\" does not fit in 64 bits; for longer numbers, use a string",
                          node.text()));
  }
}

Expr FieldParser::count(const Yaml& map, std::string_view key) const {
  const Yaml& node = required(map, key);
  if (node.text().find("..") != std::string::npos) {
    node.fail(fmt::format("{} takes one count, such as N or 2*N, and not a range", key));
  }
  return parse_expression(trim(node.text()), scope, node);
}

Field FieldParser::single(const Yaml& node) const {
  if (node.is_list()) return word_field(node.texts(), node);
  Field field;
  if (node.is_scalar()) {
    read_bounds(field, node);
  } else if (node.has("decimal")) {
    node.allow_only({"decimal", "places"});
    field.type = Type::decimal;
    read_places(field, required(node, "places"));
    read_bounds(field, required(node, "decimal"));
  } else if (node.has("string")) {
    node.allow_only({"string", "length"});
    field.type = Type::string;
    field.alphabet = parse_alphabet(required(node, "string"));
    read_bounds(field, required(node, "length"));
  } else {
    node.allow_only({"decimal", "string", "array", "permutation", "places", "length", "of"});
    node.fail("expected a range, a list of words, a decimal or a string here");
  }
  return field;
}

Field FieldParser::array(const Yaml& node) {
  if (node.has("permutation")) {
    node.allow_only({"permutation", "first"});
    const Int first = node["first"] ? node["first"].integer() : 1;
    const Expr length = count(node, "permutation");
    const std::string& last = node["permutation"].text();
    return {.low = constant(first),
            .high = length + (constant(first) - constant(1)),
            .low_text = std::to_string(first),
            .high_text = first == 1 ? last : fmt::format("{} + {} - 1", first, last),
            .length = length,
            .distinct = true};
  }
  node.allow_only({"array", "of", "sorted", "distinct", "index"});
  const Expr length = count(node, "array");
  const auto index = add_index(node["index"], length);
  Field field = single(required(node, "of"));
  if (index) scope.visible.pop_back();
  field.length = length;
  field.index = index;
  field.order = parse_order(node);
  field.distinct = flag(node, "distinct");
  if ((field.distinct || field.order != Order::any) && (index || field.type == Type::string)) {
    node.fail("sorted and distinct go neither with an index nor with strings");
  }
  return field;
}

}  // namespace judge::shape
