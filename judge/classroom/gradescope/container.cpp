#include "classroom/gradescope/container.hpp"

#include <algorithm>
#include <cmath>
#include <set>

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

Bytes memory_limit_of(const TestCase& test, const Problem& problem) {
  return test.memory_limit.value_or(problem.limits.memory);
}

Bytes most_memory_of(const Problem& problem) {
  Bytes most = problem.limits.memory;
  for (const TestCase& test : problem.cases) most = std::max(most, memory_limit_of(test, problem));
  return most;
}

// On half a core. An endless loop is stopped at 1.5 times the limit, and a program that waits
// at twice the limit and a second. The model, and each suite of its and the student's, is built
// anew.
Seconds worst_time_of(const Problem& problem) {
  constexpr Seconds compiling{60};
  constexpr Seconds each_suite{30};
  Seconds running{};
  std::set<std::string_view> suites;
  for (const TestCase& test : problem.cases) {
    if (const auto* suite = test.as<SuiteTest>()) suites.insert(suite->suite_name);
    if (test.as<CheckTest>()) continue;
    const Seconds limit = test.time_limit.value_or(problem.limits.time.value());
    running += std::max(3 * limit, 2 * limit + Seconds(1)) * problem.limits.passes;
  }
  return compiling * (problem.assignment ? 2 : 1) +
         each_suite * static_cast<double>(suites.size()) + running;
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

Bytes Container::memory() const { return {static_cast<std::uint64_t>(megabytes) * 1'000'000}; }

// An interactor runs beside the program, and any other validator after it.
Bytes Container::room_for_test(const Problem& problem) const {
  const Bytes room = remainder_of(memory(), overhead_of(problem));
  return problem.interactor ? remainder_of(room, least_for_interactor) : room;
}

ProblemLimits Container::limits_for(const Problem& problem) const {
  const Bytes room = remainder_of(memory(), overhead_of(problem));
  ProblemLimits limits = problem.limits;
  limits.compilation_memory = std::min(limits.compilation_memory, remainder_of(memory(), mib(96)));
  limits.memory = std::min(limits.memory, room_for_test(problem));
  limits.validation_memory = std::min(
      limits.validation_memory, problem.interactor ? remainder_of(room, limits.memory) : room);
  return limits;
}

void Container::fit(Problem& problem) const {
  const Bytes room = room_for_test(problem);
  for (TestCase& test : problem.cases) {
    if (test.memory_limit) test.memory_limit = std::min(*test.memory_limit, room);
  }
  problem.limits = limits_for(problem);
}

std::vector<std::string> Container::warnings_on(const Problem& problem) const {
  std::vector<std::string> warnings;
  if (const Bytes fitting = room_for_test(problem); fitting < most_memory_of(problem)) {
    const bool is_a_tests = most_memory_of(problem) > problem.limits.memory;
    warnings.push_back(fmt::format(
        "the memory limit of {} does not fit in Gradescope's {} MB, so a program that needs more "
        "than {} will get no mark; {} {}, or give the autograder more memory there and say so with "
        "--container-memory",
        to_string(most_memory_of(problem)), megabytes, to_string(fitting),
        is_a_tests ? "keep each memory_limit to" : "export with --memory-limit",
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

void Container::require_fair(const SubmissionResult& result, const Problem& stated) const {
  const auto says = [](const std::string& text, std::string_view words) {
    return text.find(words) != std::string::npos;
  };
  const Bytes for_compiler = limits_for(stated).compilation_memory;
  const auto is_out_of_memory = [&](const std::string& diagnostics) {
    return for_compiler < stated.limits.compilation_memory &&
           (says(diagnostics, to_string(for_compiler) + " of memory") ||
            says(diagnostics, "OutOfMemoryError"));
  };
  const bool compiler_ran_out =
      (result.verdict == Verdict::CE && is_out_of_memory(result.diagnostics)) ||
      std::ranges::any_of(result.cases, [&](const CaseResult& test) {
        return test.verdict == Verdict::CE && test.evidence &&
               is_out_of_memory(test.evidence->report);
      });
  const Bytes room = room_for_test(stated);
  const bool program_ran_out = std::ranges::any_of(result.cases, [&](const CaseResult& test) {
    // The kernel ends a container's largest process with SIGKILL.
    if (test.verdict == Verdict::RTE) return says(test.message, "(SIGKILL)");
    if (test.verdict != Verdict::MLE) return false;
    const auto known = std::ranges::find(stated.cases, test.name, &TestCase::name);
    return known == stated.cases.end() || room < memory_limit_of(*known, stated);
  });
  if (compiler_ran_out || program_ran_out) {
    throw Error(
        "there is no mark, since the autograder's {} MB ran out before the problem's own limit; "
        "give it more memory, export with --container-memory and grade this submission again",
        megabytes);
  }
}

}  // namespace judge
