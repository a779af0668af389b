#include "practice/watch.hpp"

#include "base/watcher.hpp"
#include "judging/assignment/build_rules.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/assignment/named_paths.hpp"
#include "problem/formats/plain/naming.hpp"
#include "problem/load.hpp"
#include "testdata/open_problem.hpp"
#include "toolchain/project/users_folder.hpp"
#include "toolchain/sources.hpp"

namespace judge {
namespace {

class FilesOfRun {
 public:
  explicit FilesOfRun(const RunOptions& options) {
    add_program(options.submission);
    for (const auto& program :
         {options.reference, options.checking.checker, options.checking.interactor}) {
      if (program) add_program(*program);
    }
    add_library_of(options, {.source = options.submission,
                             .language = options.language,
                             .is_users_own = true,
                             .main = options.main});
    if (options.reference) add_library_of(options, {.source = *options.reference, .is_jury = true});
    if (options.input) list.add_file(*options.input);
    try {
      add_problem(locate_problem(problem_location(options.problem, options.submission)),
                  options.submission);
    } catch (const std::runtime_error& error) {
      // The round reports it. Another message, or none, is a change.
      list.complaint = error.what();
    }
  }

  WatchList list;

 private:
  void add_program(const fs::path& source) {
    const bool is_folder = fs::is_directory(source);
    is_folder ? list.add_folder(source) : list.add_file(source);
    try {
      for (const auto& [name, file] : locate_own_files({.source = source, .is_users_own = true})) {
        list.add_file((is_folder ? source : source.parent_path()) / name);
      }
    } catch (const std::runtime_error& error) {
      list.complaint = error.what();
    }
  }

  // With the places where a file is missing, so that supplying it counts as a save.
  void add_library_of(const RunOptions& options, const BuildRequest& request) {
    list.add_file(library_settings_file());
    try {
      const OwnLibrary library = load_own_library(options.library, {request.source});
      const LanguageTable languages(LanguageTable::user_file());
      for (const fs::path& place : make_unit(request, languages, &library).library_places)
        list.add_file(place);
    } catch (const std::runtime_error& error) {
      list.complaint = error.what();
    }
  }

  void add_tree(const fs::path& location) {
    if (!fs::is_directory(location)) return list.add_file(location);
    list.add_folder(location);
    for (const auto& [name, file] : list_jurys_files(location)) list.add_file(file);
  }

  void add_assignment(const fs::path& location, const fs::path& submission) {
    list.add_file(location / assignment_file);
    // First, so that supplying a file that the assignment lacks counts as a save.
    for (const char* part : {"solution", "provided", "tests"}) add_tree(location / part);
    const Problem problem = load_problem(location);
    for (const auto& named : assignment::paths_named_by_tests(problem)) {
      const fs::path folder = named.location.parent_path();
      const bool has_helpers =
          named.use == assignment::NamedPath::Use::suite && folder != problem.root;
      add_tree(has_helpers ? folder : named.location);
    }
    for (const fs::path& jar : problem.assignment->jars) list.add_file(jar);
    for (const Validator& validator : problem.deciders()) add_program(validator.source.location);
    if (!fs::is_regular_file(submission)) return;
    const BuildRequest request{
        .source = submission, .is_users_own = true, .assignment = rules_to_build(problem)};
    const LanguageTable languages(LanguageTable::user_file());
    for (const auto& [name, file] : files_to_choose_from(request, languages)) list.add_file(file);
  }

  void add_problem(const fs::path& location, const fs::path& submission) {
    if (!fs::is_directory(location)) return list.add_file(location);
    if (fs::exists(location / assignment_file)) return add_assignment(location, submission);
    list.add_file(location / "problem.yaml");
    list.add_file(location / "generators/generators.yaml");
    for (const fs::directory_entry& entry : list_folder(location)) {
      if (plain::is_test_folder(entry.path().filename())) list.add_folder(entry.path());
    }
    const Problem problem = load_problem(location);
    for (const TestCase& test : problem.cases) {
      list.add_file(test.input);
      if (test.answer) list.add_file(*test.answer);
    }
    for (const Validator& validator : problem.deciders()) {
      // Its location may be a copy, which is another one after each loading.
      const fs::path named = problem.root / validator.source.name;
      add_program(problem.recipe ? named : validator.source.location);
    }
  }
};

}  // namespace

void watch_run(const RunOptions& options,
               const std::function<void(const std::stop_token&)>& round) {
  watch_files([&] { return FilesOfRun(options).list; }, options.submission, round);
}

}  // namespace judge
