// What a subtask's arguments, such as N=1..100 or tree=path, make of a shape.
#include <fmt/ranges.h>

#include <set>

#include "base/text.hpp"
#include "shapes/families/roles.hpp"
#include "shapes/families/texts.hpp"
#include "shapes/language/parse_field.hpp"

namespace judge::shape {
namespace {

// A shape may use one name in several places, and an argument holds in them all.
class Narrowing {
 public:
  Narrowing(Shape& shape, std::string_view argument)
      : shape_(shape),
        argument_(argument),
        name_(trim(argument.substr(0, argument.find('=')))),
        value_(trim(argument.substr(argument.find('=') + 1))),
        is_condition_(argument.find_first_of("<>!") < argument.find('=') ||
                      value_.starts_with('=')) {}

  void apply() {
    if (is_condition_ || argument_.find('=') != std::string_view::npos) {
      steps(shape_.steps, {shape_.fields}, nullptr);
    }
    if (!is_used_) throw Error("{}", fault_);
    shape_.is_narrowed = true;
  }

 private:
  std::string fault_if_unused() const {
    std::set<std::string> names;
    for (const Field& field : shape_.fields) {
      if (field.type != Type::total && field.type != Type::sum) names.insert(field.name);
    }
    return fmt::format("give bounds on one of its values, such as N=1..9; they are {}",
                       fmt::join(names, ", "));
  }

  void steps(std::vector<Step>& list, Scope scope, Repeat* repeat) {
    for (Step& step : list) {
      narrow(step, scope, repeat);
      scope.add_names_of(step);
    }
  }

  // `repeat` is the one that has the step once in each round, if any.
  void narrow(Step& step, Scope scope, Repeat* repeat) {
    if (step.repeat.index) scope.visible.push_back(*step.repeat.index);
    for (const Total& total : step.repeat.totals) {
      if (is_condition_ && total.starts) compare(shape_.fields[total.slot], scope);
    }
    bool is_bound = false;
    for (const int slot : step.fields) {
      if (is_condition_) {
        is_bound = compare(shape_.fields[slot], scope) || is_bound;
      } else {
        field(slot, scope, step.form == Form::line ? repeat : nullptr);
      }
      if (step.form != Form::either) scope.visible.push_back(slot);
    }
    if (is_condition_) {
      if (!is_bound) condition(step, scope);
    } else if (step.form == Form::graph && (name_ == "tree" || name_ == "graph")) {
      graph(step.graph);
    } else if (step.form == Form::grid && name_ == "grid") {
      characters(step.grid.cells);
    }
    if (step.form == Form::repeat) return steps(step.body, scope, &step.repeat);
    for (Step& branch : step.body) narrow(branch, scope, nullptr);
  }

  // How a comparison names the field.
  static std::string term_for(const Field& field) {
    if (field.type == Type::total)
      return fmt::format("sum({})", field.name.substr(total_prefix.size()));
    return field.type == Type::string ? fmt::format("len({})", field.name) : field.name;
  }

  // N<=100 is a bound, and so can hold for an array's elements and a total too. False if the
  // argument is some other condition.
  bool compare(Field& field, const Scope& scope) {
    const std::size_t sign = argument_.find_first_of("<>");
    if (sign == std::string_view::npos || field.type == Type::word ||
        (field.array && field.array->tree) ||
        replace_all(argument_.substr(0, sign), " ", "") != replace_all(term_for(field), " ", "")) {
      return false;
    }
    const bool is_upper = argument_[sign] == '<';
    if (field.type == Type::total && !is_upper) throw Error("a total has an upper bound only");
    const bool is_strict = !argument_.substr(sign + 1).starts_with('=');
    const Expr gap = constant(is_strict ? 1 : 0);
    try {
      const Expr limit =
          parse_expression(trim(argument_.substr(sign + (is_strict ? 1 : 2))), scope, field.places);
      bound(field, is_upper ? field.low : limit + gap, is_upper ? limit - gap : field.high, false);
    } catch (const Error&) {
      return false;
    }
    return is_used_ = true;
  }

