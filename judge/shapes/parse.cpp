#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "shapes/constraints.hpp"
#include "shapes/parse_field.hpp"

namespace judge::shape {
namespace {

class StepParser {
 public:
  explicit StepParser(Shape& shape) : shape_(shape), fields_(shape.fields) {}

  std::vector<Step> steps(const Yaml& list) {
    if (!list.is_list() || list.items().empty()) {
      list.fail("expected a list of steps, such as \"- line: {N: 1..100}\"");
    }
    std::vector<Step> result;
    for (const Yaml& node : list.items()) {
      if (open_ended_) node.fail("nothing can follow a repeat that runs to the end of the input");
      result.push_back(step(node));
      result.back().line = node.line();
    }
    return result;
  }

 private:
  Step step(const Yaml& node) {
    if (node.has("repeat")) return enclosed([&] { return repeat(node); });
    if (node.has("line")) {
      node.allow_only({"line", "where"});
      return line({}, node["line"], node["where"]);
    }
    node.allow_only({"line", "column", "grid", "tree", "graph", "repeat", "either"});
    if (node.entries().size() != 1) node.fail("expected one step here; begin each with \"- \"");
    const auto& [key, value] = node.entries().front();
    if (key.text() == "column") return column(value);
    if (key.text() == "grid") return grid(value);
    if (key.text() == "either") return either(value);
    return enclosed([&, is_tree = key.text() == "tree"] {
      return graph(node.entries().front().value, is_tree);
    });
  }

  // Names given within a step that is repeated, or may be absent, mean nothing after it.
  template <typename Parse>
  Step enclosed(const Parse& parse) {
    const std::size_t outer = fields_.scope.visible.size();
    Step result = parse();
    fields_.scope.visible.resize(outer);
    return result;
  }

  Step line(Step result, const Yaml& values, const Yaml& where) {
    for (const auto& [name, description] : values.entries()) {
      result.fields.push_back(fields_.add_named(name, description));
    }
    for (const int slot : result.fields) {
      const Field& field = shape_.fields[slot];
      if (field.alphabet.find(' ') != std::string::npos &&
          (field.length || slot != result.fields.back())) {
        values.fail(fmt::format("{} may hold spaces, so it must end its line", field.name));
      }
    }
    if (!where) return result;
    for (const Yaml& node : where.is_list() ? where.items() : std::vector{where}) {
      for (Condition& condition : parse_conditions(node, fields_.scope)) {
        result.conditions.push_back(std::move(condition));
      }
    }
    return result;
  }

  Step column(const Yaml& node) {
    Step result = line({Form::column}, node, {});
    if (result.fields.size() != 1 || !shape_.fields[result.fields[0]].length) {
      node.fail("a column is one array, such as {A: {array: N, of: 1..9}}");
    }
    return result;
  }

  Step grid(const Yaml& node) {
    node.allow_only({"rows", "columns", "cells", "exactly"});
    Grid grid{fields_.count(node, "rows"), fields_.count(node, "columns"),
              parse_alphabet(required(node, "cells"))};
    for (const auto& entry : node["exactly"].entries()) {
      const std::string cell = parse_alphabet(entry.key);
      if (cell.size() != 1) entry.key.fail("expected one character, as in {J: 1}");
      std::erase(grid.cells, cell[0]);
      grid.counted += cell;
      grid.counts.push_back(fields_.count(node["exactly"], entry.key.text()));
    }
    if (grid.cells.empty()) node.fail("cells needs a character that is not in \"exactly\"");
    return {.form = Form::grid, .grid = std::move(grid)};
  }

  Step graph(const Yaml& node, bool is_tree) {
    if (is_tree) {
      node.allow_only({"nodes", "first", "ordered", "weights"});
    } else {
      node.allow_only({"nodes", "edges", "first", "ordered", "weights", "directed", "connected",
                       "acyclic", "simple", "loops"});
    }
    Graph graph{fields_.count(node, "nodes")};
    graph.edges = is_tree ? graph.nodes - constant(1) : fields_.count(node, "edges");
    graph.first = node["first"] ? node["first"].integer() : 1;
    if (graph.first != 0 && graph.first != 1) node["first"].fail("first is 0 or 1");
    graph.directed = flag(node, "directed");
    graph.connected = is_tree || flag(node, "connected");
    graph.acyclic = is_tree || flag(node, "acyclic");
    graph.ordered = flag(node, "ordered");
    graph.repeats = !flag(node, "simple");
    graph.loops = node["loops"] ? flag(node, "loops") : graph.repeats && !graph.acyclic;
    if (graph.loops && graph.acyclic) node.fail("an acyclic graph cannot have loops");
    return line({.form = Form::graph, .graph = std::move(graph)}, node["weights"], {});
  }

