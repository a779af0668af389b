#include "judging/case_run.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t kept_as_evidence = kib(3).count;

bool leaves_file_for_checker(const Problem& problem) {
  return problem.interactor && problem.interactor->protocol == Protocol::testlib;
}

}  // namespace

CaseRun::CaseRun(CaseJudge& case_judge, const TestCase& test, const CaseOptions& options)
    : case_judge_(case_judge), problem_(case_judge.problem()), options_(options), test_(test) {}

std::optional<Finding> CaseRun::check_output(const Fd& output, const Program* submission) {
  if (!test_.answer && !problem_.interactor) return std::nullopt;
  Finding finding;
  if (problem_.output_validators.empty()) {
    const auto comparison = CompareOptions::parse(test_.output_validator_arguments);
    if (comparison.numbers_only && !has_numbers(test_.answer.value())) {
      throw Error("only numbers are compared, but the answer has none; compare in another way");
    }
    difference_ = compare(test_.answer.value(), output, comparison);
    if (difference_) finding.ruling = {Verdict::WA, difference_->message};
  }
  for (const Validator& validator : problem_.output_validators) {
    ValidatorCall call(validator, case_judge_.tool(validator.source), test_, &output, feedback_,
                       submission);
    RunRequest request = call.request(case_judge_.tool_limits());
    request.cancel = options_.cancel;
    finding = call.finding(case_judge_.sandbox().run(request));
    if (finding.ruling.verdict != Verdict::AC) break;
  }
  return finding;
}

CaseResult CaseRun::result_of(const std::optional<Ruling>& ruling,
                              const std::optional<Finding>& finding) const {
  CaseResult result{.name = test_.name,
                    .message = ruling ? ruling->message : "there is no answer to compare with"};
  if (ruling) result.verdict = ruling->verdict;
  if (finding && finding->ruling.verdict == result.verdict) {
    result.team_message = finding->team_message;
    result.score = finding->score;
    result.score_multiplier = finding->score_multiplier;
  }
  return result;
}

Evidence CaseRun::evidence_of(const Fd& output) const {
  Evidence evidence{.input = excerpt_of(FileReader::text(test_.input))};
  if (difference_) {
    const Difference& at = *difference_;
    evidence.expected =
        excerpt_of(FileReader::text(*test_.answer), at.expected_offset, at.expected_length);
    evidence.actual = excerpt_of(FileReader::raw(output), at.actual_offset, at.actual_length);
  } else if (output) {
    if (test_.answer) evidence.expected = excerpt_of(FileReader::text(*test_.answer));
    evidence.actual = excerpt_of(FileReader::raw(output));
  }
  return evidence;
}

CaseResult CaseRun::check(const Fd& output) {
  const auto finding = check_output(output, nullptr);
  CaseResult result = result_of(finding ? std::optional(finding->ruling) : std::nullopt, finding);
  if (options_.evidence && !result.passed()) result.evidence = evidence_of(output);
  return result;
}

std::optional<Finding> CaseRun::finding_on(const Attempt& made, const PassRunner& runner) {
  if (!ran_well(made.run, runner.rules)) return made.finding;
  if (!problem_.interactor) return check_output(made.run.output, &runner.program);
  if (!leaves_file_for_checker(problem_) || made.finding->ruling.verdict != Verdict::AC ||
      problem_.output_validators.empty()) {
    return made.finding;
  }
  return made.finding->handed_on ? check_output(*made.finding->handed_on, &runner.program)
                                 : check_output(Fd::sealed(), &runner.program);
}

CaseResult CaseRun::conclude(const Attempt& made, const PassRunner& runner,
                             const std::optional<Finding>& finding) const {
  const auto checked = finding ? std::optional(finding->ruling) : std::nullopt;
  CaseResult result = result_of(decide(made.run, runner.rules, checked, made.partner), finding);
  const bool has_full_marks = result.passed() && !result.score && !result.score_multiplier;
  if (!has_full_marks) require_files_of(runner.program, "the program");
  result.cpu = made.run.cpu;
  result.wall = made.run.wall;
  result.peak_memory = made.run.peak_memory;
  result.was_warm = made.run.is_warm;
  if (!(result.passed() ? options_.evidence_if_passed : options_.evidence)) return result;
  result.evidence = evidence_of(made.run.output);
  result.evidence->errors =
      both_ends(replace_all(made.run.errors, runner.program.files.folder.native() + '/', ""),
                kept_as_evidence);
  if (problem_.interactor && result.verdict != Verdict::JE)
    result.evidence->transcript = both_ends(runner.transcript_of(made), kept_as_evidence);
  return result;
}

CaseResult CaseRun::run(const Program& program) {
  const ProblemLimits& limits = problem_.limits;
  const RunRules rules = case_judge_.rules_for(program, test_, options_);
  if (leaves_file_for_checker(problem_) && limits.passes > 1)
    throw Error("multi-pass problems with a testlib interactor are not supported");

  CaseResult result;
  for (int pass = 1;; ++pass) {
    const PassRunner runner{case_judge_, program, test_, rules, options_, feedback_};
    Attempt made = runner.run();
    const std::optional<Finding> finding = finding_on(made, runner);
    const CaseResult before = std::exchange(result, conclude(made, runner, finding));
    result.cpu = std::max(before.cpu, result.cpu);
    result.wall = std::max(before.wall, result.wall);
    result.peak_memory = std::max(before.peak_memory, result.peak_memory);
    if (options_.transcript != nullptr)
      *options_.transcript += (pass > 1 ? "---\n" : "") + made.transcript;

    if (result.passed() && finding->handed_on && !leaves_file_for_checker(problem_)) {
      if (pass == limits.passes)
        throw Error("the validator asked for more than {}",
                    pass == 1 ? "one pass" : fmt::format("{} passes", pass));
      if (problem_.interactor) feedback_ = std::move(made.feedback);
      pass_input_ = finding->handed_on;
      test_.input = pass_input_->path();
      continue;
    }
    if (result.failed() && limits.passes > 1)
      result.message = fmt::format("pass {}: {}", pass, result.message);
    if (options_.output != nullptr) *options_.output = std::move(made.run.output);
    return result;
  }
}

}  // namespace judge
