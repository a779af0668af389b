// Programs that have nothing in common, and a class that hands them in.
#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

#include "classroom/marks/lab.hpp"

namespace judge::test {

/// The arithmetic follows from `seed`, and the names begin with `name`.
inline std::string arithmetic(unsigned seed, const std::string& name, const char* line_end) {
  std::mt19937 random(seed);
  const auto variable = [&] { return name + std::to_string(random() % 3); };
  std::string text;
  for (int line = 0; line < 8; ++line) {
    text += "    " + variable();
    for (int term = 0; term < 4; ++term) {
      text += term == 0 ? " = " : fmt::format(" {} ", "+-*/%&|^"[random() % 8]);
      text += variable();
    }
    text += line_end;
  }
  return text;
}

inline std::string c_function(unsigned seed, const std::string& name = "x") {
  return fmt::format(
      "int {0}_{1}(int {0}0, int {0}1, int {0}2) {{\n{2}    return {0}0 + {1};\n}}\n", name, seed,
      arithmetic(seed, name, ";\n"));
}

inline std::string python_function(unsigned seed, const std::string& name = "x") {
  return fmt::format("def {0}_{1}({0}0, {0}1, {0}2):\n{2}    return {0}0\n", name, seed,
                     arithmetic(seed, name, "\n"));
}

/// A right answer to the Lab, and then code of its own that never runs.
inline std::string script(unsigned seed, const std::string& name = "x") {
  return doubles + ("exit\n" + arithmetic(seed, name, "\n"));
}

}  // namespace judge::test
