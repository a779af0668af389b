// Makes each choice that the rules leave open, as the request asks or else in some way that tends
// to break programs.
#pragma once

#include "shapes/families/graphs.hpp"
#include "shapes/families/numbers.hpp"
#include "shapes/generate/constraints.hpp"
#include "shapes/generate/full_size.hpp"

namespace judge::shape {

/// Thrown when earlier choices left no value for a later one.
struct DeadEnd {
  std::string message;
};

/// The rounds of a repeat or the edges of a graph, over which a field keeps to one family.
struct Series {
  Int id = 0;
  Int count = 1;
  Int place = 0;
};

class Chooser {
 public:
  Chooser(const Shape& shape, const Request& request);

  Constraints constraints;
  const Roles roles;
  Random random;
  Series series;
  /// How often what is being made has come to a dead end. Each time, less is asked of it, since
  /// the same leanings would lead to the same end.
  Int failures = 0;
  /// The line of the shape to blame for that.
  int line = 1;

  void start_input();
  Series new_series(Int count) { return {++series_made_, count}; }
  [[noreturn]] void dead_end(std::string_view why) const;
  Int count(const Expr& expr) const;

  /// Chooses and fixes a single value, or a string's length. `weight` is as in DrawnEdge.
  Int choose(int slot, Int weight = -1) {
    // Most values of a large input are plain draws. This gives what choose_by_rules() would.
    const Habit& habit = habits_[slot];
    if (habit.is_plain && habit.series == series.id && failures == 0 && weight < 0) {
      if (const Bounds bounds = constraints.bounds(slot); bounds.low < bounds.high) {
        const Int value = random.within(bounds);
        constraints.fix(slot, value);
        return value;
      }
    }
    return choose_by_rules(slot, weight);
  }
  /// Has later attempts keep the slot to `most`, as far as its bounds allow.
  void keep_below(int slot, Int most) { ceilings_[slot] = most; }
  /// The drawer for a new array's elements, or its strings' lengths.
  NumberDrawer& start_array(int slot, Int length);
  /// The part of `bounds` that the request's size leaves, with at least `room` values if possible.
  Bounds window(int slot, Bounds bounds, Int room = 1) const;
  /// Later values may repeat these.
  void remember(std::vector<Int> values) { earlier_numbers_ = std::move(values); }

  /// Sets the slot's string.
  const std::string& choose_text(int slot, Int length);
  /// Row after row, with nothing between them.
  std::string choose_cells(const Grid& grid, Int rows, Int columns);
  /// `asked` is the family that the request names for it, if any.
  std::vector<DrawnEdge> choose_edges(const Graph& graph, std::optional<Family> asked);
  const Pin& pin_of(int slot) const { return *pins_[slot]; }
  /// The rounds of a repeat share its totals evenly, rather than the first taking all they can.
  bool shares_evenly() const { return request_.is_full; }

 private:
  bool is_at_random() const { return request_.is_full && !request_.is_mixed; }
  Family number_family(int slot, Int count);
  Family any_number_family(int slot, Int count);
  Family text_family(int slot);
  std::uint64_t salt_for(const std::optional<Family>& asked);
  Int choose_by_rules(int slot, Int weight);
  Int wish_for(int slot, Bounds bounds, Int weight);
  Int largest_in_balance(int slot, Bounds bounds);
  void place_counted(const Characters& characters, std::span<char> text, std::vector<Int> places);

  const Shape& shape_;
  const Request& request_;
  std::vector<const Pin*> pins_;
  std::map<int, Int> most_rounds_;
  std::map<int, Int> ceilings_;
  bool tests_a_bound_;
  bool small_values_ = false;
  Int series_made_ = 0;
  std::vector<Int> earlier_numbers_;
  /// The last two strings that differ in their slots.
  std::optional<int> last_text_;
  std::optional<int> earlier_text_;

  struct Habit {
    NumberDrawer drawer;
    Int series = -1;
    /// In that series the values are evenly random, and only the field's bounds limit them.
    bool is_plain = false;
    Int text_series = -1;
    Family text = Family::random;
  };
  /// By slot.
  std::vector<Habit> habits_;
};

}  // namespace judge::shape
