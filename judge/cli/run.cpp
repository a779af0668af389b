#include "practice/run.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "base/text.hpp"
#include "cli/checking_options.hpp"
#include "cli/library_options.hpp"
#include "practice/report.hpp"
#include "practice/watch.hpp"
#include "render/output_file.hpp"
#include "render/picture.hpp"
#include "render/progress.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

constexpr Bytes largest_piped_input = gib(1);

struct RunArguments {
  std::vector<std::string> paths;
  std::vector<std::string> cases;
  std::optional<std::string> language, main, input, reference, picture;
  CheckingArguments checking;
  LibraryArguments library;
  bool all = false;
  bool watch = false;
  bool explain = false;
  bool no_explain = false;
};

// A pipe can be read only once, and a case may be run several times.
Fd copy_of_stream(const fs::path& stream) {
  const Fd file(
      checked(stream == "-" ? dup(STDIN_FILENO) : open(stream.c_str(), O_RDONLY | O_CLOEXEC),
              "read", stream.native()));
  Fd copy = Fd::in_memory();
  std::array<char, kib(64).count> buffer;
  while (const std::size_t count =
             checked(read(file.number(), buffer.data(), buffer.size()), "read", stream.native())) {
    copy.write({buffer.data(), count});
    if (copy.size() > largest_piped_input)
      throw Error("the input is larger than {}", to_string(largest_piped_input));
  }
  return copy;
}

RunOptions run_options_from(const RunArguments& arguments) {
  if (arguments.paths.size() > 2) {
    throw Error(
        "give at most a problem and one submission; a program of several files is given as its "
        "folder");
  }
  if (arguments.input && !arguments.cases.empty()) throw Error("choose either --input or --case");
  RunOptions options{.submission = arguments.paths.back(),
                     .language = arguments.language,
                     .main = arguments.main,
                     .all_cases = arguments.all,
                     .checking = arguments.checking.checking(),
                     .reference = arguments.reference,
                     .case_names = arguments.cases,
                     .input = arguments.input,
                     .library = arguments.library.options()};
  if (arguments.paths.size() == 2) options.problem = arguments.paths.front();
  return options;
}

// Drawing takes time, so it comes after the verdict, and only if someone will see it.
void show_picture(Engine& engine, const RunResult& run, const std::optional<std::string>& save_as,
                  bool json) {
  const Terminal terminal = Terminal::of(stdout);
  if (!save_as && (json || !terminal.interactive)) return;
  const std::optional<Picture> picture = draw_first_failure(engine, run);
  if (!picture) return;
  const bool has_image = !picture->image.empty();
  if (save_as && has_image)
    write_output(engine.cache, *save_as, OutputKind::picture, picture->image);
  if (json) return;
  print("\n" + format_picture(*picture, terminal));
  if (has_image && (save_as || !engine.cache.is_temporary())) {
    print("Picture: " + printable(save_as.value_or(picture->file)) + "\n");
  }
}

class RunSession {
 public:
  RunSession(const RunArguments& arguments, const CommonOptions& common)
      : common_(common),
        picture_file_(arguments.picture),
        explains_(!arguments.no_explain &&
                  (arguments.explain || (terminal_.interactive && !common.json))) {}

  ExitCode judge_once(RunOptions options) {
    Progress progress;
    Engine engine(common_.settings, progress);
    options.first_case = last_failure_;
    const RunResult run = run_submission(engine, options);
    if (run.program)
      last_failure_ = run.first_failure() != nullptr ? run.first_failure()->name : "";
    progress.clear();
    if (common_.json) {
      const auto explanation = explains_ ? cause_of(engine, run).first : std::nullopt;
      progress.clear();
      print(format_run_json(run, explanation));
    } else {
      print_own_output(run);
      print(format_run(run, terminal_));
      if (explains_) {
        const auto [explanation, was_searched] = cause_of(engine, run);
        progress.clear();
        if (explanation || was_searched) print(format_explanation(explanation, terminal_));
      }
    }
    show_picture(engine, run, picture_file_, common_.json);
    if (run.submission.verdict == Verdict::JE) return ExitCode::error;
    const bool is_well = run.submission.verdict == Verdict::AC && run.first_failure() == nullptr &&
                         (options.input || !run.is_unchecked());
    return is_well ? ExitCode::ok : ExitCode::fell_short;
  }

  [[noreturn]] void judge_on_every_save(const RunOptions& options) {
    require_submission(options.submission);
    watch_run(options, [&](const std::stop_token& overtaken) {
      if (terminal_.interactive && !common_.json) print("\x1b[H\x1b[2J");
      RunOptions this_round = options;
      this_round.cancel = overtaken;
      try {
        judge_once(this_round);
      } catch (const Cancelled&) {
        throw;
      } catch (const std::runtime_error& error) {
        fmt::print(stderr, "judge: {}\n", printable(error.what()));
      }
      fmt::print(stderr, "\nWatching; Ctrl-C stops.\n");
    });
  }

 private:
  // The verdict stands whatever happens here.
  static std::pair<std::optional<Explanation>, bool> cause_of(Engine& engine,
                                                              const RunResult& run) {
    try {
      return {explain(engine, run), needs_checked_run(engine, run)};
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      engine.observer.warn(fmt::format("cannot look for the cause: {}", error.what()));
      return {};
    }
  }

  const CommonOptions& common_;
  std::optional<std::string> picture_file_;
  Terminal terminal_ = Terminal::of(stdout);
  bool explains_;
  std::string last_failure_;
};

ExitCode run_main(const RunArguments& arguments, const CommonOptions& common) {
  RunOptions options = run_options_from(arguments);
  Fd piped;
  if (options.input && (*options.input == "-" || !fs::is_regular_file(*options.input))) {
    piped = copy_of_stream(*options.input);
    options.input = piped.path();
  }
  RunSession session(arguments, common);
  if (arguments.watch) session.judge_on_every_save(options);
  return session.judge_once(options);
}

}  // namespace

CommandSpec run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      "run", "Judge one submission",
      "judge run sol.cpp\n  judge run problems/fire examples/fire/bfs.cpp\n  judge run lab3 "
      "stats.py",
      arguments->checking.after(
          {{"PATHS", "", "[PROBLEM] SUBMISSION; by default the tests lie beside the source",
            &arguments->paths, true},
           {"--all", "", "Go on past the first failing case; show each of an assignment's",
            &arguments->all},
           {"-w,--watch", "", "Judge again on every save", &arguments->watch},
           {"--case", "NAME", "Run only this case, group or suite", &arguments->cases},
           {"--input", "FILE", "Run on an input of your own; - reads it from standard input",
            &arguments->input},
           {"--reference", "PROGRAM", "Take missing answers from this program",
            &arguments->reference},
           arguments->library.folders_option(),
           arguments->library.macros_option(),
           {"--explain", "", "Look for the cause of a failure (default on a terminal)",
            &arguments->explain},
           {"--no-explain", "", "Do not look for the cause", &arguments->no_explain},
           {"--picture", "FILE", "Save the picture of the first failing case", &arguments->picture},
           {"--main", "PATTERN", "The file to judge when a folder has several programs",
            &arguments->main},
           {"--language", "CODE", "In place of the one that the extension gives, such as pypy3",
            &arguments->language}}),
      [arguments](const CommonOptions& common) { return run_main(*arguments, common); }};
}

}  // namespace judge
