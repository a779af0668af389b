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

// Keeps only what some page will show, and a crash to look into for its cause.
void trim_result(SubmissionResult& result, const std::set<std::string_view>& released) {
  constexpr int most_explained = 3;
  int failures = 0;
  int crashes = 0;
  int released_failures = 0;
  for (CaseResult& test : result.cases) {
    if (!test.failed()) {
      test.evidence.reset();
      continue;
    }
    const bool is_first = ++failures == 1;
    const bool is_shown = released.contains(test.name) && ++released_failures <= most_explained;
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
      if (work.status == Status::graded) tasks.push_back({student, work, problem});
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
  std::set<std::string_view> released;
  for (const TestCase& test : case_judge.problem().cases) {
    if (test.full_feedback) released.insert(test.name);
  }
  trim_result(result, released);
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
    add_pictures(engine, case_judges[problem], builds[i], result, picture_budget);
    work.set_result(result);
  };
  const std::vector<ModelTask> models = model_tasks_of(classroom, engine.toolchain.languages());
  const auto try_model = [&](const ModelTask& model) {
    require_one_to_pass(engine, case_judges[model.problem], store, model.solutions);
  };
  if (classroom.request.is_one_student) {
    // An autograder has little time, and a program that passes is proof enough.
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