  // It belongs to each line that gives the last of its values.
  void condition(Step& step, const Scope& scope) {
    if (step.fields.empty() || step.form == Form::either) return;
    try {
      const Condition parsed = parse_condition(argument_, scope);
      if ((slots_in(parsed.test) >> step.fields[0]).none()) return;
      step.conditions.push_back(parsed);
      is_used_ = true;
    } catch (const Error& error) {
      fault_ = error.what();
    }
  }

  void field(int slot, Scope scope, Repeat* repeat) {
    Field& field = shape_.fields[slot];
    const bool holds_parents = lists_parents(shape_, slot);
    if (field.name != name_ && !(holds_parents && name_ == "tree")) return;
    if (field.array && field.array->tree) return graph(*field.array->tree);
    if (field.type == Type::word) return words(field);
    if (field.type == Type::string && value_.starts_with("only:")) {
      characters(field.characters);
      if (!field.balanced || has_only_bracket_pairs(field.characters.free)) return;
      throw Error("a balanced string needs both brackets of a pair");
    }
    is_used_ = true;
    if (holds_parents && (value_ == "path" || value_ == "numbered-path")) {
      return bound(field, field.high, field.high, true);
    }
    if (holds_parents && value_ == "star") return bound(field, field.low, field.low, true);
    if (holds_parents && value_ == "binary")
      throw Error("describe the list as {{parents: N}} for that");
    if (!scope.find(value_) && (field.array ? order(slot) : order(slot, repeat))) return;
    if (field.array && field.array->index) scope.visible.push_back(*field.array->index);
    const auto [low, high] = split_range(value_);
    bound(field, parse_expression(low, scope, field.places),
          parse_expression(high, scope, field.places), low == high);
  }

  static void bound(Field& field, const Expr& low, const Expr& high, bool is_one_value) {
    Expr new_low = combine(Op::max, field.low, low);
    field.high = combine(Op::min, field.high, high);
    field.low = std::move(new_low);
    field.high_text = "its group's bound";
    field.low_text = is_one_value ? field.high_text : "its group's lower bound";
  }

  std::optional<Order> named_order() const {
    if (value_ == "sorted") return Order::ascending;
    if (value_ == "descending") return Order::descending;
    return value_ == "constant" ? std::optional(Order::constant) : std::nullopt;
  }

  bool order(int slot) {
    Array& array = *shape_.fields[slot].array;
    const auto order = named_order();
    if (!order && value_ != "distinct") return false;
    if (array.index || array.symmetric || array.diagonal) {
      throw Error("the elements of {} depend on their places", name_);
    }
    if (order)
      array.order = array.order == Order::any || array.order == order ? *order : Order::constant;
    array.distinct = array.distinct || !order;
    bound_sum(shape_.fields, slot);
    return true;
  }

  bool order(int slot, Repeat* repeat) {
    const auto order = named_order();
    if (!order && value_ != "distinct") return false;
    const bool is_taken = repeat && (order ? !repeat->sorted.empty() || repeat->index
                                           : !repeat->distinct.empty() &&
                                                 !std::ranges::count(repeat->distinct, slot));
    if (!repeat || is_taken || order == Order::constant) {
      throw Error("{} cannot be held to that; an array can", name_);
    }
    (order ? repeat->sorted : repeat->distinct) = {slot};
    if (order) repeat->order = *order;
    return true;
  }

  void words(Field& field) {
    const auto wanted = split(value_, ',');
    const auto is_known = [&](std::string_view word) {
      return std::ranges::count(field.words, word) > 0;
    };
    if (!std::ranges::all_of(wanted, is_known)) {
      fault_ = fmt::format("the words of {} are {}", name_, join(field.words, ", "));
      return;
    }
    std::vector<Int> left;
    for (Int word = 0; word < std::ssize(field.words); ++word) {
      if (is_barred(field, word)) continue;
      (std::ranges::count(wanted, field.words[word]) > 0 ? left : field.barred).push_back(word);
    }
    if (left.empty()) throw Error("an earlier argument leaves that word out");
    if (field.array && field.array->distinct)
      throw Error("{} is an array of distinct words", name_);
    bound(field, constant(left.front()), constant(left.back()), left.size() == 1);
    is_used_ = true;
  }

