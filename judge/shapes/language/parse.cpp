#include "base/text.hpp"
#include "shapes/generate/constraints.hpp"
#include "shapes/language/line_format.hpp"
#include "shapes/language/parse_field.hpp"
#include "shapes/language/totals.hpp"

namespace judge::shape {
namespace {

// A value may be named "where" too, but its bounds hold no comparison.
bool is_where(const Yaml::Entry& entry) {
  const Yaml& first =
      entry.value.is_list() && !entry.value.items().empty() ? entry.value.items()[0] : entry.value;
  return entry.key.text() == "where" && first.is_scalar() && first.text().size() > 2 &&
         first.text().find_first_of("<=>") != std::string::npos;
}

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
      node.allow_only({"line", "where", "format"});
      return formatted_line(node);
    }
    if (node.has("column") || node.has("matrix")) return column(node);
    if (node.entries().size() > 1 && (node.has("grid") || node.has("tree") || node.has("graph"))) {
      node.fail(
          "expected one step here; begin each with \"- \", and put a step's own keys within its "
          "braces, as in graph: {nodes: N, edges: M, connected: true}");
    }
    node.allow_only({"line", "column", "matrix", "grid", "tree", "graph", "repeat", "either"});
    if (node.entries().size() != 1) node.fail("expected one step here; begin each with \"- \"");
    const auto& [key, value] = node.entries().front();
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

  void add_conditions(Step& step, const Yaml& where) const {
    if (!where) return;
    for (const Yaml& node : where.is_list() ? where.items() : std::vector{where}) {
      const std::string& text = node.text();
      step.conditions.push_back(
          parse_at(node, [&] { return parse_condition(text, fields_.scope); }));
    }
  }

  Step line(Step result, const Yaml& values) {
    if (values && !values.is_map() && !values.is_null())
      values.fail("give each value a name, as in {w: 1..100}");
    Yaml where;
    for (const Yaml::Entry& entry : values.entries()) {
      if (is_where(entry)) {
        where = entry.value;
      } else {
        result.fields.push_back(fields_.add_named(entry.key, entry.value));
      }
    }
    for (const int slot : result.fields) {
      const Field& field = shape_.fields[slot];
      const bool is_spaced = field.array && field.array->separator == ' ';
      if (could_continue(field, ' ') && (is_spaced || slot != result.fields.back())) {
        values.fail(fmt::format("{} may hold spaces, so it must end its line", field.name));
      }
    }
    add_conditions(result, where);
    return result;
  }

  Step formatted_line(const Yaml& node) {
    Step result = line({.line = node["line"].line()}, node["line"]);
    add_conditions(result, node["where"]);
    if (const Yaml& format = node["format"]) {
      const std::string& text = format.text();
      result.texts = parse_at(format, [&] { return parse_format(text, result, shape_.fields); });
    }
    return result;
  }

  Step column(const Yaml& node) {
    const bool is_matrix = node.has("matrix");
    node.allow_only({is_matrix ? "matrix" : "column", "where"});
    const Yaml& values = node[is_matrix ? "matrix" : "column"];
    Step result{Form::column};
    if (is_matrix) {
      if (values.entries().size() != 1 || !values.entries()[0].value.is_map()) {
        node.fail("a matrix has one name, as in {A: {rows: N, columns: M, of: 1..9}}");
      }
      result.fields = {fields_.add_matrix(values.entries()[0].key, values.entries()[0].value)};
    } else {
      result = line(result, values);
      if (result.fields.size() != 1 || !shape_.fields[result.fields[0]].array) {
        values.fail("a column is one array, such as {A: {array: N, of: 1..9}}");
      }
      shape_.fields[result.fields[0]].array->separator = '\n';
    }
    add_conditions(result, node["where"]);
    return result;
  }

  Step grid(const Yaml& node) {
    node.allow_only({"rows", "columns", "cells", "exactly", "at_least", "at_most"});
    return {.form = Form::grid,
            .grid = {fields_.count(node, "rows"), fields_.count(node, "columns"),
                     fields_.characters(node, "cells")}};
  }

