#include "judging/assignment/calls/calls.hpp"

#include "base/text.hpp"
#include "judging/assignment/calls/call_text.hpp"
#include "judging/assignment/calls/ending_fault.hpp"
#include "judging/assignment/calls/expected_call.hpp"
#include "judging/assignment/calls/python_program.hpp"
#include "judging/assignment/runs/given_files.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/case_run.hpp"

namespace judge::calls {
namespace {

/// One call, made in a process of its own. Its members refer to one another, and to the context.
class MadeCall {
 public:
  MadeCall(const TestContext& context, bool is_model, const Words& skipped = {})
      : context_(context),
        call_(*context.test.as<CallTest>()),
        language_(call_language(context.program.language)),
        test_(case_to_run()),
        rules_(context.rules()),
        runner_{context.case_judge,
                context.case_judge.sandbox(),
                context.program,
                test_,
                rules_,
                context.options,
                feedback_,
                extras(is_model, skipped)},
        made_(runner_.run()) {
    const auto file = made_.files.find(ending_file);
    ending_ =
        ending_of(file == made_.files.end() ? "" : file->second.read(most_value_bytes), made_.run);
  }
  MadeCall(const MadeCall&) = delete;
  MadeCall& operator=(const MadeCall&) = delete;

  const Ending& ending() const { return ending_; }
  const Outcome& run() const { return made_.run; }
  CallLanguage language() const { return language_; }

  /// Only once.
  CaseResult judge(const ExpectedCall& expected) {
    const auto options = CompareOptions::parse(test_.output_validator_arguments);
    std::optional<EndingFault> fault;
    if (ending_.kind != Ending::Kind::cut_short)
      fault = fault_in_ending(expected.ending, ending_, {language_, options, expected.is_stated});
    const std::string errors = made_.run.errors;
    settle_run(fault);
    std::optional<TextFault> of_output;
    if (!fault && expected.output && ran_well(made_.run, rules_))
      of_output = check_output(*expected.output, made_.run, options);

    const Ruling ruling = fault ? fault->ruling
                          : of_output
                              ? Ruling{Verdict::WA, "what it printed: " + of_output->message}
                              : Ruling();
    CaseResult result = CaseRun(context_.case_judge, runner_.sandbox, test_, context_.options)
                            .conclude(made_, runner_, Finding{ruling});
    explain(result, ruling, expected);
    if (!result.evidence) return result;
    Evidence& evidence = *result.evidence;
    if (errors.size() != made_.run.errors.size()) evidence.errors = both_ends(errors, kib(3).count);
    add_evidence(evidence, expected);
    if (fault && ending_.kind != Ending::Kind::unbuilt) {
      evidence.expected = fault->expected;
      evidence.actual = fault->actual;
    } else if (of_output) {
      evidence.compared = "output";
      evidence.expected = of_output->expected;
      evidence.actual = of_output->actual;
    }
    return result;
  }

 private:
  TestCase case_to_run() const {
    TestCase test = context_.test;
    if (language_ != CallLanguage::python) test.arguments = {name_of(call_)};
    return test;
  }

  RunExtras extras(bool is_model, const Words& skipped) const {
    RunExtras extras{.kept_files = {ending_file},
                     .types_input = call_.ignores_prompts && fs::file_size(test_.input) > 0};
    if (language_ == CallLanguage::python)
      extras.given_files = python_request(context_, is_model, skipped);
    return extras;
  }

  // decide() takes every code but 0 for a crash, and looks for its cause on standard error. The
  // drivers catch exceptions, and a call may be meant to exit.
  void settle_run(const std::optional<EndingFault>& fault) {
    Outcome& run = made_.run;
    const bool is_crash = fault && fault->ruling.verdict == Verdict::RTE;
    if (ending_.kind == Ending::Kind::exited && !is_crash) run.exit_code = 0;
    if (ending_.kind != Ending::Kind::raised || !is_crash) return;
    run.exit_code = 1;
    run.errors += fmt::format("\n{}: {}\n", replace_all(ending_.types.front(), "std.", "std::"),
                              ending_.message);
  }

