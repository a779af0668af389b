#include "problem/formats/library_checker/library_checker.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/temp_dir.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/library_checker/info.hpp"

namespace judge::library_checker {
namespace {

/// The programs include "../params.h", which is yet to be written, and other headers by their
/// paths. So each is built from a copy that has its place among them, beneath those of common/.
class ProgramCopies {
 public:
  ProgramCopies(Problem& problem, const Info& info)
      : root_(problem.root), folder_(std::make_shared<TempDir>()) {
    problem.made_files = folder_;
    copy_headers("");
    write_file(headers() / "problem/params.h", info.params_header);
    companions_ = icpc::headers_in(root_ / "common");
    if (companions_.empty())
      companions_ = icpc::headers_in(root_.parent_path().parent_path() / "common");
    // Every published checker includes it from there.
    if (companions_.empty() && !fs::exists(root_ / "testlib.h") &&
        read_file(existing(info.checker, "info.toml")).find("testlib.h") != std::string::npos) {
      throw Error(
          "{}: needs the headers of Library Checker's common/; leave the problem in its "
          "repository, or copy that folder into it",
          root_.native());
    }
    companions_.push_back(headers());
  }

  /// `name` is from the root, and `where` is the line that asks for it.
  ProgramSource of(const fs::path& name, std::string_view where, bool with_grader = false) {
    ProgramSource source{.name = name, .location = existing(name, where)};
    if (name.extension() != ".cpp") return source;
    source.location = folder_->path() / std::to_string(++count_);
    source.companions = companions_;
    source.language = "cpp17";
    copy(name, source.location, where);
    if (with_grader) {
      copy("grader/grader.cpp", source.location, where);
      std::ranges::copy(icpc::headers_in(root_ / "grader"), std::back_inserter(source.companions));
    }
    return source;
  }

  fs::path existing(const fs::path& name, std::string_view where) const {
    if (const auto file = icpc::find_inside(root_, name)) return *file;
    throw Error("{}/{}: there is no {}; restore it", root_.native(), where, name.native());
  }

 private:
  fs::path headers() const { return folder_->path() / "headers"; }

  void copy(const fs::path& name, const fs::path& to, std::string_view where = {}) const {
    write_file(to / "problem" / name, Fd::open(existing(name, where)));
  }

  void copy_headers(const fs::path& folder) const {
    for (const auto& entry : icpc::visible_entries(root_ / folder)) {
      const fs::path name = folder / entry.path().filename();
      if (icpc::is_header_file(entry)) copy(name, headers());
      if (entry.is_directory() && !entry.is_symlink() && name != "common") copy_headers(name);
    }
  }

  fs::path root_;
  std::shared_ptr<TempDir> folder_;
  std::vector<fs::path> companions_;
  std::size_t count_ = 0;
};

void add_tests(Problem& problem, const Info::Tests& tests, ProgramCopies& programs) {
  const std::string stem = tests.name.stem();
  const bool is_generated = tests.name.extension() == ".cpp";
  DataRecipe::Step step{.where = tests.where};
  if (is_generated) step.generator = programs.of("gen" / tests.name, tests.where);
  for (std::size_t number = 0; number < tests.count; ++number) {
    const std::string name = fmt::format("{}_{:02}", stem, number);
    if (std::ranges::count(problem.cases, name, &TestCase::name) > 0) {
      throw Error("{}/{}: there is a test {} already; rename one", problem.root.native(),
                  tests.where, name);
    }
    step.test = problem.cases.size();
    if (is_generated) {
      step.arguments = {std::to_string(number)};
    } else {
      step.copy = programs.existing("gen" / tests.name.parent_path() / (name + ".in"), tests.where);
    }
    problem.recipe->steps.push_back(step);
    problem.cases.push_back({.name = name,
                             .input = problem.root / "in" / (name + ".in"),
                             .answer = problem.root / "out" / (name + ".out"),
                             .is_sample = stem == "example",
                             .full_feedback = stem == "example"});
    // These refuse a link that leaves the problem.
    icpc::find_inside(problem.root, problem.cases.back().input);
    icpc::find_inside(problem.root, *problem.cases.back().answer);
  }
}

void add_solutions(Problem& problem, const Info& info, ProgramCopies& programs) {
  problem.submissions.push_back({.source = programs.of("sol/correct.cpp", "info.toml"),
                                 .expectations = {{.origin = "its name",
                                                   .permitted = VerdictCodes{"AC"},
                                                   .time_bound = Expectation::TimeBound::lower}},
                                 .is_accepted = true,
                                 .is_model = true});
  for (const Info::Solution& solution : info.solutions) {
    if (solution.name == "correct.cpp") continue;
    problem.submissions.push_back(
        {.source = programs.of("sol" / solution.name, solution.where, solution.is_function),
         .expectations = {{.origin = solution.where,
                           .permitted = solution.permitted,
                           .required = solution.required}},
         .is_accepted = solution.permitted == VerdictCodes{"AC"}});
  }
  const auto name_of = [](const JurySubmission& submission) { return submission.source.name; };
  std::ranges::sort(problem.submissions, {}, name_of);
  for (const auto& entry : icpc::visible_entries(problem.root / "sol")) {
    const std::string name = entry.path().lexically_relative(problem.root);
    if (!name_matches(name, {"*.cpp", "*.py"})) continue;
    if (std::ranges::binary_search(problem.submissions, name, {}, name_of)) continue;
    problem.remarks.push_back(fmt::format("{} is not in info.toml, and is passed over", name));
  }
}

void read_hashes(const fs::path& root, DataRecipe& recipe) {
  const auto file = icpc::find_inside(root, "hash.json");
  if (!file) return;
  recipe.digests_file = file->filename();
  const Yaml hashes = Yaml::load(*file);
  for (const auto& [name, digest] : hashes.entries()) {
    const std::string folder = name.text().ends_with(".in") ? "in/" : "out/";
    recipe.digests[folder + name.text()] = lowercase(digest.text());
  }
}

}  // namespace

Problem load(const fs::path& root) {
  const Info info = read_info(icpc::find_inside(root, "info.toml").value());
  Problem problem{
      .name = root.filename(),
      .title = info.title.value_or(root.filename()),
      .format = "Library Checker",
      .layout = {.is_loose = false, .has_case_index = true, .submissions_folder = root / "sol"},
      .root = root,
      .limits = {.time = info.time_limit, .memory = gib(1), .output = mib(512)},
      .time_rule = {.is_binding = false},
      .recipe = DataRecipe(),
      .warnings = info.warnings};
  if (const auto statement = icpc::find_inside(root, "task.md")) {
    problem.statements["en"] = *statement;
    if (read_file(*statement).find("@{lang.ja}") != std::string::npos) {
      problem.statements["ja"] = *statement;
    }
  }
  ProgramCopies programs(problem, info);
  problem.input_validators = {{programs.of(info.verifier, "info.toml"), Protocol::testlib}};
  problem.output_validators = {{programs.of(info.checker, "info.toml"), Protocol::testlib}};
  for (const Info::Tests& tests : info.tests) add_tests(problem, tests, programs);
  add_solutions(problem, info, programs);
  read_hashes(root, *problem.recipe);
  return problem;
}

}  // namespace judge::library_checker
