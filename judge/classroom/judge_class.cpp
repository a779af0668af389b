#include <algorithm>
#include <atomic>
#include <deque>
#include <set>

#include "base/text.hpp"
#include "classroom/blame/problem_check.hpp"
#include "classroom/grade.hpp"
#include "judging/judge_submission.hpp"
#include "judging/result_store.hpp"
#include "judging/visualizer.hpp"

namespace judge {
namespace {

/// How many failures keep their evidence.
struct EvidenceQuota {
  /// The first of any kind, for the teacher.
  std::size_t first = 1;
  std::size_t released = 3;
};

// An assignment's tests each try something else. The whole class's evidence is in one page.
EvidenceQuota quota_for(const Problem& problem, std::size_t class_size) {
  if (!problem.assignment) return {};
  return {.first = std::clamp<std::size_t>(3000 / class_size, 3, 30), .released = 30};
}

// Keeps only what some page will show, and a crash to look into for its cause.
void trim_result(SubmissionResult& result, const Problem& problem, const EvidenceQuota& quota) {
  std::set<std::string_view> released;
  for (const TestCase& test : problem.cases) {
    if (test.full_feedback) released.insert(test.name);
  }
  std::size_t failures = 0;
  std::size_t crashes = 0;
  std::size_t released_failures = 0;
  std::set<std::pair<bool, std::string>> compile_errors;
  for (CaseResult& test : result.cases) {
    const bool is_released = released.contains(test.name);
    // All the tests of a suite that does not compile have the same messages.
    const bool is_repeat = test.verdict == Verdict::CE && test.evidence &&
                           !compile_errors.emplace(is_released, test.evidence->report).second;
    if (!test.failed() || is_repeat) {
      test.evidence.reset();
      continue;
    }
    const bool is_first = ++failures <= quota.first;
    const bool is_shown = is_released && ++released_failures <= quota.released;
    const bool is_first_crash = test.verdict == Verdict::RTE && ++crashes == 1;
    if (!is_first && !is_shown && !is_first_crash) test.evidence.reset();
    for (std::string* text : {&test.message, &test.team_message}) {
      *text = shorten(*text, is_first || is_shown ? kib(4).count : 300);
    }
  }
}

struct GradingTask {
  const Student& student;
  Work& work;
  std::size_t problem;
};

std::vector<GradingTask> tasks_of(Classroom& classroom) {
  const Shard shard = classroom.request.shard.value_or(Shard());
  std::vector<GradingTask> tasks;
  for (std::size_t i = 0; i < classroom.students.size(); ++i) {
    Student& student = classroom.students[i];
    for (std::size_t problem = 0; shard.holds(i) && problem < student.work.size(); ++problem) {
      Work& work = student.work[problem];
      if (work.status == Status::graded && !work.kept_feedback)
        tasks.push_back({student, work, problem});
    }
  }
  return tasks;
}

struct ModelTask {
  ModelAlternatives solutions;
  std::size_t problem;
};

std::vector<ModelTask> model_tasks_of(const Classroom& classroom, const LanguageTable& languages) {
  std::vector<ModelTask> tasks;
  for (std::size_t problem = 0; problem < classroom.problems.size(); ++problem) {
    std::set<std::string> families;
    for (const Student& student : classroom.students)
      families.insert(student.work[problem].language);
    for (ModelAlternatives& solutions :
         models_to_try(models_of(classroom.problems[problem], languages), families)) {
      tasks.push_back({std::move(solutions), problem});
    }
  }
  return tasks;
}

SubmissionResult judge_work(Engine& engine, CaseJudge& case_judge, const BuildRequest& build,
                            ResultStore& store, std::string_view who) {
  std::atomic<std::size_t> done = 0;
  const JudgeOptions options{.all_cases = true, .store = &store, .on_case = [&](const CaseResult&) {
                               ++done;
                               engine.observer.advance(who);
                             }};
  SubmissionResult result;
  try {
    result = judge_submission(engine, case_judge, build, options);
  } catch (const std::runtime_error& failure) {
    result = {.verdict = Verdict::JE, .message = failure.what()};
  }
  while (done++ < case_judge.problem().cases.size()) engine.observer.advance(who);
  return result;
}

}  // namespace

void judge_class(Engine& engine, Classroom& classroom) {
  if (!engine.settings.use_cache) classroom.workspace->forget_results();
  ResultStore store(classroom.workspace->store_folder() / "results.sqlite");
  std::deque<CaseJudge> case_judges;
  for (const Problem& problem : classroom.problems) {
    case_judges.emplace_back(problem, engine.sandbox, engine.toolchain, engine.cache);
  }
  const std::vector<GradingTask> tasks = tasks_of(classroom);
  std::vector<BuildRequest> builds;
  std::size_t steps = 0;
  for (const auto& [student, work, problem] : tasks) {
    builds.push_back(case_judges[problem].submission_request(
        {.name = student.id, .location = work.folder, .entry_point = work.entry_point}));
    steps += classroom.problems[problem].cases.size();
  }
  // A sandbox that cannot start is one error, and not everybody's JE.
  if (!tasks.empty()) engine.sandbox.tier();
  engine.toolchain.expect(builds);
  engine.observer.begin("Grading", steps);
  // The whole class's pictures are in one page.
  const Bytes picture_budget{
      mib(64).count /
      std::max<std::size_t>(classroom.students.size() * classroom.problems.size(), 1)};
  const auto judge_task = [&](std::size_t i) {
    const auto& [student, work, problem] = tasks[i];
    SubmissionResult result =
        judge_work(engine, case_judges[problem], builds[i], store, student.name);
    const Problem& judged_on = classroom.problems[problem];
    trim_result(result, judged_on, quota_for(judged_on, classroom.students.size()));
    add_pictures(engine, case_judges[problem], builds[i], result, picture_budget);
    work.set_result(result);
  };
  const std::vector<ModelTask> models = model_tasks_of(classroom, engine.toolchain.languages());
  const auto try_model = [&](const ModelTask& model) {
    require_one_to_pass(engine, case_judges[model.problem], store, model.solutions);
  };
  if (classroom.request.is_one_student && !classroom.problems.front().assignment) {
    // An autograder has little time, and a program that matches fixed answers is proof enough.
    engine.pool.for_each(tasks.size(), judge_task);
    const auto fails = [](const GradingTask& task) { return !task.work.result->is_flawless(); };
    if (std::ranges::any_of(tasks, fails)) std::ranges::for_each(models, try_model);
    return;
  }
  // The models go first, and one that fails keeps all that is not yet started from starting.
  engine.pool.for_each(models.size() + tasks.size(), [&](std::size_t job) {
    job < models.size() ? try_model(models[job]) : judge_task(job - models.size());
  });
}

}  // namespace judge
