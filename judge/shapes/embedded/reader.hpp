// Holds an input to a shape.
#pragma once

#include <unordered_set>

#include "shapes/embedded/scanner.hpp"

namespace judge::shape {

/// An input taken apart. A list of steps has a part for each; a line, for each field; an array,
/// for each element; a repeat, for each round; a graph, for each edge, whose parts are its two
/// ends and then its fields; `either`, its one line.
struct Piece {
  /// A value, a string's length, a grid's width, or the number of nodes, rounds or the branch.
  Int number = 0;
  /// A string, or a grid's cells.
  std::string text;
  std::vector<Piece> parts;
};

/// Whether a field has been seen at its bounds.
struct Reached {
  bool low = false;
  bool high = false;
};

class Reader {
 public:
  Reader(const Shape& shape, Source source)
      : shape_(shape),
        in_(std::move(source)),
        values_(shape.fields.size()),
        strings_(shape.fields.size()),
        keeps_string_(shape.fields.size()),
        reached_(shape.fields.size()) {
    for (const Field& field : shape.fields) alphabets_.emplace_back(field.alphabet);
  }

  /// What is wrong with the input, if anything. Takes it apart into `whole` unless that is null.
  std::optional<std::string> read(Piece* whole = nullptr) {
    try {
      steps(shape_.steps, whole);
      if (!in_.at_end()) in_.unexpected("the end of the input");
    } catch (const Violation& violation) {
      const int rule = violation.rule != 0 ? violation.rule : rule_;
      return violation.message + " (" + shape_.file + ":" + std::to_string(rule) + ")";
    }
    return std::nullopt;
  }

  /// By slot.
  const std::vector<Reached>& reached() const { return reached_; }

 private:
  static Piece* part_of(Piece* piece) { return piece ? &piece->parts.emplace_back() : nullptr; }

  Int count(const Expr& expr) const {
    const Int value = saturate(evaluate(expr, values_));
    if (value < 0) in_.fail("this makes a count of " + std::to_string(value));
    return value;
  }

  void steps(const std::vector<Step>& list, Piece* piece) {
    for (const Step& step : list) {
      rule_ = step.line;
      Piece* const part = part_of(piece);
      if (step.form == Form::line) line(step, part);
      if (step.form == Form::column) array(step.fields[0], '\n', false, part);
      if (step.form == Form::grid) grid(step.grid, part);
      if (step.form == Form::graph) graph(step, part);
      if (step.form == Form::repeat) repeat(step, part);
      if (step.form == Form::either) either(step, part);
    }
  }

  void line(const Step& step, Piece* piece, bool begun = false) {
    for (const int slot : step.fields) {
      if (shape_.fields[slot].length) {
        begun = array(slot, ' ', begun, part_of(piece)) || begun;
      } else {
        if (std::exchange(begun, true)) in_.separator(' ');
        value(slot, bounds_of(shape_.fields[slot], values_), part_of(piece));
      }
    }
    for (const Condition& condition : step.conditions) {
      if (!holds(condition, values_)) in_.fail(condition.text + " does not hold");
    }
    in_.separator('\n');
  }

  Int value(int slot, Bounds bounds, Piece* piece) {
    const Field& field = shape_.fields[slot];
    const Int number = field.type == Type::string ? string(slot, piece)
                       : field.type == Type::word ? word(field)
                                                  : in_.number(field);
    admit(slot, number, bounds);
    if (piece) piece->number = number;
    return values_[slot] = number;
  }

  void admit(int slot, Int number, Bounds bounds) {
    if (number > bounds.low && number < bounds.high) return;
    if (number < bounds.low || number > bounds.high) out_of_bounds(slot, number, bounds);
    reached_[slot].low |= number == bounds.low;
    reached_[slot].high |= number == bounds.high;
  }

  [[noreturn]] void out_of_bounds(int slot, Int number, Bounds bounds) const {
    const Field& field = shape_.fields[slot];
    const bool below = number < bounds.low;
    const std::string& written = below ? field.low_text : field.high_text;
    const std::string limit = number_text(field, below ? bounds.low : bounds.high);
    in_.fail((field.type == Type::string ? "the length of " : "") + field.name + " is " +
                 number_text(field, number) + ", but must be at " + (below ? "least " : "most ") +
                 (written == limit ? limit : written + " = " + limit),
             field.line);
  }

