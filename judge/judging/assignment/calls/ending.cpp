#include "judging/assignment/calls/ending.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::calls {
namespace {

// "std.vector" for "std::__cxx11::vector<int>". Spellings of C++'s two kinds of string agree.
std::string dotted_name(std::string_view type) {
  std::string name;
  int depth = 0;
  const bool is_pointer = type.find('*') != std::string_view::npos;
  const std::string bare = is_pointer ? replace_all(type, "const", "") : std::string(type);
  for (const char c : replace_all(bare, "::", ".")) {
    depth += static_cast<int>(c == '<' || c == '[');
    if (depth == 0 && c != ' ' && c != '&') name += c;
    depth -= static_cast<int>(c == '>' || c == ']');
  }
  return replace_all(name, "basic_string", "string");
}

std::string last_part(const std::string& name) { return name.substr(name.rfind('.') + 1); }

void take_node(Ending& ending, Value node) {
  using Stage = Ending::Stage;
  const char letter = static_cast<char>(node.kind);
  ending.place.clear();
  if (letter == 'S') {
    ending = {.stage = node.text == "call"    ? Stage::call
                       : node.text == "setup" ? Stage::setup
                                              : Stage::load,
              .place = node.items.empty() ? "" : shorten(node.items[0].text, 300)};
  } else if (letter == 'R' && node.items.size() == 1) {
    ending.kind = Ending::Kind::returned;
    ending.value = std::move(node.items[0]);
  } else if (letter == 'Q') {
    ending.kind = Ending::Kind::exited;
    ending.exit_code = static_cast<int>(parse_integer(node.text).value_or(1));
  } else if (letter == 'C' || ((letter == 'X' || letter == 'Y') && node.items.size() > 1)) {
    ending = {.kind = letter == 'C' ? Ending::Kind::unbuilt : Ending::Kind::raised,
              .stage = ending.stage,
              .is_accident = letter == 'Y',
              .message = shorten(node.text, 300),
              .trace = node.items.empty() ? "" : both_ends(node.items[0].text, kib(3).count)};
    for (std::size_t index = 1; index < node.items.size(); ++index)
      ending.types.push_back(dotted_name(shorten(node.items[index].text, 300)));
  }
}

}  // namespace

std::string Ending::type() const { return last_part(dotted_name(types.at(0))); }

bool Ending::has_type(std::string_view name) const {
  const std::string wanted = dotted_name(trim(name));
  return std::ranges::any_of(types, [&](const std::string& type) {
    // Parts may be left out, as json.JSONDecodeError does of json.decoder.JSONDecodeError.
    const auto parts = split(type, '.');
    auto next = parts.begin();
    for (const std::string_view part : split(wanted, '.')) {
      next = std::find(next, parts.end(), part);
      if (next == parts.end() && !part.empty()) return false;
    }
    return last_part(type) == last_part(wanted);
  });
}

Ending read_ending(std::string_view nodes) {
  Ending ending;
  std::string standard_names;
  for (Value& node : read_values(nodes)) {
    if (static_cast<char>(node.kind) == 'N') standard_names = node.text;
    take_node(ending, std::move(node));
  }
  ending.standard_names = std::move(standard_names);
  return ending;
}

Ending ending_of(std::string_view nodes, const Outcome& run) {
  Ending ending = read_ending(nodes);
  if (ending.kind == Ending::Kind::cut_short && run.exited_with(run.exit_code)) {
    ending.kind = Ending::Kind::exited;
    ending.exit_code = run.exit_code;
  }
  return ending;
}

std::string as_record(const Ending& ending) {
  const auto node = [](char letter, std::string text, std::vector<Value> items) {
    return as_nodes({static_cast<Value::Kind>(letter), std::move(text), std::move(items)});
  };
  if (ending.kind == Ending::Kind::returned) return node('R', "", {ending.value});
  if (ending.kind == Ending::Kind::raised)
    return node('X', "", {{Value::Kind::string}, {Value::Kind::string, ending.type()}});
  return node('Q', std::to_string(ending.exit_code.value()), {});
}

}  // namespace judge::calls
