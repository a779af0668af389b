#include "setting/export/handout/handout.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "setting/export/handout/handout_files.hpp"
#include "setting/export/handout/handout_yaml.hpp"
#include "setting/solution_copies.hpp"
#include "testdata/generate/package_files.hpp"

namespace judge {
namespace {

void add_statement(const Problem& problem, HandoutFiles& files) {
  std::string text;
  for (const fs::path& entry : icpc::visible_entries(problem.root)) {
    if (!name_matches(entry, {"statement.md", "statement.pdf", "statement.html", "statement.txt"}))
      continue;
    files.add(entry);
    if (name_matches(entry, {"*.md", "*.html"})) text += read_file(entry);
  }
  if (text.empty()) return;
  text = replace_all(replace_all(text, "\"", "("), "(./", "(");
  for (const std::string& name : package_files(problem.root)) {
    if (name_matches(name, {"*.png", "*.jpg", "*.jpeg", "*.gif", "*.svg"}) &&
        text.find("(" + name) != std::string::npos) {
      files.add(problem.root / name);
    }
  }
}

void add_deciders(const Problem& problem, HandoutFiles& files, Handout& handout) {
  for (const Validator& validator : problem.deciders()) {
    const fs::path program = validator.source.location.lexically_normal();
    files.add(program);
    if (!fs::is_directory(program)) {
      for (const auto& [name, file] : read_own_files({.source = program, .is_jury = true}))
        files.add(program.parent_path() / name);
    }
    handout.warnings.push_back(
        fmt::format("{} is handed out, as the tests need it; see that it gives nothing away",
                    program.lexically_relative(problem.root).native()));
  }
}

void add_record(const fs::path& record, const std::string& name, Handout& handout) {
  const std::string prefix = handout_record_of(name).native() + '/';
  std::vector<ZipEntry> entries = zip_entries_of(record, prefix);
  // A zip of ours has no empty folders.
  if (entries.empty()) entries.push_back({prefix + "nothing", std::string()});
  std::ranges::move(entries, std::back_inserter(handout.entries));
}

void add_tests(Engine& engine, const Problem& problem, HandoutFiles& files, Handout& handout) {
  files.add_visible_tests();
  for (const fs::path& jar : problem.assignment->jars) files.add(jar);
  add_deciders(problem, files, handout);
  CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
  std::set<std::size_t> suites_added;
  for (const TestCase& test : problem.cases) {
    if (!test.full_feedback) continue;
    ++handout.tests;
    const auto* suite = test.as<SuiteTest>();
    if (suite != nullptr && !suites_added.insert(test.entry).second) continue;
    if (test.model_record)
      add_record(*test.model_record, suite != nullptr ? suite->suite_name : test.name, handout);
    if (suite == nullptr) continue;
    for (const auto& [name, location] : suite_files(case_judge, test)) {
      // The others are copies of the test's `files`.
      if (is_within(location, problem.root)) files.add(location);
    }
  }
  handout.entries.push_back({assignment_file, handout_yaml(problem)});
}

}  // namespace

Handout make_handout(Engine& engine, const Problem& problem, const fs::path& zip) {
  const Assignment& assignment = *problem.assignment;
  Handout handout;
  HandoutFiles files(problem);
  add_statement(problem, files);
  if (files.files().empty()) {
    handout.warnings.push_back(
        fmt::format("there is no statement, so the handout does not say what to do; write the task "
                    "in {}/statement.md",
                    problem.name));
  }
  if (assignment.starter) files.add(*assignment.starter);
  if (assignment.provided) files.add(*assignment.provided);
  const auto can_be_tried = [](const TestCase& test) {
    return test.full_feedback && !test.as<CheckTest>();
  };
  if (std::ranges::any_of(problem.cases, can_be_tried)) {
    add_tests(engine, problem, files, handout);
  } else if (files.files().empty()) {
    throw Error(
        "{} has no statement, no starter and no visible test, so there is nothing to hand "
        "out; give a test `visible: true`",
        problem.name);
  } else {
    handout.warnings.emplace_back(
        "there is no visible test, so students cannot try their work with `judge run`; give a test "
        "`visible: true`");
  }

  Locations own = files.files();
  own.erase(fs::weakly_canonical(fs::absolute(zip)).lexically_relative(problem.root));
  const SolutionCopies copies = find_solution_copies(problem, own, engine.toolchain.languages());
  if (copies.is_whole) {
    throw Error(
        "the handout would hold a copy of every source file in solution/; take the answers "
        "out of starter/ and provided/");
  }
  std::ranges::copy(copies.warnings, std::back_inserter(handout.warnings));
  std::ranges::copy(files.warnings(), std::back_inserter(handout.warnings));
  for (const auto& [name, file] : own) handout.entries.push_back({name, file, is_executable(file)});
  return handout;
}

}  // namespace judge
