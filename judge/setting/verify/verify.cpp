#include "setting/verify/verify.hpp"

#include <deque>

#include "judging/visualizer.hpp"
#include "problem/contest.hpp"
#include "problem/formats/other_judges.hpp"
#include "problem/load.hpp"
#include "setting/verify/data_checks.hpp"
#include "setting/verify/submission_checks.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

/// One problem on its way through verification. It never moves, as its jury refers to its problem.
struct Candidate {
  Verification verification;
  Problem problem;
  std::optional<Jury> jury;

  /// Runs one step unless an earlier one has failed.
  template <typename Step>
  void attempt(const Step& step) {
    try {
      if (verification.failure.empty()) step();
    } catch (const Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      verification.failure = error.what();
    }
  }
};

void open_candidate(Workbench& bench, Candidate& candidate, const ProblemFolder& folder) {
  const Problem& problem = candidate.problem = prepare_problem(bench, folder);
  Verification& verification = candidate.verification;
  verification.name = problem.name;
  verification.title = problem.title;
  verification.format = problem.format;
  if (problem.cases.empty()) {
    throw Error("{}: there are no cases; put NAME.in and NAME.ans files in data/secret/",
                problem.name);
  }
  for (const TestCase& test : problem.cases) verification.case_names.push_back(test.name);
  candidate.jury.emplace(problem, bench.sandbox, bench.toolchain, bench.cache);
}

void add_candidates(Workbench& bench, const fs::path& location, std::deque<Candidate>& candidates) {
  const ProblemFolder whole = open_folder(locate_problem(location));
  std::vector<fs::path> packages = find_packages(whole.root);
  if (packages.empty()) {
    refuse_other_judges_problem(whole.root);
    throw Error(
        "{}: is neither a problem package nor a folder of them; to try a solution on plain "
        "tests, use `judge run`",
        location.native());
  }
  for (const fs::path& package : packages) {
    Candidate& candidate = candidates.emplace_back();
    const bool is_whole = package == whole.root;
    candidate.verification.name = is_whole ? whole.name : package.filename().native();
    candidate.attempt([&] {
      ProblemFolder folder = is_whole ? whole : open_folder(package);
      if (!folder.unpacked) folder.unpacked = whole.unpacked;
      open_candidate(bench, candidate, folder);
    });
  }
}

/// Lets the toolchain see which headers the whole contest shares.
void announce_builds(Toolchain& toolchain, const std::deque<Candidate>& candidates) {
  std::vector<BuildRequest> requests;
  for (const auto& [verification, problem, jury] : candidates) {
    if (!jury) continue;
    for (const JurySubmission& submission : problem.submissions) {
      requests.push_back(jury->submission_request(submission.source, true));
    }
    for (const auto& validators : {problem.deciders(), problem.input_validators}) {
      for (const Validator& one : validators) requests.push_back(jury->tool_request(one.source));
    }
  }
  toolchain.expect(requests);
}

void run_checks(const JuryRunner& runner, Verification& verification) {
  const Problem& problem = runner.jury.problem();
  std::vector<Check> checks(4);
  std::vector<Check> on_submissions;
  const std::vector<std::function<void()>> steps{
      [&] { checks[2] = check_inputs(runner); },
      [&] { on_submissions = check_submissions(runner, verification); },
      [&] { checks[3] = check_outputs(runner); }, [&] { checks[0] = check_package(problem); },
      [&] { checks[1] = check_cases(problem, runner.bench.cache); }};
  runner.bench.pool.for_each(steps.size(), [&](std::size_t index) { steps[index](); });
  std::ranges::move(on_submissions, std::back_inserter(checks));
  verification.checks = std::move(checks);
}

void add_jury_pictures(Workbench& bench, Jury& jury, Verification& verification) {
  bench.pool.for_each(verification.submissions.size(), [&](std::size_t index) {
    std::optional<SubmissionResult>& result = verification.submissions[index].result;
    const ProgramSource& source = jury.problem().submissions.at(index).source;
    if (result) add_pictures(bench, jury, jury.submission_request(source, true), *result, kib(256));
  });
}

}  // namespace

std::vector<Verification> verify(Workbench& bench, std::span<const fs::path> locations,
                                 const VerifyOptions& options) {
  if (options.language) bench.toolchain.prefer(*options.language);
  std::deque<Candidate> candidates;
  for (const fs::path& location : locations) add_candidates(bench, location, candidates);
  announce_builds(bench.toolchain, candidates);

  std::size_t submissions = 0;
  for (const Candidate& candidate : candidates) submissions += candidate.problem.submissions.size();
  bench.observer.begin("Verifying", submissions);
  ResultStore store = open_jury_results(bench.cache);
  std::vector<Verification> results(candidates.size());
  bench.pool.for_each(candidates.size(), [&](std::size_t index) {
    Candidate& candidate = candidates[index];
    candidate.verification.is_strict = options.is_strict;
    candidate.attempt([&] {
      run_checks({bench, *candidate.jury, store, options.all_cases, options.is_fresh},
                 candidate.verification);
      if (options.with_pictures) add_jury_pictures(bench, *candidate.jury, candidate.verification);
    });
    results[index] = std::move(candidate.verification);
    // Its validators each hold a descriptor, and a contest may have hundreds.
    candidate.jury.reset();
  });
  return results;
}

}  // namespace judge
