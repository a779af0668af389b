// How long a submission may run, and when it gets a second run. The machine's load must not change
// a verdict, so a time-out that load may have caused is tried again alone. Nothing here runs
// anything.
#pragma once

#include <optional>

#include "sandbox/run.hpp"

namespace judge {

/// When the sandbox stops one run.
struct RunTiming {
  Seconds cpu{};
  Seconds wall{};
  /// No other run shares the machine with it.
  bool alone = false;

  bool operator==(const RunTiming&) const = default;
};

struct TimingPolicy {
  /// Programs on neighbouring cores can slow one another by about this much, through shared caches
  /// or a shared physical core.
  static constexpr double crowding = 1.5;

  /// The limit that decides the verdict.
  Seconds limit{};
  /// See CaseOptions::overrun.
  double overrun = 1;
  /// The CPU time that an interactor may take.
  Seconds interactor_limit{};

  /// It goes on past the limit, to show whether the program is only narrowly late.
  RunTiming first_run() const;
  /// Nothing if the first run stands. `interactor_busy` is the processor time that the interactor
  /// used or waited for.
  std::optional<RunTiming> rerun_after(const Outcome& first, Seconds interactor_busy = {}) const;
  /// Whether the rerun takes the first run's place.
  bool rerun_counts(const Outcome& first, const Outcome& rerun) const;
};

}  // namespace judge
