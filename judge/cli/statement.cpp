#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/command.hpp"
#include "render/progress.hpp"
#include "setting/statement/write.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

struct StatementArguments {
  std::optional<std::string> problem;
  std::optional<std::string> out;
  std::optional<std::string> language;
  bool watch = false;
};

ExitCode write_statement_once(const StatementRequest& request, const CommonOptions& common) {
  Progress progress;
  Engine engine(common.settings, progress);
  require_sound(request, engine.cache);
  const WrittenStatement written = write_statement(engine, request);
  progress.clear();
  for (const auto& messages : {written.mistakes, written.failures}) {
    for (const std::string& text : messages) fmt::print(stderr, "judge: {}\n", printable(text));
  }
  print(format_written(written, common.json));
  if (!written.failures.empty()) return ExitCode::error;
  return written.mistakes.empty() ? ExitCode::ok : ExitCode::fell_short;
}

ExitCode statement_main(const StatementArguments& arguments, const CommonOptions& common) {
  const StatementRequest request{.location = *arguments.problem,
                                 .out = *arguments.out,
                                 .language = arguments.language.value_or(""),
                                 .is_watched = arguments.watch};
  if (!arguments.watch) return write_statement_once(request, common);
  Observer silent;
  require_sound(request, Engine(common.settings, silent).cache);
  watch_files([&] { return files_of_statement(request); }, locate_problem(request.location),
              [&](const std::stop_token&) {
                try {
                  write_statement_once(request, common);
                } catch (const std::runtime_error& error) {
                  fmt::print(stderr, "judge: {}\n", printable(error.what()));
                }
                fmt::print(stderr, "Watching; Ctrl-C stops.\n");
              });
}

}  // namespace

CommandSpec statement_command() {
  const auto arguments = std::make_shared<StatementArguments>();
  return {
      "statement",
      "Write a problem's statement, or a contest's booklet, as a web page or a PDF",
      "judge statement problems/fire --out fire.html\n  judge statement contest --out booklet.pdf",
      {{"PROBLEM", "", "A package, an assignment or a contest's folder", &arguments->problem, true},
       {"--out", "FILE", "The .html or .pdf file to write", &arguments->out, true},
       {"--language", "CODE", "Such as sv; by default English, if there is that",
        &arguments->language},
       {"-w,--watch", "", "Write it again on every save; an open page refreshes",
        &arguments->watch}},
      [arguments](const CommonOptions& common) { return statement_main(*arguments, common); }};
}

}  // namespace judge
