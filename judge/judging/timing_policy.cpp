#include "judging/timing_policy.hpp"

#include <algorithm>

namespace judge {
namespace {

bool is_narrowly_late(const Outcome& run, Seconds limit) {
  return run.cpu > limit && run.cpu < TimingPolicy::crowding * limit;
}

}  // namespace

RunTiming TimingPolicy::first_run() const {
  return {.cpu = limit * std::max(crowding, overrun), .wall = 2 * limit * overrun + Seconds(1)};
}

std::optional<RunTiming> TimingPolicy::rerun_after(const Outcome& first,
                                                   Seconds interactor_busy) const {
  const Seconds wall = first_run().wall;
  const bool kept_waiting = first.stop == Stop::idle && interactor_busy > wall / 4;
  const bool crowded_out =
      first.stop == Stop::starved || (first.stop == Stop::idle && first.starved > wall / 4);
  if (!is_narrowly_late(first, limit) && !kept_waiting && !crowded_out) return std::nullopt;
  return RunTiming{
      .cpu = limit * overrun, .wall = kept_waiting ? wall + interactor_limit : wall, .alone = true};
}

// If it is late again, the run that was not cut short says more.
bool TimingPolicy::rerun_counts(const Outcome& first, const Outcome& rerun) const {
  return !is_narrowly_late(first, limit) || rerun.stop != Stop::cpu;
}

}  // namespace judge
