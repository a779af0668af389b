#include "setting/stress/differential_tester.hpp"

#include <atomic>

#include "base/text.hpp"
#include "judging/reference_answers.hpp"
#include "testdata/generate/solutions.hpp"
#include "testdata/input_shape.hpp"
#include "testdata/plan/planned_problem.hpp"

namespace judge {
namespace {

// Taking an input apart costs about 100 bytes for each of its values.
constexpr std::ptrdiff_t most_values_to_shrink = 500'000;

fs::path existing(const fs::path& path) {
  if (!fs::exists(path)) throw Error("{}: there is no such file", path.native());
  return path;
}

}  // namespace

TestCase pattern_case(const Problem& problem) {
  const auto secret =
      std::find_if(problem.cases.rbegin(), problem.cases.rend(),
                   [](const TestCase& test) { return test.name.starts_with("secret/"); });
  if (secret != problem.cases.rend()) return *secret;
  return problem.cases.empty() ? TestCase() : problem.cases.back();
}

DifferentialTester::DifferentialTester(Engine& engine, const Problem& problem,
                                       const SearchOptions& options, SizeSchedule schedule)
    : engine_(engine),
      problem_(problem),
      options_(options),
      case_judge_(problem, engine.sandbox, engine.toolchain, engine.cache),
      checker_(case_judge_, engine.sandbox),
      shape_(options.shape ? std::make_shared<shape::Shape>(shape::load(*options.shape))
                           : shape::load_for(problem)),
      plan_(fs::exists(generators_file(problem.root)) ? load_plan(problem) : GenerationPlan()),
      generators_(case_judge_, engine.sandbox, plan_),
      supply_(families(), options.seed, schedule),
      pattern_(pattern_case(problem)) {}

std::vector<InputFamily> DifferentialTester::families() {
  if (options_.max_size && (options_.generator || !shape_)) {
    throw Error("--max-size applies only to inputs that come from a shape");
  }
  if (options_.generator) return {family_of(generators_, existing(*options_.generator))};
  if (shape_) {
    return families_of(*shape_, options_.shape ? "" : std::string(shape::file_name),
                       options_.max_size);
  }
  auto families = families_of(generators_, plan_, problem_);
  if (!families.empty()) return families;
  throw Error("there is nothing to make inputs from; pass --input SHAPE or --generator PROGRAM");
}

const Program& DifferentialTester::build_reference() {
  if (options_.reference) {
    BuildRequest request = case_judge_.own_program_request(existing(*options_.reference));
    request.allowed_languages.clear();
    Build built = engine_.toolchain.build(request);
    if (!built.program)
      throw Error("the reference {} does not build:\n{}", options_.reference->native(),
                  built.diagnostics);
    return reference_.emplace(std::move(*built.program));
  }
  InheritedSettings settings;
  for (const PlannedCase& planned : plan_.cases) {
    const auto& solution = planned.rule->settings.solution;
    if (planned.role == CaseRole::judged && solution && !solution->empty())
      settings.solution = solution;
  }
  if (!settings.solution &&
      std::ranges::none_of(problem_.submissions, &JurySubmission::is_accepted)) {
    throw Error("there is no correct solution to compare with; pass --reference PROGRAM");
  }
  return reference_.emplace(Solutions(case_judge_, engine_.toolchain).for_case(settings));
}

TestCase DifferentialTester::case_of(const SolvedInput& solved) const {
  TestCase test = pattern_;
  test.name = "fresh input";
  test.input = solved.input.path();
  test.answer = solved.answer ? std::optional(solved.answer.path()) : std::nullopt;
  return test;
}

CaseResult DifferentialTester::add_answer(SolvedInput& solved) {
  ReferenceRun run =
      run_reference(case_judge_, *reference_, case_of(solved),
                    {.can_drop_input = true, .starts_warm = engine_.settings.starts_warm});
  solved.answer = std::move(run.answer);
  return std::move(run.result);
}

// Only an input on which something fails is worth the validators' time.
bool DifferentialTester::is_valid(const SolvedInput& solved) {
  return !checker_.check(case_of(solved), snapshot_raw(solved.input));
}

SharedInput DifferentialTester::solve(const InputTicket& ticket) {
  auto solved =
      std::make_shared<SolvedInput>(supply_.make(ticket), Fd(), supply_.command_of(ticket));
  const CaseResult result = add_answer(*solved);
  if (!result.failed()) return solved;
  if (!is_valid(*solved)) return nullptr;
  const bool ran_out = result.verdict == Verdict::TLE || result.verdict == Verdict::MLE;
  if (result.verdict == Verdict::JE || (!ran_out && ticket.family == 0)) {
    throw Error("the reference itself gets {} ({}) on this input:\n{}", to_string(*result.verdict),
                result.message, shorten(solved->input.read(kib(1)), 600));
  }
  supply_.stay_below(ticket.size);
  engine_.observer.warn(fmt::format("the reference gets {} on larger inputs, so those are left out",
                                    to_string(*result.verdict)));
  return nullptr;
}

std::size_t DifferentialTester::for_each_input(
    const Deadline& deadline, std::size_t most,
    const std::function<bool(std::size_t, const SharedInput&)>& visit) {
  std::atomic<std::size_t> visited = 0;
  std::atomic<bool> is_over = false;
  supply_.start_over();
  engine_.observer.begin("Searching", 0);
  engine_.pool.for_each(engine_.pool.jobs(), [&](std::size_t) {
    try {
      do {
        const InputTicket ticket = supply_.next();
        if (ticket.number >= most) break;
        const SharedInput solved = solve(ticket);
        if (!solved) continue;
        if (!visit(ticket.number, solved)) is_over = true;
        engine_.observer.advance(fmt::format("{}, {:.0f} s left", count_of(++visited, "input"),
                                             std::max(0.0, deadline.left().count())));
      } while (!is_over && !deadline.has_passed());
    } catch (...) {
      is_over = true;
      throw;
    }
  });
  if (visited == 0) throw Error("the reference solved none of the fresh inputs; make them smaller");
  return visited;
}

std::optional<Counterexample> DifferentialTester::failure_on(const Program& program,
                                                             const SharedInput& solved,
                                                             std::optional<Seconds> time_limit) {
  auto output = std::make_shared<Fd>();
  CaseResult result = case_judge_.judge(program, case_of(*solved),
                                        {.time_limit = time_limit,
                                         .starts_warm = engine_.settings.starts_warm,
                                         .output = output.get()});
  if (!result.failed()) return std::nullopt;
  return Counterexample{solved, std::move(result), std::move(output)};
}

std::optional<Counterexample> DifferentialTester::find_failure(const Program& program,
                                                               const SharedInput& solved,
                                                               std::optional<Seconds> time_limit) {
  auto found = failure_on(program, solved, time_limit);
  if (!found || is_valid(*solved)) return found;
  engine_.observer.warn("the input validators reject some of the fresh inputs, which are left out");
  return std::nullopt;
}

Seconds DifferentialTester::short_time_limit(const CaseResult& failure) const {
  const Seconds limit = *problem_.limits.time;
  const Seconds needed = failure.verdict == Verdict::TLE ? Seconds(0) : 3 * failure.cpu;
  return std::min(limit, std::max({limit / 8, needed, Seconds(0.25)}));
}

Counterexample DifferentialTester::shrink(const Program& program, Counterexample found,
                                          const Deadline& deadline) {
  std::string input = found.solved->input.read(found.solved->input.size());
  const auto is_separator = [](char c) { return c == ' ' || c == '\n'; };
  if (!shape_ || std::ranges::count_if(input, is_separator) > most_values_to_shrink) return found;

  // Every step of a time-out would cost the whole limit, so only the last is held to that.
  const bool times_out = found.result.verdict == Verdict::TLE;
  const Seconds limit = short_time_limit(found.result);
  Counterexample best = found;
  const auto same_failure = [&](const std::string& text) -> std::optional<Counterexample> {
    auto solved = std::make_shared<SolvedInput>(Fd::sealed(text));
    if (add_answer(*solved).failed()) return std::nullopt;
    auto failure = failure_on(program, solved, limit);
    if (!failure || failure->result.verdict != found.result.verdict || !is_valid(*solved))
      return std::nullopt;
    return failure;
  };
  const auto first_failing = [&](std::span<const std::string> texts) -> std::optional<std::size_t> {
    std::vector<std::optional<Counterexample>> failures(texts.size());
    engine_.pool.for_each(texts.size(),
                          [&](std::size_t i) { failures[i] = same_failure(texts[i]); });
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (!failures[i]) continue;
      best = std::move(*failures[i]);
      return i;
    }
    return std::nullopt;
  };
  shape::shrink(*shape_, std::move(input),
                {first_failing, engine_.pool.jobs(), [&] { return deadline.has_passed(); }});
  if (!times_out || best.solved == found.solved) return best;
  auto confirmed = failure_on(program, best.solved, std::nullopt);
  return confirmed && confirmed->result.verdict == Verdict::TLE ? std::move(*confirmed) : found;
}

}  // namespace judge