  Int string(int slot, Piece* piece) {
    const Field& field = shape_.fields[slot];
    strings_[slot].clear();
    const Int length = in_.run(alphabets_[slot], INT64_MAX, [&](std::string_view text) {
      if (piece) piece->text += text;
      if (keeps_string_[slot]) strings_[slot] += text;
    });
    if (!in_.next_word().empty())
      in_.unexpected("one of \"" + field.alphabet + "\" in " + field.name);
    return length;
  }

  Int word(const Field& field) {
    const auto found = std::find(field.words.begin(), field.words.end(), in_.next_word());
    if (found == field.words.end()) expected_one_of(field.words);
    in_.skip(found->size());
    return found - field.words.begin();
  }

  [[noreturn]] void expected_one_of(const std::vector<std::string>& words) {
    std::string list;
    for (const std::string& word : words) list += (list.empty() ? "" : " or ") + word;
    in_.unexpected(list);
  }

  [[noreturn]] static void repeated(const Field& field, Int number, Place place) {
    place.fail(field.name + " must be distinct, but repeats " + number_text(field, number));
  }

  /// Returns whether it had any element.
  bool array(int slot, char separator, bool begun, Piece* piece) {
    const Field& field = shape_.fields[slot];
    const Int length = count(*field.length);
    Bounds bounds = bounds_of(field, values_);
    NumberSet seen(length);
    std::vector<std::pair<Int, Place>> unchecked;
    Int previous = 0;
    for (Int i = 0; i < length; ++i) {
      if (field.index) {
        values_[*field.index] = i + 1;
        bounds = bounds_of(field, values_);
      }
      if (separator == ' ' && (begun || i > 0)) in_.separator(' ');
      const Int number = value(slot, bounds, part_of(piece));
      if (field.order != Order::any && i > 0 && number != previous &&
          (number > previous) != (field.order == Order::ascending)) {
        in_.fail(field.name + " must be sorted, but " + number_text(field, number) + " follows " +
                 number_text(field, previous));
      }
      if (field.distinct && field.order == Order::any) {
        seen.announce(number);
        unchecked.emplace_back(number, in_.marked());
        if (unchecked.size() == NumberSet::announcements || i + 1 == length) {
          for (const auto& [element, place] : unchecked) {
            if (!seen.insert(element)) repeated(field, element, place);
          }
          unchecked.clear();
        }
      } else if (field.distinct && i > 0 && number == previous) {
        repeated(field, number, in_.marked());
      }
      if (separator == '\n') in_.separator('\n');
      previous = number;
    }
    return length > 0;
  }

