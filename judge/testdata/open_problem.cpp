#include "testdata/open_problem.hpp"

#include "base/text.hpp"
#include "judging/assignment/model.hpp"
#include "judging/time_limit.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/plain/pairing.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "testdata/recipe/recipe.hpp"

namespace judge {
namespace {

std::optional<fs::path> assignment_around(fs::path place) {
  for (std::error_code unreadable; place.has_relative_path(); place = place.parent_path()) {
    if (fs::exists(place / assignment_file, unreadable)) return place;
  }
  return std::nullopt;
}

}  // namespace

fs::path locate_problem(const fs::path& name) {
  if (fs::exists(name)) return name;
  const fs::path bundled = install_prefix() / "share/judge/problems";
  std::vector<std::string> names;
  for (const auto& entry : list_folder(bundled)) {
    if (!entry.is_directory()) continue;
    if (entry.path().filename() == name) return fs::canonical(entry.path());
    names.push_back(entry.path().filename());
  }
  const fs::path here = name.is_absolute() ? fs::path() : fs::current_path();
  const std::string missing = fmt::format("{}: there is no such folder or archive{}", name.native(),
                                          here.empty() ? "" : " in " + here.native());
  if (here.has_filename() && here.filename() / "" == name.lexically_normal() / "")
    throw Error("{}; if you mean the folder that you are in, write . for it", missing);
  throw Error("{}; the bundled problems are {}", missing, join(names, ", "));
}

fs::path problem_location(const std::optional<fs::path>& named, const fs::path& submission) {
  if (named && fs::is_regular_file(*named) && !is_packed_problem(*named)) {
    throw Error(
        "{}: a problem is a folder or an archive such as a zip; if this is your program, give it "
        "alone, with --reference before a correct program or --input before an input",
        named->native());
  }
  if (named) return *named;
  fs::path source = fs::absolute(submission).lexically_normal();
  if (!source.has_filename()) source = source.parent_path();
  if (is_assignment(source)) return source;
  if (is_package(source)) {
    throw Error("{}: is a problem; give a submission after it", submission.native());
  }
  for (fs::path above = source.parent_path(); above.has_relative_path();
       above = above.parent_path()) {
    if (above.filename() == "submissions" && is_package(above.parent_path()))
      return above.parent_path();
    if (above.filename() == "sol" && keeps_solutions_in_sol(above.parent_path()))
      return above.parent_path();
  }
  if (const auto own = assignment_around(source.parent_path())) return *own;
  const auto current = assignment_around(fs::current_path());
  return current && plain::find_cases(source.parent_path()).empty() ? *current
                                                                    : source.parent_path();
}

void require_submission(const fs::path& submission) {
  if (fs::exists(submission)) return;
  throw Error("{}: there is no such file or folder; the last argument names the submission",
              submission.native());
}

void refuse_assignment(const fs::path& location, std::string_view command) {
  if (!is_assignment(open_folder(locate_problem(location)).root)) return;
  throw Error(
      "{}: is an assignment, and `judge {}` is for problems that read one input; "
      "`judge verify` checks an assignment's tests",
      location.native(), command);
}

void apply_limit_settings(const Settings& settings, Problem& problem) {
  if (settings.time_limit) problem.limits.time = settings.time_limit;
  if (settings.memory_limit) problem.limits.memory = *settings.memory_limit;
}

Problem prepare_problem(Engine& engine, const ProblemFolder& folder, CasesNeeded needed) {
  engine.sandbox.hide(folder.root);
  Problem problem = load_problem(with_fresh_data(engine, folder, needed));
  engine.sandbox.hide(problem.root);
  if (problem.recipe) follow_recipe(engine, problem);
  apply_limit_settings(engine.settings, problem);
  if (problem.assignment) consult_model(engine, problem);
  return problem;
}

Problem open_without_tests(Engine& engine, const fs::path& folder) {
  Problem problem = load_plain_folder(folder, {TestCase()});
  for (const std::string& warning : problem.warnings) engine.observer.warn(warning);
  apply_limit_settings(engine.settings, problem);
  return problem;
}

Problem open_problem(Engine& engine, const fs::path& location, CasesNeeded needed) {
  return open_problem(engine, open_folder(locate_problem(location)), needed);
}

Problem open_problem(Engine& engine, const ProblemFolder& folder, CasesNeeded needed) {
  Problem problem = prepare_problem(engine, folder, needed);
  for (const std::string& warning : problem.warnings) engine.observer.warn(warning);
  settle_time_limit(engine, problem);
  return problem;
}

}  // namespace judge
