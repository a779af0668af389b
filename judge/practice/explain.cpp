#include "practice/explain.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "judging/assignment/submission_builds.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "judging/sanitizer_report.hpp"
#include "judging/user_frames.hpp"
#include "toolchain/library/headers.hpp"

namespace judge {
namespace {

constexpr std::size_t most_callers = 3;

// Of an assignment's failures, a crash is the likeliest to have a cause that can be found.
const CaseResult* failure_to_explain(const RunResult& run) {
  std::vector<const CaseResult*> failures = run.failures();
  if (run.problem.assignment) {
    std::erase_if(failures, [&](const CaseResult* failure) {
      return failure->verdict == Verdict::CE || run.case_of(*failure)->as<CheckTest>() != nullptr;
    });
    std::ranges::stable_partition(
        failures, [](const CaseResult* failure) { return failure->verdict == Verdict::RTE; });
  }
  if (failures.empty() || failures.front()->verdict == Verdict::JE) return nullptr;
  return run.case_of(*failures.front()) != nullptr ? failures.front() : nullptr;
}

std::vector<Frame> frames_in(std::string_view trace, const Program& program) {
  std::vector<std::string> files = program.code_files;
  std::erase_if(files, [](const std::string& name) { return name.starts_with("judge_"); });
  return user_frames(trace, files);
}

// An explanation that has its place, but no cause yet.
Explanation placed_at(const std::vector<Frame>& frames, const RunResult& run,
                      const Program& program) {
  if (frames.empty()) return {};
  // A lone file may have been renamed for its compiler.
  const fs::path& source = run.request.source;
  const bool is_lone = !fs::is_directory(source) && program.code_files.size() == 1;
  const auto shown = [&](const Frame& frame) {
    return is_lone ? source.filename().native() : with_real_header_names(frame.file);
  };

  const Frame& place = frames.front();
  const std::string text = read_file(program.files.folder / place.file);
  const auto lines = split(text, '\n');
  Explanation explanation{shown(place), place.line,
                          std::string(place.line <= lines.size() ? lines[place.line - 1] : "")};
  std::vector<std::string> seen = {fmt::format("{}:{}", explanation.file, place.line)};
  for (const Frame& frame : frames) {
    const std::string where = fmt::format("{}:{}", shown(frame), frame.line);
    if (std::ranges::count(seen, where) == 0 && seen.size() <= most_callers) seen.push_back(where);
  }
  explanation.callers.assign(seen.begin() + 1, seen.end());
  return explanation;
}

// The stack may run out anywhere; the line to look at is the call that repeats.
void start_at_repeated_call(std::vector<Frame>& frames) {
  const auto repeated = std::ranges::max_element(
      frames, {}, [&](const Frame& frame) { return std::ranges::count(frames, frame); });
  frames.erase(frames.begin(), repeated);
}

Problem with_room_for_checks(const RunResult& run, const CaseResult& failure) {
  Problem roomy = run.problem;
  roomy.output_validators.clear();
  ProblemLimits& limits = roomy.limits;
  // Checks make a program several times slower and larger. One that was too slow without them
  // gets just long enough to trip over something.
  limits.time = failure.verdict == Verdict::TLE ? Seconds(1) : Seconds(2) + 30 * failure.cpu;
  limits.time = std::min(*limits.time, Seconds(10));
  limits.memory = Bytes{4 * limits.memory.count} + mib(512);
  limits.errors_count_as_output = false;
  return roomy;
}

std::string errors_of_checked_run(CaseJudge& case_judge, const RunResult& run,
                                  const CaseResult& failure, Program checked) {
  if (failure.verdict != Verdict::WA) {
    // Endless recursion must meet the end of the stack before it meets the memory limit.
    const Bytes stack = std::min(run.problem.limits.memory, mib(256));
    const std::string script =
        fmt::format("ulimit -s {}; exec \"$0\" \"$@\"", stack.count / kib(1).count);
    checked.pattern.arguments.insert(checked.pattern.arguments.begin(), {"/bin/sh", "-c", script});
  }
  checked.pattern.environment.insert(
      checked.pattern.environment.end(),
      {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0:"
       "new_delete_type_mismatch=0:print_legend=0",
       "UBSAN_OPTIONS=print_stacktrace=1"});
  TestCase test = *run.case_of(failure);
  if (!run.problem.interactor) test.answer.reset();
  if (test.time_limit)
    test.time_limit = std::max(test.time_limit, case_judge.problem().limits.time);
  if (test.memory_limit)
    test.memory_limit = std::max(*test.memory_limit, case_judge.problem().limits.memory);
  const CaseOptions options{.evidence_if_passed = true, .cancel = run.request.cancel};
  const auto* suite = test.as<SuiteTest>();
  const CaseResult result =
      suite != nullptr
          ? judge_suite({case_judge, checked, test, options}, {suite->id}).at(suite->id)
          : case_judge.judge(checked, test, options);
  return result.evidence ? result.evidence->errors : "";
}

// No sanitizer of GCC's sees a variable that was never set, but the compiler sees the plain cases.
std::optional<Explanation> explain_by_warning(const Build& build, const RunResult& run) {
  for (const std::string_view line : split(build.diagnostics, '\n')) {
    constexpr std::string_view opening = ": warning: ";
    const std::size_t start = line.find(opening);
    const std::size_t end = line.rfind(" [-W");
    if (start == std::string_view::npos || !line.ends_with("[-Wuninitialized]") ||
        end < start + opening.size())
      continue;
    Explanation explanation = placed_at(frames_in(line, *build.program), run, *build.program);
    explanation.cause = line.substr(0, end).substr(start + opening.size());
    if (!explanation.file.empty()) return explanation;
  }
  return std::nullopt;
}

std::optional<Explanation> explain_by_checked_run(Engine& engine, const RunResult& run,
                                                  const CaseResult& failure) {
  engine.observer.begin("Looking for the cause", 0);
  BuildRequest request = run.request;
  request.is_checked = true;
  const Problem roomy = with_room_for_checks(run, failure);
  CaseJudge case_judge(roomy, engine.sandbox, engine.toolchain, engine.cache);
  const Build build = roomy.assignment
                          ? SubmissionBuilds(case_judge, request).for_test(*run.case_of(failure))
                          : engine.toolchain.build(request);
  if (!build.program) {
    throw Error("it does not build with sanitizers: {}", shorten(build.diagnostics, 300));
  }
  const std::string errors = errors_of_checked_run(case_judge, run, failure, *build.program);
  const std::string_view report = sanitizer_report(errors);
  if (report.empty()) return explain_by_warning(build, run);

  std::vector<Frame> frames = frames_in(report, *build.program);
  if (is_stack_overflow(report)) start_at_repeated_call(frames);
  Explanation explanation = placed_at(frames, run, *build.program);
  explanation.cause =
      describe_report(report, explanation.code, frames.empty() ? 0 : frames.front().column);
  return explanation;
}

std::optional<Explanation> explain_by_trace(const RunResult& run, const CaseResult& failure) {
  if (failure.verdict != Verdict::RTE || !failure.evidence) return std::nullopt;
  Explanation explanation =
      placed_at(frames_in(failure.evidence->errors, *run.program), run, *run.program);
  explanation.cause = failure.message;
  return explanation.file.empty() ? std::nullopt : std::optional(explanation);
}

}  // namespace

std::string Explanation::summary() const {
  return file.empty() ? cause : fmt::format("{}:{}: {}", file, line, cause);
}

bool needs_checked_run(Engine& engine, const RunResult& run) {
  if (failure_to_explain(run) == nullptr) return false;
  const Language* language = engine.toolchain.languages().find(run.program->language);
  return language != nullptr && !language->checked_flags.empty();
}

std::optional<Explanation> explain(Engine& engine, const RunResult& run) {
  const CaseResult* failure = failure_to_explain(run);
  if (failure == nullptr) return std::nullopt;
  std::optional<Explanation> found = needs_checked_run(engine, run)
                                         ? explain_by_checked_run(engine, run, *failure)
                                         : explain_by_trace(run, *failure);
  if (found && run.problem.assignment) found->test = failure->name;
  return found;
}

}  // namespace judge
