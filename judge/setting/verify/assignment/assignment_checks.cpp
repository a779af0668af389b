#include "setting/verify/assignment/assignment_checks.hpp"

#include <algorithm>

#include "base/temp_dir.hpp"
#include "base/text.hpp"
#include "judging/assignment/runs/further_prompts.hpp"
#include "judging/judge_submission.hpp"
#include "render/points.hpp"
#include "setting/new/new_assignment.hpp"
#include "setting/solution_copies.hpp"
#include "setting/verify/assignment/empty_program.hpp"
#include "setting/verify/assignment/unearned_points.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/notebook.hpp"

namespace judge {
namespace {

/// A correct program by a beginner is often this many times slower than the model.
constexpr double room_for_slower_programs = 2;

Check check_tests(const Problem& problem) {
  double points = 0;
  for (const TestCase& test : problem.cases) points += test.points;
  const auto visible = std::ranges::count_if(problem.cases, &TestCase::full_feedback);
  Check check{.name = "tests",
              .summary = fmt::format("{}, {} visible; {}", count_of(problem.cases.size(), "test"),
                                     visible, count_of_points(points)),
              .warnings = problem.warnings};
  if (!problem.assignment->manual.empty())
    check.summary +=
        fmt::format(", and {} by hand", points_figure(points_by_hand(*problem.assignment)));
  std::ranges::copy(problem.remarks, std::back_inserter(check.warnings));
  if (visible == 0) {
    check.warnings.emplace_back(
        "no test is visible, so students never see why they fail; give one `visible: true`");
  }
  if (!problem.assignment->solution) {
    check.errors.emplace_back(
        "there is no model solution to show that the tests can be passed; put one in solution/");
  }
  return check;
}

Check check_times(const Problem& problem, const SubmissionResult& model,
                  Verification& verification) {
  Check check{.name = "time limit", .summary = to_string(verification.time_limit)};
  std::optional<TimeMark>& slowest = verification.time_marks.lower;
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    const TestCase& test = problem.cases[index];
    const Seconds cpu = model.cases.at(index).cpu;
    const Seconds limit = test.time_limit.value_or(verification.time_limit);
    if (test.as<CheckTest>()) continue;
    if (!test.time_limit && (!slowest || cpu > slowest->cpu))
      slowest = TimeMark{"solution", test.name, cpu};
    if (cpu * room_for_slower_programs <= limit) continue;
    check.warnings.push_back(fmt::format(
        "the solution takes {} of {} on \"{}\", so a slower one that is right would fail; raise "
        "time_limit",
        to_string(cpu), to_string(limit), test.name));
  }
  return check;
}

std::vector<std::string> failures_of(const Problem& problem, const SubmissionResult& result,
                                     bool only_judge_errors) {
  std::vector<std::string> failures;
  for (std::size_t index = 0; index < problem.cases.size(); ++index) {
    const CaseResult& test = result.cases.at(index);
    if (only_judge_errors ? test.verdict != Verdict::JE : test.passed()) continue;
    failures.push_back(fmt::format("{} on \"{}\" (line {}): {}",
                                   to_string(test.verdict.value_or(Verdict::JE)), test.name,
                                   problem.cases[index].line, test.message));
  }
  return failures;
}

void hold_model_to_full_marks(const Problem& problem, VerifiedSubmission& model) {
  model.breaches = failures_of(problem, *model.result, false);
  if (model.breaches.empty() || model.result->verdict == Verdict::JE) return;
  model.breaches.insert(
      model.breaches.begin(),
      "it must pass every test, every time; `judge run` shows why it does not. If its output is "
      "random, state what the test expects");
}

/// `programs` has the solution first. That is always run afresh, to show that it does again what
/// was recorded of it.
std::vector<VerifiedSubmission> judge_programs(const JuryRunner& runner,
                                               const std::vector<ProgramSource>& programs) {
  std::vector<VerifiedSubmission> rows(programs.size());
  runner.engine.pool.for_each(programs.size(), [&](std::size_t index) {
    const bool is_model = index == 0;
    rows[index].name = programs[index].name;
    rows[index].result = judge_submission(
        runner.engine, runner.case_judge, runner.case_judge.submission_request(programs[index]),
        {.each_case = {.evidence = is_model || runner.with_evidence,
                       .evidence_if_passed = is_model},
         .store = is_model ? nullptr : &runner.store,
         .reruns_stored = runner.is_fresh});
  });
  runner.engine.observer.advance(programs.front().name);
  return rows;
}

Check check_prompts(const Problem& problem) {
  Check check{.name = "prompts", .summary = "some may be compared despite `prompts: ignore`"};
  if (!problem.deciders().empty()) return check;
  for (const TestCase& test : problem.cases) {
    const std::string text = compared_prompt_of(test);
    if (text.empty()) continue;
    check.warnings.push_back(
        fmt::format("\"{}\" (line {}) compares your solution's \"{}\", as it could be a result; if "
                    "students may word it freely, print it with no newline, and give each answer "
                    "its own line in stdin",
                    test.name, test.line, shorten(text, 60)));
    break;
  }
  return check;
}

// As when `submit` was changed in what `judge new` wrote.
void check_starters_names(const Assignment& assignment, const LanguageTable& languages,
                          Check& check) {
  const Words& submit = assignment.submit;
  if (!assignment.starter || submit.empty()) return;
  const std::vector<ProjectFile> files = read_part(*assignment.starter, languages);
  const auto is_asked_for = [&](const ProjectFile& file) {
    return std::ranges::any_of(submit, [&](const std::string& entry) {
      return fits_pattern(script_name_of(file.name), script_name_of(entry).filename());
    });
  };
  if (std::ranges::any_of(files, is_asked_for) ||
      std::ranges::none_of(files, &ProjectFile::language)) {
    return;
  }
  check.warnings.push_back(
      fmt::format("starter/ has no {}, which `submit` asks for; rename its source, or remove it",
                  join(submit, " or ")));
}

}  // namespace

