#include <unordered_set>

#include "base/error.hpp"
#include "shapes/constraints.hpp"
#include "shapes/draw.hpp"
#include "shapes/output.hpp"

namespace judge::shape {
namespace {

// Earlier choices left no value for a later one.
struct DeadEnd {
  std::string message;
};

class Generator {
 public:
  Generator(const Shape& shape, const Request& request,
            const std::function<void(std::string_view)>& write)
      : shape_(shape),
        request_(request),
        write_(write),
        constraints_(shape, request.pins),
        random_(request.seed),
        strings_(shape.fields.size()) {}

  void run() {
    try {
      retrying(20, [&] {
        small_values_ = request_.size && !random_.one_in(3);
        steps(shape_.steps);
      });
    } catch (const DeadEnd& end) {
      throw Error("{}", end.message);
    }
    write_(out_.pending());
  }

 private:
  // Later attempts give up leanings, since those would lead to the same dead end.
  template <typename Attempt>
  void retrying(Int attempts, const Attempt& attempt) {
    const Int start = out_.size();
    const bool was_relaxed = relaxed_;
    while (true) {
      try {
        attempt();
        break;
      } catch (const DeadEnd&) {
        relaxed_ = true;
        if (--attempts == 0 || --patience_ < 0 || !out_.take_back(start)) throw;
      }
    }
    relaxed_ = was_relaxed;
  }

  Int count(const Expr& expr) const {
    const Int value = saturate(evaluate(expr, constraints_.values()));
    if (value < 0) dead_end("a count is negative");
    expect(value);
    return value;
  }

  [[noreturn]] void dead_end(std::string_view why) const {
    throw DeadEnd{fmt::format("{}:{}: this cannot be satisfied: {}", shape_.file, line_, why)};
  }

  void expect(Int more_bytes) const {
    if (Wide{out_.size()} + more_bytes <= generated_limit.count) return;
    throw Error("{}:{}: the input would pass the limit of {}; lower a bound or add a total",
                shape_.file, line_, to_string(generated_limit));
  }

  void pass_on() {
    if (out_.pending().size() < Output::piece_size) return;
    expect(0);
    if (held_ > 0) return;
    write_(out_.pending());
    out_.mark_passed_on();
  }

  Extreme own_extreme(int slot) const {
    const auto pin = request_.pins.find(slot);
    return pin == request_.pins.end() ? Extreme::none : pin->second.extreme;
  }

  Extreme extreme_of(int slot) const {
    if (relaxed_ && !constraints_.is_size(slot)) return Extreme::none;
    if (own_extreme(slot) != Extreme::none) return own_extreme(slot);
    return relaxed_ ? Extreme::none : request_.extreme;
  }

  // The part of `bounds` that the request's size leaves, with at least `room` values if possible.
  Bounds window(int slot, Bounds bounds, Int room = 1) const {
    std::optional<Int> size = request_.size;
    if (request_.extreme == Extreme::least && relaxed_) size = 8;
    if (!size || own_extreme(slot) != Extreme::none) return bounds;
    if (!constraints_.is_size(slot) && (!small_values_ || relaxed_)) return bounds;
    // A case about one bound would repeat the least input if its counts could all be least.
    if (tests_a_bound_ && request_.extreme == Extreme::none && constraints_.is_size(slot) &&
        *size > 0 && bounds.low < bounds.high) {
      ++bounds.low;
      --*size;
    }
    return around(bounds, simplest(bounds), Wide{*size} + room - 1);
  }

  Int choose(int slot) {
    if (const auto bounds = constraints_.narrowed(slot)) {
      const Int wish = draw_number(random_, window(slot, *bounds), extreme_of(slot));
      const Bounds near = around(*bounds, wish, 1000);
      for (Int away = 0; away <= std::max(wish - near.low, near.high - wish); ++away) {
        for (const Wide value : {Wide{wish} - away, Wide{wish} + away}) {
          if (value < near.low || value > near.high) continue;
          if (!constraints_.allows(slot, saturate(value))) continue;
          constraints_.fix(slot, saturate(value));
          return saturate(value);
        }
      }
    }
    throw DeadEnd{constraints_.explain(slot)};
  }

  void steps(const std::vector<Step>& list) {
    for (const Step& step : list) {
      line_ = step.line;
      if (step.form == Form::line) retrying(20, [&] { line(step); });
      if (step.form == Form::column) array(step.fields[0], '\n', false);
      if (step.form == Form::grid) grid(step.grid);
      if (step.form == Form::graph) graph(step);
      if (step.form == Form::repeat) repeat(step);
      if (step.form == Form::either) {
        retrying(100, [&] { line(step.body[random_.below(std::ssize(step.body))]); });
      }
      pass_on();
    }
  }

