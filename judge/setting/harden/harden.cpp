#include "setting/harden/harden.hpp"

#include <atomic>
#include <numeric>

#include "base/temp_dir.hpp"
#include "setting/harden/candidates.hpp"
#include "setting/harden/cover.hpp"
#include "setting/stress/save.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

// Each input meets many programs, so few are made; the large ones must still get their turn.
constexpr Pace harden_pace{.wait = 12, .bytes_per_run = mib(1)};

// By when, as a share of the budget, each stage ends. The last has the rest.
constexpr double end_of_screening = 0.6;
constexpr double end_of_search = 0.85;

class Hardener {
 public:
  Hardener(Workbench& bench, const Problem& problem, const HardenOptions& options)
      : bench_(bench),
        problem_(problem),
        options_(options),
        arena_(bench, problem, options.search, harden_pace),
        result_{.seed = options.search.seed} {}

  HardenResult run() && {
    bench_.observer.begin("Compiling", 0);
    arena_.build_reference();
    gather_suspects();
    const Deadline whole(options_.search.budget);
    screen(Deadline(options_.search.budget * end_of_screening));
    if (survivors_.empty() && result_.caught == 0) {
      throw Error("no program was tried: {} did not build, and the time ran out for {}",
                  result_.unbuilt, result_.untried);
    }
    if (!survivors_.empty()) {
      search(Deadline(std::max(whole.left() - options_.search.budget * (1 - end_of_search),
                               options_.search.budget / 10)));
    }
    for (const Survivor& survivor : survivors_) {
      if (survivor.broken || !survivor.suspect->is_known_wrong) continue;
      result_.passing_submissions.push_back(survivor.suspect->name.program);
    }
    result_.unbroken =
        std::erase_if(survivors_, [](const Survivor& survivor) { return !survivor.broken; }) -
        result_.passing_submissions.size();
    choose_closing_inputs();
    explain_holes(Deadline(std::max(whole.left(), options_.search.budget / 10)));
    return std::move(result_);
  }

 private:
  struct Survivor {
    const Suspect* suspect = nullptr;
    std::optional<Counterexample> broken;
  };

  void gather_suspects() {
    if (options_.class_programs) {
      for (const ProgramSource& program :
           options_.class_programs(arena_.jury().problem(), scratch_.path())) {
        suspects_.push_back({{program.name}, arena_.jury().submission_request(program)});
      }
      return;
    }
    std::vector<ProgramSource> solutions;
    solutions.reserve(options_.solutions.size());
    for (const fs::path& file : options_.solutions) solutions.push_back({file.filename(), file});
    if (solutions.empty()) solutions.push_back(plainest_solution(problem_));
    suspects_ = wrong_jury_submissions(arena_.jury());
    for (const ProgramSource& solution : solutions) {
      const fs::path folder = scratch_.path() / std::to_string(&solution - solutions.data());
      std::ranges::move(mutants_of(bench_, arena_.jury(), solution, folder),
                        std::back_inserter(suspects_));
    }
    std::ranges::stable_partition(suspects_, [](const Suspect& suspect) {
      return suspect.is_known_wrong || suspect.program;
    });
  }

  // Small cases go first, since most programs fall at one of those.
  bool passes_data(const Suspect& suspect, const std::vector<std::size_t>& order) {
    return std::ranges::none_of(order, [&](std::size_t i) {
      CaseOptions options{.evidence = false};
      if (suspect.usual_times) {
        // A mutant so much slower than its original is going round in circles.
        options.time_limit =
            std::min(*problem_.limits.time, 10 * (*suspect.usual_times)[i] + Seconds(0.1));
      }
      return arena_.jury().judge(*suspect.program, problem_.cases[i], options).failed();
    });
  }

  void build(Suspect& suspect) {
    try {
      if (!suspect.program) suspect.program = bench_.toolchain.build(suspect.request).program;
    } catch (const MissingLanguage& missing) {
      bench_.observer.warn(missing.what());
    }
  }

  void screen(const Deadline& deadline) {
    std::vector<std::size_t> order(problem_.cases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](std::size_t i) { return fs::file_size(problem_.cases[i].input); });
    std::vector<BuildRequest> builds;
    for (const Suspect& suspect : suspects_) {
      if (!suspect.program) builds.push_back(suspect.request);
    }
    bench_.toolchain.expect(builds);

