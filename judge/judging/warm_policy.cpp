#include "judging/warm_policy.hpp"

#include "judging/crash.hpp"

namespace judge {

// An assignment's drivers are started once for a whole class.
bool is_worth_starting_warm(const Settings& settings, const Problem& problem, std::size_t cases) {
  constexpr std::size_t fewest_cases = 3;
  return settings.starts_warm && (problem.assignment || cases >= fewest_cases);
}

std::string_view audience_of(const TestCase& test) {
  return test.full_feedback ? "visible" : "hidden";
}

RunTiming warm_timing(Seconds limit) {
  return {.cpu = limit / TimingPolicy::crowding, .wall = limit};
}

bool warm_run_counts(const Outcome& run, Seconds limit, const RunRules& rules) {
  const bool is_far_inside_limits =
      run.stop == Stop::none && run.cpu + run.spared_cpu <= warm_timing(limit).cpu &&
      (run.peak_memory + run.spared_memory).count <= rules.memory.count / 4 * 3;
  const bool lacked_something = run.refused_allocation || was_refused_a_task(run.errors) ||
                                out_of_memory_sign(run, rules) != nullptr;
  return is_far_inside_limits && !lacked_something && run.forbidden_action.empty() &&
         run.refused_action.empty();
}

}  // namespace judge
