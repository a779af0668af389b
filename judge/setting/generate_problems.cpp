#include "setting/generate_problems.hpp"

#include <deque>
#include <mutex>

#include "problem/formats/assignment/assignment.hpp"
#include "setting/problem_set.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {
namespace {

struct GenerateJob {
  GeneratedProblem result;
  /// Absent if the result is known already.
  const ProblemSet* set = nullptr;
  /// Absent if the set is one problem.
  const Contest::Entry* entry = nullptr;
  bool is_done = false;
};

void run_generate_job(Engine& engine, GenerateJob& job, GenerateTask task) {
  const ProblemFolder folder = job.entry != nullptr ? job.set->open(*job.entry) : job.set->folder;
  if (job.entry != nullptr &&
      (is_assignment(folder.root) || !fs::exists(generators_file(folder.root)))) {
    const Problem problem = load_problem(folder);
    job.result.is_generated = problem.recipe && !problem.recipe->steps.empty();
    job.result.cases = problem.cases.size();
    if (!job.result.is_generated) return;
  }
  static_cast<GenerateResult&>(job.result) =
      task == GenerateTask::check
          ? check_data(engine, folder)
          : generate_data(engine, folder,
                          task == GenerateTask::upgrade ? Remake::all : Remake::stale);
  if (job.entry == nullptr) return;
  for (std::string& warning : job.result.warnings) {
    if (!warning.starts_with(folder.name + " ")) warning.insert(0, folder.name + ": ");
  }
}

void add_generate_jobs(const ProblemSet& set, const std::string& location,
                       std::vector<GenerateJob>& jobs) {
  if (set.kind == ProblemSet::Kind::problem) jobs.push_back({{{.problem = location}}, &set});
  if (!set.failure.empty()) {
    jobs.push_back({{{.problem = location, .faults = {{.message = set.failure}}}}});
  }
  for (const Contest::Entry& entry : set.contest.problems) {
    jobs.push_back({{{.problem = entry.id()}, set.label_of(entry)}, &set, &entry});
  }
}

}  // namespace

std::vector<GeneratedProblem> generate_problems(
    Engine& engine, std::span<const std::string> locations, GenerateTask task,
    const std::function<void(const GeneratedProblem&)>& show) {
  std::deque<ProblemSet> sets;
  std::vector<GenerateJob> jobs;
  for (const std::string& location : locations) {
    ProblemSet& set = sets.emplace_back();
    const std::string failure =
        failure_of([&] { set = open_problem_set(engine.observer, location); });
    if (!failure.empty()) set = {.kind = ProblemSet::Kind::packages, .failure = failure};
    add_generate_jobs(set, location, jobs);
  }

  std::mutex mutex;
  std::vector<GeneratedProblem> results;
  engine.pool.for_each(jobs.size(), [&](std::size_t index) {
    GenerateJob& job = jobs[index];
    if (job.set != nullptr) {
      const std::string failure = failure_of([&] { run_generate_job(engine, job, task); });
      if (!failure.empty()) {
        job.result.cases = 0;
        job.result.faults = {{.message = failure}};
      }
    }
    const std::lock_guard lock(mutex);
    job.is_done = true;
    while (results.size() < jobs.size() && jobs[results.size()].is_done) {
      results.push_back(std::move(jobs[results.size()].result));
      show(results.back());
    }
  });
  return results;
}

}  // namespace judge
