#include "problem/formats/plain/plain_folder.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/icpc/keys.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/formats/other_judges.hpp"
#include "problem/formats/plain/pairing.hpp"
#include "problem/problem_around.hpp"

namespace judge {
namespace {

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

ProblemLimits plain_folder_limits() {
  return {.time = Seconds(2), .memory = mib(256), .output = mib(64)};
}

void refuse_unfinished_assignment(const fs::path& folder) {
  for (const char* part : {"solution", "starter"}) {
    if (!fs::is_directory(folder / part)) continue;
    throw NoTestsFound(
        "{}: is missing; to make an assignment of the folder with {}/, list its tests in that file",
        (folder / assignment_file).native(), part);
  }
}

Problem load_plain_folder(const fs::path& folder) {
  refuse_other_judges_problem(folder);
  std::vector<TestCase> cases = plain::find_cases(fs::canonical(folder));
  if (cases.empty()) {
    refuse_unfinished_assignment(folder);
    throw NoTestsFound(
        "{}: no tests found. Looked here and in test/, tests/ and samples/ for pairs such as 1.in "
        "with 1.ans or 1.out, input1.txt with output1.txt, in/a.txt with out/a.txt, and 01 with "
        "01.a{}",
        folder.native(), suggest_problem_around(folder));
  }
  return load_plain_folder(folder, std::move(cases));
}

Problem load_plain_folder(const fs::path& folder, std::vector<TestCase> cases) {
  Problem problem{.root = fs::canonical(folder), .cases = std::move(cases)};
  problem.name = problem.title = problem.root.filename();
  problem.limits = plain_folder_limits();
  for (TestCase& test : problem.cases) test.output_validator_arguments = {"case_sensitive"};
  refuse_package_settings(problem);
  if (const auto settings = icpc::find_problem_yaml(problem.root)) {
    read_plain_settings(problem, Yaml::load(*settings));
  }
  return problem;
}

}  // namespace judge
