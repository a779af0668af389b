#include "classroom/blame/blame.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "classroom/blame/failure_causes.hpp"
#include "classroom/blame/problem_check.hpp"
#include "classroom/leading_failures.hpp"
#include "toolchain/project/file_names.hpp"

namespace judge {
namespace {

constexpr std::size_t smallest_class = 3;

void add_file_names(KnownFiles& files, const fs::path& folder) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    files.teachers.insert(entry.path().filename());
  }
}

KnownFiles teachers_files_of(const Problem& problem) {
  KnownFiles files;
  for (const auto& [language, folder] : problem.includes) add_file_names(files, folder);
  for (const TestCase& test : problem.cases) {
    if (test.files) add_file_names(files, *test.files);
  }
  return files;
}

std::set<Cause> failures_on_every_case(const std::vector<CaseResult>& cases) {
  const auto always = [&](Verdict verdict) {
    return !cases.empty() && std::ranges::all_of(cases, [&](const CaseResult& test) {
      return test.verdict == verdict;
    });
  };
  const auto has_printed = [](const CaseResult& test) {
    return test.evidence &&
           !(test.evidence->actual.text.empty() && test.evidence->transcript.empty());
  };
  if (always(Verdict::MLE)) return {{Cause::Kind::every_case, "the memory limit is exceeded"}};
  if (always(Verdict::TLE)) return {{Cause::Kind::every_case, "the time limit is exceeded"}};
  if (always(Verdict::WA) && std::ranges::none_of(cases, has_printed)) {
    return {{Cause::Kind::every_case, "the output is empty"}};
  }
  return {};
}

std::set<Cause> causes_of(const Work& work, const Problem& problem, KnownFiles& files) {
  files.students.clear();
  for (const fs::path name : work.files) files.students.insert(name.filename());
  const SubmissionResult result = with_leading_evidence(work.result->load(), problem);
  std::set<Cause> causes = failures_on_every_case(result.cases);
  if (result.verdict == Verdict::CE) causes.merge(causes_in(result.diagnostics, files));
  for (const CaseResult& test : result.cases) {
    if (!test.failed() || !test.evidence) continue;
    causes.merge(causes_in(test.evidence->errors, files));
    causes.merge(causes_in(test.evidence->report, files));
  }
  return causes;
}

// Whether a file, or any file in a folder, has the word.
bool mentions(const fs::path& source, std::string_view word) {
  if (!fs::is_directory(source)) {
    return fs::is_regular_file(source) && read_file(source).find(word) != std::string::npos;
  }
  return std::ranges::any_of(fs::recursive_directory_iterator(source), [&](const auto& entry) {
    return entry.is_regular_file() && mentions(entry.path(), word);
  });
}

/// What shows that the problem can be solved here, in some language.
struct Proof {
  /// The programs that pass.
  std::vector<fs::path> passing;
  /// One is an assignment's model, which has been through every suite and provided file.
  bool is_by_model = false;
  /// That model's files, with and without their extensions. Students are to write those.
  std::set<std::string> own_modules;
};

Proof proof_for(const Problem& problem, const ModelSolutions& models, const std::string& family) {
  Proof proof;
  for (const auto& [own_family, solutions] : models) {
    const auto& assignment = problem.assignment;
    const bool serves_all = assignment && (assignment->language || assignment->build_command ||
                                           own_family.empty() || family.empty());
    if (own_family != family && !serves_all) continue;
    for (const JurySubmission* model : solutions) proof.passing.push_back(model->source.location);
    proof.is_by_model = assignment.has_value();
  }
  if (!proof.is_by_model) return proof;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(proof.passing.front())) {
    proof.own_modules.insert({entry.path().filename().native(), entry.path().stem().native()});
  }
  return proof;
}

bool may_be_blameless(const Work& work, const Cause& cause, const Proof& proof) {
  const std::vector<fs::path>& passing = proof.passing;
  if (passing.empty()) return true;
  // As opposed to a module that the teacher's driver looks for among the student's files.
  if (cause.is_dependency()) return mentions(work.folder, cause.name);
  if (cause.kind != Cause::Kind::teachers_line || proof.is_by_model) return false;
  // A program that does without one of the teacher's libraries proves nothing about it.
  const std::string library = fs::path(cause.name).stem();
  return !is_named_main(cause.name) && mentions(work.folder, library) &&
         std::ranges::none_of(passing,
                              [&](const fs::path& program) { return mentions(program, library); });
}

/// The programs in one language, or in all, and who among them may have failed through what.
struct Cohort {
  std::size_t size = 0;
  std::map<Cause, std::set<Work*>> affected;
};

