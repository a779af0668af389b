#include "judging/assignment/runs/run_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "judging/assignment/runs/further_prompts.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/runs.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "judging/crash.hpp"

namespace judge {
namespace {

struct RunFacts {
  int exit = 0;
  bool is_exception = false;
  std::string script;
  /// Which of the record's outputs are there.
  std::vector<std::string> outputs;
  /// The stated output fits the model's only with its prompts.
  bool states_prompts = false;
  /// Its input was typed, and it did not ask for more than that.
  bool stops_reading = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunFacts, exit, is_exception, script, outputs, states_prompts,
                                   stops_reading)

constexpr const char* facts_file = "run.json";

std::string recorded_name_of(std::size_t index) { return fmt::format("file-{}", index + 1); }

[[noreturn]] void fail_as_damaged(const fs::path& file) {
  throw Error(
      "{}: this record of the model solution is missing or damaged; get the handout again, or use "
      "--no-cache",
      file.native());
}

TextRule recorded_text(const fs::path& folder, const std::string& name) {
  if (!fs::is_regular_file(folder / name)) fail_as_damaged(folder / name);
  return {.whole = folder / name};
}

RunFacts facts_in(const fs::path& folder) {
  const fs::path file = *recorded_text(folder, facts_file).whole;
  try {
    return nlohmann::json::parse(read_text(file, kib(4))).get<RunFacts>();
  } catch (const nlohmann::json::exception&) {
    fail_as_damaged(file);
  }
}

/// How the run ended. Throws Error if it did not end by its own choice.
RunFacts require_good_ending(StartedRun& started) {
  const RunTest& test = *started.runner().test.as<RunTest>();
  Outcome& run = started.made().run;
  RunFacts facts{run.exit_code, died_of_exception(run), started.launch().script};
  const bool is_stated = test.exit_code == run.exit_code;
  // These are a shell's codes for a command that it could not start.
  if (!is_stated && (run.exit_code == 126 || run.exit_code == 127) && !trim(run.errors).empty())
    throw Error("cannot be started: {}", shorten(trim(run.errors), 300));
  if (!is_stated && !refusal_in(run).empty() && run.exit_code != 0)
    throw Error("{}", trim(describe_refusal("", run)));
  settle_exit_code(run, {run.exit_code, is_stated});
  if (const auto fault = decide(run, started.runner().rules, std::nullopt))
    throw Error("gets {}: {}", to_string(fault->verdict), fault->message);
  for (const std::string& name : started.runner().extras.kept_files) {
    if (!started.made().files.contains(name))
      throw Error("does not write the file {}; mend it, or the name in the test", name);
  }
  return facts;
}

bool counts_more_than_output(const RunTest& test, int exit_code) {
  return test.exit_code || exit_code != 0 || test.errors || !test.writes.empty();
}

// A teacher may have pasted the model's output, or all that the terminal showed.
bool states_prompts(const TestContext& model, const Outcome& typed) {
  const TextRule& stated = *model.test.as<RunTest>()->output;
  if (!model.problem().output_validators.empty()) return false;
  const auto options = CompareOptions::parse(model.test.output_validator_arguments);
  if (!check_text(stated, without_prompts(typed), options)) return false;
  if (!check_text(stated, typed.output, options)) return true;
  return !has_phrases(stated) &&
         !check_text(stated, Fd::sealed(whole_dialogue_of(typed, model.test.input)), options);
}

void keep_output(const fs::path& folder, const char* name, const Fd& text, RunFacts& facts) {
  write_file(folder / name, text);
  facts.outputs.emplace_back(name);
}

/// Returns false if that would leave the test with nothing to compare.
bool record_typed(const TestContext& model, const StartedRun& started, const fs::path& folder,
                  RunFacts& facts) {
  const Outcome& typed = started.made().run;
  const RunTest& test = *model.test.as<RunTest>();
  facts.states_prompts = test.output && states_prompts(model, typed);
  if (test.output && (!facts.states_prompts || has_phrases(*test.output))) return true;
  if (has_only_prompts(typed) && !counts_more_than_output(test, facts.exit)) return false;
  keep_output(folder, "typed", without_prompts(typed), facts);
  if (const auto longer = with_last_result(typed))
    keep_output(folder, "typed-result", *longer, facts);
  record_further_prompts(started.runner(), typed, counts_more_than_output(test, facts.exit),
                         folder);
  return true;
}

// A model that only asks whether input is ready finds none, and would set a wrong standard.
void require_same_when_typed(const TestContext& model, const Outcome& typed) {
  const StartedRun plain(model, false);
  const Outcome& run = plain.made().run;
  const CompareOptions any_spacing;
  if (run.exited_with(0) && check_text({.whole = run.output.path()}, typed.output, any_spacing)) {
    throw Error(
        "behaves differently when its input is typed line by line; make it wait for its input, or "
        "give this test prompts: compare");
  }
}

}  // namespace

void record_run(const TestContext& model, const fs::path& folder) {
  const RunTest& test = *model.test.as<RunTest>();
  StartedRun started(model, test.ignores_prompts);
  RunFacts facts = require_good_ending(started);
  const Attempt& made = started.made();
  if (!test.output && !model.problem().interactor)
    keep_output(folder, "output", made.run.output, facts);
  for (std::size_t index = 0; index < test.writes.size(); ++index) {
    if (!test.writes[index].content)
      write_file(folder / recorded_name_of(index), made.files.at(test.writes[index].name));
  }
  if (started.runner().types_input()) {
    facts.stops_reading = !started.met_the_end();
    if (started.left_input()) require_same_when_typed(model, made.run);
    if (!record_typed(model, started, folder, facts)) {
      throw Error(
          "prints nothing but prompts, so that nothing is left to compare; end each result with a "
          "newline, or give this test prompts: compare");
    }
  } else if (is_worth_typing(model)) {
    const auto typed = try_typing(model);
    if (typed && typed->made().run.exited_with(facts.exit))
      record_typed(model, *typed, folder, facts);
  }
  write_file(folder / facts_file,
             nlohmann::json(facts).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));

