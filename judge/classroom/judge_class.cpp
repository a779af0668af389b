#include <algorithm>
#include <atomic>
#include <deque>
#include <set>

#include "classroom/blame/problem_check.hpp"
#include "classroom/grade.hpp"
#include "classroom/judge_work.hpp"
#include "judging/assignment/submission_builds.hpp"
#include "judging/result_store.hpp"

namespace judge {
namespace {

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

// What tests need of the first few submissions shows what they will need of all.
void announce_builds(Engine& engine, std::deque<CaseJudge>& case_judges,
                     std::span<const GradingTask> tasks, std::span<const BuildRequest> builds) {
  constexpr std::size_t sample_size = 16;
  std::vector<std::size_t> sampled(case_judges.size());
  std::vector<BuildRequest> requests;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    const std::size_t problem = tasks[i].problem;
    const std::optional<AssignmentRules>& rules = builds[i].assignment;
    if (rules && rules->has_drivers && sampled[problem]++ < sample_size) {
      std::ranges::move(SubmissionBuilds(case_judges[problem], builds[i]).first_requests(),
                        std::back_inserter(requests));
    } else if (!rules || rules->has_runs) {
      requests.push_back(builds[i]);
    }
  }
  engine.toolchain.expect(requests);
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
    builds.push_back(request_for(case_judges[problem], student, work));
    steps += classroom.problems[problem].cases.size();
  }
  // A sandbox that cannot start is one error, and not everybody's JE.
  if (!tasks.empty()) engine.sandbox.tier();
  announce_builds(engine, case_judges, tasks, builds);
  engine.observer.begin("Grading", steps);
  // The whole class's pictures are in one page.
  const Bytes picture_budget{
      mib(64).count /
      std::max<std::size_t>(classroom.students.size() * classroom.problems.size(), 1)};
  const auto judge_task = [&](std::size_t i) {
    const auto& [student, work, problem] = tasks[i];
    const std::string& who = student.name;
    std::atomic<std::size_t> done = 0;
    const auto advance = [&](const CaseResult&) {
      ++done;
      engine.observer.advance(who);
    };
    work.set_result(
        judge_work(engine, case_judges[problem], builds[i], {&store, advance, picture_budget}));
    while (done++ < classroom.problems[problem].cases.size()) engine.observer.advance(who);
  };
  const std::vector<ModelTask> models = model_tasks_of(classroom, engine.toolchain.languages());
  const auto try_model = [&](const ModelTask& model) {
    require_one_to_pass(engine, case_judges[model.problem], &store, model.solutions);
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