Cohort cohort_of(const std::vector<Work*>& works, const Problem& problem, KnownFiles& files,
                 Proof proof) {
  for (const Work* work : works) {
    if (work->result->is_flawless()) proof.passing.push_back(work->folder);
  }
  Cohort cohort{.size = works.size()};
  std::set<Work*> lack_a_dependency;
  for (Work* work : works) {
    if (work->result->is_flawless()) continue;
    for (Cause cause : causes_of(*work, problem, files)) {
      if (cause.is_dependency() && proof.own_modules.contains(cause.name)) continue;
      if (cause.is_dependency() && lack_a_dependency.insert(work).second) {
        work->not_found = describe(cause);
      }
      if (cause.kind == Cause::Kind::library) cause.name = library_holding(cause.name);
      if (may_be_blameless(*work, cause, proof)) cohort.affected[cause].insert(work);
    }
  }
  // A program stops at the first dependency that it lacks, and may want the others too.
  for (auto& [cause, affected] : cohort.affected) {
    if (!cause.is_dependency()) continue;
    for (Work* work : lack_a_dependency) {
      if (!affected.contains(work) && mentions(work->folder, cause.name)) affected.insert(work);
    }
  }
  return cohort;
}

std::string_view remedy_for(const Cause& cause, const Problem& problem) {
  if (problem.assignment) {
    return cause.is_dependency() ? "install it or put it in provided/, or else give them overrides"
                                 : "mend the assignment, or else give them overrides";
  }
  return cause.is_dependency() ? "install it, or add it to the problem's include folder"
                               : "mend the problem or, if it is right, add a solution like theirs "
                                 "in submissions/accepted";
}

void make_shared_failures_judge_errors(const Cohort& cohort, const Problem& problem) {
  for (const auto& [cause, failed] : cohort.affected) {
    if (failed.size() < smallest_class || 2 * failed.size() <= cohort.size) continue;
    const std::string fault =
        fmt::format("{} of {} fail alike: {}; {}", failed.size(), count_of(cohort.size, "program"),
                    describe(cause), remedy_for(cause, problem));
    for (Work* work : failed) {
      if (work->status == Status::graded && !work->kept_feedback) work->set_judge_error(fault);
    }
  }
}

// Without a model, a wrong answer file looks the same as a hard case, so the teacher has to look.
void warn_of_unpassed_cases(const Classroom& classroom, std::size_t problem, Observer& observer) {
  std::set<std::string> unpassed;
  for (const TestCase& test : classroom.problems[problem].cases) unpassed.insert(test.name);
  std::size_t marked = 0;
  for (const Student& student : classroom.students) {
    const Work& work = student.work[problem];
    if (work.status != Status::graded) continue;
    ++marked;
    const SubmissionResult result = work.result->load();
    for (const CaseResult& test : result.cases) {
      if (test.passed()) unpassed.erase(test.name);
    }
    if (unpassed.empty()) return;
  }
  if (marked < smallest_class) return;
  observer.warn(
      fmt::format("nobody passes {}{}, and there is no model solution; check the problem before "
                  "you publish the marks",
                  classroom.qualified_name(problem, *unpassed.begin()),
                  unpassed.size() > 1 ? " or " + count_of(unpassed.size() - 1, "other case") : ""));
}

}  // namespace

void assign_blame(Classroom& classroom, const LanguageTable& languages, Observer& observer) {
  for (std::size_t i = 0; i < classroom.problems.size(); ++i) {
    std::map<std::string, std::vector<Work*>> by_language;
    for (Student& student : classroom.students) {
      Work& work = student.work[i];
      // Those who failed alike in the last run count as they did then.
      const bool was_judged = work.kept_feedback && work.result;
      if (work.status == Status::graded || was_judged) by_language[work.language].push_back(&work);
    }
    const Problem& problem = classroom.problems[i];
    KnownFiles files = teachers_files_of(problem);
    const ModelSolutions models = models_of(problem, languages);
    Cohort everyone;
    for (const auto& [family, works] : by_language) {
      Cohort cohort = cohort_of(works, problem, files, proof_for(problem, models, family));
      make_shared_failures_judge_errors(cohort, problem);
      everyone.size += cohort.size;
      for (auto& [cause, affected] : cohort.affected) everyone.affected[cause].merge(affected);
    }
    make_shared_failures_judge_errors(everyone, problem);
    if (models.empty()) warn_of_unpassed_cases(classroom, i, observer);
  }
}

}  // namespace judge
