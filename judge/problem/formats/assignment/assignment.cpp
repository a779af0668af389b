#include "problem/formats/assignment/assignment.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problem/formats/assignment/building.hpp"
#include "problem/formats/assignment/due_date.hpp"
#include "problem/formats/assignment/slips.hpp"
#include "problem/formats/assignment/tests.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/formats/plain/plain_folder.hpp"

namespace judge {
namespace {

std::optional<fs::path> part_called(const fs::path& root, const char* name) {
  for (const fs::path& entry : icpc::visible_entries(root)) {
    if (!name_matches(entry, {name})) continue;
    icpc::require_inside(entry, root);
    return entry;
  }
  return std::nullopt;
}

std::optional<fs::path> folder_called(const fs::path& root, const char* name) {
  const auto folder = part_called(root, name);
  if (folder && !fs::is_directory(*folder))
    throw Error("{}: must be a folder; make one, and move the file into it", folder->native());
  return folder && !icpc::visible_entries(*folder).empty() ? folder : std::nullopt;
}

void find_parts(Problem& problem) {
  Assignment& assignment = *problem.assignment;
  assignment.solution = folder_called(problem.root, "solution");
  assignment.starter = folder_called(problem.root, "starter");
  assignment.provided = folder_called(problem.root, "provided");
  if (assignment.solution) {
    problem.submissions.push_back({.source = {.name = "solution", .location = *assignment.solution},
                                   .is_accepted = true,
                                   .is_model = true});
  }
  if (assignment.provided) problem.includes["default"] = *assignment.provided;
  for (const char* name : {"statement.md", "statement.pdf", "statement.html", "statement.txt"}) {
    if (const auto file = part_called(problem.root, name)) problem.statements.emplace("en", *file);
  }
}

std::optional<int> attempts_in(const Yaml& node) {
  if (!node) return std::nullopt;
  const auto count = parse_integer(node.text());
  if (!count || *count < 1 || *count > 1000)
    node.fail("give a number of attempts from 1 to 1000, or leave the line out for no limit");
  return static_cast<int>(*count);
}

bool needs_model(const TestCase& test, const Problem& problem) {
  if (const auto* call = test.as<CallTest>())
    return !call->returns && !call->raises && !call->output;
  const auto* run = test.as<RunTest>();
  if (run == nullptr) return test.as<SuiteTest>() != nullptr;
  const auto is_unstated = [](const WrittenFile& file) { return !file.content; };
  return std::ranges::any_of(run->writes, is_unstated) ||
         (!run->output && !run->errors && !run->exit_code && run->writes.empty() &&
          !problem.interactor);
}

void do_without_model(Problem& problem) {
  for (TestCase& test : problem.cases) {
    test.model_record = icpc::find_inside(problem.root, handout_record_of(test.name));
    if (test.model_record || !needs_model(test, problem)) continue;
    throw Error("{}: \"{}\" needs a model solution; put one in the folder solution/{}",
                where_is(problem, test), test.name,
                test.as<SuiteTest>() ? "" : ", or state what the test expects");
  }
}

void check_tests_fit_together(const Problem& problem) {
  const Assignment& assignment = *problem.assignment;
  const auto is_check = [](const TestCase& test) { return test.as<CheckTest>() != nullptr; };
  if (std::ranges::all_of(problem.cases, is_check)) {
    throw Error("{}: no test runs the submission; add a run, a call, a suite or a folder",
                (problem.root / assignment_file).native());
  }
  for (const TestCase& test : problem.cases) {
    const auto* run = test.as<RunTest>();
    if (run && !run->command && assignment.build_command && !assignment.run_command) {
      throw Error("{}: nothing says how to start the program; add a line such as run: ./program",
                  where_is(problem, test));
    }
  }
}

}  // namespace

bool is_assignment(const fs::path& folder) {
  if (fs::exists(folder / assignment_file)) return true;
  for (const char* name : {"assignment.yml", "Assignment.yaml", "Assignment.yml", "ASSIGNMENT.YAML",
                           "assignment.YAML", "assignment.yaml.txt", "assignments.yaml"}) {
    if (fs::exists(folder / name))
      throw Error("{}: is not read; rename it {}", (folder / name).native(), assignment_file);
  }
  return false;
}

void set_tests(Problem& problem, std::vector<TestCase> cases) {
  TestGroup all{.validator_score = ValidatorScore::ignored};
  std::map<std::string_view, const TestCase*> by_name;
  for (const TestCase& test : cases) {
    const auto [earlier, is_new] = by_name.emplace(test.name, &test);
    if (!is_new) {
      throw Error("{}: the test in line {} is called \"{}\" too; give each its own name",
                  where_is(problem, test), earlier->second->line, test.name);
    }
    all.members.push_back({false, all.members.size()});
  }
  problem.cases = std::move(cases);
  problem.groups = {all};
  problem.is_scoring = true;
}

std::string where_is(const Problem& problem, const TestCase& test) {
  return fmt::format("{}:{}", (problem.root / assignment_file).native(), test.line);
}

fs::path handout_record_of(const std::string& name) {
  return fs::path("expected") / sha256(name).substr(0, 16);
}

Yaml read_assignment_file(const fs::path& root) {
  const fs::path file = root / assignment_file;
  const std::string text = as_utf8(without_byte_order_mark(read_file(file, Yaml::size_limit)));
  Yaml settings = Yaml::parse(text, file);
  assignment::refuse_cut_texts(settings, split(text, '\n'));
  return settings;
}

Problem load_assignment(const fs::path& root) {
  const Yaml file = read_assignment_file(root);
  file.allow_only({"title",       "name",       "language",     "submit",    "build",
                   "run",         "prompts",    "due",          "late",      "tests",
                   "limits",      "time_limit", "memory_limit", "tolerance", "compare",
                   "ignore_case", "checker",    "interactor",   "protocol",  "input_file",
                   "output_file", "attempts"});
  if (fs::exists(root / "problem.yaml")) {
    throw Error("{}: an assignment has its settings in {}; move them there, and remove this file",
                (root / "problem.yaml").native(), assignment_file);
  }
  Problem problem{.name = root.filename(),
                  .title = root.filename(),
                  .format = "assignment",
                  .layout = {.is_loose = false, .has_case_index = true},
                  .root = root,
                  .limits = plain_folder_limits(),
                  .assignment = Assignment{.due_date = assignment::due_date_in(file),
                                           .attempts = attempts_in(file["attempts"])}};
  if (const Yaml& title = file["title"] ? file["title"] : file["name"])
    problem.title = title.text();
  icpc::read_limits(problem, file);
  find_parts(problem);
  assignment::TestFiles files(root);
  problem.made_files = files.owner();
  assignment::read_building(file, files, *problem.assignment);
  const Checking checking = checking_in(file, root);
  try {
    checking.apply_to(problem);
  } catch (const Error& error) {
    file.fail(error.what());
  }
  set_tests(problem, assignment::read_tests(file, checking, files, problem));
  check_tests_fit_together(problem);
  problem.assignment->language = assignment::language_of(file, problem);
  if (const auto& language = problem.assignment->language) problem.languages = {*language};
  if (!problem.assignment->solution) do_without_model(problem);
  return problem;
}

}  // namespace judge
