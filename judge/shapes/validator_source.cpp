// The stand-alone validator is the judge's own reader, followed by the shape as a C++ value.
#include <fmt/format.h>

#include <array>
#include <boost/pfr/core.hpp>
#include <set>

#include "base/text.hpp"
#include "shapes/shape.hpp"

namespace judge::shape {
namespace {

constexpr std::array<std::string_view, 8> reader_files{
#include "shapes/embedded/arithmetic.hpp.inc"
    ,
#include "shapes/embedded/model.hpp.inc"
    ,
#include "shapes/embedded/layout.hpp.inc"
    ,
#include "shapes/embedded/structures.hpp.inc"
    ,
#include "shapes/embedded/graph_check.hpp.inc"
    ,
#include "shapes/embedded/scanner.hpp.inc"
    ,
#include "shapes/embedded/value_reader.hpp.inc"
    ,
#include "shapes/embedded/reader.hpp.inc"
};

constexpr std::string_view validator_main = R"(
int main(int count, char** words) {
  Shape shape = the_shape();
  // Options, and other words that narrow nothing, are for the judge's system or another validator.
  std::vector<std::string> arguments;
  for (const std::string& word : std::vector<std::string>(words + 1, words + count)) {
    if (word[0] != '-' && word.find_first_of("<=>") != word.npos) arguments.push_back(word);
  }
  if (!arguments.empty() && !narrow(shape, arguments)) {
    std::fprintf(stderr, "no group had these arguments when this was exported; export it again\n");
    return 1;
  }
  Reader reader(shape, [](char* buffer, std::size_t size) {
    return std::fread(buffer, 1, size, stdin);
  });
  const auto fault = reader.read();
  if (fault) std::fprintf(stderr, "%s\n", fault->c_str());
  return fault ? 43 : 42;
}
)";

// Writes each value as the expression that makes it.
struct Code {
  template <typename... Members>
  static std::string braces(const std::string& type, const Members&... members) {
    return type + '{' + join(std::array{of(members)...}, ", ") + '}';
  }
  // The compiler lists them, so that a new rule cannot be missing from the exported validator.
  template <typename Struct>
  static std::string all_members(const std::string& type, const Struct& value) {
    return std::apply([&](const auto&... members) { return braces(type, members...); },
                      boost::pfr::structure_tie(value));
  }

  static std::string of(bool value) { return value ? "true" : "false"; }
  static std::string of(int value) { return std::to_string(value); }
  static std::string of(Int value) {
    return value == INT64_MIN ? "INT64_MIN" : std::to_string(value);
  }
  static std::string of(char c) { return "char{" + std::to_string(c) + '}'; }
  static std::string of(Op op) { return braces("Op", static_cast<int>(op)); }
  static std::string of(Type type) { return braces("Type", static_cast<int>(type)); }
  static std::string of(Order order) { return braces("Order", static_cast<int>(order)); }
  static std::string of(Outline outline) { return braces("Outline", static_cast<int>(outline)); }
  static std::string of(Form form) { return braces("Form", static_cast<int>(form)); }

  // Braces are escaped too, lest the package's {{constants}} be replaced in them.
  static std::string of(const std::string& text) {
    std::string literal = "std::string(\"";
    for (const unsigned char c : text) {
      if (c >= ' ' && c < '{' && c != '"' && c != '\\' && c != '?') {
        literal += static_cast<char>(c);
      } else {
        literal +=
            '\\' + std::to_string(c / 64) + std::to_string(c / 8 % 8) + std::to_string(c % 8);
      }
    }
    return literal + "\")";
  }

  template <typename Item>
  static std::string of(const std::optional<Item>& item) {
    return item ? of(*item) : "std::nullopt";
  }
  template <typename Item>
  static std::string of(const std::vector<Item>& items) {
    constexpr bool is_long = std::is_same_v<Item, Field> || std::is_same_v<Item, Step>;
    std::string code = "{";
    for (const Item& item : items) code += (is_long ? "\n      " : "") + of(item) + ", ";
    return code + '}';
  }

  static std::string of(const Expr& value) { return all_members("Expr", value); }
  static std::string of(const Total& value) { return all_members("Total", value); }
  static std::string of(const Condition& value) { return all_members("Condition", value); }
  static std::string of(const CharacterCount& value) {
    return all_members("CharacterCount", value);
  }
  static std::string of(const Characters& value) { return all_members("Characters", value); }
  static std::string of(const Array& value) { return all_members("Array", value); }
  static std::string of(const Field& value) { return all_members("Field", value); }
  static std::string of(const Grid& value) { return all_members("Grid", value); }
  static std::string of(const Graph& value) { return all_members("Graph", value); }
  static std::string of(const Repeat& value) { return all_members("Repeat", value); }
  static std::string of(const Step& value) { return all_members("Step", value); }
};

// Statements that turn the one list into the other.
template <typename Item>
std::string changes(std::string_view name, const std::vector<Item>& from,
                    const std::vector<Item>& to) {
  std::string code;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const std::string item = Code::of(to[i]);
    if (item != Code::of(from[i])) code += fmt::format("    shape.{}[{}] = {};\n", name, i, item);
  }
  return code;
}

std::string narrowing_function(const Shape& shape, std::span<const Subtask> subtasks) {
  std::string code =
      "\nstatic bool narrow([[maybe_unused]] Shape& shape,\n"
      "                   [[maybe_unused]] const std::vector<std::string>& arguments) {\n";
  std::set<std::vector<std::string>> known;
  for (const Subtask& subtask : subtasks) {
    std::vector<std::string> words = subtask.arguments;
    std::erase_if(words, [](const std::string& word) {
      return word.starts_with('-') || word.find_first_of("<=>") == std::string::npos;
    });
    if (words.empty() || !known.insert(words).second) continue;
    const Shape own = narrowed(shape, subtask.narrowing);
    code += fmt::format(
        "  if (arguments == std::vector<std::string>{}) {{\n{}{}    return true;\n  }}\n",
        Code::of(words), changes("fields", shape.fields, own.fields),
        changes("steps", shape.steps, own.steps));
  }
  return code + "  return false;\n}\n";
}

}  // namespace

std::string validator_source(const Shape& shape, std::span<const Subtask> subtasks) {
  std::string source =
      "// An input validator, written by judge from the problem's input shape.\n"
      "#include <cstdio>\n\n";
  for (const std::string_view file : reader_files) {
    for (const std::string_view line : split(file, '\n')) {
      if (line == "#pragma once" || line.starts_with("#include \"")) continue;
      source.append(line) += '\n';
    }
  }
  source += "using namespace judge::shape;\n\nstatic Shape the_shape() {\n  return ";
  source += Code::braces("Shape", shape.file, shape.fields, shape.steps) + ";\n}\n";
  source += narrowing_function(shape, subtasks);
  return source.append(validator_main);
}

}  // namespace judge::shape
