#include "classroom/saved_run.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.hpp"
#include "base/text.hpp"
#include "classroom/record_file.hpp"

namespace judge {
namespace {

struct SavedProblem {
  std::string name;
  std::string test_maximum;
};

/// The first record. One for each student follows.
struct SavedHead {
  std::vector<SavedProblem> problems;
  Marking marking;
  Layout layout = Layout::plain;
  std::size_t students = 0;
};

struct SavedSource {
  std::string name;
  std::string content;
};

struct SavedWork {
  Status status = Status::graded;
  std::string why_not_judged;
  std::vector<SavedSource> files;
  std::string language;
  std::optional<SubmissionResult> result;
  std::string judge_error;
  std::string not_found;
  std::optional<double> test_points;
  Feedback feedback;
};

struct SavedStudent {
  std::string id;
  std::string name;
  std::optional<std::string> full_name;
  std::string return_name;
  bool late = false;
  std::optional<std::int64_t> handed_in_at;
  std::vector<std::string> notes;
  std::vector<SavedWork> work;
};

constexpr const char* grade_everybody = "grade the whole class, without --only";

fs::path saved_run_file(const Classroom& classroom) {
  return state_folder(classroom.request.out) / "run";
}

SavedHead head_of(const Classroom& classroom) {
  SavedHead head{.marking = classroom.request.marking, .layout = classroom.layout};
  for (const Problem& problem : classroom.problems) {
    head.problems.push_back({problem.name, mark_text(test_maximum_of(problem))});
  }
  for (const Student& student : classroom.students) head.students += student.has_no_work() ? 0 : 1;
  return head;
}

// Why the last run's points cannot stand beside this one's; empty if they can.
std::string difference_between(const SavedHead& last, const SavedHead& now) {
  if (!std::ranges::equal(last.problems, now.problems, {}, &SavedProblem::name,
                          &SavedProblem::name)) {
    return "was of other problems";
  }
  for (std::size_t i = 0; i < now.problems.size(); ++i) {
    const std::string& before = last.problems[i].test_maximum;
    if (before == now.problems[i].test_maximum) continue;
    return fmt::format("had {} points for the tests of {}, which now have {}", before,
                       now.problems[i].name, now.problems[i].test_maximum);
  }
  if (last.marking.points == now.marking.points &&
      last.marking.all_or_nothing == now.marking.all_or_nothing) {
    return "";
  }
  const std::string options = join(options_for(last.marking, {}), " ");
  return "had " + (options.empty() ? "neither --points nor --all-or-nothing" : options);
}

Work restored_work(SavedWork saved, const fs::path& folder) {
  Work work{.status = saved.status,
            .why_not_judged = saved.why_not_judged,
            .folder = folder,
            .language = saved.language,
            .judge_error = saved.judge_error,
            .not_found = saved.not_found,
            .kept_feedback = folder.native() + ".feedback",
            .test_points = saved.test_points};
  write_file(*work.kept_feedback, encode(saved.feedback));
  for (const auto& [name, content] : saved.files) {
    write_file(folder / name, content);
    work.files.push_back(name);
  }
  if (!saved.result) return work;
  for (CaseResult& test : saved.result->cases) test.remembered = true;
  work.result.emplace(*saved.result, fs::path(folder) += ".result");
  return work;
}

Student restored_student(SavedStudent saved, const Classroom& classroom, std::size_t number) {
  Student student{.id = saved.id,
                  .name = saved.name,
                  .full_name = saved.full_name,
                  .return_name = saved.return_name,
                  .origin = Origin::earlier_run,
                  .late = saved.late,
                  .handed_in_at = saved.handed_in_at,
                  .notes = saved.notes};
  const fs::path folder = classroom.workspace->scratch() / "kept" / std::to_string(number);
  for (SavedWork& work : saved.work) {
    student.work.push_back(
        restored_work(std::move(work), folder / std::to_string(student.work.size())));
  }
  return student;
}

std::map<std::string, Student> restored_among(const Classroom& classroom,
                                              std::span<const ListedStudent> wanted) {
  std::map<std::string, Student> found;
  try {
    RecordReader reader(saved_run_file(classroom), "");
    const auto head = reader.next<SavedHead>();
    if (!difference_between(head, head_of(classroom)).empty()) return {};
    for (std::size_t i = 0; i < head.students; ++i) {
      auto saved = reader.next<SavedStudent>();
      const auto listed = std::ranges::find(wanted, saved.id, &ListedStudent::id);
      if (listed != wanted.end())
        found[listed->id] = restored_student(std::move(saved), classroom, i);
    }
  } catch (const Error&) {
    // An override needs nothing from the last run.
    return {};
  }
  return found;
}

}  // namespace

RunSaver::RunSaver(const Classroom& classroom) : file_(saved_run_file(classroom)) {
  write_record(file_.fd(), head_of(classroom));
}

void RunSaver::add(const Student& student, std::span<const Feedback> feedback) const {
  if (student.has_no_work()) return;
  SavedStudent saved{student.id,   student.name,         student.full_name, student.return_name,
                     student.late, student.handed_in_at, student.notes};
  for (const Work& work : student.work) {
    saved.work.push_back({.status = work.status,
                          .why_not_judged = work.why_not_judged,
                          .language = work.language,
                          .result = work.result ? std::optional(work.result->load()) : std::nullopt,
                          .judge_error = work.judge_error,
                          .not_found = work.not_found,
                          .test_points = work.test_points,
                          .feedback = feedback[saved.work.size()]});
    for (const std::string& name : work.files) {
      saved.work.back().files.push_back({name, read_file(work.folder / name)});
    }
  }
  write_record(file_.fd(), saved);
}

void keep_other_students(Classroom& classroom) {
  const std::string out = classroom.request.out;
  if (!fs::exists(saved_run_file(classroom))) {
    throw Error("{}: holds no run that this judge can add to; {}", out, grade_everybody);
  }
  RecordReader reader(saved_run_file(classroom), grade_everybody);
  const auto head = reader.next<SavedHead>();
  if (const std::string how = difference_between(head, head_of(classroom)); !how.empty()) {
    throw Error("{}: the last run {}, so the others' marks cannot be kept; do as it did, or {}",
                out, how, grade_everybody);
  }
  std::vector<Student> again = std::exchange(classroom.students, {});
  const bool are_names_plain = classroom.layout == Layout::plain;
  classroom.layout = head.layout;
  for (std::size_t i = 0; i < head.students; ++i) {
    auto saved = reader.next<SavedStudent>();
    const auto fresh = std::ranges::find(again, saved.id, &Student::id);
    if (fresh == again.end()) {
      classroom.students.push_back(restored_student(std::move(saved), classroom, i));
    } else if (are_names_plain) {
      // A folder of mended files does not say who handed in, or when.
      std::tie(fresh->name, fresh->full_name, fresh->return_name, fresh->late,
               fresh->handed_in_at) =
          std::tie(saved.name, saved.full_name, saved.return_name, saved.late, saved.handed_in_at);
    } else if (head.layout == Layout::moodle && !classroom.request.gradebook) {
      // The others keep the times of the last run's worksheet, and so their penalties.
      fresh->handed_in_at = saved.handed_in_at;
    }
  }
  std::ranges::move(again, std::back_inserter(classroom.students));
  std::ranges::sort(classroom.students, {},
                    [](const Student& one) { return std::pair(lowercase(one.name), one.id); });
}

void add_absent_students(Classroom& classroom, std::span<const ListedStudent> absent) {
  std::map<std::string, Student> restored = restored_among(classroom, absent);
  for (const ListedStudent& listed : absent) {
    const Work nothing{.status = Status::missing,
                       .why_not_judged = listed.origin == Origin::gradebook
                                             ? "nothing was handed in"
                                             : "the work is not among these submissions"};
    Student without_work{.id = listed.id,
                         .name = listed.name,
                         .origin = listed.origin,
                         .work = std::vector(classroom.problems.size(), nothing)};
    classroom.students.push_back(
        std::move(restored.emplace(listed.id, std::move(without_work)).first->second));
  }
}

}  // namespace judge