    enum class Fate { untried, unbuilt, caught, survived };
    std::vector<Fate> fates(suspects_.size());
    bench_.observer.begin("Judging on the data", suspects_.size());
    bench_.pool.for_each(suspects_.size(), [&](std::size_t i) {
      if (deadline.has_passed()) return;
      Suspect& suspect = suspects_[i];
      build(suspect);
      fates[i] = !suspect.program              ? Fate::unbuilt
                 : passes_data(suspect, order) ? Fate::survived
                                               : Fate::caught;
      bench_.observer.advance(suspect.name.program);
    });
    result_.untried = std::ranges::count(fates, Fate::untried);
    result_.unbuilt = std::ranges::count(fates, Fate::unbuilt);
    result_.caught = std::ranges::count(fates, Fate::caught);
    for (std::size_t i = 0; i < fates.size(); ++i) {
      if (fates[i] == Fate::survived) survivors_.push_back({&suspects_[i]});
    }
  }

  // A judge error proves nothing against a program.
  std::optional<Counterexample> attack(const Survivor& survivor, const SharedInput& solved,
                                       std::optional<Seconds> time_limit = std::nullopt) {
    auto found = arena_.attack(*survivor.suspect->program, solved, time_limit);
    if (!found || found->result.verdict != Verdict::JE) return found;
    bench_.observer.warn(found->result.message);
    return std::nullopt;
  }

  void search(const Deadline& deadline) {
    std::vector<std::atomic<bool>> is_broken(survivors_.size());
    std::atomic<std::size_t> standing = survivors_.size();
    result_.inputs = arena_.explore(
        deadline, options_.search.max_inputs, [&](std::size_t, const SharedInput& solved) {
          for (std::size_t i = 0; i < survivors_.size() && !deadline.has_passed(); ++i) {
            auto found = is_broken[i] ? std::nullopt : attack(survivors_[i], solved);
            if (!found || is_broken[i].exchange(true)) continue;
            survivors_[i].broken = std::move(found);
            --standing;
          }
          return standing > 0;
        });
  }

  // A quick look, in which a time-out does not count.
  std::optional<Counterexample> try_quickly(const Survivor& survivor, const SharedInput& solved) {
    auto found = attack(survivor, solved, arena_.short_time_limit(survivor.broken->result));
    return found && found->result.verdict != Verdict::TLE ? found : std::nullopt;
  }

  // From the inputs as they were found: unshrunk, each catches more.
  void choose_closing_inputs() {
    std::vector<SharedInput> inputs;
    for (const Survivor& survivor : survivors_) {
      if (std::ranges::count(inputs, survivor.broken->solved) == 0)
        inputs.push_back(survivor.broken->solved);
    }
    std::ranges::stable_sort(inputs, {},
                             [](const SharedInput& solved) { return solved->input.size(); });
    std::vector<std::vector<std::size_t>> choices(survivors_.size());
    bench_.observer.begin("Choosing cases", survivors_.size());
    bench_.pool.for_each(survivors_.size(), [&](std::size_t hole) {
      const Survivor& survivor = survivors_[hole];
      for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (inputs[i] == survivor.broken->solved || try_quickly(survivor, inputs[i]))
          choices[hole].push_back(i);
      }
      bench_.observer.advance(survivor.suspect->name.program);
    });
    for (const std::size_t i : fewest_closing(choices)) result_.closing.push_back(inputs[i]);
  }

  // One shrunk input often shows several holes, which saves shrinking for each.
  void explain_holes(const Deadline& deadline) {
    std::vector<SharedInput> shrunk;
    bench_.observer.begin("Shrinking", survivors_.size());
    for (const Survivor& survivor : survivors_) {
      std::optional<Counterexample> proof;
      for (std::size_t i = 0; i < shrunk.size() && !proof && !deadline.has_passed(); ++i) {
        proof = try_quickly(survivor, shrunk[i]);
      }
      if (!proof) {
        const Deadline share(std::min(deadline.left(), options_.search.budget / 20));
        proof = arena_.shrink(*survivor.suspect->program, *survivor.broken, share);
        if (proof->solved->input.size() < kib(1)) shrunk.push_back(proof->solved);
      }
      result_.holes.push_back({survivor.suspect->name, std::move(*proof)});
      bench_.observer.advance(survivor.suspect->name.program);
    }
    std::ranges::stable_sort(result_.holes, {}, [](const Hole& hole) {
      return std::tie(hole.suspect.program, hole.suspect.line);
    });
  }

  Workbench& bench_;
  const Problem& problem_;
  const HardenOptions& options_;
  Arena arena_;
  TempDir scratch_;
  std::vector<Suspect> suspects_;
  std::vector<Survivor> survivors_;
  HardenResult result_;
};

}  // namespace

HardenResult harden(Workbench& bench, const HardenOptions& options) {
  const Problem problem = open_problem(bench, options.problem);
  if (options.search.save) require_savable(problem);
  HardenResult result = Hardener(bench, problem, options).run();
  if (options.search.save) {
    result.saved =
        save_cases(bench, problem, result.closing, "harden", options.search.reference.has_value());
  }
  return result;
}

}  // namespace judge
