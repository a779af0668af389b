#include "setting/statement/samples.hpp"

#include <array>

#include "base/error.hpp"
#include "problem/formats/icpc/package.hpp"
#include "testdata/open_problem.hpp"
#include "testdata/recipe/recipe.hpp"

namespace judge {
namespace {

void make_samples_by_recipe(Engine& engine, Problem& problem) {
  Problem samples = problem;
  samples.cases.clear();
  samples.groups.clear();
  samples.recipe = DataRecipe{.digests = problem.recipe->digests};
  std::vector<std::size_t> places;
  for (DataRecipe::Step step : problem.recipe->steps) {
    if (!problem.cases[step.test].is_sample) continue;
    places.push_back(step.test);
    samples.cases.push_back(problem.cases[std::exchange(step.test, samples.cases.size())]);
    samples.recipe->steps.push_back(std::move(step));
  }
  if (places.empty()) return;
  follow_recipe(engine, samples);
  for (std::size_t index = 0; index < places.size(); ++index) {
    problem.cases[places[index]] = samples.cases[index];
  }
  problem.made_files = samples.made_files;
}

// A statement is often written before any test.
Problem load_even_without_tests(const ProblemFolder& folder) {
  const bool has_statement = fs::is_directory(folder.root / "statement") ||
                             fs::is_directory(folder.root / "problem_statement");
  try {
    return load_problem(folder);
  } catch (const Error&) {
    if (!has_statement || is_package(folder.root)) throw;
    return icpc::load(folder.root, FolderFormat::icpc);
  }
}

// The statement's own files stay where their author edits them.
void take_cases_from(const ProblemFolder& copy, Problem& problem) {
  Problem made = load_problem(copy);
  problem.cases = std::move(made.cases);
  problem.groups = std::move(made.groups);
  problem.made_files = std::make_shared<std::array<std::shared_ptr<void>, 3>>(
      std::array{problem.made_files, made.made_files, copy.unpacked});
}

}  // namespace

Problem open_for_statement(Engine& engine, const ProblemFolder& folder,
                           const std::function<bool(const Problem&)>& needs_subtasks) {
  engine.sandbox.hide(folder.root);
  Problem problem = load_even_without_tests(folder);
  apply_limit_settings(engine.settings, problem);
  if (problem.assignment) return problem;
  if (problem.recipe) {
    make_samples_by_recipe(engine, problem);
    return problem;
  }
  if (!problem.is_scoring || !needs_subtasks(problem)) {
    try {
      if (const auto copy = with_only_samples(engine, folder)) take_cases_from(*copy, problem);
      return problem;
    } catch (const Cancelled&) {
      throw;
    } catch (const Error&) {
      // Generating it all will succeed, or make do with what is shipped, or say why not.
    }
  }
  take_cases_from(with_fresh_data(engine, folder, CasesNeeded::shipped), problem);
  return problem;
}

}  // namespace judge
