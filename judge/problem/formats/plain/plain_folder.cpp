#include "problem/formats/plain/plain_folder.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/icpc/keys.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/formats/other_judges.hpp"
#include "problem/formats/plain/pairing.hpp"
#include "problem/shown.hpp"

namespace judge {
namespace {

// Beyond this, answers that differ in their first decimal would pass.
constexpr double largest_tolerance = 0.1;

void set_comparison(const Checking& checking, std::vector<std::string>& flags) {
  if (checking.ignore_case) std::erase(flags, "case_sensitive");
  if (checking.comparison) {
    std::erase(flags, "line_sensitive");
    std::erase(flags, "space_change_sensitive");
    if (checking.comparison == "lines") flags.emplace_back("line_sensitive");
    if (checking.comparison == "exact") flags.emplace_back("space_change_sensitive");
  }
  if (checking.tolerance) {
    flags.insert(flags.end(), {"float_tolerance", fmt::format("{}", *checking.tolerance)});
  }
}

Validator validator_at(const fs::path& location, Protocol protocol) {
  if (!fs::exists(location)) throw Error("{}: there is no such program", location.native());
  return {{.name = location.filename(), .location = fs::absolute(location)}, protocol};
}

std::string plain_file_name(const std::string& name) {
  if (!name.empty() && name.find('/') == std::string::npos && name[0] != '.') return name;
  throw Error("\"{}\" cannot be the program's input or output file; give a name without a folder",
              name);
}

std::string choice_in(const Yaml& node, const std::vector<std::string>& choices) {
  std::string choice = lowercase(node.text());
  if (std::ranges::count(choices, choice) == 0) node.fail("choose one of " + join(choices, ", "));
  return choice;
}

Checking checking_in(const Yaml& file, const fs::path& folder) {
  Checking checking;
  const auto program = [&](const Yaml& node) -> std::optional<fs::path> {
    if (!node) return std::nullopt;
    fs::path location = folder / node.text();
    if (!fs::exists(location) || !is_within(fs::canonical(location), folder)) {
      node.fail("there is no " + node.text() + " in this folder");
    }
    return location;
  };
  checking.checker = program(file["checker"]);
  checking.interactor = program(file["interactor"]);
  if (file["tolerance"]) checking.tolerance = file["tolerance"].number();
  if (file["compare"]) checking.comparison = choice_in(file["compare"], Checking::comparisons);
  if (file["ignore_case"]) checking.ignore_case = file["ignore_case"].boolean();
  if (file["protocol"] && choice_in(file["protocol"], {"testlib", "kattis"}) == "kattis") {
    checking.protocol = Protocol::kattis;
  }
  if (file["input_file"]) checking.input_file = file["input_file"].text();
  if (file["output_file"]) checking.output_file = file["output_file"].text();
  return checking;
}

void read_plain_settings(Problem& problem, const Yaml& file) {
  file.allow_only({"name", "source", "source_url", "problem_format_version", "type", "limits",
                   "time_limit", "memory_limit", "tolerance", "compare", "ignore_case",
                   "validator_flags", "checker", "interactor", "protocol", "input_file",
                   "output_file"});
  if (file["name"]) problem.title = file["name"].text();
  icpc::read_limits(problem, file);
  if (file["type"] && choice_in(file["type"], {"pass-fail", "interactive"}) == "interactive" &&
      !file["interactor"]) {
    file["type"].fail("an interactive problem needs a program to talk to; add `interactor: FILE`");
  }
  const Checking checking = checking_in(file, problem.root);
  const auto add_flags = [&] {
    for (TestCase& test : problem.cases) {
      std::ranges::copy(icpc::words_of(file["validator_flags"]),
                        std::back_inserter(test.output_validator_arguments));
    }
  };
  add_flags();
  try {
    checking.apply_to(problem);
  } catch (const Error& error) {
    (checking.tolerance ? file["tolerance"] : file).fail(error.what());
  }
  // Placing a program has cleared them.
  if (checking.checker || checking.interactor) add_flags();
}

void refuse_package_settings(const Problem& problem) {
  const auto refuse_any = [](const fs::path& folder, std::initializer_list<fs::path> names) {
    for (const fs::path& name : names) {
      if (!fs::exists(folder / name)) continue;
      throw Error(
          "{}: only a package uses this; move the tests to data/secret/, or remove it and put the "
          "settings in problem.yaml",
          (folder / name).native());
    }
  };
  refuse_any(problem.root,
             {".timelimit", "domjudge-problem.ini", "output_validator", "output_validators"});
  std::set<fs::path> folders{problem.root};
  for (const TestCase& test : problem.cases) {
    if (test.input.empty()) continue;
    fs::path folder = test.input.parent_path();
    if (test.input.extension() == ".in" && !name_matches(test.input, {"input.in", "problem.in"})) {
      const std::string stem = test.input.stem();
      refuse_any(folder, {stem + ".yaml", stem + ".files"});
    }
    while (is_within(folder, problem.root) && folders.insert(folder).second) {
      folder = folder.parent_path();
    }
  }
  for (const fs::path& folder : folders) {
    refuse_any(folder, {"test_group.yaml", "testdata.yaml"});
    refuse_other_judges_problem(folder);
  }
}

}  // namespace

void Checking::apply_to(Problem& problem) const {
  if (tolerance && !(*tolerance >= 0 && *tolerance <= largest_tolerance)) {
    throw Error("a tolerance of {} is absurd; give one from 0 to {}, such as 1e-6", *tolerance,
                largest_tolerance);
  }
  const auto place = [&](const fs::path& location) {
    // The default comparison's flags, or another validator's, mean nothing to this one.
    for (TestCase& test : problem.cases) test.output_validator_arguments.clear();
    return validator_at(location, protocol);
  };
  if (checker) problem.output_validators = {place(*checker)};
  if (interactor) problem.interactor = place(*interactor);
  settle_shown_files(problem);
  if (input_file) problem.input_file = plain_file_name(*input_file);
  if (output_file) problem.output_file = plain_file_name(*output_file);
  if (!tolerance && !comparison && !ignore_case) return;
  if (!problem.output_validators.empty() || problem.interactor) {
    throw Error("a checker or interactor decides here, so a tolerance or comparison has no effect");
  }
  for (TestCase& test : problem.cases) set_comparison(*this, test.output_validator_arguments);
}

Problem load_plain_folder(const fs::path& folder) {
  refuse_other_judges_problem(folder);
  std::vector<TestCase> cases = plain::find_cases(fs::canonical(folder));
  if (cases.empty()) {
    throw NoTestsFound(
        "{}: no tests found. Looked here and in test/, tests/ and samples/ for pairs such as 1.in "
        "with 1.ans or 1.out, input1.txt with output1.txt, in/a.txt with out/a.txt, and 01 with "
        "01.a",
        folder.native());
  }
  return load_plain_folder(folder, std::move(cases));
}

Problem load_plain_folder(const fs::path& folder, std::vector<TestCase> cases) {
  Problem problem{.root = fs::canonical(folder), .cases = std::move(cases)};
  problem.name = problem.title = problem.root.filename();
  problem.limits = {.time = Seconds(2), .memory = mib(256), .output = mib(64)};
  for (TestCase& test : problem.cases) test.output_validator_arguments = {"case_sensitive"};
  refuse_package_settings(problem);
  if (const auto settings = icpc::find_problem_yaml(problem.root)) {
    read_plain_settings(problem, Yaml::load(*settings));
  }
  return problem;
}

}  // namespace judge
