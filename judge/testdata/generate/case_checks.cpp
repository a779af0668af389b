#include "testdata/generate/case_checks.hpp"

#include "base/text.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "testdata/generate/patterns.hpp"

namespace judge {
namespace {

// What this judge generates for a subtask fits it, but a kept input may come from one that read
// the subtask's arguments otherwise.
std::string_view advice_on_misfit(const PlannedCase& planned, const CaseFiles& made) {
  const bool is_made_to_fit = planned.call && !planned.call->narrowing.empty() &&
                              made.explained.contains(made.files.at("in").digest);
  return is_made_to_fit
             ? "\nIf an earlier judge made this input, `judge generate --upgrade` remakes it"
             : "";
}

}  // namespace

CaseChecks::CaseChecks(CaseJudge& case_judge, Sandbox& sandbox, DataStore& store)
    : case_judge_(case_judge), sandbox_(sandbox), store_(store), inputs_(case_judge, sandbox) {
  Problem for_remarks{.root = case_judge.problem().root};
  const fs::path folder = for_remarks.root / "answer_validators";
  answer_validators_ = icpc::programs_in(for_remarks, folder, folder);
  std::erase_if(answer_validators_, is_validator_script);
}

void CaseChecks::once(const Key& key, const std::function<bool()>& check) {
  const std::string step = key.digest();
  if (!store_.recall(step) && check()) store_.remember(step, "passed");
}

void CaseChecks::check_input(const PlannedCase& planned, CaseFiles& made) {
  if (planned.role == CaseRole::other || inputs_.size() == 0) return;
  const bool should_pass = planned.role != CaseRole::invalid_input;
  Key key = made.step_key(should_pass ? "valid input 1" : "invalid input 1");
  for (std::size_t i = 0; i < inputs_.size(); ++i) key.add("validator", inputs_.identity_of(i));
  for (const auto& [name, arguments] : made.test.input_validator_arguments) {
    key.add("for", name).add_each("validator argument", arguments);
  }
  once(key, [&] {
    const auto rejection = inputs_.check(made.test, made.bytes("in"));
    if (rejection && should_pass && !rejection->is_by_shape) throw RejectedByProgram(*rejection);
    if (rejection && should_pass)
      throw Error("{}{}", rejection->describe(), advice_on_misfit(planned, made));
    if (!rejection && !should_pass) made.warnings.emplace_back("no input validator rejects it");
    return should_pass || rejection;
  });
}

void CaseChecks::check_outputs(const PlannedCase& planned, CaseFiles& made) {
  const bool needs_output =
      planned.role == CaseRole::invalid_output || planned.role == CaseRole::valid_output;
  if (planned.role != CaseRole::judged && !needs_output) return;
  if (needs_output && !(made.has("ans") && made.has("out"))) {
    throw Error("a case in this folder needs both \"ans\" and \"out\"");
  }
  if (!made.has("ans") || case_judge_.problem().is_dialogue()) return;
  for (const ProgramSource& validator : answer_validators_) check_answer(validator, made);
  if (made.has("out")) check_given_output(planned, made);
}

// An extension of BAPCtools: `validator input < answer`, with 42 to accept.
void CaseChecks::check_answer(const ProgramSource& validator, CaseFiles& made) {
  const Program& program = case_judge_.tool(validator);
  Key key = made.step_key("valid answer 1");
  key.add("answer", made.files.at("ans").digest).add("validator", program.key);
  once(key, [&] {
    RunRequest request{.limits = case_judge_.tool_limits(), .input = &made.bytes("ans")};
    request.command = program.command(request.limits.memory, {"testcase.in"});
    request.limits.scratch = request.limits.scratch + made.bytes("in").size();
    request.prepare = [&](const Scratch& scratch) {
      scratch.write("testcase.in", made.bytes("in"));
    };
    const Outcome outcome = sandbox_.run(request);
    if (outcome.exited_with(42)) return true;
    throw Error("{} rejects the answer: {}", validator.name,
                reason_for_rejection(outcome, Protocol::kattis));
  });
}

void CaseChecks::check_given_output(const PlannedCase& planned, CaseFiles& made) {
  const bool should_pass = planned.role != CaseRole::invalid_output;
  Key key = made.step_key(should_pass ? "valid output 1" : "invalid output 1");
  key.add("answer", made.files.at("ans").digest).add("output", made.files.at("out").digest);
  key.add_each("validator argument", made.test.output_validator_arguments);
  for (const Validator& validator : case_judge_.problem().output_validators) {
    key.add("validator", case_judge_.tool(validator.source).key);
  }
  once(key, [&] {
    const CaseResult result = case_judge_.check(made.in_memory(true), made.bytes("out"));
    if (result.verdict == Verdict::JE) throw Error("{}", result.message);
    if (result.passed() == should_pass) return true;
    // The fault may well be the validator's, which is for `verify` to fail.
    made.warnings.push_back(should_pass ? "its .out is rejected: " + result.message
                                        : "its .out is accepted");
    return false;
  });
}

void CaseChecks::check_patterns(const PlannedCase& planned, CaseFiles& made) {
  for (const auto& entry : planned.rule->patterns) {
    const std::string& kind = entry.first;
    const std::string& pattern = entry.second;
    if (!made.has(kind)) throw Error("there is no .{} to match a pattern against", kind);
    once(Key("match 1").add("text", made.files.at(kind).digest).add("pattern", pattern), [&] {
      const auto miss = miss_of_pattern(pattern, made.bytes(kind));
      if (miss) {
        made.warnings.push_back(
            fmt::format("the pattern \"{}\" for .{} {}", shorten(pattern, 60), kind, *miss));
      }
      return !miss;
    });
  }
}

}  // namespace judge
