#include "judging/assignment/runs/started_run.hpp"

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/exit_code.hpp"
#include "judging/assignment/runs/prompts.hpp"

namespace judge {
namespace {

RunExtras extras_for(const TestContext& context, const Launch& launch, bool types_input) {
  const RunTest& run = *context.test.as<RunTest>();
  RunExtras extras{.prepare = launch.prepare,
                   .types_input = types_input,
                   .keeps_all_errors = run.errors.has_value()};
  for (const WrittenFile& file : run.writes) extras.kept_files.push_back(file.name);
  if (const auto& name = context.problem().output_file) extras.kept_files.push_back(*name);
  return extras;
}

}  // namespace

StartedRun::StartedRun(const TestContext& context, bool types_input)
    : launch_(launch_of(context)),
      rules_(context.rules()),
      runner_{context.case_judge,
              launch_.program,
              context.test,
              rules_,
              context.options,
              feedback_,
              extras_for(context, launch_, types_input)},
      made_(runner_.run()) {
  see_through_shell(made_.run, *context.test.as<RunTest>());
}

bool StartedRun::left_input() const {
  return runner_.types_input() && !trim(unread_input(made_.run, runner_.test.input)).empty();
}

bool StartedRun::met_the_end() const {
  const std::vector<InputWait>& waits = made_.run.waits;
  return !waits.empty() &&
         waits.back().input_taken == snapshot_text(runner_.test.input).size().count;
}

CaseOptions unobserved(const CaseOptions& options) {
  return {.time_limit = options.time_limit,
          .memory_limit = options.memory_limit,
          .starts_warm = options.starts_warm,
          .evidence = false,
          .cancel = options.cancel};
}

std::unique_ptr<StartedRun> try_typing(const TestContext& context) {
  try {
    return std::make_unique<StartedRun>(context, true);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    return nullptr;
  }
}

bool is_worth_typing(const TestContext& context) {
  const Problem& problem = context.problem();
  const Bytes size = Fd::open(context.test.input).size();
  return !context.test.as<RunTest>()->ignores_prompts && !problem.interactor &&
         !problem.output_file && problem.output_validators.empty() && size.count > 0 &&
         size <= most_retried_input;
}

}  // namespace judge
