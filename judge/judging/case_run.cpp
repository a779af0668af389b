#include "judging/case_run.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "judging/pass_runner.hpp"

namespace judge {
namespace {

constexpr std::size_t kept_as_evidence = kib(3).count;

}  // namespace

CaseRun::CaseRun(CaseJudge& case_judge, Sandbox& sandbox, const TestCase& test,
                 const CaseOptions& options)
    : case_judge_(case_judge),
      sandbox_(sandbox),
      problem_(case_judge.problem()),
      options_(options),
      test_(test) {}

std::optional<Finding> CaseRun::check_output(const Fd& output, const Program* submission) {
  if (!test_.answer && !problem_.interactor) return std::nullopt;
  Finding finding;
  if (problem_.output_validators.empty()) {
    difference_ = compare(test_.answer.value(), output,
                          CompareOptions::parse(test_.output_validator_arguments));
    if (difference_) finding.ruling = {Verdict::WA, difference_->message};
  }
  for (const Validator& validator : problem_.output_validators) {
    ValidatorCall call(validator, case_judge_.tool(validator.source), test_, &output, feedback_,
                       submission);
    RunRequest request = call.request(case_judge_.tool_limits());
    request.cancel = options_.cancel;
    finding = call.finding(sandbox_.run(request));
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

CaseResult CaseRun::run(const Program& program) {
  const ProblemLimits& limits = problem_.limits;
  const RunRules rules = case_judge_.rules_for(program, test_, options_);
  const bool leaves_file_for_checker =
      problem_.interactor && problem_.interactor->protocol == Protocol::testlib;
  if (leaves_file_for_checker && limits.passes > 1)
    throw Error("multi-pass problems with a testlib interactor are not supported");

  CaseResult result;
  for (int pass = 1;; ++pass) {
    const PassRunner runner{case_judge_, sandbox_, program, test_, rules, options_, feedback_};
    Attempt made = runner.run();
    std::optional<Finding> finding = made.finding;
    const bool is_clean = ran_well(made.run, rules);
    if (is_clean && !problem_.interactor) {
      finding = check_output(made.run.output, &program);
    } else if (is_clean && leaves_file_for_checker && finding->ruling.verdict == Verdict::AC &&
               !problem_.output_validators.empty()) {
      finding = finding->handed_on ? check_output(*finding->handed_on, &program)
                                   : check_output(Fd::sealed(), &program);
    }
    const CaseResult before = std::exchange(
        result,
        result_of(decide(made.run, rules, finding ? std::optional(finding->ruling) : std::nullopt,
                         made.partner),
                  finding));
    const bool has_full_marks = result.passed() && !result.score && !result.score_multiplier;
    if (!has_full_marks) require_files_of(program, "the program");
    result.cpu = std::max(before.cpu, made.run.cpu);
    result.wall = std::max(before.wall, made.run.wall);
    result.peak_memory = std::max(before.peak_memory, made.run.peak_memory);
    if (options_.transcript != nullptr)
      *options_.transcript += (pass > 1 ? "---\n" : "") + made.transcript;

    if (result.passed() && finding->handed_on && !leaves_file_for_checker) {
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
    if (result.passed() ? options_.evidence_if_passed : options_.evidence) {
      result.evidence = evidence_of(made.run.output);
      result.evidence->errors = both_ends(
          replace_all(made.run.errors, program.files.folder.native() + '/', ""), kept_as_evidence);
      if (problem_.interactor && result.verdict != Verdict::JE) {
        result.evidence->transcript = both_ends(runner.transcript_of(made), kept_as_evidence);
      }
    }
    if (options_.output != nullptr) *options_.output = std::move(made.run.output);
    return result;
  }
}

}  // namespace judge
