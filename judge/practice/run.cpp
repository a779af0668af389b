#include "practice/run.hpp"

#include <algorithm>
#include <set>

#include "judging/assignment/judge_tests.hpp"
#include "judging/compare.hpp"
#include "judging/judge_submission.hpp"
#include "judging/reference_answers.hpp"
#include "judging/user_frames.hpp"
#include "judging/visualizer.hpp"
#include "judging/warm_policy.hpp"
#include "practice/advice.hpp"
#include "practice/assignment_work.hpp"
#include "practice/choose_cases.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/plain/pairing.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/load.hpp"
#include "testdata/open_problem.hpp"
#include "toolchain/library/headers.hpp"
#include "toolchain/project/users_folder.hpp"

namespace judge {
namespace {

// An input of the user's own needs no tests, only the folder's settings.
Problem open_for_own_input(Engine& engine, const fs::path& location, const fs::path& input) {
  Problem problem;
  if (fs::is_directory(location) && !is_package(location)) {
    problem = open_without_tests(engine, location);
  } else if (is_assignment(location)) {
    problem = load_problem(location);
    apply_limit_settings(engine.settings, problem);
  } else {
    problem = open_problem(engine, location);
  }
  use_own_input(problem, input);
  return problem;
}

void refuse_options_that_change_tests(const Problem& problem, const RunOptions& options) {
  const Checking& checking = options.checking;
  if (options.reference)
    throw Error("an assignment takes its answers from solution/; leave out --reference");
  if (checking.tolerance || checking.comparison || checking.ignore_case || checking.checker ||
      checking.interactor || checking.input_file || checking.output_file) {
    throw Error("an assignment's tests say how they are checked; set that in assignment.yaml");
  }
  if (!options.library.folders.empty() || !options.library.macros.empty())
    throw Error("work for an assignment is built as it is when graded; leave out -I and -D");
  if (options.input && problem.assignment->build_command && !problem.assignment->run_command)
    throw Error("--input needs a line such as run: ./program in assignment.yaml");
}

Problem open_with_tests(Engine& engine, const fs::path& location, const RunOptions& options) try {
  return open_problem(engine, location);
} catch (const NoTestsFound&) {
  if (options.problem || !fs::is_directory(options.submission) ||
      plain::find_cases(fs::canonical(options.submission)).empty()) {
    throw;
  }
  throw Error("{}: holds the tests; name your program, as in: judge run {}",
              options.submission.native(),
              (options.submission / "sol.cpp").lexically_normal().native());
}

Problem open_for_run(Engine& engine, const RunOptions& options) {
  const fs::path location = problem_location(options.problem, options.submission);
  Problem problem = options.input ? open_for_own_input(engine, location, *options.input)
                                  : open_with_tests(engine, location, options);
  if (problem.cases.empty()) throw Error("{}: the problem has no test cases", location.native());
  if (problem.assignment) {
    refuse_options_that_change_tests(problem, options);
    return problem;
  }
  if (!options.problem && problem.layout.is_loose)
    drop_other_sources_cases(problem, options.submission, engine.observer);
  if (!options.case_names.empty()) keep_named_cases(problem, options.case_names);
  if (problem.groups.empty()) move_case_to_front(problem, options.first_case);
  options.checking.apply_to(problem);
  return problem;
}

// As in grading, a doubt about the choice of files leaves an assignment without a mark.
void tell_of_doubt(Engine& engine, RunResult& run) {
  try {
    const auto choice = choose_in_users_folder(run.request, engine.toolchain.languages());
    if (!choice) return;
    for (const std::string& note : choice->notes) {
      if (note != choice->doubt) engine.observer.warn(note);
    }
    if (choice->doubt.empty()) return;
    engine.observer.warn(choice->doubt);
    if (!run.problem.assignment || !run.submission.score) return;
    run.doubt = choice->doubt;
    run.submission.score.reset();
  } catch (const Unbuildable&) {
    // The verdict has said so.
    return;
  }
}

// Work for an assignment is built as `grade` builds it.
void use_own_library(Engine& engine, const RunOptions& options, const Problem& problem) {
  if (problem.assignment) return;
  std::vector programs = {options.submission};
  if (options.reference) programs.push_back(*options.reference);
  // Not the problem's root, which for a read-only package is that of a copy in the cache.
  const fs::path root = locate_problem(problem_location(options.problem, options.submission));
  engine.toolchain.use_library(library_for(engine.observer, options.library, programs, root));
}

std::string advice_on_run(Engine& engine, const RunResult& run) {
  const CaseResult* result =
      run.is_unchecked() ? &run.submission.cases.front() : run.first_failure();
  const TestCase* test = result != nullptr ? run.case_of(*result) : nullptr;
  if (test == nullptr || result->verdict == Verdict::JE || !run.program || run.request.assignment ||
      run.problem.interactor) {
    return {};
  }
  if (run.problem.layout.is_loose && result->message.find(only_last_digits) != std::string::npos)
    return "If the task allows rounding errors, say how large, as with --tolerance 1e-6.";
  return advice_on(
      engine, {*run.program, result->evidence ? result->evidence->errors : result->message,
               run.problem.input_file, run.problem.output_file, test->input, run.request.cancel});
}

}  // namespace

OwnLibrary library_for(Observer& observer, const LibraryOptions& options,
                       std::vector<fs::path> programs, const fs::path& root) {
  OwnLibrary library = load_own_library(options, std::move(programs));
  if (fs::is_directory(root) && is_package(root)) library.package = fs::canonical(root);
  const fs::path& submission = library.programs.front();
  if ((!options.folders.empty() || !options.macros.empty()) &&
      library.belongs_to_package(submission)) {
    observer.warn(fmt::format("{} is one of the package's own programs, which get no -I or -D",
                              submission.native()));
  }
  return library;
}

const TestCase* RunResult::case_of(const CaseResult& result) const {
  const auto found = std::ranges::find(problem.cases, result.name, &TestCase::name);
  return found == problem.cases.end() ? nullptr : &*found;
}

std::vector<const CaseResult*> RunResult::failures() const {
  std::vector<const CaseResult*> failed;
  for (const CaseResult& result : submission.cases) {
    if (result.failed()) failed.push_back(&result);
  }
  if (!problem.assignment) return failed;
  std::set<std::string_view> visible;
  for (const TestCase& test : problem.cases) {
    if (test.full_feedback) visible.insert(test.name);
  }
  std::ranges::stable_sort(failed, {}, [&](const CaseResult* result) {
    return std::pair(result->verdict != Verdict::JE, !visible.contains(result->name));
  });
  return failed;
}

const CaseResult* RunResult::first_failure() const {
  const std::vector<const CaseResult*> failed = failures();
  return failed.empty() ? nullptr : failed.front();
}

bool RunResult::is_unchecked() const {
  const auto was_checked = [&](const CaseResult& result) {
    return result.passed() && case_of(result) != nullptr;
  };
  return !submission.cases.empty() && first_failure() == nullptr &&
         std::ranges::none_of(submission.cases, was_checked);
}

RunResult run_submission(Engine& engine, const RunOptions& options) {
  require_submission(options.submission);
  RunResult run{.problem = open_for_run(engine, options),
                .tier = engine.sandbox.tier(),
                .shows_all = options.all_cases};
  Problem& problem = run.problem;
  use_own_library(engine, options, problem);
  if (options.reference) {
    run.answers = with_advice_on_modules([&] {
      return supply_missing_answers(engine, problem, *options.reference, options.cancel);
    });
  }
  const AssignmentWork work = problem.assignment ? find_work(engine, problem, options.submission)
                                                 : AssignmentWork{options.submission};
  run.copied_source = work.copy;
  CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
  run.request = case_judge.own_program_request(work.location, options.language);
  run.request.main = options.main;
  run.request.cancel = options.cancel;
  // On the user's own input, a program is built by the assignment's rules and then merely run.
  if (options.input) problem.assignment.reset();
  const std::set<std::string> chosen =
      problem.assignment ? cases_named(problem, options.case_names) : std::set<std::string>();
  const std::size_t count = chosen.empty() ? problem.cases.size() : chosen.size();
  const JudgeOptions judging{
      .all_cases = options.all_cases,
      .each_case = {.starts_warm = is_worth_starting_warm(engine.settings, problem, count),
                    .evidence_if_passed =
                        count == 1 && (options.input || !options.case_names.empty()),
                    .output = options.input ? &run.own_output : nullptr,
                    .cancel = options.cancel},
      .on_built =
          [&](const Program& program) {
            run.program = program;
            engine.observer.begin("Judging", count);
          },
      .on_case =
          [&](const CaseResult& result) {
            if (!chosen.empty() && !chosen.contains(result.name)) return;
            engine.observer.advance(result.name);
            if (options.on_case) options.on_case(result);
          }};
  engine.observer.begin("Compiling", 0);
  run.submission = chosen.empty()
                       ? judge_submission(engine, case_judge, run.request, judging)
                       : judge_assignment(engine, case_judge, run.request, judging, chosen);
  for (CaseResult& result : run.submission.cases) {
    if (result.evidence)
      result.evidence->errors =
          with_real_header_names(without_library_frames(result.evidence->errors));
  }
  if (run.submission.verdict != Verdict::AC) tell_of_doubt(engine, run);
  run.advice = advice_on_run(engine, run);
  return run;
}

std::optional<Picture> draw_first_failure(Engine& engine, const RunResult& run) {
  const CaseResult* failure = run.first_failure();
  if (failure == nullptr) return std::nullopt;
  CaseJudge case_judge(run.problem, engine.sandbox, engine.toolchain, engine.cache);
  return draw_failure(engine, case_judge, run.request, *failure);
}

}  // namespace judge
