#include "setting/export/export.hpp"

#include <array>

#include "base/text.hpp"
#include "classroom/gradescope/autograder.hpp"
#include "classroom/report/class_report.hpp"
#include "cli/command.hpp"
#include "render/output_file.hpp"
#include "render/progress.hpp"
#include "setting/export/report.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

struct ExportArguments {
  std::optional<std::string> problem;
  std::optional<std::string> out;
  std::optional<std::string> to;
  bool skips_verify = false;
  Marking marking;
  std::optional<long long> megabytes;
  std::optional<long long> minutes;
};

ExitCode report_contest(const ExportedContest& contest, Progress& progress, bool as_json) {
  for (const std::string& warning : contest.warnings) progress.warn(warning);
  for (const ExportedProblem& problem : contest.problems) {
    for (const std::string& warning : problem.warnings) progress.warn(warning);
    progress.clear();
    if (problem.failure.empty()) continue;
    fmt::print(stderr, "error: {}: {}\n", printable(labelled(problem.label, problem.problem)),
               printable(problem.failure));
  }
  print(as_json ? format_export_json(contest) : format_export(contest));
  return contest.written() == contest.problems.size() ? ExitCode::ok : ExitCode::error;
}

ExitCode export_main(const ExportArguments& arguments, const CommonOptions& common) {
  Progress progress;
  Engine engine(common.settings, progress);
  const ProblemSet set = open_problem_set(progress, *arguments.problem);
  const bool is_contest = set.kind != ProblemSet::Kind::problem;
  if (!is_contest || is_one_zip(*arguments.out)) {
    require_replaceable(engine.cache, *arguments.out, OutputKind::zip,
                        std::array{locate_problem(*arguments.problem)});
  }
  if (arguments.to == "gradescope") {
    if (is_contest) throw Error("a Gradescope autograder is for one problem; name one of these");
    const std::string name =
        export_autograder(engine, *arguments.problem, *arguments.out, arguments.marking,
                          Container::of(arguments.megabytes, arguments.minutes));
    progress.clear();
    print(autograder_text(name, *arguments.out, common.json));
    return ExitCode::ok;
  }
  if (arguments.marking.points || arguments.marking.all_or_nothing) {
    throw Error("--points and --all-or-nothing need --to gradescope");
  }
  if (arguments.megabytes || arguments.minutes) {
    throw Error("--container-memory and --container-minutes need --to gradescope");
  }
  std::optional<PackageForm> form;
  if (arguments.to == "2025-09") form = PackageForm::current;
  if (arguments.to == "legacy") form = PackageForm::legacy;
  if (arguments.to == "domjudge") form = PackageForm::domjudge;
  if (arguments.to == "bapctools") form = PackageForm::bapctools;
  if (arguments.to == "handout") form = PackageForm::handout;
  const ExportOptions options{form, !arguments.skips_verify};
  if (is_contest)
    return report_contest(export_contest(engine, set, *arguments.out, options), progress,
                          common.json);
  const ExportResult result = export_problem(engine, *arguments.problem, *arguments.out, options);
  for (const std::string& warning : result.warnings) progress.warn(warning);
  progress.clear();
  print(common.json ? format_export_json(result) : format_export(result));
  return ExitCode::ok;
}

}  // namespace

CommandSpec export_command() {
  const auto arguments = std::make_shared<ExportArguments>();
  return {
      "export",
      "Pack a problem or a contest for another judging system or for students",
      "judge export problems/fire --out fire.zip --to domjudge\n  judge export lab3 --out "
      "lab3.zip --to handout\n  judge export contest --out upload --to domjudge",
      {{"PROBLEM", "", "A package, an assignment or a contest's folder", &arguments->problem, true},
       {"--out", "FILE", "The zip to write; for a contest, a zip or a folder", &arguments->out,
        true},
       {"--to,--format",
        "FORM",
        "The form to write; by default the package's own",
        &arguments->to,
        false,
        {"2025-09", "legacy", "domjudge", "bapctools", "gradescope", "handout"}},
       {"--no-verify", "", "Do not look whether the package passes `judge verify`",
        &arguments->skips_verify},
       {"--container-memory", "MB", "For Gradescope: the autograder's memory (default: 768)",
        &arguments->megabytes},
       {"--container-minutes", "N", "For Gradescope: the autograder's timeout (default: 10)",
        &arguments->minutes},
       {"--points", "N", "For Gradescope: scale the mark to be out of N",
        &arguments->marking.points},
       {"--all-or-nothing", "", "For Gradescope: give marks only for a wholly correct program",
        &arguments->marking.all_or_nothing}},
      [arguments](const CommonOptions& common) { return export_main(*arguments, common); }};
}

}  // namespace judge
