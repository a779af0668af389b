#include "setting/stress/stress.hpp"

#include "setting/stress/differential_tester.hpp"
#include "setting/stress/save.hpp"
#include "testdata/input_shape.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

// The bytes are about what a fast program reads in the time that it takes to start one.
constexpr SizeSchedule stress_schedule{.wait = 40, .bytes_per_run = kib(64)};

/// A plain folder has no inputs or solution but those that lie in it under their customary names.
void require_inputs_and_reference(const Problem& folder, const StressOptions& options) {
  const SearchOptions& search = options.search;
  const std::string beside = "beside " + options.submission.native();
  if (!search.shape && !search.generator && !shape::load_for(folder)) {
    throw Error(
        "there is nothing to make inputs from; {} input.yaml {}, or pass --input SHAPE or "
        "--generator PROGRAM",
        fs::exists(folder.root / "input.yml") ? "rename input.yml to" : "save",
        options.problem ? "in " + options.problem->native() : beside);
  }
  if (!search.reference) {
    throw Error(
        "there is no correct solution to compare with; save one as brute.py, brute.cpp or the like "
        "{}, or pass --reference PROGRAM",
        beside);
  }
}

Problem problem_to_stress(Engine& engine, const StressOptions& options) {
  const fs::path location = problem_location(options.problem, options.submission);
  refuse_assignment(location, "stress");
  Problem problem;
  try {
    problem = open_problem(engine, location);
  } catch (const NoTestsFound&) {
    problem = open_without_tests(engine, location);
  }
  options.checking.apply_to(problem);
  if (problem.layout.is_loose) require_inputs_and_reference(problem, options);
  return problem;
}

struct Search {
  std::optional<Counterexample> found;
  /// The place of its input in the supply.
  std::size_t number = SIZE_MAX;
};

// Keeps the failure that comes first among the inputs, whichever thread meets it first.
DifferentialTester::Visit keep_first_failure(DifferentialTester& tester, const Program& program,
                                             Search& result) {
  return
      [&, mutex = std::make_shared<std::mutex>()](std::size_t number, const SharedInput& solved) {
        auto found = tester.find_failure(program, solved);
        if (!found) return true;
        const std::lock_guard lock(*mutex);
        if (number < result.number) result = {std::move(found), number};
        return false;
      };
}

// A small counterexample tells more than a huge one, so those get their chance first.
Search search(DifferentialTester& tester, const Program& program, const SearchOptions& options,
              StressResult& result) {
  Search first;
  const auto visit = keep_first_failure(tester, program, first);
  const Deadline whole(options.budget);
  result.comparisons = tester.for_each_input(Deadline(std::min(options.budget * 0.3, Seconds(10))),
                                             options.max_inputs, visit);
  if (!first.found) {
    result.full_size = tester.for_each_full_size_input(
        Deadline(std::max(whole.left(), options.budget / 2)), visit);
  }
  if (!first.found && !whole.has_passed()) {
    result.comparisons += tester.for_each_input(whole, options.max_inputs, visit);
  }
  result.searching = whole.elapsed();
  return first;
}

// Shrinking can stick where no one step keeps the failure. If the bug is easy to hit and the result
// is small, yet more than one takes in at a glance, a new start often ends lower.
Counterexample shrink_well(DifferentialTester& tester, const Program& program, const Search& first,
                           const Deadline& deadline) {
  constexpr Bytes glance{40};
  Counterexample best = tester.shrink(program, *first.found, deadline);
  if (!tester.can_shrink(best) || first.number > 500) return best;
  for (int start = 0; start < 2 && !deadline.has_passed(); ++start) {
    const Bytes size = best.solved->input.size();
    if (size <= glance || size > kib(1)) break;
    Search again;
    tester.start_over();
    tester.for_each_input(deadline, 24 + 2 * first.number,
                          keep_first_failure(tester, program, again));
    if (!again.found || again.found->result.verdict != best.result.verdict) continue;
    Counterexample other = tester.shrink(program, *again.found, deadline);
    if (other.solved->input.size() < size) best = std::move(other);
  }
  return best;
}

}  // namespace

StressResult stress(Engine& engine, const StressOptions& options) {
  require_submission(options.submission);
  const Problem problem = problem_to_stress(engine, options);
  if (options.search.save) require_savable(problem);
  DifferentialTester tester(engine, problem, options.search, stress_schedule);

  engine.observer.begin("Compiling", 0);
  Build built;
  std::string reference_key;
  engine.pool.for_each(2, [&](std::size_t job) {
    if (job == 0) reference_key = tester.build_reference().key;
    if (job == 1)
      built = engine.toolchain.build(tester.case_judge().own_program_request(options.submission));
  });
  StressResult result{.seed = options.search.seed};
  if (!built.program) {
    result.diagnostics = built.diagnostics;
    return result;
  }
  if (built.program->key == reference_key) {
    throw Error("the submission is the reference itself; name another with --reference");
  }

  const Search first = search(tester, *built.program, options.search, result);
  result.seed_use = tester.check_seed_use(first.found ? first.found->solved : nullptr);
  if (!first.found) return result;
  if (first.found->result.verdict == Verdict::JE) throw Error("{}", first.found->result.message);

  engine.observer.begin("Shrinking", 0);
  const Deadline shrinking(std::max(options.search.budget, Seconds(5)));
  result.first_size = first.found->solved->input.size();
  result.found = shrink_well(tester, *built.program, first, shrinking);
  result.shrinking = shrinking.elapsed();
  if (options.search.save) {
    result.saved = save_cases(engine, tester, {&result.found->solved, 1}, "stress");
  }
  return result;
}

}  // namespace judge
