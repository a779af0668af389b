#include "judging/assignment/calls/calls.hpp"

#include <utility>

#include "judging/assignment/calls/made_call.hpp"
#include "judging/assignment/runs/further_prompts.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"

namespace judge::calls {
namespace {

// A statement at the top of a Python module that never ends, or that ends the process, is left out
// of another run. If the call turns out to need it, the first run counts.
std::unique_ptr<MadeCall> make_students_call(const TestContext& context, const Ending& expected) {
  constexpr std::size_t most_skipped = 4;
  auto first = std::make_unique<MadeCall>(context, false);
  Words skipped;
  std::string place = first->ending().place;
  while (!place.empty() && skipped.size() < most_skipped) {
    skipped.push_back(place);
    auto again = std::make_unique<MadeCall>(context, false, skipped);
    const Ending& ending = again->ending();
    place = ending.place;
    const bool is_expected = !expected.types.empty() && ending.has_type(expected.types.front());
    if (place.empty() && (!ending.is_accident || is_expected)) return again;
  }
  return first;
}

void record_model(const TestContext& model, const fs::path& folder) {
  const CallTest& call = *model.test.as<CallTest>();
  MadeCall made(model, true);
  const Ending& ending = made.ending();
  const std::string trace = ending.trace.empty() ? "" : "\n" + ending.trace;
  const std::optional<Ending> stated = stated_ending(call);
  const auto flaw = flaw_in_models(ending, made.language());
  const bool is_sound =
      !flaw && ending.kind != Ending::Kind::unbuilt && ending.stage == Ending::Stage::call;
  const Ending own = is_sound ? ending : Ending{Ending::Kind::returned};
  const CaseResult result = made.judge({stated.value_or(own), stated.has_value()});
  if (flaw && !call.raises && !(stated && result.passed())) throw Error("{}{}", *flaw, trace);
  if (!result.passed()) throw Error("fails it: {}{}", result.message, trace);
  write_record(call, ending, without_prompts(made.run()), folder);
  if (fs::exists(folder / "output"))
    record_further_prompts(made.runner(), made.run(), !ending.returns_no_value(), folder);
}

/// Does `work` on the test with `prompts: ignore`, if that could matter. Returns whether it did and
/// succeeded. This only feeds advice to the teacher, so a fault in it is none of the test's.
bool try_without_prompts(const TestContext& context,
                         const std::function<bool(const TestContext&)>& work) {
  TestCase test = context.test;
  const std::uintmax_t size = fs::file_size(test.input);
  if (std::exchange(std::get<CallTest>(test.kind).ignores_prompts, true) || size == 0 ||
      size > most_retried_input.count)
    return false;
  if (test.model_record && !test.as<CallTest>()->output) {
    *test.model_record /= "typed";
    if (!fs::exists(*test.model_record)) return false;
  }
  const CaseOptions quiet = unobserved(context.options);
  try {
    return work({context.case_judge, context.program, test, quiet});
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace
}  // namespace judge::calls

namespace judge {

void record_call(const TestContext& model, const fs::path& folder) {
  calls::record_model(model, folder);
  if (!fs::exists(folder / "output")) return;
  calls::try_without_prompts(model, [&](const TestContext& typed) {
    calls::record_model(typed, folder / "typed");
    fs::create_directory(folder / "typed");
    return true;
  });
}

CaseResult judge_call(const TestContext& context) {
  const calls::ExpectedCall expected = calls::expected_call(context.test);
  const auto made = calls::make_students_call(context, expected.ending);
  CaseResult result = made->judge(expected);
  const auto passes = [](const TestContext& typed) {
    return calls::MadeCall(typed, false).judge(calls::expected_call(typed.test)).passed();
  };
  if (result.verdict == Verdict::WA && expected.output &&
      calls::try_without_prompts(context, passes))
    result.would_pass_with = "prompts: ignore";
  if (context.options.output != nullptr && made->run().output)
    *context.options.output = snapshot_raw(made->run().output);
  return result;
}

}  // namespace judge
