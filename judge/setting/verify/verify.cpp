#include "setting/verify/verify.hpp"

#include <algorithm>
#include <deque>

#include "base/text.hpp"
#include "judging/visualizer.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/other_judges.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/problem_around.hpp"
#include "setting/problem_set.hpp"
#include "setting/verify/assignment/assignment_checks.hpp"
#include "setting/verify/contest_checks.hpp"
#include "setting/verify/data_checks.hpp"
#include "setting/verify/submission_checks.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

/// One problem on its way through verification. It never moves, as its judge refers to its problem.
struct VerifiedPackage {
  Verification verification;
  Problem problem;
  const ProblemSet* set = nullptr;
  /// Absent if the set is one problem, and for a contest's own files.
  const Contest::Entry* entry = nullptr;
  std::optional<fs::path> contest_root;
  std::optional<CaseJudge> case_judge;

  /// Runs one step unless an earlier one has failed.
  void attempt(const std::function<void()>& step) {
    if (!verification.failure.empty()) return;
    verification.failure = failure_of(step);
    std::error_code is_gone;
    const fs::path here = fs::current_path(is_gone);
    const fs::path& root = set->folder.root;
    if (!here.has_relative_path() || !is_within(root, here)) return;
    const fs::path shown = root == here ? "" : root.lexically_relative(here) / "";
    verification.failure = replace_all(verification.failure, (root / "").native(), shown.native());
  }
};

void open_subject(Engine& engine, VerifiedPackage& subject, const ProblemFolder& folder) {
  Verification& verification = subject.verification;
  if (is_assignment(folder.root))
    verification.checks = {check_handed_out(load_problem(folder), engine.toolchain.languages())};
  const Problem& problem = subject.problem = prepare_problem(engine, folder);
  verification.name = problem.name;
  verification.title = problem.title;
  verification.format = problem.format;
  if (problem.cases.empty()) {
    throw Error("{}: there are no cases; put NAME.in and NAME.ans files in data/secret/",
                problem.name);
  }
  for (const TestCase& test : problem.cases) verification.case_names.push_back(test.name);
  subject.case_judge.emplace(problem, engine.sandbox, engine.toolchain, engine.cache);
}

void add_subjects(const ProblemSet& set, const fs::path& location,
                  std::deque<VerifiedPackage>& subjects) {
  const auto add = [&](const std::string& name) -> VerifiedPackage& {
    VerifiedPackage& subject = subjects.emplace_back();
    subject.set = &set;
    subject.verification.name = name;
    return subject;
  };
  if (set.kind == ProblemSet::Kind::problem) {
    if (find_packages(set.folder.root).empty()) {
      refuse_other_judges_problem(set.folder.root);
      refuse_unfinished_assignment(location);
      throw Error(
          "{}: is neither a problem package nor an assignment, nor a folder of them; to try a "
          "solution on plain tests, use `judge run`{}",
          location.native(), suggest_problem_around(set.folder.root));
    }
    add(set.folder.name).contest_root = contest_around(set.folder.root);
  } else if (set.kind == ProblemSet::Kind::contest || !set.failure.empty()) {
    add(set.folder.name).verification.is_contest = true;
  }
  for (const Contest::Entry& entry : set.contest.problems) {
    VerifiedPackage& subject = add(entry.location.filename());
    subject.entry = &entry;
    subject.verification.label = set.label_of(entry);
    subject.contest_root = set.folder.root;
  }
}

void open_subjects(Engine& engine, std::deque<VerifiedPackage>& subjects) {
  engine.pool.for_each(subjects.size(), [&](std::size_t index) {
    VerifiedPackage& subject = subjects[index];
    if (subject.verification.is_contest) return;
    subject.attempt([&] {
      const ProblemSet& set = *subject.set;
      open_subject(engine, subject,
                   subject.entry != nullptr ? set.open(*subject.entry) : set.folder);
    });
  });
  for (VerifiedPackage& contest : subjects) {
    if (!contest.verification.is_contest) continue;
    std::vector<const Problem*> problems;
    for (const VerifiedPackage& subject : subjects) {
      if (subject.set == contest.set && !subject.problem.root.empty())
        problems.push_back(&subject.problem);
    }
    contest.verification = check_contest(engine.observer, *contest.set, problems);
  }
}

