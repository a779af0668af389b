// One run of a test's program, the model's or a student's.
#pragma once

#include "judging/assignment/runs/further_prompts.hpp"
#include "judging/assignment/runs/launch.hpp"
#include "judging/pass_runner.hpp"

namespace judge {

/// Its members refer to one another, and to the context.
class StartedRun {
 public:
  /// Runs the program. For `types_input`, see RunExtras.
  StartedRun(const TestContext& context, bool types_input);
  StartedRun(const StartedRun&) = delete;
  StartedRun& operator=(const StartedRun&) = delete;

  const Launch& launch() const { return launch_; }
  const PassRunner& runner() const { return runner_; }
  Attempt& made() { return made_; }
  const Attempt& made() const { return made_; }
  FurtherReadings& further_readings() { return further_readings_; }
  /// Whether its input was typed, and it did not ask for all of it.
  bool left_input() const;
  /// Whether its input was typed, and it asked for more after the last line.
  bool met_the_end() const;

 private:
  Launch launch_;
  RunRules rules_;
  FeedbackFiles feedback_;
  PassRunner runner_;
  Attempt made_;
  FurtherReadings further_readings_{runner_, made_.run};
};

/// The context's options for a run that decides nothing, and that no caller should see.
CaseOptions unobserved(const CaseOptions& options);

/// Whether prompts could be the cause of a failure, and finding that out costs little.
bool is_worth_typing(const TestContext& context);

/// A run with typed input that only gives advice. Null if the machine cannot make one.
std::unique_ptr<StartedRun> try_typing(const TestContext& context);

}  // namespace judge
