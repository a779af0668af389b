#include "setting/verify/submission_checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "judging/expectations.hpp"
#include "judging/scoring.hpp"
#include "problem/glob.hpp"

namespace judge {
namespace {

/// The format only advises on this, as some problems have a best score that nobody reaches.
void advise_on_score(const Problem& problem, const Expectation& rule, const VerifiedSubmission& row,
                     Check& check) {
  if (!rule.best_score || !row.result->score) return;
  const auto best =
      problem.lower_score_is_better ? problem.groups.at(0).min_score : row.result->max_score;
  if (!best || *rule.best_score == (std::abs(*row.result->score - *best) < 1e-6)) return;
  check.warnings.push_back(
      *rule.best_score
          ? fmt::format("{} scores {:g}, short of the best, {:g}", row.name, *row.result->score,
                        *best)
          : fmt::format("{} gets the best score, so it belongs in accepted/", row.name));
}

VerifiedSubmission hold_to_rules(const Problem& problem, const JurySubmission& submission,
                                 JuryRun run, Check& check) {
  VerifiedSubmission row{std::move(run), submission.source.name};
  if (!row.result) return row;
  const auto& cases = row.result->cases;
  const auto faulty = std::ranges::find(cases, Verdict::JE, &CaseResult::verdict);
  if (faulty != cases.end() || row.result->verdict == Verdict::JE) {
    row.breaches.push_back(faulty == cases.end() ? row.result->message
                                                 : faulty->name + ": " + faulty->message);
    return row;
  }
  if (submission.expectations.empty()) {
    check.warnings.push_back(fmt::format(
        "nothing says what {} should get; move it to a folder such as accepted/", row.name));
  }
  for (const Expectation& rule : submission.expectations) {
    if (const auto breach = find_breach(rule, *row.result)) {
      if (std::ranges::count(row.breaches, *breach) == 0) row.breaches.push_back(*breach);
    } else {
      advise_on_score(problem, rule, row, check);
    }
  }
  return row;
}

/// A rule about cases that do not exist would hold whatever the submission did.
std::vector<std::string> unmatched_scopes(const Problem& problem) {
  std::set<std::string> names;
  for (const TestCase& test : problem.cases) {
    for (fs::path name = test.name; name.has_relative_path(); name = name.parent_path())
      names.insert(name);
  }
  for (const TestGroup& group : problem.groups) {
    if (!group.name.empty()) names.insert(group.name);
    if (group.static_check) names.insert(static_check_name(group));
  }
  const std::vector<std::string_view> choices(names.begin(), names.end());
  std::vector<std::string> messages;
  for (const JurySubmission& submission : problem.submissions) {
    for (const Expectation& rule : submission.expectations) {
      const auto is_in_scope = [&](const std::string& name) {
        return matches_glob(rule.scope, name);
      };
      if (std::ranges::any_of(names, is_in_scope)) continue;
      std::string remedy = did_you_mean(rule.scope, choices);
      if (remedy.empty())
        remedy = fmt::format("; write it as in data/, such as \"{}\"", problem.cases.back().name);
      std::string message = fmt::format("{}: \"{}\" matches no case or group{}", rule.origin,
                                        shorten(rule.scope, 60), remedy);
      if (std::ranges::count(messages, message) == 0) messages.push_back(std::move(message));
    }
  }
  return messages;
}

/// How close a stated limit is depends on the machine, so that is only ever a warning.
Check check_margins(const TimeRule& rule, const Verification& verification, Check check) {
  const Seconds limit = verification.time_limit;
  const auto& [lower, upper] = verification.time_marks;
  check.summary = to_string(limit) + (verification.time_limit_is_inferred ? ", inferred" : "");
  // The legacy factor of 5 is a way to choose a limit, not a test of one that the jury chose.
  const double lower_margin =
      rule.is_binding ? rule.lower_margin : std::min(rule.lower_margin, 2.0);
  if (lower && !verification.time_limit_is_inferred && lower->cpu * lower_margin > limit) {
    check.warnings.push_back(fmt::format("{} takes {} on {}; the limit should be {:g} times that",
                                         lower->submission, to_string(lower->cpu), lower->test,
                                         lower_margin));
  }
  if (upper && !upper->was_cut_short && upper->cpu > limit) {
    const bool is_error = rule.is_binding && verification.time_limit_is_inferred;
    (is_error ? check.errors : check.warnings)
        .push_back(fmt::format("{} takes only {}; it should exceed the limit {:g} times over",
                               upper->submission, to_string(upper->cpu), rule.upper_margin));
  }
  return check;
}

}  // namespace

std::vector<Check> check_submissions(const JuryRunner& runner, Verification& verification) {
  const Problem& problem = runner.case_judge.problem();
  std::vector<JuryRun> runs(problem.submissions.size());
  Check timing{.name = "time limit"};
  verification.time_limit_is_inferred = !problem.limits.time;
  const Seconds limit = verification.time_limit =
      problem.limits.time ? *problem.limits.time : infer_time_limit(runner, runs, timing.warnings);
  runner.engine.pool.for_each(runs.size(), [&](std::size_t index) {
    // What was measured stands, unless a case outside the measured ones is over the limit.
    const auto& measured = runs[index].result;
    const auto fits = [&](const CaseResult& test) {
      return test.cpu <= limit || test.verdict == Verdict::TLE;
    };
    const bool was_measured =
        measured && std::ranges::all_of(measured->cases, fits) &&
        !marks_time_bound(problem.submissions[index], Expectation::TimeBound::upper);
    if (!was_measured) runs[index] = runner.run(problem.submissions[index], limit);
  });
  verification.time_marks = find_time_marks(problem, runs, limit);

  Check check{.name = "submissions", .errors = unmatched_scopes(problem)};
  const auto skipped = std::ranges::count_if(runs, [](const JuryRun& run) { return !run.result; });
  check.summary = fmt::format("{} judged", std::ssize(runs) - skipped);
  if (skipped > 0) check.warnings.push_back(count_of(skipped, "submission") + " skipped");
  for (std::size_t index = 0; index < runs.size(); ++index) {
    verification.submissions.push_back(
        hold_to_rules(problem, problem.submissions[index], std::move(runs[index]), check));
  }
  return {check_margins(problem.time_rule, verification, std::move(timing)), std::move(check)};
}

}  // namespace judge
