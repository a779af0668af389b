#include "classroom/gradescope/autograder.hpp"

#include <link.h>

#include <set>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "classroom/blame/problem_check.hpp"
#include "classroom/grade.hpp"
#include "judging/assignment/suites/frameworks.hpp"
#include "judging/jury_runs.hpp"
#include "testdata/open_problem.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {
namespace {

constexpr std::string_view autograder_setup =
#include "classroom/gradescope/embedded/setup.sh.inc"
    ;
constexpr std::string_view autograder_run =
#include "classroom/gradescope/embedded/run_autograder.sh.inc"
    ;

// The image is of another distribution, whose own libraries may be older than this program needs.
std::vector<ZipEntry> program_entries() {
  std::vector<ZipEntry> entries =
      zip_entries_of(install_prefix() / "libexec/judge", "judge/libexec/judge/");
  std::erase_if(entries, [](const ZipEntry& entry) {
    return name_matches(entry.name, {"judge-listener", "judge-server"});
  });
  entries.push_back({"judge/bin/judge", own_executable(), true});
  for (const link_map* library = _r_debug.r_map; library != nullptr; library = library->l_next) {
    const fs::path file = library->l_name;
    if (file.is_absolute())
      entries.push_back({"judge/lib/" + file.filename().native(), file, true});
  }
  return entries;
}

// The data is there already, so its recipe stays behind. The jury's solutions come along, to show
// whether a failure there is the container's.
void add_problem_entries(std::vector<ZipEntry>& entries, const Problem& problem,
                         const fs::path& zip) {
  const fs::path own_name =
      fs::weakly_canonical(fs::absolute(zip)).lexically_relative(problem.root);
  for (ZipEntry& entry : zip_entries_of(problem.root)) {
    if (entry.name.starts_with('.') || entry.name == generators_file("") ||
        entry.name == own_name) {
      continue;
    }
    entry.name = "problem/" + problem.name + "/" + entry.name;
    entries.push_back(std::move(entry));
  }
}

// Ubuntu's packages have Debian's names.
std::string setup_script_for(const Problem& problem) {
  std::set<fs::path> suites;
  std::set<std::string> packages;
  for (const TestCase& test : problem.cases) {
    const auto* suite = test.as<SuiteTest>();
    if (suite == nullptr || !suites.insert(suite->file).second) continue;
    // A suite may leave it to a helper file to name the framework.
    const Framework* named = framework_of(suite->file, read_file(suite->file));
    for (const Framework& framework : frameworks()) {
      if (named ? named != &framework : framework.language != language_of_suite(suite->file))
        continue;
      for (const std::string& name : split_words(framework.packages)) packages.insert(name);
    }
  }
  if (problem.assignment && problem.assignment->build_command) {
    packages.insert("make");
    if (problem.assignment->build_command->find("cmake") != std::string::npos)
      packages.insert("cmake");
  }
  std::string words;
  for (const std::string& name : packages) words += " " + name;
  return replace_all(autograder_setup, " MORE_PACKAGES", words);
}

void warn_of_what_is_left_out(const Problem& problem, const Marker& marker, Observer& observer) {
  if (!manual_items_of(problem).empty()) {
    const double tests = test_maximum_of(problem).value() * marker.scale();
    observer.warn(fmt::format(
        "the autograder gives {} points; turn on Gradescope's manual grading for the other {}",
        mark_text(tests), mark_text(marker.maximum().value() - tests)));
  }
  if (due_date_of(problem)) {
    observer.warn("the autograder ignores `due` and `late`; set the deadline in Gradescope");
  }
}

}  // namespace

std::string export_autograder(Engine& engine, const fs::path& location, const fs::path& file,
                              const Marking& marking, const Container& container) {
  const std::vector<Problem> problems{open_problem(engine, location, CasesNeeded::all)};
  const Problem& problem = problems.front();
  if (problem.recipe) {
    throw Error(
        "{} is a {} package that generates its data, and cannot be exported; grade it with `judge "
        "grade`",
        problem.name, problem.format);
  }
  // What cannot be marked is refused now, and not when the first student hands in.
  const Marker marker(problems, marking);
  check_answers(problem, marking.all_or_nothing);
  CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
  ResultStore store = open_jury_results(engine.cache);
  for (const ModelAlternatives& solutions :
       models_to_try(models_of(problem, engine.toolchain.languages()), {})) {
    require_one_to_pass(engine, case_judge, &store, solutions);
  }
  Settings settings = engine.settings;
  settings.time_limit = problem.limits.time;
  // Each container starts afresh. What a cache prepares in the background, and servers that wait,
  // would take its memory.
  settings.use_cache = settings.starts_warm = false;
  std::vector<std::string> options = options_for(marking, settings);
  options.insert(options.end(),
                 {"--jobs=1", fmt::format("--container-memory={}", container.megabytes)});
  for (const std::string& warning : container.warnings_on(problem)) engine.observer.warn(warning);
  warn_of_what_is_left_out(problem, marker, engine.observer);

  engine.observer.begin("Packing " + problem.name, 0);
  std::vector<ZipEntry> entries = program_entries();
  add_problem_entries(entries, problem, file);
  entries.push_back({"setup.sh", setup_script_for(problem), true});
  entries.push_back({"run_autograder", std::string(autograder_run), true});
  entries.push_back({"options", join(options, "\n") + "\n"});
  entries.push_back({"seconds", fmt::format("{}\n", container.deadline().count())});
  write_zip(file, std::move(entries));
  return problem.name;
}

}  // namespace judge