  void grid(const Grid& grid, Piece* piece) {
    const Int rows = count(grid.rows);
    const Int columns = count(grid.columns);
    const std::string characters = grid.cells + grid.counted;
    const CharacterSet allowed(characters);
    std::vector<Int> found(grid.counted.size());
    const auto take = [&](std::string_view text) {
      if (piece) piece->text += text;
      for (std::size_t i = 0; i < found.size(); ++i) {
        const char c = grid.counted[i];
        for (auto at = text.find(c); at != text.npos; at = text.find(c, at + 1)) ++found[i];
      }
    };
    for (Int row = 0; row < rows; ++row) {
      if (in_.run(allowed, columns, take) < columns) {
        in_.unexpected("one of \"" + characters + "\" in a row of " + std::to_string(columns));
      }
      in_.separator('\n');
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i] == count(grid.counts[i])) continue;
      in_.fail("the grid that ends here has " + std::to_string(found[i]) + " of \"" +
               grid.counted[i] + "\", but must have exactly " +
               std::to_string(count(grid.counts[i])));
    }
    if (piece) piece->number = columns;
  }

  int node(const Graph& graph, Int nodes, Piece* piece) {
    static const Field any_node{Type::integer, "a node"};
    const Int number = in_.number(any_node);
    if (number < graph.first || number - graph.first >= nodes) {
      in_.fail("there is no node " + std::to_string(number) + "; they are numbered " +
               std::to_string(graph.first) + ".." + std::to_string(graph.first + nodes - 1));
    }
    if (piece) piece->number = number - graph.first;
    return static_cast<int>(number - graph.first);
  }

  void graph(const Step& step, Piece* piece) {
    const Graph& graph = step.graph;
    const Int nodes = count(graph.nodes);
    const Int edges = count(graph.edges);
    const bool forest = graph.acyclic && !graph.directed;
    Components components(graph.connected || forest ? nodes : 0);
    NumberSet seen(edges);
    std::vector<Edge> arcs;
    for (Int i = 0; i < edges; ++i) {
      Piece* const part = part_of(piece);
      const int from = node(graph, nodes, part_of(part));
      in_.separator(' ');
      const Edge edge{from, node(graph, nodes, part_of(part))};
      if (!graph.loops && from == edge.second) in_.fail("this edge joins a node to itself");
      if (graph.ordered && from > edge.second) in_.fail("the lesser end must come first");
      if (!graph.repeats && !forest && !seen.insert(edge_key(graph, edge))) {
        in_.fail("this edge repeats an earlier one");
      }
      if ((graph.connected || forest) && !components.join(edge) && forest) {
        in_.fail("this edge closes a cycle");
      }
      if (graph.acyclic && graph.directed) arcs.push_back(edge);
      line(step, part, true);
    }
    if (graph.connected && components.count() > 1) {
      in_.fail("the graph that ends here is not connected");
    }
    if (!arcs.empty() && has_directed_cycle(nodes, std::move(arcs))) {
      in_.fail("the graph that ends here has a cycle");
    }
    if (piece) piece->number = nodes;
  }

  bool goes_on(const Repeat& repeat, Int rounds, Int stated) {
    if (!repeat.until) return rounds < stated;
    return !in_.at_end() && (repeat.until->empty() || !in_.at_line(*repeat.until));
  }

  void repeat(const Step& step, Piece* piece) {
    const Repeat& repeat = step.repeat;
    const Bounds bounds = bounds_of(shape_.fields[repeat.count], values_);
    const Int stated = count(shape_.fields[repeat.count].high);
    for (const int slot : repeat.distinct) keeps_string_[slot] = true;
    std::vector<Wide> sums(repeat.totals.size());
    std::unordered_set<std::string> seen;
    Int rounds = 0;
    while (goes_on(repeat, rounds, stated)) {
      in_.mark();
      if (++rounds > stated) out_of_bounds(repeat.count, rounds, bounds);
      if (repeat.index) values_[*repeat.index] = rounds;
      const Int start = in_.offset();
      steps(step.body, part_of(piece));
      rule_ = step.line;
      for (std::size_t i = 0; i < sums.size(); ++i) {
        sums[i] = apply(Op::add, sums[i], evaluate(repeat.totals[i].term, values_));
        const int slot = repeat.totals[i].slot;
        admit(slot, saturate(sums[i]), bounds_of(shape_.fields[slot], values_));
      }
      if (!repeat.distinct.empty() && !seen.insert(round_key(repeat, values_, strings_)).second) {
        in_.fail("this repeats an earlier round, but they must be distinct");
      }
      // Every further round would read nothing as well.
      if (in_.offset() == start && !repeat.index) break;
    }
    if (piece) piece->number = rounds;
    if (!repeat.until) return;
    in_.mark();
    admit(repeat.count, rounds, bounds);
    if (repeat.until->empty()) return;
    if (!in_.at_line(*repeat.until)) in_.unexpected("the line \"" + *repeat.until + '"');
    in_.skip(repeat.until->size());
    in_.separator('\n');
  }

  void either(const Step& step, Piece* piece) {
    const auto word_of = [&](const Step& branch) -> const std::string& {
      return shape_.fields[branch.fields[0]].words[0];
    };
    for (const Step& branch : step.body) {
      if (word_of(branch) != in_.next_word()) continue;
      if (piece) piece->number = &branch - step.body.data();
      rule_ = branch.line;
      return line(branch, part_of(piece));
    }
    std::vector<std::string> words(step.body.size());
    std::transform(step.body.begin(), step.body.end(), words.begin(), word_of);
    expected_one_of(words);
  }

  const Shape& shape_;
  Scanner in_;
  std::vector<Int> values_;
  std::vector<std::string> strings_;
  std::vector<bool> keeps_string_;
  std::vector<CharacterSet> alphabets_;
  std::vector<Reached> reached_;
  int rule_ = 1;
};

}  // namespace judge::shape
