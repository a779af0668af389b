// The time limit of a problem that states none, and the margins on each side of any limit.
#pragma once

#include <span>

#include "judging/jury_runs.hpp"

namespace judge {

/// What the jury's solutions may take while they are measured.
constexpr Seconds measuring_time_limit{60};

/// The slowest case of a submission, among those that a rule is about.
struct TimeMark {
  std::string submission;
  std::string test;
  Seconds cpu{};
  /// It was stopped, so its real time is longer.
  bool was_cut_short = false;
  /// It ran out of time by waiting, which no limit would cure.
  bool was_idle = false;
};

struct TimeMarks {
  /// The slowest of the submissions that must fit in the limit.
  std::optional<TimeMark> lower;
  /// The fastest of those that must exceed it.
  std::optional<TimeMark> upper;
};

/// Whether a case that ran out of time was stopped at the margin, or was idle.
bool shows_margin(const CaseResult& result, Seconds limit, double margin);

/// `runs` has one place for each of the problem's submissions.
TimeMarks find_time_marks(const Problem& problem, std::span<const JuryRun> runs, Seconds limit);

/// The least limit that the rule allows, given the slowest case that must fit.
Seconds least_time_limit(const TimeRule& rule, Seconds slowest);

/// Measures the submissions that must fit in the limit, putting their results in `runs`, and
/// remembers the limit that follows. Adds to `warnings` what makes that limit doubtful.
Seconds infer_time_limit(const JuryRunner& runner, std::span<JuryRun> runs,
                         std::vector<std::string>& warnings);

/// The limit that was last inferred, unless the problem has changed since. It builds and runs
/// nothing, and so does not notice a new compiler.
std::optional<Seconds> last_inferred_time_limit(Engine& engine, const Problem& problem);

/// Gives the problem a time limit if it has none: the one remembered, unless the jury's solutions
/// or the data have changed since, or else one inferred now.
void settle_time_limit(Engine& engine, Problem& problem);

}  // namespace judge
