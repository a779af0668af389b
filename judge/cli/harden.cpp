#include "classroom/intake/class_programs.hpp"
#include "cli/search_options.hpp"
#include "render/progress.hpp"
#include "setting/stress/report.hpp"

namespace judge {
namespace {

struct HardenArguments {
  std::optional<std::string> problem;
  std::vector<std::string> solutions;
  std::optional<std::string> submissions;
  SearchArguments search{60};
};

ExitCode harden_main(const HardenArguments& arguments, const CommonOptions& common) {
  if (arguments.submissions && !arguments.solutions.empty()) {
    throw Error("give either --solution or --submissions");
  }
  HardenOptions options{.problem = *arguments.problem,
                        .solutions = {arguments.solutions.begin(), arguments.solutions.end()},
                        .search = arguments.search.checked()};
  Progress progress;
  Engine engine(common.settings, progress);
  if (arguments.submissions) {
    options.class_programs = [&](const Problem& problem, const fs::path& scratch) {
      return class_programs(engine, problem, *arguments.submissions, scratch);
    };
  }
  const HardenResult result = harden(engine, options);
  progress.clear();
  print(common.json ? format_harden_json(result) : format_harden(result, Terminal::of(stdout)));
  return result.holes.empty() && result.passing_submissions.empty() ? ExitCode::ok
                                                                    : ExitCode::fell_short;
}

}  // namespace

CommandSpec harden_command() {
  const auto arguments = std::make_shared<HardenArguments>();
  return {
      "harden", "Find wrong programs that the test data lets through",
      "judge harden problems/fire --save",
      arguments->search.after(
          {{"PROBLEM", "", "A package, or a folder of tests", &arguments->problem, true},
           {"--solution", "FILE", "An accepted program to make small changes to",
            &arguments->solutions},
           {"--submissions", "DIR", "Try a class's programs instead", &arguments->submissions}}),
      [arguments](const CommonOptions& common) { return harden_main(*arguments, common); }};
}

}  // namespace judge