  void characters(Characters& characters) {
    if (!value_.starts_with("only:")) throw Error("give its characters, as in {}=only:ab", name_);
    const std::string kept = parse_alphabet(value_.substr(value_.find(':') + 1));
    const std::string all = all_of(characters);
    if (kept.find_first_not_of(all) != std::string::npos) {
      throw Error("the characters of {} are \"{}\"", name_, all);
    }
    std::erase_if(characters.free, [&](char c) { return kept.find(c) == std::string::npos; });
    if (characters.free.empty()) throw Error("that leaves no character to fill {} with", name_);
    for (CharacterCount& count : characters.counted) {
      // One that must appear, such as a maze's start, goes without saying.
      const bool must_appear = count.low.op != Op::constant || count.low.value > 0;
      if (!must_appear && kept.find(count.character) == std::string::npos) count.high = constant(0);
    }
    is_used_ = true;
  }

  void graph(Graph& graph) {
    const Outline outline = value_ == "path"            ? Outline::path
                            : value_ == "numbered-path" ? Outline::numbered_path
                            : value_ == "star"          ? Outline::star
                            : value_ == "binary"        ? Outline::binary
                                                        : Outline::any;
    const bool makes_tree = outline != Outline::any || value_ == "tree";
    if (!makes_tree && value_ != "connected" && value_ != "acyclic" && value_ != "simple") {
      throw Error("give path, numbered-path, star, binary, tree, connected, acyclic or simple");
    }
    const bool is_tree_step = is_tree(graph) && is_same(graph.edges, graph.nodes - constant(1));
    if (name_ == "tree" ? !is_tree(graph) : name_ == "graph" && is_tree_step) return;
    if (makes_tree && graph.directed) throw Error("the graph is directed");
    if (outline != Outline::any && graph.outline != Outline::any && outline != graph.outline) {
      throw Error("an earlier argument asks for another kind of tree");
    }
    graph.connected = graph.connected || makes_tree || value_ == "connected";
    graph.acyclic = graph.acyclic || makes_tree || value_ == "acyclic";
    graph.repeats = graph.repeats && value_ != "simple";
    graph.loops = graph.loops && value_ == "connected";
    if (outline != Outline::any) graph.outline = outline;
    is_used_ = true;
  }

  Shape& shape_;
  std::string_view argument_;
  std::string_view name_;
  std::string_view value_;
  bool is_condition_;
  bool is_used_ = false;
  std::string fault_ = fault_if_unused();
};

}  // namespace

bool clearly_narrows(const Shape& shape, std::string_view argument) {
  // To a program, n=100 often means "at most".
  const auto halves = split(argument, '=');
  const auto is_number = [&](const Field& field) {
    return field.name == halves[0] && field.type != Type::word && parse_number(halves.back());
  };
  if (halves.size() == 2 && std::ranges::any_of(shape.fields, is_number)) return false;
  try {
    Shape copy = shape;
    Narrowing(copy, argument).apply();
    return true;
  } catch (const Error&) {
    // A faulty range is still the shape's, so that it is reported.
    return argument.find("..") != std::string_view::npos &&
           std::ranges::count(shape.fields, halves[0], &Field::name) > 0;
  }
}

Shape narrowed(Shape shape, std::span<const std::string> arguments) {
  for (const std::string& argument : arguments) {
    try {
      Narrowing(shape, argument).apply();
    } catch (const Error& error) {
      throw Error("{} cannot check the input validator argument \"{}\"; {}", shape.file, argument,
                  error.what());
    }
  }
  return shape;
}

}  // namespace judge::shape