  Step either(const Yaml& node) {
    if (node.entries().empty()) node.fail("expected a line's first word, then its other values");
    Step result{Form::either};
    for (const Yaml::Entry& entry : node.entries()) {
      const int word = fields_.add(word_field({entry.key.text()}, entry.key), entry.key);
      result.body.push_back(enclosed(
          [&] { return line({.line = entry.key.line(), .fields = {word}}, entry.value, {}); }));
    }
    return result;
  }

  Step repeat(const Yaml& node) {
    node.allow_only({"repeat", "do", "line", "where", "index", "until", "total", "distinct"});
    Step result{Form::repeat};
    Repeat& repeat = result.repeat;
    Field rounds{Type::count, "the number of rounds"};
    fields_.read_bounds(rounds, required(node, "repeat"));
    if (rounds.low_text != rounds.high_text) repeat.until = "";
    if (node["until"]) {
      repeat.until = node["until"].text();
      check_literal(*repeat.until, node["until"]);
    }
    repeat.count = fields_.add(rounds, node);
    for (const auto& [term, limit] : node["total"].entries()) {
      repeat.totals.push_back({total(term, limit)});
    }
    repeat.index = fields_.add_index(node["index"], rounds.high);
    result.body = body(node);
    if (open_ended_) node.fail("a repeat within a repeat needs a count, or \"until\"");
    open_ended_ = repeat.until == "";

    for (std::size_t i = 0; i < repeat.totals.size(); ++i) {
      const Yaml& term = node["total"].entries()[i].key;
      repeat.totals[i].term = parse_expression(term.text(), fields_.scope, term);
    }
    for (const std::string& name : node["distinct"].texts()) {
      const int slot = repeat.distinct.emplace_back(fields_.scope.slot_of(name, node["distinct"]));
      if (slot < repeat.count || shape_.fields[slot].length) {
        node["distinct"].fail(fmt::format("{} is not a single value within this repeat", name));
      }
    }
    return result;
  }

  std::vector<Step> body(const Yaml& node) {
    if (node.has("do") == node.has("line")) node.fail("a repeat takes either \"do\" or \"line\"");
    if (node.has("line")) return {line({.line = node["line"].line()}, node["line"], node["where"])};
    if (node.has("where")) node["where"].fail("\"where\" belongs beside a \"line\"");
    return steps(node["do"]);
  }

  int total(const Yaml& term, const Yaml& limit) {
    const auto [low, high] = split_range(limit.text());
    if (!low.empty()) limit.fail("a total has an upper bound only, as in ..1e6");
    return fields_.add({.type = Type::total,
                        .name = "the total of " + term.text(),
                        .low = constant(INT64_MIN),
                        .high = parse_expression(high, fields_.scope, limit),
                        .high_text = std::string(high)},
                       term);
  }

  Shape& shape_;
  FieldParser fields_;
  bool open_ended_ = false;
};

// Rules that can each be met may still not be met together, which only an attempt shows.
void try_least_input(const Shape& shape) {
  struct Enough {};
  try {
    generate(shape, {.extreme = Extreme::least}, [](std::string_view) { throw Enough{}; });
  } catch (const Enough&) {
    return;
  }
}

}  // namespace

Shape parse(const Yaml& document) {
  const std::string where = document.where();
  Shape shape{where.substr(0, where.rfind(':'))};
  shape.steps = StepParser(shape).steps(document);
  Constraints(shape, {}).check();
  try_least_input(shape);
  shape.file = fs::path(shape.file).filename();
  return shape;
}

Shape load(const fs::path& file, const std::map<std::string, std::string>& constants) {
  return parse(Yaml::parse(expand_constants(read_text(file, mib(1)), constants), file));
}

}  // namespace judge::shape
