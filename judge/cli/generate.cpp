#include <algorithm>

#include "cli/command.hpp"
#include "render/progress.hpp"
#include "setting/generate_report.hpp"

namespace judge {
namespace {

struct GenerateArguments {
  std::vector<std::string> problems;
  bool check = false;
  bool upgrade = false;
};

ExitCode generate_main(const GenerateArguments& arguments, const CommonOptions& common) {
  if (arguments.check && arguments.upgrade) throw Error("give either --check or --upgrade");
  Progress progress;
  Engine engine(common.settings, progress);
  const GenerateTask task = arguments.check     ? GenerateTask::check
                            : arguments.upgrade ? GenerateTask::upgrade
                                                : GenerateTask::update;
  ExitCode code = ExitCode::ok;
  const auto show = [&](const GeneratedProblem& result) {
    for (const std::string& warning : result.warnings) progress.warn(warning);
    progress.clear();
    if (!common.json) print(format_generated(result, arguments.check, Terminal::of(stdout)));
    std::fputs(format_generation_faults(result).c_str(), stderr);
    if (!result.mismatches.empty()) code = std::max(code, ExitCode::fell_short);
    if (!result.faults.empty()) code = ExitCode::error;
  };
  const auto results = generate_problems(engine, arguments.problems, task, show);
  progress.clear();
  if (common.json) print(format_generated_json(results));
  return code;
}

}  // namespace

CommandSpec generate_command() {
  const auto arguments = std::make_shared<GenerateArguments>();
  return {"generate",
          "Write a problem's test data from its generators.yaml",
          "judge generate problems/fire\n  judge generate contest",
          {{"PROBLEM", "", "Packages, contests or folders of packages", &arguments->problems, true},
           {"--check", "", "Write nothing; compare fresh data with the checksums and with data/",
            &arguments->check},
           {"--upgrade", "", "Remake the data that an earlier judge or compiler made",
            &arguments->upgrade}},
          [arguments](const CommonOptions& common) { return generate_main(*arguments, common); }};
}

}  // namespace judge
