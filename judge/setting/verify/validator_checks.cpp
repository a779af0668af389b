#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/identity.hpp"
#include "setting/verify/data_checks.hpp"
#include "testdata/input_check.hpp"

namespace judge {
namespace {

using CaseKind = ValidatorCase::Kind;

struct Junk {
  std::string description;
  std::string bytes;
};

std::vector<Junk> kinds_of_junk() {
  std::string every_byte;
  for (int step = 0; step < 1024; ++step) every_byte += static_cast<char>(step * 167 + 13);
  return {{"binary junk", every_byte},
          {"random words", "q7 ]zx{ %s %n\n-- lorem 0x;;\n"},
          {"absurd numbers", "-2147483649 99999999999999999999 nan 1e999 -1\n"},
          {"an empty output", ""}};
}

template <typename Decide>
CaseResult recall_or(const JuryRunner& runner, Key key, const TestCase& test,
                     const Decide& decide) {
  const std::string digest = key.add("rules", runner.case_judge.rules_key())
                                 .add("case", identity_of(test, by_content(runner.engine.cache)))
                                 .digest();
  if (auto known = runner.is_fresh ? std::nullopt : runner.store.find(digest))
    return std::move(*known);
  CaseResult result = decide();
  result.evidence.reset();
  runner.store.store(digest, result);
  return result;
}

std::string remembered_note(std::span<const CaseResult> results) {
  const auto count = std::ranges::count(results, true, &CaseResult::remembered);
  if (count == 0) return "";
  return count == std::ssize(results) ? " (remembered)" : fmt::format(" ({} remembered)", count);
}

/// AC for a valid input, WA for an invalid one, and JE if a validator gave no answer.
CaseResult judge_input(const JuryRunner& runner, InputChecker& checker, Key key,
                       const TestCase& test, Verdict expected) {
  // An invalid input may be invalid for its very line ends.
  const bool as_it_is = expected != Verdict::AC;
  key.add("bytes", as_it_is ? "raw" : "text");
  return recall_or(runner, key, test, [&]() -> CaseResult {
    try {
      const auto rejection =
          as_it_is ? checker.check(test, snapshot_raw(Fd::open(test.input))) : checker.check(test);
      if (!rejection) return {.verdict = Verdict::AC};
      return {.verdict = Verdict::WA, .message = rejection->describe()};
    } catch (const Cancelled&) {
      throw;
    } catch (const Error& error) {
      return {.verdict = Verdict::JE, .message = error.what()};
    }
  });
}

class OutputChecks {
 public:
  explicit OutputChecks(const JuryRunner& runner) : runner_(runner) {
    for (const Validator& validator : runner.case_judge.problem().output_validators) {
      key_.add("validator", runner.case_judge.tool(validator.source).result_key());
    }
  }

  const CaseResult& judge(const TestCase& test, const Fd& output) {
    Key key = key_;
    key.add("output", sha256(output));
    return results_.emplace_back(
        recall_or(runner_, key, test, [&] { return runner_.case_judge.check(test, output); }));
  }

  std::span<const CaseResult> results() const { return results_; }

