#include "problem/formats/assignment/building.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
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
  for (const Yaml& item : list.as_list()) {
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

std::optional<std::string> language_of_teachers_files(const Assignment& assignment) {
  for (const std::vector<fs::path>& names :
       {std::vector<fs::path>(assignment.submit.begin(), assignment.submit.end()),
        names_beneath(assignment.solution), names_beneath(assignment.starter)}) {
    if (auto language = language_of_names(names)) return language;
  }
  return std::nullopt;
}

void refuse_settings_without_effect(const Yaml& file, const Assignment& assignment) {
  const Yaml& build = file["build"];
  const auto language =
      file["language"] ? stated_language(file["language"]) : language_of_teachers_files(assignment);
  if (!language) return;
  const auto is_one_of = [&](std::initializer_list<const char*> codes) {
    return name_matches(*language, codes);
  };
  if (!assignment.flags.empty() && is_one_of({"python*", "pypy*", "bash", "javascript"}))
    build["flags"].fail(fmt::format("{} has no compiler to take flags; remove them", *language));
  if (is_one_of({"java", "kotlin"})) return;
  if (!assignment.jars.empty())
    build["libraries"].fail(fmt::format("a jar is of no use to {}; remove it", *language));
  if (!assignment.libraries.empty() && !is_one_of({"c", "cpp*"})) {
    build["libraries"].fail(
        fmt::format("libraries are for C, C++ and Java; remove them, since {} finds what is "
                    "installed or lies in provided/",
                    *language));
  }
}

// Builds leave compiled files out, lest one stand in for a student's source. One that lies beside
// its source is no loss.
void refuse_compiled_files(const std::optional<fs::path>& provided) {
  const std::vector<fs::path> files = names_beneath(provided);
  for (const fs::path& file : files) {
    if (!name_matches(file, {"*.o", "*.class"})) continue;
    const bool is_class = name_matches(file, {"*.class"});
    const auto is_its_source = [&](const fs::path& other) {
      if (!is_class)
        return other.stem() == file.stem() && name_matches(other, {"*.c", "*.cc", "*.cpp", "*.s"});
      const std::string stem = file.stem();
      return name_matches(other, {"*.java"}) &&
             RE2::PartialMatch(read_file(other),
                               "\\b(class|interface|enum|record)\\s+" +
                                   RE2::QuoteMeta(stem.substr(0, stem.find('$'))) + "\\b");
    };
    if (std::ranges::any_of(files, is_its_source)) continue;
    if (is_class) {
      throw Error(
          "{}: a class file is not used; move your classes into a jar with `jar cf given.jar "
          "*.class`, and name it as in build: {{libraries: [given.jar]}}",
          file.native());
    }
    throw Error(
        "{0}: an object file is not used; replace it by a library with `ar rcs {1}.a {1}.o`, and "
        "name that in the Makefile or as in build: {{flags: {1}.a}}",
        file.native(), file.stem().native());
  }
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
  refuse_settings_without_effect(file, assignment);
  refuse_compiled_files(assignment.provided);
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
  if (auto language = language_of_teachers_files(*problem.assignment)) return language;
  if (auto language = language_of_names(suites)) return language;
  file.fail("calls and suites are for Python, Java, C and C++; say which, as in language: cpp");
}

}  // namespace judge::assignment
