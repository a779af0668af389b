#include "judging/time_limit.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "problem/glob.hpp"
#include "problem/identity.hpp"

namespace judge {
namespace {

using Side = Expectation::TimeBound;

/// What DOMjudge gives a problem that states no limit.
constexpr Seconds fallback_time_limit{10};

std::optional<TimeMark> slowest_case(const Expectation& rule, const SubmissionResult& result,
                                     Seconds limit, double margin) {
  std::optional<TimeMark> slowest;
  for (const CaseResult& test : result.cases) {
    const bool is_slow = test.verdict == Verdict::TLE;
    // A case that should fit and does not is reported as such, and says nothing of the margin.
    if ((is_slow && rule.time_bound == Side::lower) || !matches_glob(rule.scope, test.name))
      continue;
    const bool was_cut_short = is_slow && shows_margin(test, limit, margin);
    const Seconds cpu = was_cut_short ? limit * margin : test.cpu;
    if (!slowest || cpu > slowest->cpu) {
      slowest = {"", test.name, cpu, was_cut_short, is_slow && test.cpu < limit};
    }
  }
  return slowest;
}

/// Empty for one that cannot be run here.
std::string result_key_of(Engine& engine, CaseJudge& case_judge, const JurySubmission& submission) {
  try {
    const Build built =
        engine.toolchain.build(case_judge.submission_request(submission.source, true));
    return built.program ? built.program->result_key() : "";
  } catch (const MissingLanguage&) {
    return "";
  }
}

/// The problem counts by file stamps, which cost `judge run` next to nothing. When only those have
/// changed, the stored results, which go by content, give the same limit again.
std::string problem_key(Engine& engine, const Problem& problem) {
  Key key("last time limit 1");
  key.add("judge", judge_identity()).add("tier", to_string(engine.sandbox.tier()));
  for (const Language& language : engine.toolchain.languages().all()) {
    key.add("language", language.digest);
  }
  return key.add("problem", identity_of(problem, tree_stamp)).digest();
}

/// Also covers the compilers and libraries, for which the solutions must be built.
std::string time_limit_key(Engine& engine, CaseJudge& case_judge) {
  const Problem& problem = case_judge.problem();
  std::vector<std::string> measured(problem.submissions.size());
  engine.pool.for_each(measured.size(), [&](std::size_t index) {
    if (marks_time_bound(problem.submissions[index], Side::lower)) {
      measured[index] = result_key_of(engine, case_judge, problem.submissions[index]);
    }
  });
  Key key("time limit 4");
  for (const std::string& program : measured) key.add("program", program);
  return key.add("problem", problem_key(engine, problem)).digest();
}

/// Why a measured submission may have had no fair part in the limit.
std::optional<std::string> doubt_about(const JuryRun& run) {
  if (!run.result) return "is skipped";
  if (run.result->verdict == Verdict::CE) return "does not compile";
  if (run.result->verdict == Verdict::JE) return "gets JE";
  if (std::ranges::count(run.result->cases, Verdict::TLE, &CaseResult::verdict) > 0) {
    return fmt::format("does not finish in {}", to_string(measuring_time_limit));
  }
  return std::nullopt;
}

}  // namespace

bool shows_margin(const CaseResult& result, Seconds limit, double margin) {
  constexpr double clock_slack = 0.98;
  return result.cpu < limit * clock_slack || result.cpu >= limit * margin * clock_slack;
}

TimeMarks find_time_marks(const Problem& problem, std::span<const JuryRun> runs, Seconds limit) {
  TimeMarks marks;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const JurySubmission& submission = problem.submissions[index];
    for (const Expectation& rule : submission.expectations) {
      if (rule.time_bound == Side::none || !runs[index].result) continue;
      auto mark = slowest_case(rule, *runs[index].result, limit, problem.time_rule.upper_margin);
      if (!mark || mark->was_idle) continue;
      mark->submission = submission.source.name;
      const bool is_lower = rule.time_bound == Side::lower;
      std::optional<TimeMark>& best = is_lower ? marks.lower : marks.upper;
      if (!best || (is_lower ? mark->cpu > best->cpu : mark->cpu < best->cpu)) best = mark;
    }
  }
  return marks;
}

Seconds least_time_limit(const TimeRule& rule, Seconds slowest) {
  const double steps = std::ceil(slowest * rule.lower_margin / rule.resolution - 1e-9);
  return rule.resolution * std::max(1.0, steps);
}

Seconds infer_time_limit(const JuryRunner& runner, std::span<JuryRun> runs,
                         std::vector<std::string>& warnings) {
  const Problem& problem = runner.case_judge.problem();
  const std::string key = time_limit_key(runner.engine, runner.case_judge);
  const std::string last_key = problem_key(runner.engine, problem);
  const auto is_measured = [&](std::size_t index) {
    return marks_time_bound(problem.submissions[index], Side::lower);
  };
  runner.engine.pool.for_each(runs.size(), [&](std::size_t index) {
    if (is_measured(index)) runs[index] = runner.run(problem.submissions[index], std::nullopt);
  });

  std::vector<std::string> doubts;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    if (const auto doubt = is_measured(index) ? doubt_about(runs[index]) : std::nullopt) {
      doubts.push_back(problem.submissions[index].source.name + " " + *doubt);
    }
  }
  const auto slowest = find_time_marks(problem, runs, measuring_time_limit).lower;
  const Seconds limit =
      slowest ? least_time_limit(problem.time_rule, slowest->cpu) : fallback_time_limit;
  if (!slowest) {
    warnings.push_back(fmt::format(
        "no time limit is stated and no accepted submission can be measured, so it is {}; state "
        "one in problem.yaml or with --time-limit",
        to_string(limit)));
  } else if (!doubts.empty()) {
    warnings.push_back(fmt::format(
        "the time limit of {} may be lower than the jury's: {}", to_string(limit),
        doubts[0] + (doubts.size() > 1
                         ? fmt::format(", and {} more could not be timed", doubts.size() - 1)
                         : "")));
  } else {
    // A doubtful limit is worked out anew each time: a missing language may since have come.
    runner.engine.cache.remember(key, fmt::format("{}", limit.count()));
    runner.engine.cache.remember(last_key, fmt::format("{}", limit.count()));
  }
  return limit;
}

std::optional<Seconds> last_inferred_time_limit(Engine& engine, const Problem& problem) {
  const auto known = parse_number(engine.cache.recall(problem_key(engine, problem)).value_or(""));
  return known ? std::optional(Seconds(*known)) : std::nullopt;
}

void settle_time_limit(Engine& engine, Problem& problem) {
  if (problem.limits.time) return;
  CaseJudge case_judge(problem, engine.sandbox, engine.toolchain, engine.cache);
  const std::string key = time_limit_key(engine, case_judge);
  if (const auto known = parse_number(engine.cache.recall(key).value_or(""))) {
    problem.limits.time = Seconds(*known);
    return;
  }
  ResultStore store = open_jury_results(engine.cache);
  std::vector<JuryRun> runs(problem.submissions.size());
  std::vector<std::string> warnings;
  engine.observer.begin("Timing the jury's solutions", 0);
  problem.limits.time = infer_time_limit({engine, case_judge, store}, runs, warnings);
  for (const JuryRun& run : runs) {
    if (run.result && run.result->verdict == Verdict::JE) throw Error("{}", run.result->message);
  }
  for (const std::string& warning : warnings) engine.observer.warn(warning);
}

}  // namespace judge
