#include "setting/export/handout/handout_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

std::string indented(const Yaml& node, std::string_view indent) {
  std::string text = node.dump();
  text.pop_back();
  return replace_all(text, "\n", "\n" + std::string(indent)) + '\n';
}

// A made-up name depends on the entry's place in the list.
std::string made_up_name(const Problem& problem, const Yaml& entry, std::size_t index) {
  const TestCase& test = *std::ranges::find(problem.cases, index, &TestCase::entry);
  if (const auto* suite = test.as<SuiteTest>()) return suite->suite_name;
  return entry.has("folder") ? test.name.substr(0, test.name.find('/')) : test.name;
}

}  // namespace

std::string handout_yaml(const Problem& problem) {
  const Yaml file = read_assignment_file(problem.root);
  std::string text;
  // These two would otherwise come from the folder's name and from the solution.
  if (!file["title"] && !file["name"]) text += "title: " + yaml_quoted(problem.title) + '\n';
  if (const auto& language = problem.assignment->language; language && !file["language"])
    text += "language: " + *language + '\n';
  for (const auto& [key, value] : file.entries()) {
    if (key.text() == "tests" || !value) continue;
    text += key.text() + (value.is_scalar() ? ": " : ":\n  ") + indented(value, "  ");
  }
  text += "tests:\n";
  const std::vector<Yaml>& entries = file["tests"].items();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Yaml& entry = entries[index];
    if (!entry["visible"] || !entry["visible"].boolean()) continue;
    std::string_view opening = "  - ";
    if (!entry["name"] && !entry.has("manual")) {
      text += fmt::format("  - name: {}\n", yaml_quoted(made_up_name(problem, entry, index)));
      opening = "    ";
    }
    for (const auto& [key, value] : entry.entries()) {
      if (key.text() == "name" && !value) continue;
      const bool is_nested = value.is_map() || value.is_list();
      text += fmt::format("{}{}:{}{}", std::exchange(opening, "    "), key.text(),
                          is_nested ? "\n      " : " ", indented(value, "      "));
    }
  }
  return text;
}

}  // namespace judge
