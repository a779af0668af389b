// Writes an input step by step, and goes back to try again where it comes to a dead end.
#include <unordered_set>

#include "base/error.hpp"
#include "shapes/generate/arrays.hpp"
#include "shapes/output.hpp"

namespace judge::shape {
namespace {

class Generator {
 public:
  Generator(const Shape& shape, const Request& request,
            const std::function<void(std::string_view)>& write)
      : shape_(shape),
        request_(request),
        write_(write),
        chooser_(shape, request),
        used_(shape.fields.size()) {}

  /// False if it came to a dead end before it had written anything, which `why` then describes.
  bool run(std::string& why) {
    try {
      retrying(20, [&] {
        chooser_.start_input();
        steps(shape_.steps);
      });
    } catch (const DeadEnd& end) {
      if (!out_.take_back(0)) throw Error("{}", end.message);
      why = end.message;
      return false;
    }
    write_(out_.pending());
    return true;
  }

 private:
  // Keeps text from being passed on while it may still be taken back.
  struct OutputHold {
    explicit OutputHold(int& holds) : count(++holds) {}
    OutputHold(const OutputHold&) = delete;
    OutputHold& operator=(const OutputHold&) = delete;
    ~OutputHold() { --count; }
    int& count;
  };

  template <typename Attempt>
  void retrying(Int attempts, const Attempt& attempt) {
    const Int start = out_.size();
    const Int failed = chooser_.failures;
    for (Int failures = 1;; ++failures) {
      try {
        attempt();
        break;
      } catch (const DeadEnd&) {
        chooser_.failures = failed + failures;
        if (failures == attempts || --patience_ < 0 || !out_.take_back(start)) throw;
      }
    }
    chooser_.failures = failed;
  }

  void expect(Wide more_bytes) const {
    if (out_.size() + more_bytes <= generated_limit.count) return;
    throw Error("{}:{}: the input would pass the limit of {}; lower a bound or add a total",
                shape_.file, chooser_.line, to_string(generated_limit));
  }

  void pass_on() {
    if (out_.pending().size() < Output::piece_size) return;
    expect(0);
    if (held_ > 0) return;
    write_(out_.pending());
    out_.mark_passed_on();
  }

  void steps(const std::vector<Step>& list) {
    for (const Step& step : list) {
      chooser_.line = step.line;
      if (step.form == Form::line || step.form == Form::column) retrying(20, [&] { line(step); });
      if (step.form == Form::grid) grid(step.grid);
      if (step.form == Form::graph) graph(step);
      if (step.form == Form::repeat) repeat(step);
      if (step.form == Form::either) retrying(100, [&] { either(step); });
      pass_on();
    }
  }

  void either(const Step& step) {
    const Int branch = chooser_.choose(step.fields[0]);
    out_.put(shape_.fields[step.fields[0]], branch);
    line(step.body[branch], true);
  }

  // `weight` is for the first value, as in DrawnEdge.
  void line(const Step& step, bool begun = false, Int weight = -1) {
    std::optional<OutputHold> hold;
    if (!step.conditions.empty()) hold.emplace(held_);
    lay_out_line(
        shape_, step, constraints_.values(), begun, [&](char c) { out_.put(c); },
        [&](std::size_t place) { value(step.fields[place], place == 0 ? weight : -1); });
    for (const Condition& condition : step.conditions) {
      if (!holds(condition, constraints_.values())) chooser_.dead_end("it needs " + condition.text);
    }
  }

  void value(int slot, Int weight) {
    const Field& field = shape_.fields[slot];
    if (field.array) return array(slot);
    const Int number = chooser_.choose(slot, weight);
    if (field.type != Type::string) return out_.put(field, number);
    expect(number);
    out_.put(chooser_.choose_text(slot, number));
  }

