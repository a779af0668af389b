#include "workflow/grade/blame.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "workflow/grade/failure_causes.hpp"
#include "workflow/grade/problem_check.hpp"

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

std::set<Cause> causes_of(const Work& work, KnownFiles& files) {
  files.students.clear();
  for (const fs::path name : work.files) files.students.insert(name.filename());
  const SubmissionResult result = work.result->load();
  if (result.verdict == Verdict::CE) return causes_in(result.diagnostics, files);
  std::set<Cause> causes;
  for (const CaseResult& test : result.cases) {
    if (test.failed() && test.evidence) causes.merge(causes_in(test.evidence->errors, files));
  }
  return causes;
}

// As opposed to a module that the teacher's driver looks for among the student's files.
bool is_named_by(const Work& work, const Cause& cause) {
  return std::ranges::any_of(work.files, [&](const std::string& name) {
    return read_file(work.folder / name).find(cause.name) != std::string::npos;
  });
}

// `works` are all those in one language.
void blame_among(const std::vector<Work*>& works, KnownFiles& files, bool has_model) {
  // A program that passes shows that the problem can be solved here, as a model solution does.
  const bool is_solved = has_model || std::ranges::any_of(works, [](const Work* work) {
                           return work->result->is_flawless();
                         });
  std::map<Cause, std::vector<Work*>> sharers;
  for (Work* work : works) {
    if (work->result->is_flawless()) continue;
    for (const Cause& cause : causes_of(*work, files)) {
      const bool is_library = cause.kind == Cause::Kind::library;
      if (is_library && work->not_found.empty()) work->not_found = describe(cause);
      if (!is_solved || (is_library && is_named_by(*work, cause))) sharers[cause].push_back(work);
    }
  }
  for (const auto& [cause, failed] : sharers) {
    if (failed.size() < smallest_class || 2 * failed.size() <= works.size()) continue;
    const std::string fault = fmt::format(
        "{} of {} fail alike: {}; {}", failed.size(), count_of(works.size(), "program"),
        describe(cause),
        cause.kind == Cause::Kind::library
            ? "install it, or add it to the problem's include folder"
            : "mend the problem or, if it is right, add a solution in submissions/accepted");
    for (Work* work : failed) {
      if (work->status == Status::graded) work->set_judge_error(fault);
    }
  }
}

}  // namespace

void assign_blame(Classroom& classroom, const LanguageTable& languages) {
  for (std::size_t i = 0; i < classroom.problems.size(); ++i) {
    std::map<std::string, std::vector<Work*>> by_language;
    for (Student& student : classroom.students) {
      Work& work = student.work[i];
      if (work.status == Status::graded) by_language[work.language].push_back(&work);
    }
    KnownFiles files = teachers_files_of(classroom.problems[i]);
    const Models models = models_of(classroom.problems[i], languages);
    for (const auto& [family, works] : by_language) {
      blame_among(works, files, models.contains(family));
    }
  }
}

}  // namespace judge
