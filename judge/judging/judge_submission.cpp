#include "judging/judge_submission.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/text.hpp"
#include "judging/assignment/judge_tests.hpp"
#include "judging/missing_grader.hpp"
#include "judging/result_store.hpp"
#include "judging/scoring_programs.hpp"

namespace judge {
namespace {

/// Runs the cases that still matter, and stops running ones once they no longer do.
class CaseScheduler {
 public:
  CaseScheduler(CaseJudge& case_judge, const Program& program, const JudgeOptions& options)
      : case_judge_(case_judge),
        program_(program),
        options_(options),
        originals_(originals_of(case_judge.problem())),
        shared_(originals_.size()),
        results_(originals_.size()),
        needed_(case_judge.problem()) {}

  void judge(std::size_t index) {
    std::stop_source stop;
    if (!start(index, stop)) return;
    const std::stop_callback pass_on(options_.each_case.cancel, [&] { stop.request_stop(); });
    std::optional<CaseResult> result;
    try {
      result = result_of(index, stop.get_token());
    } catch (const Cancelled&) {
      if (options_.each_case.cancel.stop_requested()) throw;
    }
    if (result && options_.on_case) options_.on_case(*result);
    finish(index, std::move(result));
  }

  /// Without those that ran only because a failure before them was not yet known.
  std::vector<std::optional<CaseResult>> take_results() {
    for (std::size_t index = 0; index < results_.size(); ++index) {
      if (!needed_.contains(index)) results_[index].reset();
    }
    return std::move(results_);
  }

 private:
  struct Shared {
    std::mutex mutex;
    std::optional<CaseResult> result;
  };

  bool start(std::size_t index, const std::stop_source& stop) {
    const std::lock_guard lock(mutex_);
    if (!needed_.contains(index)) return false;
    running_.emplace(index, stop);
    return true;
  }

  void finish(std::size_t index, std::optional<CaseResult> result) {
    const bool rules_out = result && result->failed() && !options_.all_cases &&
                           !(options_.goes_on_after && options_.goes_on_after(*result));
    const std::lock_guard lock(mutex_);
    running_.erase(index);
    results_[index] = std::move(result);
    if (!rules_out) return;
    needed_.note_failure(index);
    for (auto& [other, stop] : running_) {
      if (!needed_.contains(other)) stop.request_stop();
    }
  }

  CaseResult result_of(std::size_t index, const std::stop_token& cancel) {
    const TestCase& test = case_judge_.problem().cases[index];
    Shared& shared = shared_[originals_[index]];
    const std::lock_guard lock(shared.mutex);
    if (!shared.result) shared.result = recall_or_run(test, cancel);
    CaseResult result = *shared.result;
    result.name = test.name;
    return result;
  }

  CaseResult recall_or_run(const TestCase& test, const std::stop_token& cancel) {
    CaseOptions options = options_.each_case;
    options.cancel = cancel;
    return recall_or_judge(
        options_, [&] { return case_judge_.key_of(program_, test, options); },
        [&] { return case_judge_.judge(program_, test, options); });
  }

  CaseJudge& case_judge_;
  const Program& program_;
  const JudgeOptions& options_;
  std::vector<std::size_t> originals_;
  std::vector<Shared> shared_;
  std::mutex mutex_;
  std::vector<std::optional<CaseResult>> results_;
  NeededCases needed_;
  std::map<std::size_t, std::stop_source> running_;
};

std::vector<std::optional<CaseResult>> judge_cases(Engine& engine, CaseJudge& case_judge,
                                                   const Program& program,
                                                   const JudgeOptions& options) {
  CaseScheduler scheduler(case_judge, program, options);
  engine.pool.for_each(case_judge.problem().cases.size(),
                       [&](std::size_t index) { scheduler.judge(index); });
  return scheduler.take_results();
}

Build build_beside_validators(Engine& engine, CaseJudge& case_judge,
                              const BuildRequest& submission) {
  const auto validators = case_judge.problem().deciders();
  Build build;
  engine.pool.for_each(1 + validators.size(), [&](std::size_t index) {
    if (index == 0) {
      build = engine.toolchain.build(submission);
    } else {
      case_judge.tool(validators[index - 1].get().source);
    }
  });
  return build;
}

SubmissionResult build_and_judge(Engine& engine, CaseJudge& case_judge,
                                 const BuildRequest& submission, const JudgeOptions& options) {
  const Problem& problem = case_judge.problem();
  Build build = build_beside_validators(engine, case_judge, submission);
  if (!build.program) {
    return {.verdict = Verdict::CE,
            .score = problem.is_scoring ? std::optional(0.0) : std::nullopt,
            .max_score = highest_score(problem),
            .message = build.diagnostics,
            .diagnostics = build.diagnostics};
  }
  if (options.on_built) options.on_built(*build.program);

  SubmissionResult result =
      score_submission(problem, judge_cases(engine, case_judge, *build.program, options),
                       scoring_programs(case_judge, submission, *build.program),
                       options.all_cases || options.goes_on_after);
  result.language = build.program->language;
  result.diagnostics = std::move(build.diagnostics);
  return result;
}

}  // namespace

std::vector<std::size_t> originals_of(const Problem& problem) {
  std::vector<std::size_t> originals(problem.cases.size());
  std::map<std::vector<std::string>, std::size_t> firsts;
  for (std::size_t index = 0; index < originals.size(); ++index) {
    originals[index] = index;
    if (problem.groups.empty()) continue;
    const TestCase& test = problem.cases[index];
    const std::string separator(1, '\0');
    std::vector identity{file_stamp(test.input), file_stamp(test.answer.value_or("")),
                         file_stamp(test.files.value_or("")), join(test.arguments, separator),
                         join(test.output_validator_arguments, separator)};
    originals[index] = firsts.emplace(std::move(identity), index).first->second;
  }
  return originals;
}

CaseResult recall_or_judge(const JudgeOptions& options, const std::function<std::string()>& key,
                           const std::function<CaseResult()>& judge) {
  if (options.store == nullptr) return judge();
  const std::string stored_as = key();
  if (auto known = options.reruns_stored ? std::nullopt : options.store->find(stored_as)) {
    return std::move(*known);
  }
  CaseResult result = judge();
  options.store->store(stored_as, result);
  return result;
}

SubmissionResult judge_submission(Engine& engine, CaseJudge& case_judge,
                                  const BuildRequest& submission, const JudgeOptions& options) {
  if (case_judge.problem().assignment)
    return judge_assignment(engine, case_judge, submission, options);
  SubmissionResult result = build_and_judge(engine, case_judge, submission, options);
  if (result.verdict == Verdict::AC && std::ranges::none_of(result.cases, &CaseResult::failed))
    return result;
  if (auto why = describe_missing_grader(submission, engine.toolchain.languages())) {
    return {.verdict = Verdict::JE,
            .max_score = result.max_score,
            .message = std::move(*why),
            .language = result.language};
  }
  return result;
}

}  // namespace judge
