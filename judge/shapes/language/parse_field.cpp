#include "shapes/language/parse_field.hpp"

#include "base/text.hpp"
#include "shapes/families/texts.hpp"
#include "shapes/language/line_format.hpp"

namespace judge::shape {
namespace {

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

std::string alphabet_at(const Yaml& node) {
  const std::string& text = node.text();
  return parse_at(node, [&] { return parse_alphabet(text); });
}

}  // namespace

const Yaml& required(const Yaml& map, std::string_view key) {
  if (map[key]) return map[key];
  if (map.has(key)) map[key].fail(fmt::format("{} has no value; a # in it needs quotes", key));
  map.fail(fmt::format("\"{}\" is missing here", key));
}

bool flag(const Yaml& map, std::string_view key) { return map[key] && map[key].boolean(); }

Int first_node(const Yaml& map) {
  const Int first = map["first"] ? map["first"].integer() : 1;
  if (first != 0 && first != 1) map["first"].fail("first is 0 or 1");
  return first;
}

void bound_sum(std::vector<Field>& fields, int array_slot) {
  const Array& array = *fields[array_slot].array;
  if (!array.sum) return;
  Field& sum = fields[*array.sum];
  sum.low = sum.high = array.length * field_at(array_slot);
  if (!array.distinct || fields[array_slot].type == Type::string) return;
  const Expr steps = combine(Op::divide, array.length * (array.length - constant(1)), constant(2));
  sum.low = sum.low + steps;
  sum.high = sum.high - steps;
}

std::string parse_alphabet(std::string_view text) {
  if (text.empty() || !std::ranges::all_of(text, is_plain_ascii)) {
    throw Error("expected printable ASCII characters, such as \"a-z\" or \".#\"");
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
  const std::size_t sums = std::ranges::count(fields_, Type::sum, &Field::type);
  if (field.type != Type::sum && fields_.size() - sums == field_limit) {
    at.fail(fmt::format("a shape may have at most {} values", field_limit));
  }
  field.line = at.line();
  fields_.push_back(std::move(field));
  return static_cast<int>(fields_.size()) - 1;
}

int FieldParser::declare(Field field, const Yaml& name) {
  field.name = name.text();
  if (field.name.empty() || field.name.size() > 60 ||
      !std::ranges::all_of(field.name, is_name_character) ||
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
    const bool has_colon = name.text().find(':') != std::string::npos;
    name.fail(fmt::format("\"{}\" needs {}", shorten(name.text(), 60),
                          has_colon ? "a space after the colon" : "a description, such as 1..100"));
  }
  const bool is_array =
      description.is_map() &&
      (description.has("array") || description.has("permutation") || description.has("parents"));
  return is_array ? declare_array(array(description), name) : declare(single(description), name);
}

int FieldParser::declare_array(Field field, const Yaml& name) {
  const Array& array = *field.array;
  const bool has_sum =
      field.type != Type::word && !array.tree && !array.symmetric && !array.diagonal;
  const int slot = declare(std::move(field), name);
  if (!has_sum) return slot;
  const int sum = add({.type = Type::sum, .name = "the sum of " + name.text()}, name);
  fields_[slot].array->sum = sum;
  bound_sum(fields_, slot);
  return slot;
}

int FieldParser::add_matrix(const Yaml& name, const Yaml& description) {
  description.allow_only({"rows", "columns", "of", "distinct", "symmetric", "diagonal"});
  const Expr rows = count(description, "rows");
  const Expr columns = count(description, "columns");
  Field field = single(required(description, "of"));
  if (field.type == Type::string) description["of"].fail("a matrix holds numbers or words");
  Array& array = field.array.emplace(Array{.length = rows * columns,
                                           .distinct = flag(description, "distinct"),
                                           .columns = columns,
                                           .symmetric = flag(description, "symmetric")});
  if (const Yaml& diagonal = description["diagonal"]) {
    const std::string& text = diagonal.text();
    if (field.type == Type::word) diagonal.fail("only a matrix of numbers has a fixed diagonal");
    array.diagonal =
        parse_at(diagonal, [&] { return parse_expression(text, scope, field.places); });
  }
  const bool is_square = description["rows"].text() == description["columns"].text();
  if ((array.symmetric || array.diagonal) && (!is_square || array.distinct)) {
    description.fail("symmetric and diagonal need the same rows and columns, and no distinct");
  }
  return declare_array(std::move(field), name);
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
  field.low_text = low;
  field.high_text = high;
  field.low = parse_at(node, [&] { return parse_expression(field.low_text, scope, field.places); });
  field.high =
      parse_at(node, [&] { return parse_expression(field.high_text, scope, field.places); });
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
  return parse_at(node, [&] { return parse_expression(trim(node.text()), scope); });
}

Characters FieldParser::characters(const Yaml& map, std::string_view key) const {
  Characters result{alphabet_at(required(map, key))};
  for (const std::string_view kind : {"exactly", "at_least", "at_most"}) {
    for (const auto& entry : map[kind].entries()) {
      const std::string character = alphabet_at(entry.key);
      if (character.size() != 1) entry.key.fail("expected one character, as in {J: 1}");
      auto counted = std::ranges::find(result.counted, character[0], &CharacterCount::character);
      if (counted == result.counted.end()) {
        counted = result.counted.insert(counted, {character[0], constant(0), constant(INT64_MAX)});
        if (result.free.find(character) == std::string::npos) result.free += character;
      } else if (map["exactly"].has(character)) {
        entry.key.fail(fmt::format("\"{}\" is under \"exactly\" too", character));
      }
      if (kind != "at_most") counted->low = count(map[kind], entry.key.text());
      if (kind == "at_least") continue;
      counted->high = count(map[kind], entry.key.text());
      std::erase(result.free, character[0]);
    }
  }
  if (result.free.empty()) {
    map.fail(fmt::format("{} needs a character that is not in \"exactly\" or \"at_most\"", key));
  }
  return result;
}

Field FieldParser::string(const Yaml& node) const {
  node.allow_only({"string", "length", "exactly", "at_least", "at_most", "balanced"});
  Field field{.type = Type::string,
              .characters = characters(node, "string"),
              .balanced = flag(node, "balanced")};
  read_bounds(field, required(node, "length"));
  if (field.balanced &&
      (!field.characters.counted.empty() || !has_only_bracket_pairs(field.characters.free))) {
    node["balanced"].fail("a balanced string has pairs of brackets alone, out of ()[]{}<>");
  }
  return field;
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
    return string(node);
  } else {
    node.allow_only(
        {"decimal", "string", "array", "permutation", "parents", "places", "length", "of"});
    node.fail("expected a range, a list of words, a decimal or a string here");
  }
  return field;
}

Field FieldParser::numbered_from_first(const Yaml& node, std::string_view key) const {
  node.allow_only({key, "first"});
  const Int first = node["first"] ? node["first"].integer() : 1;
  const Expr how_many = count(node, key);
  const std::string& last = node[key].text();
  return {.low = constant(first),
          .high = first == 1 ? how_many : how_many + (constant(first) - constant(1)),
          .low_text = std::to_string(first),
          .high_text = first == 1 ? last : fmt::format("{} + {} - 1", first, last),
          .array = Array{how_many}};
}

Field FieldParser::array(const Yaml& node) {
  if (node.has("permutation")) {
    Field field = numbered_from_first(node, "permutation");
    field.array->distinct = true;
    return field;
  }
  if (node.has("parents")) {
    Field field = numbered_from_first(node, "parents");
    Array& array = *field.array;
    array.tree = {.nodes = array.length,
                  .edges = array.length - constant(1),
                  .first = first_node(node),
                  .connected = true,
                  .acyclic = true,
                  .loops = false,
                  .root = field.low};
    array.length = array.tree->edges;
    return field;
  }
  node.allow_only({"array", "of", "sorted", "distinct", "index", "separator"});
  Array array{count(node, "array"), parse_order(node), flag(node, "distinct")};
  array.index = add_index(node["index"], array.length);
  Field field = single(required(node, "of"));
  if (array.index) scope.visible.pop_back();
  if ((array.distinct || array.order != Order::any) && array.index) {
    node.fail("sorted and distinct do not go with an index");
  }
  if (const Yaml& separator = node["separator"]) {
    const std::string& text = separator.text();
    if (text.size() != 1 || !is_plain_ascii(text[0]) || could_continue(field, text[0])) {
      separator.fail("expected one character that no element can end in, such as \",\"");
    }
    array.separator = text[0];
    field.is_formatted = true;
  }
  field.array = std::move(array);
  return field;
}

}  // namespace judge::shape