  void array(int slot) {
    const Field& field = shape_.fields[slot];
    const Int length = chooser_.count(field.array->length);
    expect(Wide{2} * length);
    std::vector<Int> values = choose_elements(shape_, slot, length, chooser_);
    std::vector<std::string> strings;
    if (field.type == Type::string) {
      expect(constraints_.values().numbers[*field.array->sum]);
      strings = choose_strings(shape_, slot, values, chooser_);
    }
    const ArrayLayout layout(*field.array, constraints_.values());
    for (Int i = 0; i < length; ++i) {
      if (i > 0) out_.put(layout.before(i));
      if (strings.empty()) {
        out_.put(field, values[i]);
      } else {
        out_.put(strings[i]);
      }
      pass_on();
    }
    if (strings.empty()) chooser_.remember(std::move(values));
  }

  void grid(const Grid& grid) {
    const Int rows = chooser_.count(grid.rows);
    const Int columns = chooser_.count(grid.columns);
    expect(Wide{rows} * (columns + 1));
    const std::string cells = chooser_.choose_cells(grid, rows, columns);
    for (Int row = 0; row < rows; ++row) {
      out_.put(std::string_view(cells).substr(row * columns, columns));
      out_.put('\n');
      pass_on();
    }
  }

  void graph(const Step& step) {
    expect(Wide{4} * chooser_.count(step.graph.edges));
    const std::vector<DrawnEdge> edges =
        chooser_.choose_edges(step.graph, is_tree(step.graph) ? request_.trees : request_.graphs);
    const Series outer = std::exchange(chooser_.series, chooser_.new_series(std::ssize(edges)));
    for (const DrawnEdge& edge : edges) {
      out_.put_integer(edge.ends.first + step.graph.first);
      out_.put(' ');
      out_.put_integer(edge.ends.second + step.graph.first);
      retrying(20, [&] { line(step, true, edge.weight); });
      ++chooser_.series.place;
      pass_on();
    }
    chooser_.series = outer;
  }

  // A total as one repeat spends it. While a round is made, the total's slot holds its share.
  struct Budget {
    const Total& total;
    Int limit;
    Wide left = limit;
    /// What is kept back for each round to come.
    Wide least = 0;
  };

  std::vector<Budget> budgets_of(const Repeat& repeat, Int rounds) {
    std::vector<Budget> budgets;
    for (const Total& total : repeat.totals) {
      budgets.push_back({total, constraints_.limit_of(total)});
      constraints_.fix(total.slot, budgets.back().limit);
    }
    for (Budget& budget : budgets) {
      const Wide least = constraints_.least_of(budget.total.term, repeat.count + 1);
      budget.least = std::max<Wide>(0, std::min(least, budget.left / std::max<Int>(rounds, 1)));
    }
    return budgets;
  }

  void repeat(const Step& step) {
    const Repeat& repeat = step.repeat;
    const Int rounds = chooser_.choose(repeat.count);
    std::vector<Budget> budgets = budgets_of(repeat, rounds);
    // A round may take this many even shares of what is spare; or all of it, if that is 0.
    const bool is_greedy = request_.extreme != Extreme::none || chooser_.random.one_in(3);
    const Int shares = chooser_.shares_evenly() ? 1 : is_greedy ? 0 : 2;
    const bool is_outer = std::ranges::count(chooser_.roles.outer_repeats, &step) > 0;
    const Series outer = std::exchange(chooser_.series, chooser_.new_series(rounds));
    std::optional<OutputHold> hold;
    if (!repeat.sorted.empty()) hold.emplace(held_);
    std::unordered_set<std::string> seen;
    std::vector<std::pair<std::string, std::string>> to_sort;
    const Int first = out_.size();
    for (Int done = 0; done < rounds; ++done) {
      for (const Budget& budget : budgets) {
        const Wide spare = budget.left - (rounds - done) * budget.least;
        const Wide share = shares == 0 ? spare : std::min(spare, shares * spare / (rounds - done));
        constraints_.fix(budget.total.slot, saturate(budget.least + share));
      }
      if (repeat.index) constraints_.fix(*repeat.index, done + 1);
      chooser_.series = {is_outer ? chooser_.new_series(rounds).id : chooser_.series.id, rounds,
                         done};
      const Int start = out_.size();
      round(step, seen);
      chooser_.line = step.line;
      if (out_.size() == start) allow_empty_round(repeat);
      for (Budget& budget : budgets) spend(budget);
      if (hold)
        to_sort.emplace_back(key_of(shape_, repeat.sorted, constraints_.values()),
                             out_.since(start));
    }
    if (hold) put_in_order(to_sort, repeat.order, first);
    for (const Budget& budget : budgets) {
      used_[budget.total.slot] = budget.limit - budget.left;
      constraints_.fix(budget.total.slot, budget.limit);
    }
    chooser_.series = outer;
    if (repeat.until && !repeat.until->empty()) out_.put(*repeat.until + '\n');
  }

