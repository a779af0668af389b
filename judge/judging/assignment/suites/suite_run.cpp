#include "judging/assignment/suites/suite_run.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "base/text.hpp"
#include "judging/compare.hpp"
#include "judging/pass_runner.hpp"
#include "judging/warm_policy.hpp"
#include "toolchain/warm_start.hpp"

namespace judge {
namespace {

constexpr std::size_t kept_of_suite_text = kib(3).count;

std::string new_secret() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

std::string text_of_plan(const SuitePlan& plan, const std::string& secret) {
  std::string text = "secret " + secret + "\n";
  for (const std::string& id : plan.wanted) text += "run " + id + "\n";
  for (const std::string& id : plan.stopped) text += "stopped " + id + "\n";
  return text;
}

// How a process ended, without what it used.
Outcome ending_of(const Outcome& run) {
  return {.stop = run.stop,
          .signal = run.signal,
          .exit_code = run.exit_code,
          .wall = run.wall,
          .peak_memory = run.peak_memory,
          .refused_allocation = run.refused_allocation,
          .forbidden_action = run.forbidden_action,
          .refused_action = run.refused_action};
}

Ruling ruling_by_framework(const ReportedTest& test, const RunRules& rules) {
  const std::string_view text = trim(test.message);
  const std::string message =
      (test.is_group && test.status != TestStatus::unbuilt ? "before the test: " : "") +
      shorten(text.substr(0, text.find('\n')), 300);
  const auto is_named = [&](const std::string& sign) { return text.find(sign) != text.npos; };
  switch (test.status) {
    case TestStatus::passed:
      return {};
    case TestStatus::failed:
      return {Verdict::WA, message};
    case TestStatus::late:
      return {Verdict::TLE, message};
    case TestStatus::unbuilt:
      return {Verdict::CE, message};
    case TestStatus::skipped:
      return {Verdict::WA, "the test was skipped, which it is not with the model solution"};
    case TestStatus::unfinished:
      return {Verdict::RTE, "the program ended before the test did"};
    case TestStatus::error:
      break;
  }
  if (std::ranges::none_of(rules.out_of_memory_signs, is_named)) return {Verdict::RTE, message};
  return {Verdict::MLE, fmt::format("{}; the limit is {}", message, to_string(rules.memory))};
}

std::string quoted_suite_line(const SuiteTest& suite, long long number) {
  const std::string text = read_text(suite.file);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (number < 1 || std::cmp_greater(number, lines.size())) return "";
  return fmt::format("{}:{}: {}\n", suite.file_name, number, shorten(trim(lines[number - 1]), 300));
}

std::string both_ends_of_part(const Fd& file, Bytes begin, Bytes end) {
  constexpr Bytes each{kept_of_suite_text};
  if (!file || end <= begin) return "";
  const Bytes size{end.count - begin.count};
  if (size <= each + each) return file.read(size, begin.count);
  return file.read(each, begin.count) + "\n[...]\n" + file.read(each, end.count - each.count);
}

Excerpt excerpt_of_value(const std::string& value) {
  return excerpt_of(FileReader::raw(Fd::sealed(value)));
}

}  // namespace

SuiteRun::SuiteRun(const TestContext& context, const SuitePlan& plan)
    : context_(context), rules_(context.rules()), run_rules_(rules_) {
  run_rules_.time += plan.extra_time;
  const Program& program = context.program;
  const std::string secret = new_secret();
  const auto report_in = [&](const Outcome& run) {
    return read_suite_report(run.all_errors.read(run.all_errors.size()), secret);
  };
  // Each test has a time limit of its own, and may be the one that imports what was loaded for it.
  const auto has_no_slow_test = [&](const Outcome& run) {
    return std::ranges::all_of(report_in(run).tests, [&](const ReportedTest& test) {
      return test.cpu + run.spared_cpu <= warm_timing(rules_.time).cpu;
    });
  };
  const RunExtras extras{
      .given_files = {{std::string(suite_plan_file), text_of_plan(plan, secret)}},
      .keeps_all_errors = true,
      // A suite runs once, so a server of its own would gain nothing.
      .starts_fresh = program.warm && !program.warm->is_shared(),
      .trusts_warm_run = has_no_slow_test};
  outcome_ =
      PassRunner{context.case_judge, program, context.test, run_rules_, context.options, {}, extras}
          .run()
          .run;
  if (outcome_.stop == Stop::starved) throw Error("{}", describe_ending(outcome_));
  require_files_of(program, "the program");
  report_ = report_in(outcome_);
}

bool SuiteRun::is_first(const ReportedTest& test) const {
  const auto first = std::ranges::find(report_.tests, false, &ReportedTest::is_group);
  return first == report_.tests.end() || &test <= &*first;
}

Outcome SuiteRun::share_of(const ReportedTest& test) const {
  if (test.status != TestStatus::unfinished) {
    return {.cpu = test.cpu,
            .wall = test.wall,
            .peak_memory = test.peak_memory,
            .forbidden_action = outcome_.forbidden_action,
            .refused_action = outcome_.refused_action,
            .output_size = test.output_end};
  }
  Outcome share = ending_of(outcome_);
  share.cpu = std::max(outcome_.cpu - test.cpu_before, Seconds());
  share.output_size = outcome_.output_size;
  share.errors = test.errors;
  return share;
}

Evidence SuiteRun::evidence_of(const ReportedTest& test) const {
  const SuiteTest& suite = *context_.test.as<SuiteTest>();
  const auto for_reader = [&](std::string_view text) {
    return both_ends(replace_all(text, context_.program.files.folder.native() + '/', ""),
                     kept_of_suite_text);
  };
  const bool is_unfinished = test.status == TestStatus::unfinished;
  Evidence evidence{
      .errors = for_reader(test.errors),
      .invocation = test.title.empty() ? suite.file_name : shorten(test.title, kept_of_suite_text),
      .dialogue = both_ends_of_part(outcome_.output, test.output_begin,
                                    is_unfinished ? outcome_.output_size : test.output_end),
      .report = (test.line ? quoted_suite_line(suite, *test.line) : "") + for_reader(test.text)};
  if (test.expected) {
    evidence.compared = "value";
    evidence.expected = excerpt_of_value(*test.expected);
    evidence.actual = excerpt_of_value(test.actual);
  } else if (!evidence.dialogue.empty()) {
    evidence.actual = excerpt_of_value(std::exchange(evidence.dialogue, {}));
  }
  return evidence;
}

CaseResult SuiteRun::result_of(const ReportedTest& test) const {
  const Outcome share = share_of(test);
  Ruling ruling = decide(share, rules_, ruling_by_framework(test, rules_)).value();
  // The run had more time than the test, but may not have got as far as it could have.
  if (share.stop == Stop::cpu && ruling.verdict == Verdict::RTE) ruling.verdict = Verdict::TLE;
  CaseResult result{
      .verdict = ruling.verdict,
      .cpu = share.cpu,
      .wall = share.wall,
      .peak_memory = share.peak_memory.count > 0 ? share.peak_memory : outcome_.peak_memory,
      .message = ruling.message,
      .was_warm = outcome_.is_warm};
  if (result.passed() ? context_.options.evidence_if_passed : context_.options.evidence) {
    result.evidence = evidence_of(test);
  }
  return result;
}

CaseResult SuiteRun::result_of_rest() const {
  Outcome whole = ending_of(outcome_);
  whole.cpu = outcome_.cpu;
  whole.output_size = outcome_.output_size;
  whole.errors = report_.last_errors;
  const Ruling ruling =
      report_.is_done
          ? Ruling{Verdict::WA, "the framework did not run this test"}
          : decide(whole, run_rules_, Ruling{Verdict::RTE, "the program ended"}).value();
  CaseResult result{.verdict = ruling.verdict,
                    .cpu = whole.cpu,
                    .wall = whole.wall,
                    .peak_memory = whole.peak_memory,
                    .message = (report_.is_done ? "" : "before the test: ") + ruling.message,
                    .was_warm = outcome_.is_warm};
  if (context_.options.evidence) {
    const Bytes begin = report_.tests.empty() ? Bytes() : report_.tests.back().output_end;
    result.evidence = evidence_of({.output_begin = begin, .errors = report_.last_errors});
  }
  return result;
}

}  // namespace judge
