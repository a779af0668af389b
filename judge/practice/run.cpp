#include "practice/run.hpp"

#include <algorithm>

#include "judging/judge_submission.hpp"
#include "judging/reference_answers.hpp"
#include "judging/visualizer.hpp"
#include "practice/choose_cases.hpp"
#include "practice/user_frames.hpp"
#include "problem/load.hpp"
#include "testdata/open_problem.hpp"
#include "toolchain/project/users_folder.hpp"

namespace judge {
namespace {

// An input of the user's own needs no tests, only the folder's settings.
Problem open_for_own_input(Engine& engine, const fs::path& location, const fs::path& input) {
  Problem problem;
  if (fs::is_directory(location) && !is_package(location)) {
    problem = open_without_tests(engine, location);
  } else {
    problem = open_problem(engine, location);
  }
  use_own_input(problem, input);
  return problem;
}

Problem open_for_run(Engine& engine, const RunOptions& options) {
  const fs::path location = problem_location(options.problem, options.submission);
  Problem problem = options.input ? open_for_own_input(engine, location, *options.input)
                                  : open_problem(engine, location);
  if (problem.cases.empty()) throw Error("{}: the problem has no test cases", location.native());
  if (!options.problem && problem.layout.is_loose)
    drop_other_sources_cases(problem, options.submission, engine.observer);
  if (!options.case_names.empty()) keep_named_cases(problem, options.case_names);
  if (!problem.is_scoring) move_case_to_front(problem, options.first_case);
  options.checking.apply_to(problem);
  return problem;
}

void warn_of_doubt(Engine& engine, const BuildRequest& request) {
  try {
    const auto choice = choose_in_users_folder(request, engine.toolchain.languages());
    if (choice && !choice->doubt.empty()) engine.observer.warn(choice->doubt);
  } catch (const Unbuildable&) {
    // The verdict has said so.
    return;
  }
}

}  // namespace

const CaseResult* RunResult::first_failure() const {
  const auto failed = std::ranges::find_if(submission.cases, &CaseResult::failed);
  return failed == submission.cases.end() ? nullptr : &*failed;
}

bool RunResult::is_unchecked() const {
  return !submission.cases.empty() && first_failure() == nullptr &&
         std::ranges::none_of(submission.cases, &CaseResult::passed);
}

RunResult run_submission(Engine& engine, const RunOptions& options) {
  require_submission(options.submission);
  RunResult run{.problem = open_for_run(engine, options), .tier = engine.sandbox.tier()};
  if (options.reference) {
    run.answers = supply_missing_answers(engine, run.problem, *options.reference, options.cancel);
  }
  CaseJudge case_judge(run.problem, engine.sandbox, engine.toolchain, engine.cache);
  run.request = case_judge.own_program_request(options.submission, options.language);
  run.request.main = options.main;
  run.request.cancel = options.cancel;
  const bool is_singled_out =
      run.problem.cases.size() == 1 && (options.input || !options.case_names.empty());
  engine.observer.begin("Compiling", 0);
  run.submission = judge_submission(
      engine, case_judge, run.request,
      {.all_cases = options.all_cases,
       .each_case = {.evidence_if_passed = is_singled_out,
                     .output = options.input ? &run.own_output : nullptr,
                     .cancel = options.cancel},
       .on_built =
           [&](const Program& program) {
             run.program = program;
             engine.observer.begin("Judging", run.problem.cases.size());
           },
       .on_case = [&](const CaseResult& result) { engine.observer.advance(result.name); }});
  for (CaseResult& result : run.submission.cases) {
    if (result.evidence) result.evidence->errors = without_library_frames(result.evidence->errors);
  }
  if (run.submission.verdict != Verdict::AC) warn_of_doubt(engine, run.request);
  return run;
}

std::optional<Picture> draw_first_failure(Engine& engine, const RunResult& run) {
  const CaseResult* failure = run.first_failure();
  if (failure == nullptr) return std::nullopt;
  CaseJudge case_judge(run.problem, engine.sandbox, engine.toolchain, engine.cache);
  return draw_failure(engine, case_judge, run.request, *failure);
}

}  // namespace judge