  void explain(CaseResult& result, const Ruling& ruling, const ExpectedCall& expected) const {
    const Outcome& run = made_.run;
    const bool is_plain = ending_.kind == Ending::Kind::raised || run.errors.empty();
    if (result.verdict == Verdict::RTE && ruling.verdict == Verdict::RTE && is_plain &&
        run.forbidden_action.empty()) {
      result.message = ruling.message;
    }
    if (!ending_.place.empty()) result.message += "; that was at " + ending_.place;
    const bool has_no_value =
        ending_.value.kind == Value::Kind::null || ending_.value.kind == Value::Kind::nothing;
    if (result.verdict == Verdict::WA && ending_.kind == Ending::Kind::returned && has_no_value &&
        expected.ending.kind == Ending::Kind::returned && !expected.output &&
        run.output_size.count > 0) {
      result.message += "; it printed something, but printing is not returning";
    }
  }

  void add_evidence(Evidence& evidence, const ExpectedCall& expected) const {
    evidence.invocation = invocation_of(call_);
    evidence.files = excerpts_of_files(test_);
    evidence.dialogue = dialogue_of(made_.run, test_.input);
    evidence.report = ending_.trace;
    const bool has_value = expected.ending.kind != Ending::Kind::returned ||
                           expected.ending.value.kind != Value::Kind::nothing;
    if (ending_.kind == Ending::Kind::unbuilt) return;
    if (has_value || ending_.kind == Ending::Kind::raised || ending_.kind == Ending::Kind::exited) {
      evidence.compared = "value";
      evidence.expected = excerpt_of(expected.ending, language_);
      evidence.actual = excerpt_of(ending_, language_);
    } else if (expected.output) {
      evidence.compared = "output";
      evidence.expected = judge::excerpt_of(*expected.output);
    }
  }

  const TestContext& context_;
  const CallTest& call_;
  CallLanguage language_;
  TestCase test_;
  RunRules rules_;
  FeedbackFiles feedback_;
  PassRunner runner_;
  Attempt made_;
  Ending ending_;
};

// A statement at the top of a Python module that never ends, or that ends the process, is left out
// of another run. If the call turns out to need it, the first run counts.
std::unique_ptr<MadeCall> make_students_call(const TestContext& context) {
  constexpr std::size_t most_skipped = 4;
  auto first = std::make_unique<MadeCall>(context, false);
  Words skipped;
  for (std::string place = first->ending().place;
       !place.empty() && skipped.size() < most_skipped;) {
    skipped.push_back(place);
    auto again = std::make_unique<MadeCall>(context, false, skipped);
    place = again->ending().place;
    if (place.empty() && !again->ending().is_accident) return again;
  }
  return first;
}

}  // namespace
}  // namespace judge::calls

namespace judge {

void record_call(const TestContext& model, const fs::path& folder) {
  using calls::Ending;
  const CallTest& call = *model.test.as<CallTest>();
  calls::MadeCall made(model, true);
  const Ending& ending = made.ending();
  const std::string trace = ending.trace.empty() ? "" : "\n" + ending.trace;
  const std::optional<Ending> stated = calls::stated_ending(call);
  const auto flaw = calls::flaw_in_models(ending, made.language());
  const bool is_sound = ending.kind != Ending::Kind::unbuilt && ending.stage == Ending::Stage::call;
  const CaseResult result =
      made.judge({stated.value_or(is_sound && !flaw ? ending : Ending{Ending::Kind::returned}),
                  stated.has_value()});
  if (flaw && !call.raises && !(stated && result.passed())) throw Error("{}{}", *flaw, trace);
  if (!result.passed()) throw Error("fails it: {}{}", result.message, trace);
  calls::write_record(call, ending, without_prompts(made.run()), folder);
}

CaseResult judge_call(const TestContext& context) {
  const calls::ExpectedCall expected = calls::expected_call(context.test);
  const auto made = calls::make_students_call(context);
  CaseResult result = made->judge(expected);
  if (context.options.output != nullptr && made->run().output)
    *context.options.output = snapshot_raw(made->run().output);
  return result;
}

}  // namespace judge
