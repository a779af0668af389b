#include "shapes/rules.hpp"

namespace judge::shape {
namespace {

class RuleFinder {
 public:
  explicit RuleFinder(const Shape& shape) : shape_(shape) {}

  Rules found;

  void steps(const std::vector<Step>& list) {
    for (const Step& step : list) {
      context_.line = step.line;
      if (step.form == Form::line || step.form == Form::column) line(step);
      if (step.form == Form::grid) grid(step.grid);
      if (step.form == Form::graph) graph(step);
      if (step.form == Form::repeat) repeat(step);
      if (step.form == Form::either) either(step);
    }
  }

 private:
  Rule& need(Condition condition) {
    Rule& rule = found.rules.emplace_back(context_);
    rule.condition = std::move(condition);
    return rule;
  }
  Rule& need(Expr less, Expr more, std::string text) {
    return need({std::move(less), Relation::at_most, std::move(more), std::move(text)});
  }

  void count(const Expr& expr) {
    found.counts.push_back({expr, context_.line});
    found.sizes |= slots_in(expr);
    need(constant(0), expr, "a count that is not negative");
  }

  static Expr choices(const Field& field) {
    if (field.alphabet.size() <= 1) return field.high - field.low + constant(1);
    return combine(Op::power, constant(std::ssize(field.alphabet)), field.high);
  }

  void bounds(int slot) {
    const Field& field = shape_.fields[slot];
    Rule& rule = need(field.low, field.high,
                      field.name + " to lie in " + field.low_text + ".." + field.high_text);
    if (field.length) rule.guards.push_back(*field.length);
    if (field.type == Type::string || field.type == Type::count) count(field_at(slot));
  }

  void line(const Step& step) {
    for (const int slot : step.fields) {
      const Field& field = shape_.fields[slot];
      bounds(slot);
      if (field.length) count(*field.length);
      if (field.distinct) {
        need(*field.length, choices(field), "enough distinct values for " + field.name)
            .guards.push_back(*field.length);
      }
    }
    for (const Condition& condition : step.conditions) need(condition);
  }

  void grid(const Grid& grid) {
    count(grid.rows);
    count(grid.columns);
    Expr counted = constant(0);
    for (const Expr& expr : grid.counts) {
      count(expr);
      counted = counted + expr;
    }
    need(counted, grid.rows * grid.columns, "room in the grid for the cells under \"exactly\"");
  }

  void graph(const Step& step) {
    count(step.graph.nodes);
    count(step.graph.edges);
    for (const Rule& rule : graph_rules(step.graph)) {
      std::vector<Expr>& guards = need(rule.condition).guards;
      guards.insert(guards.end(), rule.guards.begin(), rule.guards.end());
    }
    context_.guards.push_back(step.graph.edges);
    line(step);
    context_.guards.pop_back();
  }

  void repeat(const Step& step) {
    const Repeat& repeat = step.repeat;
    const Expr rounds = field_at(repeat.count);
    bounds(repeat.count);
    for (const Total& total : repeat.totals) {
      const Field& limit = shape_.fields[total.slot];
      const std::string text = limit.name + " to be at most " + limit.high_text;
      need(rounds * total.term, limit.high, text).last_slot = repeat.count;
      // While generating, the total's slot holds what the present round may use of it.
      need(total.term, field_at(total.slot), text).first_slot = total.slot + 1;
    }
    Expr keys = constant(1);
    for (const int slot : repeat.distinct) {
      found.keys.set(slot);
      keys = keys * choices(shape_.fields[slot]);
    }
    if (!repeat.distinct.empty()) {
      need(rounds, keys, "enough distinct values for its rounds").last_slot = repeat.count;
    }
    context_.guards.push_back(rounds);
    steps(step.body);
    context_.guards.pop_back();
  }

  // A branch that earlier values rule out is simply not taken.
  void either(const Step& step) {
    const int outer = context_.first_slot;
    for (const Step& branch : step.body) {
      context_.first_slot = branch.fields[0];
      context_.line = branch.line;
      line(branch);
    }
    context_.first_slot = outer;
  }

  const Shape& shape_;
  Rule context_;
};

}  // namespace

std::vector<Rule> graph_rules(const Graph& graph) {
  const Expr& nodes = graph.nodes;
  std::vector<Rule> rules;
  const auto need = [&](const Expr& less, const Expr& more, const char* text) {
    rules.push_back({.condition = {less, Relation::at_most, more, text}, .guards = {graph.edges}});
  };
  need(constant(graph.loops ? 1 : 2), nodes, "nodes for the edges to join");
  if (graph.acyclic && !graph.directed) {
    need(graph.edges, nodes - constant(1), "fewer edges than nodes");
  } else if (!graph.repeats) {
    const bool both_ways = graph.directed && !graph.acyclic && !graph.ordered;
    const Expr pairs =
        combine(Op::divide, nodes * (nodes - constant(1)), constant(both_ways ? 1 : 2));
    need(graph.edges, graph.loops ? pairs + nodes : pairs, "no more edges than pairs of nodes");
  }
  if (graph.connected) {
    need(nodes - constant(1), graph.edges, "enough edges to connect the nodes");
    rules.back().guards.clear();
  }
  return rules;
}

Rules rules_of(const Shape& shape) {
  RuleFinder finder(shape);
  finder.steps(shape.steps);
  Slots& sizes = finder.found.sizes;
  for (std::size_t slot = 0; slot < shape.fields.size(); ++slot) {
    const Field& field = shape.fields[slot];
    const bool is_stated = field.low_text == field.high_text;
    if (sizes[slot] && is_stated) sizes |= slots_in(field.high);
  }
  return std::move(finder.found);
}

}  // namespace judge::shape