  void line(const Step& step, bool begun = false) {
    for (const int slot : step.fields) {
      if (shape_.fields[slot].length) {
        begun = array(slot, ' ', begun) || begun;
      } else {
        if (std::exchange(begun, true)) out_.put(' ');
        put(slot, choose(slot));
      }
    }
    for (const Condition& condition : step.conditions) {
      if (!holds(condition, constraints_.values())) dead_end("it needs " + condition.text);
    }
    out_.put('\n');
  }

  void put(int slot, Int value) {
    const Field& field = shape_.fields[slot];
    if (field.type != Type::string) return out_.put(field, value);
    expect(value);
    strings_[slot].resize(value);
    TextDrawer drawer(random_, field.alphabet, relaxed_ ? Extreme::greatest : request_.extreme);
    drawer.fill(strings_[slot]);
    for (const char rare : drawer.draw_rare().substr(0, value))
      strings_[slot][random_.below(value)] = rare;
    out_.put(strings_[slot]);
  }

  Bounds element_bounds(int slot, Int needed) const {
    Bounds bounds = constraints_.bounds(slot);
    if (shape_.fields[slot].type == Type::string) bounds.low = std::max<Int>(bounds.low, 0);
    if (Wide{bounds.high} - bounds.low + 1 < needed) {
      dead_end("there are too few values for " + shape_.fields[slot].name);
    }
    return window(slot, bounds, needed);
  }

  // The elements of an array that cannot be drawn one by one; otherwise none.
  std::vector<Int> draw_together(int slot, Int length, ElementDrawer& drawer) {
    const Field& field = shape_.fields[slot];
    Order order = field.order;
    if (order == Order::any && !field.index && length <= 1'000'000 && random_.one_in(12)) {
      order = random_.one_in(2) ? Order::ascending : Order::descending;
    }
    std::vector<Int> values;
    if (field.distinct) {
      values = draw_distinct(random_, element_bounds(slot, length), length, extreme_of(slot));
    } else if (order != Order::any) {
      const Bounds bounds = element_bounds(slot, 1);
      values.resize(length);
      for (Int& value : values) value = drawer.draw(bounds);
    }
    if (order != Order::any) sort_numbers(values);
    if (order == Order::descending) std::ranges::reverse(values);
    return values;
  }

  // Returns whether it had any element.
  bool array(int slot, char separator, bool begun) {
    const Field& field = shape_.fields[slot];
    const Int length = count(*field.length);
    if (length == 0) return false;
    expect(2 * length);
    ElementDrawer drawer(random_, extreme_of(slot));
    const std::vector<Int> values = draw_together(slot, length, drawer);
    Bounds bounds;
    for (Int i = 0; i < length; ++i) {
      if (field.index) constraints_.fix(*field.index, i + 1);
      if (field.index || i == 0) bounds = element_bounds(slot, 1);
      if (begun || i > 0) out_.put(separator);
      put(slot, values.empty() ? drawer.draw(bounds) : values[i]);
      pass_on();
    }
    if (separator == '\n') out_.put('\n');
    return true;
  }

  void grid(const Grid& grid) {
    const Int rows = count(grid.rows);
    const Int columns = count(grid.columns);
    expect(rows * (columns + 1));
    std::string counted;
    for (std::size_t i = 0; i < grid.counts.size(); ++i) {
      counted.append(count(grid.counts[i]), grid.counted[i]);
      if (std::ssize(counted) > rows * columns) dead_end("the grid is too small");
    }
    TextDrawer drawer(random_, grid.cells, request_.extreme);
    counted += drawer.draw_rare().substr(0, rows * columns - counted.size());
    std::vector<std::pair<Int, char>> placed;
    for (const Int at :
         draw_distinct(random_, {0, rows * columns - 1}, std::ssize(counted), Extreme::none)) {
      placed.emplace_back(at, counted[placed.size()]);
    }
    std::ranges::sort(placed, std::greater());
    for (Int row = 0; row < rows; ++row) {
      const std::span<char> cells = out_.extend(columns);
      drawer.fill(cells);
      for (; !placed.empty() && placed.back().first / columns == row; placed.pop_back()) {
        cells[placed.back().first % columns] = placed.back().second;
      }
      out_.put('\n');
      pass_on();
    }
  }

  void graph(const Step& step) {
    const Int nodes = count(step.graph.nodes);
    const Int edges = count(step.graph.edges);
    expect(4 * edges);
    for (const Rule& rule : graph_rules(step.graph)) {
      if (edges == 0 && !rule.guards.empty()) continue;
      if (!holds(rule.condition, constraints_.values()))
        dead_end("it needs " + rule.condition.text);
    }
    for (const auto& [from, to] : draw_edges(random_, step.graph, nodes, edges)) {
      out_.put_integer(from + step.graph.first);
      out_.put(' ');
      out_.put_integer(to + step.graph.first);
      retrying(20, [&] { line(step, true); });
      pass_on();
    }
  }

