#include "classroom/gradescope/container.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr long long longest_minutes = 40;
constexpr Bytes least_for_interactor = mib(64);

Bytes remainder_of(Bytes whole, Bytes taken) {
  constexpr Bytes least = mib(16);
  if (whole < taken + least) return least;
  return mib((whole.count - taken.count) / mib(1).count);
}

// The judge itself, and what it keeps in memory for a run: the input, the output and scratch files.
Bytes overhead_of(const Problem& problem) {
  Bytes input;
  for (const TestCase& test : problem.cases)
    input = std::max(input, Bytes{fs::file_size(test.input)});
  const Bytes output = problem.limits.output;
  return mib(48) + input + output + std::max(output, mib(64));
}

// On half a core. An endless loop is stopped at 1.5 times the limit, and a program that waits
// at twice the limit and a second.
Seconds worst_time_of(const Problem& problem) {
  constexpr Seconds compiling{60};
  const Seconds limit = problem.limits.time.value();
  const Seconds each = std::max(3 * limit, 2 * limit + Seconds(1)) * problem.limits.passes;
  return compiling + each * static_cast<double>(problem.cases.size());
}

}  // namespace

Container Container::of(std::optional<long long> megabytes, std::optional<long long> minutes) {
  Container container;
  container.megabytes = megabytes.value_or(container.megabytes);
  container.minutes = minutes.value_or(container.minutes);
  if (container.megabytes < 384 || container.megabytes > 1'000'000) {
    throw Error("--container-memory is {}; give it in MB, from 384", container.megabytes);
  }
  if (container.minutes < 1 || container.minutes > longest_minutes) {
    throw Error("--container-minutes is {}; give a value from 1 to {}", container.minutes,
                longest_minutes);
  }
  return container;
}

Seconds Container::deadline() const { return std::chrono::minutes(minutes) - Seconds(30); }

ProblemLimits Container::limits_for(const Problem& problem) const {
  const Bytes whole{static_cast<std::uint64_t>(megabytes) * 1'000'000};
  const Bytes room = remainder_of(whole, overhead_of(problem));
  ProblemLimits limits = problem.limits;
  limits.compilation_memory = std::min(limits.compilation_memory, remainder_of(whole, mib(96)));
  // An interactor runs beside the program, and any other validator after it.
  limits.memory =
      std::min(limits.memory, problem.interactor ? remainder_of(room, least_for_interactor) : room);
  limits.validation_memory = std::min(
      limits.validation_memory, problem.interactor ? remainder_of(room, limits.memory) : room);
  return limits;
}

std::vector<std::string> Container::warnings_on(const Problem& problem) const {
  std::vector<std::string> warnings;
  if (const Bytes fitting = limits_for(problem).memory; fitting < problem.limits.memory) {
    warnings.push_back(fmt::format(
        "the memory limit of {} does not fit in Gradescope's {} MB, so a program that needs more "
        "than {} will get no mark; export with --memory-limit {}, or give the autograder more "
        "memory "
        "there and say so with --container-memory",
        to_string(problem.limits.memory), megabytes, to_string(fitting),
        fitting.count / mib(1).count));
  }
  if (const Seconds worst = worst_time_of(problem); worst > deadline()) {
    const double needed =
        std::ceil((worst - deadline()).count() / 60) + static_cast<double>(minutes);
    warnings.push_back(fmt::format(
        "a program that is too slow on all {} would take {} minutes, and Gradescope allows {}, so "
        "it will get no mark; use fewer cases or a lower --time-limit{}",
        count_of(problem.cases.size(), "case"), needed, minutes,
        needed > longest_minutes
            ? ""
            : ", or raise the autograder's timeout there and say so with --container-minutes"));
  }
  return warnings;
}

void Container::require_fair(const SubmissionResult& result, const ProblemLimits& stated,
                             const ProblemLimits& lowered) const {
  const auto says = [](const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
  };
  const bool compiler_ran_out =
      result.verdict == Verdict::CE && lowered.compilation_memory < stated.compilation_memory &&
      (says(result.diagnostics, to_string(lowered.compilation_memory) + " of memory") ||
       says(result.diagnostics, "OutOfMemoryError"));
  const bool program_ran_out = std::ranges::any_of(result.cases, [&](const CaseResult& test) {
    // The kernel ends a container's largest process with SIGKILL.
    return (test.verdict == Verdict::MLE && lowered.memory < stated.memory) ||
           (test.verdict == Verdict::RTE && says(test.message, "(SIGKILL)"));
  });
  if (compiler_ran_out || program_ran_out) {
    throw Error(
        "there is no mark, since the autograder's {} MB ran out before the problem's own limit; "
        "give "
        "it more memory, export with --container-memory and grade this submission again",
        megabytes);
  }
}

}  // namespace judge
