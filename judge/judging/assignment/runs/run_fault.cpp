#include "judging/assignment/runs/run_fault.hpp"

#include "base/text.hpp"
#include "judging/assignment/runs/lenient_setting.hpp"
#include "judging/assignment/runs/prompts.hpp"

namespace judge {
namespace {

// A usage message may have the script's own name where the model has its.
void add_renamed_reading(std::vector<Fd>& readings, std::string_view script,
                         std::string_view models_script) {
  if (script.empty() || models_script.empty() || script == models_script) return;
  const std::string text = readings.front().read(readings.front().size());
  if (text.find(script) != std::string::npos)
    readings.push_back(Fd::sealed(replace_all(text, script, models_script)));
}

std::vector<Fd> only_reading(const Fd& text) {
  std::vector<Fd> readings;
  readings.push_back(snapshot_raw(text));
  return readings;
}

bool passes_without_prompts(const TestContext& context, const Outcome& run,
                            const CompareOptions& options) {
  if (!is_worth_typing(context)) return false;
  const ExpectedRun expected = expected_of(context.test, true);
  if (run.output_size.count == 0 || lacks_numbers(context.test, expected) ||
      !may_pass_without_prompts(expected.outputs, run, options)) {
    return false;
  }
  const CaseOptions quiet = unobserved(context.options);
  const TestContext again{context.case_judge, context.program, context.test, quiet};
  const auto typed = try_typing(again);
  return typed && !settle_exit_code(typed->made().run, expected.ending) &&
         ran_well(typed->made().run, typed->runner().rules) &&
         !first_fault(expected, *typed, options);
}

}  // namespace

std::optional<RunFault> first_fault(const ExpectedRun& expected, StartedRun& started,
                                    const CompareOptions& options) {
  const Attempt& made = started.made();
  const auto check = [&](std::span<const TextRule> rules, std::vector<Fd> readings) {
    add_renamed_reading(readings, started.launch().script, expected.models_script);
    return check_readings(rules, readings, options);
  };
  if (!expected.outputs.empty()) {
    auto readings = expected.counts_prompts ? only_reading(made.run.output)
                                            : readings_of(made.run, expected.outputs.front());
    auto fault = check(expected.outputs, std::move(readings));
    if (fault &&
        (expected.counts_prompts || !started.further_readings().keep(expected.outputs, options)))
      return RunFault{std::string(compared_output), std::move(*fault)};
  }
  if (expected.errors) {
    if (auto fault = check({&*expected.errors, 1}, only_reading(made.run.all_errors))) {
      fault->message = "standard error: " + fault->message;
      return RunFault{"standard error", std::move(*fault)};
    }
  }
  for (const auto& [name, rule] : expected.files) {
    const auto file = made.files.find(name);
    if (file == made.files.end())
      return RunFault{name, {"did not write the file " + name, excerpt_of(rule)}};
    if (auto fault = check_text(rule, file->second, options)) {
      fault->message = name + ": " + fault->message;
      return RunFault{name, std::move(*fault)};
    }
  }
  return std::nullopt;
}

std::string setting_that_passes(const TestContext& context, const ExpectedRun& expected,
                                StartedRun& started, const RunFault& fault) {
  const auto options = CompareOptions::parse(context.test.output_validator_arguments);
  const bool is_of_output = fault.compared == compared_output && !expected.outputs.empty();
  if (is_of_output && passes_without_prompts(context, started.made().run, options))
    return "prompts: ignore";
  return lenient_setting(
      options, is_of_output ? expected.outputs.data() : nullptr, {fault.text.passing_tolerance},
      [&](const CompareOptions& lenient) { return !first_fault(expected, started, lenient); });
}

}  // namespace judge