  // What a round adds to a total when its values are the least.
  Int least_term(const Repeat& repeat, const Total& total) {
    const Slots used = slots_in(total.term);
    for (int slot = repeat.totals.back().slot + 1; (used >> slot).any(); ++slot) {
      const auto bounds = constraints_.narrowed(slot);
      constraints_.fix(slot, bounds ? bounds->low : 0);
    }
    return saturate(evaluate(total.term, constraints_.values()));
  }

  void repeat(const Step& step) {
    const Repeat& repeat = step.repeat;
    const Int rounds = choose(repeat.count);
    std::vector<Wide> left;
    std::vector<Wide> least;
    for (const Total& total : repeat.totals) {
      left.push_back(constraints_.bounds(total.slot).high);
      constraints_.fix(total.slot, saturate(left.back()));
    }
    least.reserve(left.size());
    for (const Total& total : repeat.totals) least.push_back(least_term(repeat, total));
    // Otherwise the first rounds take all that they can.
    const bool shares = request_.extreme == Extreme::none && !random_.one_in(3);
    std::unordered_set<std::string> seen;
    for (Int done = 0; done < rounds; ++done) {
      for (std::size_t i = 0; i < left.size(); ++i) {
        const Wide spare = left[i] - (rounds - done) * std::max<Wide>(least[i], 0);
        const Wide share = shares ? std::min(spare, 2 * spare / (rounds - done)) : spare;
        constraints_.fix(repeat.totals[i].slot, saturate(std::max<Wide>(least[i], 0) + share));
      }
      if (repeat.index) constraints_.fix(*repeat.index, done + 1);
      const Int start = out_.size();
      round(step, rounds, seen);
      if (repeat.until && out_.size() == start) {
        line_ = step.line;
        dead_end("a round would be empty, so the input could not show how many there are");
      }
      for (std::size_t i = 0; i < left.size(); ++i) {
        left[i] -= saturate(evaluate(repeat.totals[i].term, constraints_.values()));
        if (left[i] < 0) dead_end(shape_.fields[repeat.totals[i].slot].name + " is too large");
      }
      // Rounds that write nothing are not bounded by the limit on size.
      if (out_.size() == start && ++empty_rounds_ > count_limit / 10) expect(INT64_MAX);
    }
    if (repeat.until && !repeat.until->empty()) out_.put(*repeat.until + '\n');
  }

  void round(const Step& step, Int rounds, std::unordered_set<std::string>& seen) {
    const Repeat& repeat = step.repeat;
    const std::string closing = repeat.until.value_or("");
    if (repeat.distinct.empty() && closing.empty()) return steps(step.body);
    const Int start = out_.size();
    const bool was_relaxed = relaxed_;
    for (Int attempts = 100 + 20 * rounds; attempts > 0; --attempts) {
      const std::size_t offset = out_.pending().size();
      {
        const OutputHold hold(held_);
        steps(step.body);
      }
      const bool closes =
          !closing.empty() && out_.pending().substr(offset).starts_with(closing + '\n');
      if (!closes && (repeat.distinct.empty() ||
                      seen.insert(round_key(repeat, constraints_.values(), strings_)).second)) {
        relaxed_ = was_relaxed;
        return pass_on();
      }
      out_.take_back(start);
      relaxed_ = true;
    }
    line_ = step.line;
    dead_end("found too few different rounds");
  }

  // Keeps text from being passed on while it may still be taken back.
  struct OutputHold {
    explicit OutputHold(int& holds) : count(++holds) {}
    OutputHold(const OutputHold&) = delete;
    OutputHold& operator=(const OutputHold&) = delete;
    ~OutputHold() { --count; }
    int& count;
  };

  const Shape& shape_;
  const Request& request_;
  const std::function<void(std::string_view)>& write_;
  Constraints constraints_;
  Random random_;
  Output out_;
  std::vector<std::string> strings_;
  int line_ = 1;
  int held_ = 0;
  bool tests_a_bound_ = std::ranges::any_of(
      request_.pins, [](const auto& pin) { return pin.second.extreme != Extreme::none; });
  bool small_values_ = false;
  bool relaxed_ = false;
  Int patience_ = 1'000'000;
  Int empty_rounds_ = 0;
};

}  // namespace

void generate(const Shape& shape, const Request& request,
              const std::function<void(std::string_view)>& write) {
  Generator(shape, request, write).run();
}

std::string generate(const Shape& shape, const Request& request) {
  std::string text;
  generate(shape, request, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace judge::shape