 private:
  const JuryRunner& runner_;
  Key key_{"output check 1"};
  std::vector<CaseResult> results_;
};

/// Junk can be right for an odd case, so it must pass on a few to draw a warning.
void feed_junk(OutputChecks& outputs, std::span<const TestCase* const> cases, Check& check) {
  for (const Junk& junk : kinds_of_junk()) {
    const bool always_passes = std::ranges::all_of(cases, [&](const TestCase* test) {
      const CaseResult& result = outputs.judge(*test, Fd::sealed(junk.bytes));
      if (result.verdict == Verdict::JE) {
        check.errors.push_back(
            fmt::format("given {} on {}: {}", junk.description, test->name, result.message));
      }
      return result.passed();
    });
    if (always_passes && !cases.empty()) {
      check.warnings.push_back("the output validator accepts " + junk.description);
    }
  }
}

/// Such as "default comparison, float_tolerance 1e-6 in 4 cases".
std::string describe_comparison(const Problem& problem) {
  std::map<std::string, std::size_t> cases_with;
  for (const TestCase& test : problem.cases)
    ++cases_with[join(test.output_validator_arguments, " ")];
  std::string text = "default comparison";
  for (const auto& [arguments, count] : cases_with) {
    if (arguments.empty()) continue;
    text += ", " + arguments;
    if (count < problem.cases.size()) text += " in " + count_of(count, "case");
  }
  return text;
}

}  // namespace

Check check_inputs(const JuryRunner& runner) {
  const Problem& problem = runner.case_judge.problem();
  InputChecker checker(runner.case_judge, runner.engine.sandbox);
  Check check{.name = "inputs", .summary = "not validated", .warnings = checker.warnings()};
  if (checker.size() == 0 && problem.input_validators.empty())
    check.warnings.emplace_back("there is no input validator");
  if (checker.size() == 0) return check;
  std::ranges::move(unreached_bounds(runner), std::back_inserter(check.warnings));

  Key key("input check 1");
  try {
    for (std::size_t index = 0; index < checker.size(); ++index) {
      key.add("validator", checker.result_key_of(index));
    }
  } catch (const MissingLanguage& missing) {
    check.warnings.emplace_back(missing.what());
    return check;
  } catch (const Error& unbuilt) {
    // No verdict depends on an input validator, so the submissions are still worth judging.
    check.errors.emplace_back(unbuilt.what());
    return check;
  }
  std::vector<std::pair<const TestCase*, Verdict>> inputs;
  inputs.reserve(problem.cases.size() + problem.validator_cases.size());
  for (const TestCase& test : problem.cases) inputs.emplace_back(&test, Verdict::AC);
  for (const auto& [kind, test, output] : problem.validator_cases) {
    inputs.emplace_back(&test, kind == CaseKind::invalid_input ? Verdict::WA : Verdict::AC);
  }
  std::vector<CaseResult> results(inputs.size());
  runner.engine.pool.for_each(inputs.size(), [&](std::size_t index) {
    results[index] = judge_input(runner, checker, key, *inputs[index].first, inputs[index].second);
  });

  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const auto& [test, expected] = inputs[index];
    if (results[index].verdict == expected) continue;
    if (!results[index].passed()) {
      check.errors.push_back(test->name + ": " + results[index].message);
      continue;
    }
    // The validator that would have rejected it may be one that was skipped.
    auto& findings = checker.warnings().empty() ? check.errors : check.warnings;
    findings.push_back(test->name + ": no input validator rejects it");
  }
  check.summary = fmt::format("{}, {}{}", count_of(inputs.size(), "input"),
                              count_of(checker.size(), "validator"), remembered_note(results));
  return check;
}

Check check_outputs(const JuryRunner& runner) {
  const Problem& problem = runner.case_judge.problem();
  Check check{.name = "outputs", .summary = "tried only through the submissions"};
  if (problem.interactor) runner.case_judge.tool(problem.interactor->source);
  OutputChecks outputs(runner);
  if (problem.is_dialogue()) return check;

  for (const auto& [kind, test, output] : problem.validator_cases) {
    if (kind == CaseKind::invalid_input) continue;
    const CaseResult& result = outputs.judge(test, snapshot_text(output));
    if (result.verdict == (kind == CaseKind::valid_output ? Verdict::AC : Verdict::WA)) continue;
    check.errors.push_back(result.passed()
                               ? test.name + ".out is accepted, but must be rejected"
                               : fmt::format("{}.out gets {}: {}", test.name,
                                             to_string(*result.verdict), result.message));
  }
  constexpr std::size_t cases_for_junk = 5;
  std::vector<const TestCase*> cases;
  for (const TestCase& test : problem.cases) {
    if (test.answer && cases.size() < cases_for_junk) cases.push_back(&test);
  }
  if (!problem.output_validators.empty()) feed_junk(outputs, cases, check);
  check.summary =
      problem.output_validators.empty() ? describe_comparison(problem) : "own validator";
  if (!outputs.results().empty()) {
    check.summary += ", " + count_of(outputs.results().size(), "trial");
    check.summary += remembered_note(outputs.results());
  }
  return check;
}

}  // namespace judge
