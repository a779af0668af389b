#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "shapes/constraints.hpp"

namespace judge::shape {
namespace {

bool can_be_pinned(const Field& field) {
  return field.type != Type::count && field.type != Type::total && !field.name.empty();
}

Extreme parse_extreme(std::string_view word) {
  return word == "min" ? Extreme::least : word == "max" ? Extreme::greatest : Extreme::none;
}

Pin parse_pin(const Field& field, std::string_view text) {
  if (const auto word = std::ranges::find(field.words, text); word != field.words.end()) {
    return {.within = Bounds{word - field.words.begin(), word - field.words.begin()}};
  }
  if (parse_extreme(text) != Extreme::none) return {parse_extreme(text)};
  const auto [low_text, high_text] = split_range(text);
  const auto low = parse_scaled(low_text, field.places);
  const auto high = parse_scaled(high_text, field.places);
  if (!low || !high || *low > *high || field.type == Type::word) {
    throw Error("{} cannot be \"{}\"; give min, max, one of its values or a range such as 1..9",
                field.name, text);
  }
  return {.within = Bounds{*low, *high}};
}

void add_pins(const Shape& shape, std::string_view name, std::string_view text, Request& request) {
  std::vector<std::string_view> names;
  for (int slot = 0; slot < std::ssize(shape.fields); ++slot) {
    const Field& field = shape.fields[slot];
    if (!can_be_pinned(field)) continue;
    names.emplace_back(field.name);
    if (field.name != name) continue;
    const Pin pin = parse_pin(field, text);
    if (pin.within) request.pins[slot].within = pin.within;
    if (pin.extreme != Extreme::none) request.pins[slot].extreme = pin.extreme;
  }
  if (std::ranges::find(names, name) != names.end()) return;
  throw Error("{} has no value named \"{}\"{}", shape.file, name, did_you_mean(name, names));
}

}  // namespace

Request parse_request(const Shape& shape, std::span<const std::string> arguments) {
  Request request;
  for (const std::string& argument : arguments) {
    const auto halves = split(argument, '=');
    const auto number = parse_scaled(halves.back(), 0);
    if (halves.size() == 1 && number) {
      request.seed = request.seed * 0x100000001b3U + *number;
    } else if (parse_extreme(argument) != Extreme::none) {
      request.extreme = parse_extreme(argument);
    } else if (halves.size() == 2 && halves[0] == "--size" && number >= 0) {
      request.size = number;
    } else if (halves.size() == 2 && !argument.starts_with('-')) {
      add_pins(shape, halves[0], halves[1], request);
    } else {
      throw Error("{} does not take \"{}\"; it takes a seed, min, max, --size=N and NAME=VALUE",
                  shape.file, argument);
    }
  }
  Constraints(shape, request.pins).check();
  return request;
}

bool is_range_of(const Shape& shape, std::string_view argument) {
  const auto halves = split(argument, '=');
  return halves.size() == 2 && halves[1].find("..") != std::string_view::npos &&
         std::ranges::count(shape.fields, halves[0], &Field::name) > 0;
}

Shape narrowed(Shape shape, std::span<const std::string> bounds) {
  for (const std::string& argument : bounds) {
    const auto halves = split(argument, '=');
    Request request;
    if (halves.size() == 2) add_pins(shape, halves[0], halves[1], request);
    if (request.pins.empty() || !request.pins.begin()->second.within) {
      throw Error("{} cannot check the input validator argument \"{}\"; give bounds such as N=1..9",
                  shape.file, argument);
    }
    for (const auto& [slot, pin] : request.pins) {
      Field& field = shape.fields[slot];
      field.low = {.op = Op::max, .operands = {field.low, {.value = pin.within->low}}};
      field.high = {.op = Op::min, .operands = {field.high, {.value = pin.within->high}}};
      field.low_text = field.high_text = "its group's bound";
    }
  }
  return shape;
}

Int largest_size(const Shape& shape) { return Constraints(shape, {}).largest_count(); }

std::vector<SuiteCase> suite(const Shape& shape) {
  std::vector<SuiteCase> cases{{"least", "min"}, {"greatest", "max"}};
  std::set<std::string> named;
  for (const Field& field : shape.fields) {
    if (!can_be_pinned(field) || field.low_text == field.high_text) continue;
    if (!named.insert(field.name).second) continue;
    for (const std::string end : {"min", "max"}) {
      cases.push_back({field.name + "-" + end, fmt::format("{}={} --size=10", field.name, end)});
    }
  }
  const Int largest = largest_size(shape);
  for (Int power = 1; power < largest; power *= 10) {
    for (const Int size : {2 * power, 5 * power}) {
      if (size >= largest) break;
      cases.push_back({fmt::format("size-{}", size), fmt::format("--size={}", size)});
    }
  }
  cases.push_back({"random", fmt::format("--size={}", largest)});
  return cases;
}

}  // namespace judge::shape
