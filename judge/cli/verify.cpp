#include "setting/verify/verify.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "render/output_file.hpp"
#include "render/progress.hpp"
#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

struct VerifyArguments {
  std::vector<std::string> problems;
  std::optional<std::string> junit;
  std::optional<std::string> html;
  VerifyOptions options;
};

bool are_streams_joined() {
  struct stat out{};
  struct stat errors{};
  return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
         out.st_dev == errors.st_dev && out.st_ino == errors.st_ino;
}

ExitCode run_verify(const VerifyArguments& arguments, const CommonOptions& common) {
  std::vector<fs::path> locations(arguments.problems.begin(), arguments.problems.end());
  if (locations.empty()) locations.emplace_back(".");
  Progress progress;
  Engine engine(common.settings, progress);
  if (arguments.junit)
    require_replaceable(engine.cache, *arguments.junit, OutputKind::junit, locations);
  if (arguments.html) {
    require_replaceable(engine.cache, *arguments.html, OutputKind::verification_page, locations);
  }
  VerifyOptions options = arguments.options;
  options.with_evidence = arguments.html.has_value();
  const std::vector<Verification> problems = verify(engine, locations, options);
  progress.clear();
  // The report itself shows them, which is enough if both streams lead to one place.
  for (const Verification& problem : problems) {
    if (problem.failure.empty() || (!common.json && are_streams_joined())) continue;
    fmt::print(stderr, "error: {}\n", printable(problem.failure));
  }
  print(common.json ? verify_json(problems) : verify_text(problems, Terminal::of(stdout)));
  if (arguments.junit)
    write_output(engine.cache, *arguments.junit, OutputKind::junit, verify_junit(problems));
  if (arguments.html)
    write_output(engine.cache, *arguments.html, OutputKind::verification_page,
                 verify_html(problems));
  if (std::ranges::any_of(problems, &Verification::is_broken)) return ExitCode::error;
  return std::ranges::all_of(problems, &Verification::ok) ? ExitCode::ok : ExitCode::fell_short;
}

}  // namespace

CommandSpec verify_command() {
  const auto arguments = std::make_shared<VerifyArguments>();
  return {
      .name = "verify",
      .summary = "Check packages or assignments, and that each solution gets what it should",
      .example = "judge verify contest/ --junit verify.xml",
      .options =
          {{"PROBLEM", "",
            "Packages, assignments, contests or folders of them (default: this folder)",
            &arguments->problems},
           {"--all", "", "Judge every submission on every case", &arguments->options.all_cases},
           {"--fresh", "", "Run again what is remembered from earlier runs",
            &arguments->options.is_fresh},
           {"--strict", "", "Count warnings as errors", &arguments->options.is_strict},
           {"--language", "CODE", "For the programs with its extension, such as pypy3 for .py",
            &arguments->options.language},
           {"--html", "FILE", "Also write a page with the grid and the times", &arguments->html},
           {"--junit", "FILE", "Also write a JUnit report", &arguments->junit}},
      .run = [arguments](const CommonOptions& common) { return run_verify(*arguments, common); }};
}

}  // namespace judge
