#include "judging/assignment/runs/runs.hpp"

#include "judging/assignment/runs/given_files.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/run_fault.hpp"
#include "judging/case_run.hpp"

namespace judge {
namespace {

/// Judges one run. CaseRun has the checker's and the interactor's say, and makes the result.
class RunJudgement {
 public:
  RunJudgement(const TestContext& context, StartedRun& started)
      : context_(context),
        started_(started),
        run_(started.made().run),
        expected_(expected_of(context.test, started.runner().types_input())),
        has_validator_(!context.problem().deciders().empty()),
        case_run_(context.case_judge, case_for_validator(), context.options) {}

  CaseResult result() {
    if (lacks_numbers(context_.test, expected_))
      throw Error("only numbers are compared, but none is expected; give it compare: tokens");
    const std::optional<Ruling> wrong_code = settle_exit_code(run_, expected_.ending);
    std::optional<Finding> finding = has_validator_ ? ask_validator() : Finding();
    if (!finding) finding.emplace();
    if (ran_well(run_, started_.runner().rules) && finding->ruling.verdict != Verdict::JE) {
      if (finding->ruling.verdict == Verdict::AC) fault_ = own_fault();
      if (fault_) finding = Finding{{Verdict::WA, fault_->text.message}};
      if (wrong_code) finding = Finding{*wrong_code};
    }
    CaseResult result = case_run_.conclude(started_.made(), started_.runner(), finding);
    if (result.verdict == Verdict::RTE) result.message += remark_on_exit_code(result.message);
    if (result.verdict == Verdict::WA && fault_ && !wrong_code && !has_validator_)
      result.would_pass_with = setting_that_passes(context_, expected_, started_, *fault_);
    if (result.evidence) add_evidence(*result.evidence);
    return result;
  }

 private:
  TestCase case_for_validator() const {
    TestCase test = context_.test;
    if (has_validator_ && !expected_.outputs.empty()) test.answer = expected_.outputs.front().whole;
    return test;
  }

  std::optional<Finding> ask_validator() {
    if (run_.waits.empty()) return case_run_.finding_on(started_.made(), started_.runner());
    Fd whole = std::exchange(run_.output, without_prompts(run_));
    auto finding = case_run_.finding_on(started_.made(), started_.runner());
    run_.output = std::move(whole);
    return finding;
  }

  // A validator has judged the output as a whole, and the test's flags are that validator's.
  std::optional<RunFault> own_fault() const {
    if (!has_validator_) {
      return first_fault(expected_, started_,
                         CompareOptions::parse(context_.test.output_validator_arguments));
    }
    ExpectedRun rest = expected_;
    for (TextRule& rule : rest.outputs) rule.whole.reset();
    if (context_.problem().interactor) rest.outputs.clear();
    return first_fault(rest, started_, {.case_sensitive = true});
  }

  std::string remark_on_exit_code(const std::string& message) const {
    if (run_.signal || run_.stop != Stop::none) return "";
    const int code = expected_.ending.exit_code;
    if (died_of_exception(run_))
      return code == 0 ? "" : fmt::format("; expected it to exit with code {} by itself", code);
    const std::string ending = describe_ending(run_);
    return fmt::format("{}; expected code {}", message.starts_with(ending) ? "" : "; " + ending,
                       code);
  }

  void add_evidence(Evidence& evidence) const {
    evidence.invocation = started_.launch().invocation;
    evidence.files = excerpts_of_files(context_.test);
    evidence.dialogue = dialogue_of(run_, context_.test.input);
    if (fault_) {
      evidence.compared = fault_->compared;
      evidence.expected = fault_->text.expected;
      evidence.actual = fault_->text.actual;
    } else if (!expected_.outputs.empty() && run_.output) {
      evidence.compared = compared_output;
      evidence.expected = excerpt_of(expected_.outputs.front());
      evidence.actual = excerpt_of(FileReader::raw(without_prompts(run_)));
    }
  }

  const TestContext& context_;
  StartedRun& started_;
  Outcome& run_;
  ExpectedRun expected_;
  bool has_validator_;
  CaseRun case_run_;
  std::optional<RunFault> fault_;
};

CaseResult judge_and_hand_over(const TestContext& context, StartedRun& started) {
  CaseResult result = RunJudgement(context, started).result();
  const CaseOptions& options = context.options;
  if (options.transcript != nullptr) *options.transcript = started.made().transcript;
  if (options.output != nullptr && started.made().run.output)
    *options.output = snapshot_raw(started.made().run.output);
  return result;
}

// A closing "Press Enter to exit" is a prompt too. But where the model reads to the end of the
// input, coping with that end is part of the task.
std::optional<CaseResult> with_one_more_enter(const TestContext& context, const StartedRun& started,
                                              const CaseResult& result) {
  if (result.verdict == Verdict::WA || result.verdict == Verdict::JE || !started.met_the_end() ||
      !expected_of(context.test, true).may_pause_at_end) {
    return std::nullopt;
  }
  const Fd input = Fd::sealed(read_text(context.test.input) + "\n");
  TestCase longer = context.test;
  longer.input = input.path();
  const CaseOptions quiet = unobserved(context.options);
  const TestContext again{context.case_judge, context.program, longer, quiet};
  StartedRun paused(again, true);
  CaseResult second = RunJudgement(again, paused).result();
  return second.passed() ? std::optional(std::move(second)) : std::nullopt;
}

}  // namespace

CaseResult judge_run(const TestContext& context) {
  StartedRun started(context, context.test.as<RunTest>()->ignores_prompts);
  CaseResult result = judge_and_hand_over(context, started);
  const Outcome& run = started.made().run;
  if (result.passed()) return result;
  if (auto second = with_one_more_enter(context, started, result)) return std::move(*second);
  if ((run.stop == Stop::cpu && !run.waits.empty()) || !started.left_input()) return result;
  // Ignoring prompts must not fail a program that reads only what is ready.
  const CaseOptions quiet = unobserved(context.options);
  const TestContext again{context.case_judge, context.program, context.test, quiet};
  StartedRun plain(again, false);
  CaseResult untyped = RunJudgement(again, plain).result();
  return untyped.passed() ? untyped : result;
}

}  // namespace judge
