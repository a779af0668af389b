#include "setting/stress/stress.hpp"

#include "setting/stress/differential_tester.hpp"
#include "setting/stress/save.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

// The bytes are about what a fast program reads in the time that it takes to start one.
constexpr Pace stress_pace{.wait = 40, .bytes_per_run = kib(64)};

Problem problem_to_stress(Workbench& bench, const StressOptions& options) {
  const fs::path location = problem_location(options.problem, options.submission);
  Problem problem;
  try {
    problem = open_problem(bench, location);
  } catch (const NoTestsFound&) {
    problem = open_without_tests(bench, location);
  }
  options.checking.apply_to(problem);
  return problem;
}

struct Search {
  std::optional<Counterexample> found;
  /// The place of its input in the supply.
  std::size_t number = SIZE_MAX;
  std::size_t comparisons = 0;
};

// The failure that comes first in the supply, whichever thread meets it first.
Search search(Arena& arena, const Program& program, const Deadline& deadline, std::size_t most) {
  Search result;
  std::mutex mutex;
  result.comparisons =
      arena.explore(deadline, most, [&](std::size_t number, const SharedInput& solved) {
        auto found = arena.attack(program, solved);
        if (!found) return true;
        const std::lock_guard lock(mutex);
        if (number < result.number) result = {std::move(found), number};
        return false;
      });
  return result;
}

// Shrinking can stick where no one step keeps the failure. If the bug is easy to hit and the result
// is small, yet more than one takes in at a glance, a new start often ends lower.
Counterexample shrink_well(Arena& arena, const Program& program, const Search& first,
                           const Deadline& deadline) {
  constexpr Bytes glance{40};
  Counterexample best = arena.shrink(program, *first.found, deadline);
  if (!arena.can_shrink() || best.result.verdict == Verdict::TLE || first.number > 500) return best;
  for (int start = 0; start < 2 && !deadline.has_passed(); ++start) {
    const Bytes size = best.solved->input.size();
    if (size <= glance || size > kib(1)) break;
    const Search again = search(arena, program, deadline, 24 + 2 * first.number);
    if (!again.found || again.found->result.verdict != best.result.verdict) continue;
    Counterexample other = arena.shrink(program, *again.found, deadline);
    if (other.solved->input.size() < size) best = std::move(other);
  }
  return best;
}

}  // namespace

StressResult stress(Workbench& bench, const StressOptions& options) {
  require_submission(options.submission);
  const Problem problem = problem_to_stress(bench, options);
  if (options.search.save) require_savable(problem);
  Arena arena(bench, problem, options.search, stress_pace);

  bench.observer.begin("Compiling", 0);
  Build built;
  std::string reference_key;
  bench.pool.for_each(2, [&](std::size_t job) {
    if (job == 0) reference_key = arena.build_reference().key;
    if (job == 1)
      built = bench.toolchain.build(arena.jury().own_program_request(options.submission));
  });
  StressResult result{.seed = options.search.seed};
  if (!built.program) {
    result.diagnostics = built.diagnostics;
    return result;
  }
  if (built.program->key == reference_key) {
    throw Error("the submission is the reference itself; name another with --reference");
  }

  const Deadline searching(options.search.budget);
  const Search first = search(arena, *built.program, searching, options.search.max_inputs);
  result.comparisons = first.comparisons;
  result.searching = searching.elapsed();
  if (!first.found) return result;
  if (first.found->result.verdict == Verdict::JE) throw Error("{}", first.found->result.message);

  bench.observer.begin("Shrinking", 0);
  const Deadline shrinking(std::max(options.search.budget, Seconds(5)));
  result.first_size = first.found->solved->input.size();
  result.found = shrink_well(arena, *built.program, first, shrinking);
  result.shrinking = shrinking.elapsed();
  if (options.search.save) {
    result.saved = save_cases(bench, problem, {&result.found->solved, 1}, "stress",
                              options.search.reference.has_value());
  }
  return result;
}

}  // namespace judge
