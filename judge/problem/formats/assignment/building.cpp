#include "problem/formats/assignment/building.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::assignment {
namespace {

std::vector<std::string> words_in(const Yaml& node) { return split_words(join(node.texts(), " ")); }

std::vector<std::string> submitted_names_in(const Yaml& node) {
  std::vector<std::string> names;
  for (const std::string& text : node.texts()) {
    // Without brackets, YAML reads "a.c, b.c" as one name.
    for (const std::string_view piece : node.is_scalar() ? split(text, ',') : split(text, '\n')) {
      const fs::path name = fs::path(replace_all(trim(piece), "\\", "/")).lexically_normal();
      if (name.is_absolute() || !name.has_filename() || *name.begin() == ".." || name == ".")
        node.fail(
            "list the files that students hand in, such as [stats.py] or [\"*.c\", Makefile]");
      names.push_back(name);
    }
  }
  return names;
}

void read_libraries(const Yaml& list, const TestFiles& files, Assignment& assignment) {
  for (const Yaml& item : list.is_scalar() ? std::vector{list} : list.items()) {
    if (name_matches(item.text(), {"*.jar"})) {
      assignment.jars.push_back(files.file_named_by(item));
      continue;
    }
    for (const std::string& name : split_words(item.text()))
      assignment.libraries.push_back(name.starts_with("-l") ? name.substr(2) : name);
  }
}

std::optional<std::string> language_of_names(const std::vector<fs::path>& names) {
  const auto has = [&](std::initializer_list<const char*> patterns) {
    return std::ranges::any_of(names,
                               [&](const fs::path& name) { return name_matches(name, patterns); });
  };
  if (has({"*.java"})) return "java";
  if (has({"*.cpp", "*.cc", "*.cxx", "*.c++", "*.hpp", "*.hh", "*.hxx"})) return "cpp";
  if (has({"*.c"})) return "c";
  if (has({"*.py", "*.ipynb"})) return "python3";
  return std::nullopt;
}

std::vector<fs::path> names_beneath(const std::optional<fs::path>& folder) {
  if (!folder) return {};
  return {fs::recursive_directory_iterator(*folder), fs::recursive_directory_iterator()};
}

std::string stated_language(const Yaml& node) {
  const std::string code = lowercase(node.text());
  return code == "python" ? "python3" : code == "c++" ? "cpp" : code;
}

}  // namespace

void read_building(const Yaml& file, const TestFiles& files, Assignment& assignment) {
  assignment.submit = submitted_names_in(file["submit"]);
  const Yaml& build = file["build"];
  if (build && !build.is_map())
    build.fail("write build: {command: make}, or build: {flags: -std=c++17}");
  build.allow_only({"flags", "libraries", "command"});
  assignment.flags = words_in(build["flags"]);
  read_libraries(build["libraries"], files, assignment);
  if (build["command"]) assignment.build_command = build["command"].text();
  if (file["run"] && !build["command"])
    file["run"].fail(
        "`run` goes with build: {command: ...}; without one, judge starts the program");
  if (file["run"]) assignment.run_command = file["run"].text();
}

std::optional<std::string> language_of(const Yaml& file, const Problem& problem) {
  if (file["language"]) return stated_language(file["language"]);
  std::vector<fs::path> suites;
  bool has_call = false;
  for (const TestCase& test : problem.cases) {
    if (const auto* suite = test.as<SuiteTest>()) suites.push_back(suite->file);
    has_call = has_call || test.as<CallTest>();
  }
  if (!has_call && suites.empty()) return std::nullopt;
  const Assignment& assignment = *problem.assignment;
  for (const std::vector<fs::path>& names :
       {std::vector<fs::path>(assignment.submit.begin(), assignment.submit.end()),
        names_beneath(assignment.solution), names_beneath(assignment.starter), suites}) {
    if (auto language = language_of_names(names)) return language;
  }
  file.fail("calls and suites are for Python, Java, C and C++; say which, as in language: cpp");
}

}  // namespace judge::assignment
