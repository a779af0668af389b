#include "setting/statement/samples.hpp"

#include <array>

#include "base/error.hpp"
#include "judging/time_limit.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/shown.hpp"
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

// A statement is often written before the tests and the validators.
Problem load_even_if_unfinished(Engine& engine, const ProblemFolder& folder,
                                const std::function<bool(const Problem&)>& needs_subtasks) {
  try {
    return load_problem(folder);
  } catch (const Error& error) {
    const FolderFormat format = detect_format(folder.root);
    const bool has_statement = fs::is_directory(folder.root / "statement") ||
                               fs::is_directory(folder.root / "problem_statement");
    if (!has_statement || (format != FolderFormat::icpc && format != FolderFormat::plain)) throw;
    Problem problem = icpc::load_outline(folder.root);
    problem.unpacked = folder.unpacked;
    if (format == FolderFormat::plain) return problem;
    if (problem.is_scoring && needs_subtasks(problem)) throw;
    engine.observer.warn(fmt::format("{} cannot be judged yet: {}", folder.name, error.what()));
    return problem;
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

bool make_only_samples(Engine& engine, const ProblemFolder& folder, Problem& problem) try {
  const auto copy = with_only_samples(engine, folder);
  // Those belong to no case, and are looked for in the package itself.
  if (copy && !lone_transcripts(copy->root).empty()) return false;
  if (copy) take_cases_from(*copy, problem);
  return true;
} catch (const Cancelled&) {
  throw;
} catch (const Error&) {
  // Generating it all will succeed, or make do with what is shipped, or say why not.
  return false;
}

}  // namespace

Problem open_for_statement(Engine& engine, const ProblemFolder& folder,
                           const std::function<bool(const Problem&)>& needs_subtasks) {
  engine.sandbox.hide(folder.root);
  Problem problem = load_even_if_unfinished(engine, folder, needs_subtasks);
  apply_limit_settings(engine.settings, problem);
  if (problem.assignment) return problem;
  if (!problem.limits.time) problem.limits.time = last_inferred_time_limit(engine, problem);
  if (problem.recipe) {
    make_samples_by_recipe(engine, problem);
    return problem;
  }
  if ((!problem.is_scoring || !needs_subtasks(problem)) &&
      make_only_samples(engine, folder, problem))
    return problem;
  take_cases_from(with_fresh_data(engine, folder, CasesNeeded::shipped), problem);
  return problem;
}

}  // namespace judge
