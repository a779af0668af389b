#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "setting/verify/data_checks.hpp"
#include "testdata/input_check.hpp"
#include "testdata/plan/planned_problem.hpp"

namespace judge {
namespace {

std::set<std::string> cases_of_suites(const Problem& problem) {
  std::set<std::string> names;
  if (!fs::exists(problem.root / shape::package_path) || !fs::exists(generators_file(problem.root)))
    return names;
  try {
    for (const PlannedCase& planned : load_plan(problem).cases) {
      if (planned.is_of_suite()) names.insert(planned.name);
    }
  } catch (const Error&) {
    return names;  // The package is judged on the data that it ships, and has been warned of.
  }
  return names;
}

/// Packages keep all sorts of things in their top folder, so only a file that is named like one
/// that counts, and is no copy of it, is taken for a slip.
void warn_of_misplaced_files(const Problem& problem, Check& check) {
  if (problem.layout.dialect == Dialect::other) return;
  std::vector places{problem.root / shape::package_path, generators_file(problem.root)};
  for (const auto& [language, statement] : problem.statements) {
    if (name_matches(statement, {"*.md", "*.tex"})) places.push_back(statement);
  }
  for (const JurySubmission& submission : problem.submissions) {
    if (submission.is_accepted) places.push_back(submission.source.location);
  }
  for (const fs::path& place : places) {
    const fs::path stray = problem.root / place.filename();
    if (!fs::is_regular_file(stray) || fs::is_directory(place)) continue;
    if (fs::exists(place) && read_file(stray) == read_file(place)) continue;
    check.warnings.push_back(
        fmt::format("{} in the top folder is not used; move it to {}, or remove it",
                    place.filename().native(), place.lexically_relative(problem.root).native()));
  }
}

}  // namespace

Check check_package(const Problem& problem) {
  Check check{.name = "package", .summary = problem.format, .warnings = problem.warnings};
  std::ranges::copy(problem.remarks, std::back_inserter(check.warnings));
  for (std::string& warning : check.warnings) {
    warning = replace_all(warning, problem.root.native() + '/', "");
  }
  warn_of_misplaced_files(problem, check);
  if (problem.statements.empty()) {
    check.warnings.emplace_back("there is no statement, such as statement/problem.en.md");
  }
  if (std::ranges::none_of(problem.submissions, &JurySubmission::is_accepted)) {
    check.errors.emplace_back("there is no solution; put one in submissions/accepted/");
  }
  return check;
}

Check check_cases(const Problem& problem, Cache& cache) {
  Check check{.name = "cases", .summary = count_of(problem.cases.size(), "case")};
  if (std::ranges::all_of(problem.cases, &TestCase::is_sample)) {
    check.warnings.emplace_back("there are no secret cases");
  }
  const std::set<std::string> of_suites = cases_of_suites(problem);
  std::set<std::string> files_seen;
  std::map<std::string, std::string> first_with_input;
  for (const TestCase& test : problem.cases) {
    if (!test.answer) check.errors.push_back(test.name + " has no answer; add its .ans file");
    // A link is how a package says that it means to use a case twice.
    if (test.files || !files_seen.insert(file_stamp(test.input)).second) continue;
    // The validator of an interactive problem may well keep its secret in the answer file.
    const bool answer_matters = problem.interactor && test.answer;
    const std::string digest =
        Key("duplicate")
            .add("input", cache.digest_of(test.input))
            .add("answer", answer_matters ? cache.digest_of(*test.answer) : "")
            .add_each("argument", test.arguments)
            .add_each("subtask", shape_arguments_of(test))
            .digest();
    if (const auto [first, is_new] = first_with_input.emplace(digest, test.name);
        !is_new && !of_suites.contains(test.name)) {
      check.warnings.push_back(
          fmt::format("{} has the same input as {}", test.name, first->second));
    }
  }
  return check;
}

}  // namespace judge