  TestCase recorded = model.test;
  recorded.model_record = folder;
  if (lacks_numbers(recorded, expected_of(recorded, started.runner().types_input()))) {
    throw Error(
        "is to print no number, so that `compare: numbers` leaves nothing to compare; give this "
        "test compare: tokens");
  }
}

ExpectedRun expected_of(const TestCase& test, bool ignores_prompts) {
  const RunTest& run = *test.as<RunTest>();
  const std::optional<fs::path>& folder = test.model_record;
  const RunFacts facts = folder ? facts_in(*folder) : RunFacts();
  ExpectedRun expected{.ending = {run.exit_code.value_or(facts.exit),
                                  facts.is_exception && run.exit_code == facts.exit,
                                  run.ignores_exit_code && !run.exit_code},
                       .counts_prompts = ignores_prompts && facts.states_prompts && run.output &&
                                         has_phrases(*run.output),
                       .errors = run.errors,
                       .models_script = facts.script,
                       .may_pause_at_end = facts.stops_reading};
  const auto add_output = [&](const char* name) {
    if (std::ranges::count(facts.outputs, name) > 0)
      expected.outputs.push_back(recorded_text(*folder, name));
  };
  if (ignores_prompts) {
    add_output("typed");
    add_output("typed-result");
  }
  if (run.output) expected.outputs.push_back(*run.output);
  if (!ignores_prompts || !expected.outputs.empty()) add_output("output");
  for (std::size_t index = 0; index < run.writes.size(); ++index) {
    const auto& [name, content] = run.writes[index];
    if (!content && !folder) throw Error("nothing says what {} should hold", name);
    expected.files.emplace_back(
        name, content ? *content : recorded_text(*folder, recorded_name_of(index)));
  }
  return expected;
}

bool lacks_numbers(const TestCase& test, const ExpectedRun& expected) {
  if (std::ranges::count(test.output_validator_arguments, "numbers_only") == 0) return false;
  if (test.as<RunTest>()->exit_code || expected.ending.exit_code != 0) return false;
  if (expected.outputs.empty() && !expected.errors && expected.files.empty()) return false;
  const auto counts = [](const TextRule& rule) {
    return has_phrases(rule) || has_numbers(*rule.whole);
  };
  return (expected.outputs.empty() || !counts(expected.outputs.front())) &&
         (!expected.errors || !counts(*expected.errors)) &&
         std::ranges::none_of(expected.files, counts, &std::pair<std::string, TextRule>::second);
}

}  // namespace judge