Check check_handed_out(const Problem& problem, const LanguageTable& languages) {
  const Assignment& assignment = *problem.assignment;
  Locations files;
  for (const auto& part : {assignment.starter, assignment.provided}) {
    if (!part) continue;
    for (const auto& [name, location] : list_jurys_files(*part))
      files[part->filename() / name] = location;
  }
  Check check{.name = "handed out",
              .summary = count_of(files.size(), "file") + " in starter/ and provided/",
              .warnings = find_solution_copies(problem, files, languages).warnings};
  check_starters_names(assignment, languages, check);
  if (has_leftover_statement(problem)) {
    check.warnings.emplace_back(
        "statement.md is still the example that `judge new` wrote; write your task in it");
  }
  if (!assignment.provided || !assignment.solution) return check;
  for (const auto& [name, location] : list_jurys_files(*assignment.provided)) {
    const fs::path own = *assignment.solution / name;
    if (fs::is_regular_file(own) && read_file(own) != read_file(location)) {
      check.warnings.push_back(fmt::format(
          "provided/{0} replaces solution/{0}, and every student's; if they are to write it, move "
          "it to starter/",
          name));
    }
  }
  return check;
}

void check_assignment(const JuryRunner& runner, Verification& verification) {
  const Problem& problem = runner.case_judge.problem();
  const Assignment& assignment = *problem.assignment;
  const LanguageTable& languages = runner.engine.toolchain.languages();
  verification.time_limit = *problem.limits.time;
  verification.checks.insert(verification.checks.begin(), check_tests(problem));
  if (!assignment.solution) return;

  const TempDir scratch;
  std::vector<ProgramSource> programs{
      problem.submissions.front().source,
      {.name = "empty program", .location = scratch.path() / assignment.solution->filename()}};
  write_empty_program(*assignment.solution, programs.back().location, languages);
  if (assignment.starter) programs.push_back({.name = "starter", .location = *assignment.starter});
  std::vector<VerifiedSubmission> rows = judge_programs(runner, programs);

  SubmissionResult& model = *rows[0].result;
  const SubmissionResult& empty = *rows[1].result;
  hold_model_to_full_marks(problem, rows[0]);
  Check unearned{.name = "free points", .summary = "what silence or a stub earns by chance"};
  for (std::size_t index = 1; index < rows.size(); ++index) {
    VerifiedSubmission& row = rows[index];
    const UnearnedPoints found =
        index == 1 ? points_of_empty_program(problem, model, empty)
                   : points_of_starter(problem, model, empty, *row.result,
                                       StarterFunctions(read_part(*assignment.starter, languages)));
    row.breaches = failures_of(problem, *row.result, true);
    std::ranges::copy(found.errors, std::back_inserter(row.breaches));
    for (const std::string& warning : found.warnings)
      unearned.warnings.push_back(fmt::format("the {} {}", row.name, warning));
  }
  verification.checks.push_back(check_times(problem, model, verification));
  if (Check prompts = check_prompts(problem); !prompts.warnings.empty())
    verification.checks.push_back(std::move(prompts));
  if (!unearned.warnings.empty()) verification.checks.push_back(std::move(unearned));
  for (CaseResult& test : model.cases) {
    if (test.passed()) test.evidence.reset();
  }
  verification.submissions = std::move(rows);
}

}  // namespace judge