  Step graph(const Yaml& node, bool is_tree) {
    if (!node.is_map())
      node.fail(is_tree ? "write tree: {nodes: N}" : "write graph: {nodes: N, edges: M}");
    if (is_tree) {
      node.allow_only({"nodes", "first", "ordered", "root", "weights"});
    } else {
      node.allow_only({"nodes", "edges", "first", "ordered", "weights", "directed", "connected",
                       "acyclic", "simple", "loops"});
    }
    Graph graph{fields_.count(node, "nodes")};
    graph.edges = is_tree ? graph.nodes - constant(1) : fields_.count(node, "edges");
    graph.first = first_node(node);
    graph.directed = flag(node, "directed");
    graph.connected = is_tree || flag(node, "connected");
    graph.acyclic = is_tree || flag(node, "acyclic");
    graph.ordered = flag(node, "ordered");
    graph.repeats = !flag(node, "simple");
    graph.loops = node["loops"] ? flag(node, "loops") : graph.repeats && !graph.acyclic;
    if (graph.loops && graph.acyclic) node.fail("an acyclic graph cannot have loops");
    if (node["root"]) graph.root = fields_.count(node, "root");
    if (graph.root && graph.ordered)
      node.fail("with a root, the parent comes first; drop \"ordered\"");
    return line({.form = Form::graph, .graph = std::move(graph)}, node["weights"]);
  }

  Step either(const Yaml& node) {
    if (node.entries().empty()) node.fail("expected a line's first word, then its other values");
    std::vector<std::string> words;
    for (const Yaml::Entry& entry : node.entries()) words.push_back(entry.key.text());
    Field word = word_field(words, node);
    word.name = either_name;
    Step result{Form::either, node.line(), {fields_.add(std::move(word), node)}};
    for (const Yaml::Entry& entry : node.entries()) {
      result.body.push_back(
          enclosed([&] { return line({.line = entry.key.line()}, entry.value); }));
    }
    return result;
  }

  Step repeat(const Yaml& node) {
    node.allow_only({"repeat", "do", "line", "either", "where", "format", "index", "until", "total",
                     "distinct", "sorted", "descending"});
    const Scope outer = fields_.scope;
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
    std::vector<int> totals;
    for (const auto& [term, limit] : node["total"].entries()) totals.push_back(total(term, limit));
    repeat.index = fields_.add_index(node["index"], rounds.high);
    result.body = body(node);
    if (open_ended_) node.fail("a repeat within a repeat needs a count, or \"until\"");
    open_ended_ = repeat.until == "";

    for (std::size_t i = 0; i < totals.size(); ++i) {
      const Yaml& term = node["total"].entries()[i].key;
      parse_at(term, [&] { add_total(result, outer, totals[i], term.text()); });
    }
    repeat.distinct = keys(node["distinct"], repeat);
    if (node.has("descending")) repeat.order = Order::descending;
    repeat.sorted = keys(node[node.has("descending") ? "descending" : "sorted"], repeat);
    if (!repeat.sorted.empty() &&
        (repeat.index || (node.has("sorted") && node.has("descending")))) {
      node.fail("a repeat takes only one of \"sorted\", \"descending\" and \"index\"");
    }
    return result;
  }

  std::vector<int> keys(const Yaml& names, const Repeat& repeat) const {
    std::vector<int> slots;
    for (const std::string& name : names.texts()) {
      if (name.find_first_of("+-*/(") != std::string::npos)
        names.fail("expected names, as in [H, M]");
      const int slot = parse_at(names, [&] { return fields_.scope.slot_of(name); });
      if (slot < repeat.count || shape_.fields[slot].array) {
        names.fail(fmt::format("{} is not a single value within this repeat", name));
      }
      slots.push_back(slot);
    }
    return slots;
  }

  std::vector<Step> body(const Yaml& node) {
    if (int{node.has("do")} + int{node.has("line")} + int{node.has("either")} != 1) {
      node.fail("a repeat takes one of \"do\", \"line\" and \"either\"");
    }
    if (node.has("line")) return {formatted_line(node)};
    for (const char* key : {"where", "format"}) {
      if (node.has(key)) node[key].fail(fmt::format("\"{}\" belongs beside a \"line\"", key));
    }
    return node.has("do") ? steps(node["do"]) : std::vector{either(node["either"])};
  }

  int total(const Yaml& term, const Yaml& limit) {
    const auto range = split_range(limit.text());
    if (!range.first.empty()) limit.fail("a total has an upper bound only, as in ..1e6");
    const Expr high =
        parse_at(limit, [&] { return parse_expression(range.second, fields_.scope); });
    return fields_.add({.type = Type::total,
                        .name = std::string(total_prefix) + term.text(),
                        .low = constant(INT64_MIN),
                        .high = high,
                        .high_text = std::string(range.second)},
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
