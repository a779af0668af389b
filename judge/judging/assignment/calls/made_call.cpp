#include "judging/assignment/calls/made_call.hpp"

#include "base/text.hpp"
#include "judging/assignment/calls/call_text.hpp"
#include "judging/assignment/calls/python_program.hpp"
#include "judging/assignment/runs/given_files.hpp"
#include "judging/assignment/runs/lenient_setting.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/case_run.hpp"
#include "judging/crash.hpp"
#include "toolchain/warm_servers.hpp"

namespace judge::calls {

MadeCall::MadeCall(const TestContext& context, bool is_model, const Words& skipped)
    : context_(context),
      call_(*context.test.as<CallTest>()),
      language_(call_language(context.program.language)),
      test_(case_to_run()),
      rules_(context.rules()),
      runner_{context.case_judge, context.program,          test_, rules_, context.options,
              feedback_,          extras(is_model, skipped)},
      made_(runner_.run()) {
  const auto file = made_.files.find(ending_file);
  ending_ =
      ending_of(file == made_.files.end() ? "" : file->second.read(most_value_bytes), made_.run);
}

CaseResult MadeCall::judge(const ExpectedCall& expected) {
  const auto options = CompareOptions::parse(test_.output_validator_arguments);
  std::optional<EndingFault> fault;
  if (ending_.kind != Ending::Kind::cut_short)
    fault = fault_in_ending(expected.ending, ending_, {language_, options, expected.is_stated});
  const std::string errors = made_.run.errors;
  settle_run(fault);
  std::optional<TextFault> of_output;
  if (!fault && ran_well(made_.run, rules_)) of_output = fault_in_output(expected, options);

  const Ruling ruling = fault       ? fault->ruling
                        : of_output ? Ruling{Verdict::WA, "what it printed: " + of_output->message}
                                    : Ruling();
  CaseResult result = CaseRun(context_.case_judge, test_, context_.options)
                          .conclude(made_, runner_, Finding{ruling});
  explain(result, ruling, expected);
  if (result.verdict == Verdict::WA) result.would_pass_with = comparison_that_passes(expected);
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

TestCase MadeCall::case_to_run() const {
  TestCase test = context_.test;
  if (language_ != CallLanguage::python) test.arguments = {name_of(call_)};
  return test;
}

RunExtras MadeCall::extras(bool is_model, const Words& skipped) const {
  RunExtras extras{.kept_files = {ending_file},
                   .types_input = call_.ignores_prompts && fs::file_size(test_.input) > 0};
  if (language_ == CallLanguage::python)
    extras.given_files = python_request(context_, is_model, skipped);
  Toolchain& toolchain = context_.case_judge.toolchain();
  extras.starts_fresh = toolchain.warm_servers().needs_fresh_start(
      toolchain.languages().named(context_.program.language),
      call_.setup + '\n' + call_.expression);
  return extras;
}

// decide() takes every code but 0 for a crash, and looks for its cause on standard error. The
// drivers catch exceptions, and a call may be meant to exit.
void MadeCall::settle_run(const std::optional<EndingFault>& fault) {
  Outcome& run = made_.run;
  const bool is_crash = fault && fault->ruling.verdict == Verdict::RTE;
  if (ending_.kind == Ending::Kind::exited && !is_crash) run.exit_code = 0;
  if (ending_.kind != Ending::Kind::raised || !is_crash) return;
  run.exit_code = 1;
  run.errors += fmt::format("\n{}: {}\n", replace_all(ending_.types.front(), "std.", "std::"),
                            ending_.message);
}

std::optional<TextFault> MadeCall::fault_in_output(const ExpectedCall& expected,
                                                   const CompareOptions& options) {
  if (!expected.output) return std::nullopt;
  const std::vector<TextRule> rules{*expected.output};
  auto fault = check_readings(rules, readings_of(made_.run, *expected.output), options);
  if (fault && further_readings_.keep(rules, options)) fault.reset();
  return fault;
}

void MadeCall::explain(CaseResult& result, const Ruling& ruling,
                       const ExpectedCall& expected) const {
  const Outcome& run = made_.run;
  // A JVM probes the network when it reads a file, so an unrelated exception stands alone.
  const bool is_plain = ending_.kind == Ending::Kind::raised
                            ? run.forbidden_action.empty() || !is_a_refusal(ending_.message)
                            : run.forbidden_action.empty() && run.errors.empty();
  if (result.verdict == Verdict::RTE && ruling.verdict == Verdict::RTE && is_plain &&
      !was_refused_a_task(run.errors)) {
    result.message = ruling.message;
  }
  if (!ending_.place.empty()) result.message += "; that was at " + ending_.place;
  if (result.verdict == Verdict::WA && ending_.returns_no_value() &&
      expected.ending.kind == Ending::Kind::returned && !expected.output &&
      run.output_size.count > 0) {
    result.message += "; it printed something, but printing is not returning";
  }
}

void MadeCall::add_evidence(Evidence& evidence, const ExpectedCall& expected) const {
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

std::string MadeCall::comparison_that_passes(const ExpectedCall& expected) {
  const auto options = CompareOptions::parse(test_.output_validator_arguments);
  const auto passes = [&](const CompareOptions& lenient) {
    return !fault_in_ending(expected.ending, ending_, {language_, lenient, expected.is_stated}) &&
           !fault_in_output(expected, lenient);
  };
  return lenient_setting(options, expected.output ? &*expected.output : nullptr,
                         {"1e-6", "1e-4", "1e-2"}, passes);
}

}  // namespace judge::calls