/// Lets the toolchain see which headers the whole contest shares.
void announce_builds(Toolchain& toolchain, const std::deque<VerifiedPackage>& subjects) {
  std::vector<BuildRequest> requests;
  for (const VerifiedPackage& subject : subjects) {
    const Problem& problem = subject.problem;
    const std::optional<CaseJudge>& case_judge = subject.case_judge;
    if (!case_judge || problem.assignment) continue;
    for (const JurySubmission& submission : problem.submissions) {
      requests.push_back(case_judge->submission_request(submission.source, true));
    }
    const auto add = [&](const Validator& validator) {
      requests.push_back(case_judge->tool_request(validator.source));
    };
    std::ranges::for_each(problem.deciders(), add);
    std::ranges::for_each(problem.input_validators, add);
  }
  toolchain.expect(requests);
}

void run_checks(const JuryRunner& runner, Verification& verification) {
  const Problem& problem = runner.case_judge.problem();
  if (problem.assignment) return check_assignment(runner, verification);
  std::vector<Check> checks(4);
  std::vector<Check> on_submissions;
  const std::vector<std::function<void()>> steps{
      [&] { checks[2] = check_inputs(runner); },
      [&] { on_submissions = check_submissions(runner, verification); },
      [&] { checks[3] = check_outputs(runner); }, [&] { checks[0] = check_package(problem); },
      [&] { checks[1] = check_cases(problem, runner.engine.cache); }};
  runner.engine.pool.for_each(steps.size(), [&](std::size_t index) { steps[index](); });
  std::ranges::move(on_submissions, std::back_inserter(checks));
  verification.checks = std::move(checks);
}

void add_jury_pictures(Engine& engine, CaseJudge& case_judge, Verification& verification) {
  const Problem& problem = case_judge.problem();
  verification.has_visualizer = problem.output_visualizer || problem.input_visualizer;
  engine.pool.for_each(verification.submissions.size(), [&](std::size_t index) {
    std::optional<SubmissionResult>& result = verification.submissions[index].result;
    const ProgramSource& source = problem.submissions.at(index).source;
    if (result)
      add_pictures(engine, case_judge, case_judge.submission_request(source, true), *result,
                   mib(1));
  });
}

}  // namespace

std::vector<Verification> verify(Engine& engine, std::span<const fs::path> locations,
                                 const VerifyOptions& options) {
  if (options.language) engine.toolchain.prefer(*options.language);
  std::deque<ProblemSet> sets;
  std::deque<VerifiedPackage> subjects;
  for (const fs::path& location : locations) {
    add_subjects(sets.emplace_back(open_problem_set(engine.observer, location)), location,
                 subjects);
  }
  open_subjects(engine, subjects);
  announce_builds(engine.toolchain, subjects);

  std::size_t submissions = 0;
  for (const VerifiedPackage& subject : subjects) submissions += subject.problem.submissions.size();
  engine.observer.begin("Verifying", submissions);
  ResultStore store = open_jury_results(engine.cache);
  std::vector<Verification> results(subjects.size());
  engine.pool.for_each(subjects.size(), [&](std::size_t index) {
    VerifiedPackage& subject = subjects[index];
    subject.verification.is_strict = options.is_strict;
    subject.attempt([&] {
      if (subject.verification.is_contest) return;
      run_checks({engine, *subject.case_judge, store, options.all_cases, options.is_fresh,
                  options.with_evidence},
                 subject.verification);
      if (auto check = check_statements(engine, subject.problem, subject.contest_root)) {
        subject.verification.checks.push_back(std::move(*check));
      }
      if (options.with_evidence && !subject.problem.assignment)
        add_jury_pictures(engine, *subject.case_judge, subject.verification);
    });
    results[index] = std::move(subject.verification);
    // Its validators each hold a descriptor, and a contest may have hundreds.
    subject.case_judge.reset();
  });
  return results;
}

}  // namespace judge
