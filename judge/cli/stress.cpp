#include "setting/stress/report.hpp"

#include "cli/checking_options.hpp"
#include "cli/search_options.hpp"
#include "render/progress.hpp"

namespace judge {
namespace {

struct StressArguments {
  std::vector<std::string> paths;
  CheckingArguments checking;
  SearchArguments search{10};
};

ExitCode stress_main(const StressArguments& arguments, const CommonOptions& common) {
  const std::vector<std::string>& paths = arguments.paths;
  if (paths.size() > 2) throw Error("give one submission, after the problem if there is one");
  StressOptions options{.submission = paths.back(),
                        .checking = arguments.checking.checking(),
                        .search = arguments.search.checked()};
  if (paths.size() == 2) options.problem = paths.front();
  Progress progress;
  Engine engine(common.settings, progress);
  const StressResult result = stress(engine, options);
  progress.clear();
  print(common.json ? format_stress_json(result) : format_stress(result, Terminal::of(stdout)));
  return result.found || result.diagnostics ? ExitCode::fell_short : ExitCode::ok;
}

}  // namespace

CommandSpec stress_command() {
  const auto arguments = std::make_shared<StressArguments>();
  return {"stress", "Find an input that a submission fails, and shrink it",
          "judge stress sol.cpp --reference brute.py --input shape.yaml",
          arguments->checking.after(arguments->search.after(
              {{"PATHS", "", "[PROBLEM] SUBMISSION", &arguments->paths, true}})),
          [arguments](const CommonOptions& common) { return stress_main(*arguments, common); }};
}

}  // namespace judge
