#include "shapes/generate/chooser.hpp"

#include <fmt/format.h>

#include <numeric>

#include "shapes/families/grids.hpp"
#include "shapes/families/texts.hpp"

namespace judge::shape {
namespace {

// After so many failures, sizes too give up what was asked of them.
constexpr Int failures_for_sizes = 3;

Family pick(Random& from, std::initializer_list<Family> families) {
  return families.begin()[from.below(std::ssize(families))];
}

Family any_tree_family(Random& from) {
  using enum Family;
  return pick(from, {random, random, random, random, path, numbered_path, star, caterpillar, broom,
                     binary, deep, fork, spider});
}

}  // namespace

Chooser::Chooser(const Shape& shape, const Request& request)
    : constraints(shape, request.pins),
      roles(shape, constraints.sizes()),
      random(request.seed),
      shape_(shape),
      request_(request),
      tests_a_bound_(std::ranges::any_of(
          request.pins, [](const auto& pin) { return pin.second.extreme != Extreme::none; })),
      habits_(shape.fields.size(), {NumberDrawer(random, earlier_numbers_)}) {
  static const Pin none;
  pins_.resize(shape.fields.size(), &none);
  for (const auto& [slot, pin] : request.pins) pins_[slot] = &pin;
  if (request.is_full && !request.size)
    most_rounds_ = FullSize(shape, roles, request.pins).most_rounds;
}

void Chooser::start_input() {
  const bool size_means_magnitude = request_.is_full && constraints.sizes().none();
  small_values_ = request_.size && (size_means_magnitude || !random.one_in(3));
  series = new_series(1);
}

void Chooser::dead_end(std::string_view why) const {
  throw DeadEnd{fmt::format("{}:{}: this cannot be satisfied: {}", shape_.file, line, why)};
}

Int Chooser::count(const Expr& expr) const {
  const Int value = saturate(evaluate(expr, constraints.values()));
  if (value < 0) dead_end("a count is negative");
  return value;
}

Family Chooser::any_number_family(int slot, Int count) {
  using enum Family;
  Random& from = this->random;
  const Role role = roles.by_slot[slot];
  if (role == Role::parent) return any_tree_family(from);
  if (role == Role::kind) return from.one_in(4) ? pick(from, {sorted, descending, varied}) : random;
  if (constraints.sizes()[slot]) return varied;
  if (shape_.fields[slot].type == Type::integer && from.one_in(8)) {
    return pick(from, {primes, semiprimes, composite, squares, below_squares, powers_of_two,
                       all_ones, powers_of_ten, all_nines});
  }
  if (count == 1) return varied;
  if (std::ranges::count(roles.ranges, slot - 1) > 0 && from.one_in(5)) return near;
  if (from.one_in(2)) return pick(from, {random, random, varied});
  return pick(
      from, {few, few, constant, sorted, descending, nearly_sorted, organ_pipe, zigzag, ends, high,
             greatest, small, small, magnitudes, magnitudes, repeated, repeated});
}

Family Chooser::number_family(int slot, Int count) {
  const Pin& pin = pin_of(slot);
  const bool is_size = constraints.sizes()[slot];
  const bool is_key = constraints.keys()[slot];
  const bool gives_up = failures >= (is_size ? failures_for_sizes : 1);
  if (pin.extreme != Extreme::none && (!gives_up || (is_size && !is_key))) {
    return family_of(pin.extreme);
  }
  // Keys must come from all over, to find the last that are free.
  if (gives_up) return is_key ? Family::random : Family::varied;
  if (pin.family) return *pin.family;
  if (request_.extreme != Extreme::none) {
    // Otherwise the least and greatest inputs would have one kind of line only.
    const bool picks_line = shape_.fields[slot].name == either_name && !request_.is_mixed;
    return picks_line ? Family::random : family_of(request_.extreme);
  }
  if (request_.is_full && is_size && !(request_.is_mixed && roles.listed[slot])) {
    return request_.size ? Family::upper_half : Family::greatest;
  }
  if (request_.is_full && request_.size && constraints.sizes().none()) return Family::random;
  if (!is_at_random()) return any_number_family(slot, count);
  if (roles.by_slot[slot] != Role::parameter) return Family::random;
  return roles.relative[slot] ? Family::middle : pick(random, {Family::greatest, Family::high});
}

std::uint64_t Chooser::salt_for(const std::optional<Family>& asked) {
  return asked || random.one_in(2) ? request_.seed : random.next();
}

NumberDrawer& Chooser::start_array(int slot, Int length) {
  const Family family = number_family(slot, length);
  habits_[slot].drawer.start(family, length, salt_for(pin_of(slot).family));
  habits_[slot].text_series = -1;
  return habits_[slot].drawer;
}

Bounds Chooser::window(int slot, Bounds bounds, Int room) const {
  const bool is_size = constraints.sizes()[slot];
  std::optional<Int> size = request_.size;
  if (request_.extreme == Extreme::least && failures > 0 && is_size) size = 8;
  // A string that must differ from many others gets longer until it does.
  if (constraints.keys()[slot] && failures >= failures_for_sizes) {
    return is_size ? around(bounds, bounds.low, failures) : bounds;
  }
  if (!size || pin_of(slot).extreme != Extreme::none) return bounds;
  if (!is_size && (!small_values_ || failures > 0)) return bounds;
  // A case about one bound would repeat the least input if its counts could all be least.
  if (tests_a_bound_ && request_.extreme == Extreme::none && is_size && *size > 0 &&
      bounds.low < bounds.high) {
    ++bounds.low;
    --*size;
  }
  return around(bounds, simplest(bounds), Wide{*size} + room - 1);
}

// Where two sizes compete, as under R*C <= 1e6, the first leaves the second as much as it takes.
Int Chooser::largest_in_balance(int slot, Bounds bounds) {
  const int next = slot + 1;
  if (next == std::ssize(shape_.fields) || !constraints.sizes()[next] ||
      shape_.fields[next].array || shape_.fields[next].type == Type::count || pin_of(next).family) {
    return bounds.high;
  }
  const auto room_after = [&](Int value) {
    constraints.fix(slot, value);
    return constraints.narrowed(next).value_or(Bounds{}).high;
  };
  const Int most_room = room_after(bounds.low);
  const auto is_fair = [&](Int value) { return room_after(value) >= std::min(value, most_room); };
  if (is_fair(bounds.high)) return bounds.high;
  while (bounds.width() > 2) {
    const Int middle = std::midpoint(bounds.low, bounds.high);
    (is_fair(middle) ? bounds.low : bounds.high) = middle;
  }
  return bounds.low;
}

Int Chooser::wish_for(int slot, Bounds bounds, Int weight) {
  const Pin& pin = pin_of(slot);
  const bool is_free = failures == 0 && !pin.family && pin.extreme == Extreme::none &&
                       request_.extreme == Extreme::none;
  if (weight >= 0 && is_free) {
    return std::min(bounds.high,
                    saturate(Wide{std::clamp<Int>(1, bounds.low, bounds.high)} + weight));
  }
  Habit& habit = habits_[slot];
  if (habit.series != series.id) {
    const Int failed = std::exchange(failures, 0);
    const Family family = number_family(slot, series.count);
    habit.drawer.start(family, series.count, salt_for(pin.family));
    habit.series = series.id;
    habit.is_plain = family == Family::random && !request_.size && !constraints.is_steered(slot) &&
                     shape_.fields[slot].barred.empty() && !ceilings_.contains(slot);
    failures = failed;
  }
  if (failures > 0) {
    NumberDrawer other(random, earlier_numbers_);
    other.start(number_family(slot, 1), 1, 0);
    return other.draw(bounds, 0);
  }
  if (is_free && habit.drawer.family() == Family::greatest && constraints.sizes()[slot]) {
    const auto most = most_rounds_.find(slot);
    if (most != most_rounds_.end()) return std::clamp(most->second, bounds.low, bounds.high);
    return largest_in_balance(slot, bounds);
  }
  return habit.drawer.draw(bounds, series.place,
                           slot > 0 ? constraints.values().numbers[slot - 1] : 0);
}

Int Chooser::choose_by_rules(int slot, Int weight) {
  const Field& field = shape_.fields[slot];
  if (const auto bounds = constraints.narrowed(slot)) {
    Int wish = bounds->low;
    if (bounds->low < bounds->high) wish = wish_for(slot, window(slot, *bounds), weight);
    if (const auto ceiling = ceilings_.find(slot); ceiling != ceilings_.end()) {
      wish = std::max(bounds->low, std::min(wish, ceiling->second));
    }
    for (int tries = 0; tries < 100 && is_barred(field, wish); ++tries)
      wish = random.within(*bounds);
    if (const auto value = constraints.nearest(slot, *bounds, wish)) {
      constraints.fix(slot, *value);
      return *value;
    }
  }
  throw DeadEnd{constraints.explain(slot)};
}

Family Chooser::text_family(int slot) {
  using enum Family;
  Random& from = this->random;
  const Field& field = shape_.fields[slot];
  const std::optional<Family> asked = failures > 0 ? std::nullopt : pin_of(slot).text;
  if (field.balanced) {
    if (asked == nested || asked == flat) return *asked;
    return asked || is_at_random() ? balanced : pick(from, {balanced, balanced, nested, flat});
  }
  if (asked) return *asked;
  if (failures > 0 || is_at_random() || request_.extreme == Extreme::greatest) return random;
  if (request_.extreme == Extreme::least) return constant;
  if (!opening_brackets(field.characters.free).empty() && from.one_in(3)) return balanced;
  if (from.one_in(2)) return pick(from, {random, uneven});
  return pick(from, {two_letters, two_letters, two_letters, constant, periodic, fibonacci,
                     palindrome, sorted, prefixed, occurring, occurring, nearly});
}

const std::string& Chooser::choose_text(int slot, Int length) {
  const Characters& characters = shape_.fields[slot].characters;
  Habit& habit = habits_[slot];
  if (habit.text_series != series.id && failures == 0) {
    habit.text = text_family(slot);
    habit.text_series = series.id;
  }
  if (last_text_ != slot) earlier_text_ = std::exchange(last_text_, slot);
  std::vector<std::string>& strings = constraints.strings();
  TextOrder order{failures > 0 ? text_family(slot) : habit.text, characters.free, request_.seed};
  if (earlier_text_ && *earlier_text_ < slot) order.earlier = strings[*earlier_text_];
  strings[slot].resize(length);
  fill_text(random, order, strings[slot]);
  place_counted(characters, strings[slot], {});
  return strings[slot];
}

// `places` are those to use first.
void Chooser::place_counted(const Characters& characters, std::span<char> text,
                            std::vector<Int> places) {
  if (characters.counted.empty()) return;
  Wide spare = std::ssize(text);
  for (const CharacterCount& counted : characters.counted) spare -= count(counted.low);
  if (spare < 0) dead_end("there is no room for the characters that must appear");
  std::string placed;
  for (const CharacterCount& counted : characters.counted) {
    const Int least = count(counted.low);
    const Int most = saturate(std::min<Wide>(count(counted.high), least + spare));
    if (most < least) dead_end("a character's least count is above its greatest");
    const bool is_free = characters.free.find(counted.character) != std::string::npos;
    const Int how_many = is_free || request_.extreme == Extreme::least ? least
                         : request_.extreme == Extreme::greatest
                             ? most
                             : draw_varied(random, {least, most});
    spare -= how_many - least;
    placed.append(how_many, counted.character);
  }
  places.erase(std::unique(places.begin(), places.end()), places.end());
  const std::vector<Int> preferred = places;
  for (const Int place : draw_distinct(random, {0, std::ssize(text) - 1}, std::ssize(placed))) {
    if (std::ranges::count(preferred, place) == 0) places.push_back(place);
  }
  for (std::size_t i = 0; i < placed.size(); ++i) text[places[i]] = placed[i];
}

std::string Chooser::choose_cells(const Grid& grid, Int rows, Int columns) {
  using enum Family;
  Random& from = this->random;
  const Family family =
      request_.grids                                            ? *request_.grids
      : request_.extreme == Extreme::least                      ? empty
      : is_at_random() || request_.extreme == Extreme::greatest ? random
      : from.one_in(4) ? pick(from, {sparse, sparse, empty, filled, checkered, snake, maze, room})
                       : pick(from, {random, uneven, uneven, uneven});
  std::string cells(rows * columns, ' ');
  fill_grid(from, family, grid.cells.free, columns, cells);
  place_counted(grid.cells, cells, far_places(family, rows, columns));
  return cells;
}

std::vector<DrawnEdge> Chooser::choose_edges(const Graph& graph, std::optional<Family> asked) {
  using enum Family;
  Random& from = this->random;
  GraphOrder order{asked.value_or(is_tree(graph) ? random : sparse), count(graph.nodes),
                   count(graph.edges)};
  for (const Rule& rule : graph_rules(graph)) {
    if (order.edges == 0 && !rule.guards.empty()) continue;
    if (!holds(rule.condition, constraints.values())) dead_end("it needs " + rule.condition.text);
  }
  if (graph.root) order.root = saturate(evaluate(*graph.root, constraints.values()) - graph.first);
  if (!asked && !is_at_random()) {
    order.keeps_ends = from.one_in(2);
    order.family = is_forest(graph) ? any_tree_family(from)
                   : from.one_in(2) ? random
                                    : pick(from, {sparse, sparse, dense, long_way, cycle, rings,
                                                  layers, lattice, pieces, star, fan});
  }
  return draw_edges(from, graph, order);
}

}  // namespace judge::shape
