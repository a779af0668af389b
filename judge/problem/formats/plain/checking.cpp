#include "problem/formats/plain/checking.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/shown.hpp"

namespace judge {
namespace {

void require_sane_tolerance(double tolerance) {
  // Beyond this, answers that differ in their first decimal would pass.
  constexpr double largest = 0.1;
  if (tolerance >= 0 && tolerance <= largest) return;
  throw Error("a tolerance of {} is absurd; give one from 0 to {}, such as 1e-6", tolerance,
              largest);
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

}  // namespace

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
  if (const Yaml& tolerance = file["tolerance"]) {
    checking.tolerance = tolerance.number();
    try {
      require_sane_tolerance(*checking.tolerance);
    } catch (const Error& error) {
      tolerance.fail(error.what());
    }
  }
  if (file["compare"]) checking.comparison = choice_in(file["compare"], Checking::comparisons);
  if (file["ignore_case"]) checking.ignore_case = file["ignore_case"].boolean();
  if (file["protocol"] && choice_in(file["protocol"], {"testlib", "kattis"}) == "kattis") {
    checking.protocol = Protocol::kattis;
  }
  if (file["input_file"]) checking.input_file = file["input_file"].text();
  if (file["output_file"]) checking.output_file = file["output_file"].text();
  return checking;
}

void Checking::set_flags(std::vector<std::string>& flags) const {
  if (ignore_case) std::erase(flags, "case_sensitive");
  if (comparison) {
    std::erase(flags, "line_sensitive");
    std::erase(flags, "space_change_sensitive");
    std::erase(flags, "numbers_only");
    if (comparison == "numbers") flags.emplace_back("numbers_only");
    if (comparison == "lines") flags.emplace_back("line_sensitive");
    if (comparison == "exact") flags.emplace_back("space_change_sensitive");
  }
  if (tolerance) {
    flags.insert(flags.end(), {"float_tolerance", fmt::format("{}", *tolerance)});
  }
}

void Checking::apply_to(Problem& problem) const {
  if (tolerance) require_sane_tolerance(*tolerance);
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
  for (TestCase& test : problem.cases) set_flags(test.output_validator_arguments);
}

}  // namespace judge
