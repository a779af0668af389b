#include "judging/assignment/checks/memory.hpp"

#include <algorithm>
#include <atomic>

#include "base/text.hpp"
#include "judging/assignment/checks/memory_logs.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "problem/formats/assignment/assignment.hpp"

namespace judge {
namespace {

/// Tests that are run together: some of one suite, or any other test alone.
struct CheckedRun {
  std::vector<const TestCase*> tests;
  bool counts_leaks = true;
  /// Of the slowest, without the checks.
  Seconds cpu{};

  const TestCase& first() const { return *tests.front(); }
};

// A failed assertion leaves a suite's test before that has freed what it made. So the tests that
// failed are run apart, and only their invalid accesses count.
std::vector<CheckedRun> checked_runs_for(std::span<const JudgedTest> others) {
  std::vector<CheckedRun> runs;
  std::map<std::pair<std::string_view, bool>, std::size_t> by_suite;
  for (const auto& [test, result] : others) {
    if (!result->passed() && result->verdict != Verdict::WA && result->verdict != Verdict::RTE)
      continue;
    const auto* suite = test->as<SuiteTest>();
    std::size_t index = runs.size();
    if (suite)
      index = by_suite.try_emplace({suite->suite_name, result->passed()}, index).first->second;
    if (index == runs.size()) runs.push_back({.counts_leaks = !suite || result->passed()});
    runs[index].tests.push_back(test);
    runs[index].cpu = std::max(runs[index].cpu, result->cpu);
  }
  return runs;
}

// Only AddressSanitizer is to stop the program. An optimiser could remove the very fault.
BuildRequest with_address_sanitizer(BuildRequest request) {
  request.is_checked = true;
  Words& flags = request.assignment->flags;
  flags.insert(flags.end(), {"-O0", "-g", "-w", "-fno-omit-frame-pointer", "-fsanitize=address",
                             "-fno-sanitize=undefined", "-U_GLIBCXX_DEBUG", "-U_GLIBCXX_ASSERTIONS",
                             "-U_FORTIFY_SOURCE"});
  return request;
}

class MemoryCheck {
 public:
  explicit MemoryCheck(const CheckContext& context)
      : context_(context),
        case_judge_(context.builds.case_judge()),
        checked_(case_judge_, with_address_sanitizer(context.builds.request())),
        library_(leak_check_library(context.engine)) {}

  std::optional<CheckFailure> first_failure() {
    const std::vector<CheckedRun> runs = checked_runs_for(context_.others);
    std::vector<std::optional<CheckFailure>> failures(runs.size());
    std::vector<std::optional<Error>> errors(runs.size());
    std::atomic<bool> has_found = false;
    // They start in order, so each that is passed over comes after one that has failed.
    context_.engine.pool.for_each(runs.size(), [&](std::size_t index) {
      if (has_found) return;
      try {
        failures[index] = failure_in(runs[index]);
      } catch (const Cancelled&) {
        throw;
      } catch (const Error& error) {
        errors[index] = error;
      }
      if (failures[index]) has_found = true;
    });
    for (const auto& failure : failures) {
      if (failure) return failure;
    }
    for (const auto& error : errors) {
      if (error) throw Error(*error);
    }
    if (has_checked_a_run_) return std::nullopt;
    throw Error(
        "memory could not be checked, since no test ran to its end with AddressSanitizer; the "
        "program is too slow with it, or was built without it. Judge this by hand");
  }

 private:
  Error fault_on(const TestCase& test, std::string_view what, std::string_view details) const {
    if (!context_.may_tell_of(test)) return Error("{} for a hidden test", what);
    return Error("{} for \"{}\": {}", what, test.name, shorten(details, 600));
  }

  MemoryLogs logs_of(const CheckedRun& run, bool traces_through_libraries) {
    const Build& build = checked_.for_test(run.first());
    if (!build.program) {
      throw fault_on(run.first(), "the submission does not build with AddressSanitizer",
                     build.diagnostics);
    }
    Program program = *build.program;
    turn_on_logs(program.pattern, library_, traces_through_libraries);
    // Unoptimised and checked, a program is many times slower and several times larger.
    const RunRules plain = case_judge_.rules_for(program, run.first(), context_.options);
    TestCase roomy = run.first();
    roomy.time_limit = plain.time + std::min(Seconds(3) + 50 * run.cpu, Seconds(60));
    roomy.memory_limit = Bytes{4 * plain.memory.count} + mib(512);
    MemoryLogs logs;
    const CaseOptions options{
        .evidence = false,
        .after_run = [&](const Scratch& scratch, const Outcome&) { logs.read(scratch); },
        .cancel = context_.options.cancel};
    if (roomy.as<SuiteTest>()) {
      Words ids;
      for (const TestCase* test : run.tests) ids.push_back(test->as<SuiteTest>()->id);
      judge_suite({case_judge_, program, roomy, options}, ids);
    } else if (const CaseResult result = case_judge_.judge(program, roomy, options);
               result.verdict == Verdict::JE && !logs.has_ended && logs.invalid_access.empty()) {
      throw fault_on(roomy, "memory could not be checked", result.message);
    }
    return logs;
  }

  std::optional<CheckFailure> failure_in(const CheckedRun& run) {
    const OwnCode& code = context_.code;
    MemoryLogs logs = logs_of(run, false);
    if (logs.has_ended && run.counts_leaks) has_checked_a_run_ = true;
    const bool is_leak = logs.invalid_access.empty();
    if (is_leak && (logs.leak.empty() || !run.counts_leaks)) return std::nullopt;
    if (!context_.may_tell_of(run.first())) {
      return CheckFailure{"one of the hidden tests meets a leak or an invalid access to memory",
                          "The visible tests show none. Try inputs of your own, in a build with "
                          "-g -fsanitize=address.\n"};
    }
    if (is_leak && !is_placed(logs.leak, code)) {
      if (MemoryLogs traced = logs_of(run, true); !traced.leak.empty()) logs = std::move(traced);
    }
    CheckFailure failure =
        is_leak ? explain_leak(logs.leak, code) : explain_invalid_access(logs.invalid_access, code);
    const auto* suite = run.first().as<SuiteTest>();
    failure.report += fmt::format("This was in the test {}\"{}\".\n", suite ? "suite " : "",
                                  suite ? suite->suite_name : run.first().name);
    return failure;
  }

  const CheckContext& context_;
  CaseJudge& case_judge_;
  SubmissionBuilds checked_;
  CacheEntry library_;
  std::atomic<bool> has_checked_a_run_ = false;
};

}  // namespace

std::optional<CheckFailure> check_memory(const CheckContext& context) {
  if (!context.code.is_c_or_cpp()) {
    throw Error("{}: `check: memory` is for C and C++, and this is {}; remove the check",
                where_is(context.builds.case_judge().problem(), context.check),
                context.code.unit.language->name);
  }
  return MemoryCheck(context).first_failure();
}

}  // namespace judge
