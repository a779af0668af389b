#include "setting/new/new_assignment.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "setting/new/new_folder.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

constexpr std::string_view assignment_template =
#include "setting/new/embedded/assignment.txt.inc"
    ;

struct NewLanguage {
  std::string_view name;
  std::string_view file;
  std::string_view function;
  /// What the function does with a negative number: in the statement, and in the test.
  std::string_view negative;
  std::string_view on_negative;
  std::string_view suite;
  std::string_view framework;
  std::string_view check;
  /// The template of solution/ and starter/.
  std::string_view sources;
};

constexpr std::string_view memory_check = "{check: memory, points: 2}  # no leak or invalid access";

constexpr auto new_languages = std::to_array<NewLanguage>({
    {
        "python",
        "digits.py",
        "digit_sum",
        "raises `ValueError`",
        "raises: ValueError",
        "test_digits.py",
        "pytest, unittest or doctest",
        "{forbid: [str], points: 2}  # names that the code must not use",
#include "setting/new/embedded/assignment_python.txt.inc"
    },
    {
        "java",
        "Digits.java",
        "digitSum",
        "throws `IllegalArgumentException`",
        "raises: IllegalArgumentException",
        "DigitsTest.java",
        "JUnit 4 or 5",
        "{forbid: [toString, valueOf], points: 2}  # names that the code must not use",
#include "setting/new/embedded/assignment_java.txt.inc"
    },
    {
        "c",
        "digits.c",
        "digit_sum",
        "returns -1",
        "returns: -1",
        "digits_test.cpp",
        "GoogleTest or Catch2",
        memory_check,
#include "setting/new/embedded/assignment_c.txt.inc"
    },
    {
        "cpp",
        "digits.cpp",
        "digit_sum",
        "throws `std::invalid_argument`",
        "raises: std::invalid_argument",
        "digits_test.cpp",
        "GoogleTest or Catch2",
        memory_check,
#include "setting/new/embedded/assignment_cpp.txt.inc"
    },
});

}  // namespace

std::vector<std::string> new_assignment_languages() {
  std::vector<std::string> names;
  names.reserve(new_languages.size());
  for (const NewLanguage& language : new_languages) names.emplace_back(language.name);
  return names;
}

std::vector<std::string> write_new_assignment(const fs::path& folder, std::string_view language) {
  const auto* found = std::ranges::find(new_languages, language, &NewLanguage::name);
  if (found == new_languages.end())
    throw Error("choose one of {}", join(new_assignment_languages(), ", "));
  const std::string name = name_of_new_folder(folder);
  if (trim(name).empty() || printable(name) != name || name.find('\n') != std::string::npos)
    throw Error("\"{}\" cannot name an assignment; give a name such as lab-3", name);
  const std::map<std::string, std::string> words{{"title", yaml_quoted(name)},
                                                 {"heading", name},
                                                 {"file", std::string(found->file)},
                                                 {"function", std::string(found->function)},
                                                 {"negative", std::string(found->negative)},
                                                 {"on_negative", std::string(found->on_negative)},
                                                 {"suite", std::string(found->suite)},
                                                 {"framework", std::string(found->framework)},
                                                 {"check", std::string(found->check)}};
  return write_new_folder(folder, {assignment_template, found->sources}, words);
}

bool has_leftover_statement(const Problem& problem) {
  const auto calls_the_example = [](const TestCase& test) {
    const auto* call = test.as<CallTest>();
    return call && std::ranges::any_of(new_languages, [&](const NewLanguage& language) {
             return call->expression.find(language.function) != std::string::npos;
           });
  };
  const auto is_the_example = [](const auto& statement) {
    return Fd::open(statement.second).read(kib(4)).find("Replace this task with your own") !=
           std::string::npos;
  };
  return std::ranges::none_of(problem.cases, calls_the_example) &&
         std::ranges::any_of(problem.statements, is_the_example);
}

}  // namespace judge
