#include "practice/choose_cases.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

void replace_cases(Problem& problem, std::vector<TestCase> cases) {
  problem.cases = std::move(cases);
  problem.groups.clear();
  problem.is_scoring = false;
}

bool goes_by(const TestCase& test, const std::string& name) {
  if (test.name.ends_with("/" + name) || test.name.starts_with(name + "/")) return true;
  if (const auto* suite = test.as<SuiteTest>()) {
    return suite->file_name == name || suite->file.filename() == name ||
           test.name.ends_with("." + name) || test.name.ends_with(":" + name);
  }
  // The inputs of an assignment's tests are files with made-up names.
  if (!test.as<std::monostate>()) return false;
  return test.input.native().ends_with("/" + name) || test.input.stem() == name;
}

[[noreturn]] void reject_case_name(const Problem& problem, const std::string& name) {
  std::vector<std::string_view> names;
  names.reserve(problem.cases.size());
  for (const TestCase& test : problem.cases) names.emplace_back(test.name);
  const std::string hint = did_you_mean(name, names);
  throw Error("there is no case \"{}\"{}", name,
              hint.empty() ? fmt::format("; the first is called \"{}\"", names.front()) : hint);
}

// "a" owns "a", "a1" and "a-big", but not "answer"; "p1" does not own "p10".
bool is_named_after(const TestCase& test, const std::string& stem) {
  const std::string name = lowercase(fs::path(test.name).filename().native());
  if (!name.starts_with(stem)) return false;
  const auto next = static_cast<unsigned char>(name[stem.size()]);
  const auto last = static_cast<unsigned char>(stem.back());
  return std::isalpha(next) == 0 && (std::isdigit(next) == 0 || std::isdigit(last) == 0);
}

}  // namespace

std::set<std::string> cases_named(const Problem& problem, const std::vector<std::string>& names) {
  std::set<std::string> chosen;
  for (const std::string& name : names) {
    const bool is_exact = std::ranges::count(problem.cases, name, &TestCase::name) > 0;
    bool matched = false;
    for (const TestCase& test : problem.cases) {
      if (is_exact ? test.name != name : !goes_by(test, name)) continue;
      chosen.insert(test.name);
      matched = true;
    }
    if (!matched) reject_case_name(problem, name);
  }
  return chosen;
}

void keep_named_cases(Problem& problem, const std::vector<std::string>& names) {
  const std::set<std::string> chosen = cases_named(problem, names);
  std::erase_if(problem.cases, [&](const TestCase& test) { return !chosen.contains(test.name); });
  replace_cases(problem, std::move(problem.cases));
}

void use_own_input(Problem& problem, const fs::path& input) {
  TestCase own{.name = "input", .input = input};
  if (!problem.cases.empty() && !problem.assignment) {
    own.arguments = problem.cases.front().arguments;
    own.output_validator_arguments = problem.cases.front().output_validator_arguments;
  }
  replace_cases(problem, {own});
}

void move_case_to_front(Problem& problem, const std::string& name) {
  const auto found = std::ranges::find(problem.cases, name, &TestCase::name);
  if (found == problem.cases.end()) return;
  std::rotate(problem.cases.begin(), found, found + 1);
  replace_cases(problem, std::move(problem.cases));
}

void drop_other_sources_cases(Problem& problem, const fs::path& source, Observer& observer) {
  const std::string own = lowercase(source.stem().native());
  const auto is_own = [&](const TestCase& test) { return is_named_after(test, own); };
  // 1.cpp beside 1.in and 2.in is as likely to be one of several tries at one problem.
  if (own.empty() || parse_integer(own) || std::ranges::none_of(problem.cases, is_own)) return;
  for (const fs::directory_entry& entry : list_folder(problem.root)) {
    if (entry.path().extension() != source.extension()) continue;
    const std::string other = lowercase(entry.path().stem().native());
    const std::size_t dropped = std::erase_if(problem.cases, [&](const TestCase& test) {
      return is_named_after(test, other) && !is_own(test);
    });
    if (dropped == 0) continue;
    observer.warn(fmt::format("left out {} named after {}; name the folder to judge on all",
                              count_of(dropped, "case"), entry.path().filename().native()));
  }
}

}  // namespace judge