  void allow_empty_round(const Repeat& repeat) {
    if (repeat.until) {
      chooser_.dead_end("a round would be empty, so the input could not show how many there are");
    }
    // Rounds that write nothing are not bounded by the limit on size.
    if (++empty_rounds_ > count_limit / 10) expect(INT64_MAX);
  }

  void spend(Budget& budget) {
    const Total& total = budget.total;
    budget.left -= total.inner ? used_[total.slot] : evaluate(total.term, constraints_.values());
    if (budget.left < 0) chooser_.dead_end(shape_.fields[total.slot].name + " is too large");
  }

  // Each round is its key and its text.
  void put_in_order(std::vector<std::pair<std::string, std::string>>& rounds, Order order,
                    Int from) {
    std::ranges::stable_sort(rounds, {},
                             [](const auto& round) -> const auto& { return round.first; });
    if (order == Order::descending) std::ranges::reverse(rounds);
    out_.take_back(from);
    for (const auto& [key, text] : rounds) out_.put(text);
  }

  void round(const Step& step, std::unordered_set<std::string>& seen) {
    const Repeat& repeat = step.repeat;
    const bool has_closing_line = repeat.until && !repeat.until->empty();
    if (repeat.distinct.empty() && !has_closing_line) return steps(step.body);
    const Int start = out_.size();
    const Int failed = chooser_.failures;
    // Conditions may leave fewer different rounds than the bounds suggest. The last few are slow to
    // find, and are not sought if there may as well be fewer.
    const Int found = std::ssize(seen);
    const int counter = counter_of(shape_, repeat);
    const bool may_be_fewer = found > 0 && constraints_.bounds(counter).low <= found;
    for (; chooser_.failures < failed + 300 + (may_be_fewer ? 0 : 20 * found);
         ++chooser_.failures) {
      {
        const OutputHold hold(held_);
        steps(step.body);
      }
      const bool closes = has_closing_line && out_.since(start).starts_with(*repeat.until + '\n');
      if (!closes && (repeat.distinct.empty() ||
                      seen.insert(key_of(shape_, repeat.distinct, constraints_.values())).second)) {
        chooser_.failures = failed;
        return pass_on();
      }
      out_.take_back(start);
    }
    if (may_be_fewer) chooser_.keep_below(counter, found - found / 20);
    chooser_.line = step.line;
    chooser_.dead_end("found too few different rounds");
  }

  const Shape& shape_;
  const Request& request_;
  const std::function<void(std::string_view)>& write_;
  Chooser chooser_;
  Constraints& constraints_ = chooser_.constraints;
  Output out_;
  /// By a total's slot: how much of it the repeat that ended last has spent.
  std::vector<Wide> used_;
  /// Whether there are enough different rounds may show only at the very end.
  int held_ = constraints_.keys().any() ? 1 : 0;
  Int patience_ = 1'000'000;
  Int empty_rounds_ = 0;
};

}  // namespace

void generate(const Shape& shape, const Request& request,
              const std::function<void(std::string_view)>& write) {
  std::string why;
  if (Generator(shape, request, write).run(why)) return;
  // The rules together may keep out of reach a bound that each of them allows.
  Request milder = request;
  bool has_changed = false;
  for (auto& [slot, pin] : milder.pins) {
    if (pin.extreme == Extreme::none) continue;
    pin.family = family_of(std::exchange(pin.extreme, Extreme::none));
    has_changed = true;
  }
  if (!has_changed || !Generator(shape, milder, write).run(why)) throw Error("{}", why);
}

std::string generate(const Shape& shape, const Request& request) {
  std::string text;
  generate(shape, request, [&](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace judge::shape
