#include "classroom/grade.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "classroom/adjustments/adjustments.hpp"
#include "classroom/blame/blame.hpp"
#include "classroom/blame/problem_check.hpp"
#include "classroom/earlier_run.hpp"
#include "classroom/intake/intake.hpp"
#include "classroom/output_overlap.hpp"
#include "classroom/saved_run.hpp"
#include "classroom/similarity/similarity.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/glob.hpp"
#include "problem/load.hpp"
#include "testdata/open_problem.hpp"

namespace judge {

namespace {

void release_cases(std::vector<Problem>& problems, const std::string& pattern) {
  bool is_used = false;
  for (Problem& problem : problems) {
    for (TestCase& test : problem.cases) {
      // The name of a suite's test may have brackets, which a pattern reads otherwise.
      if (pattern != test.name && !matches_glob(pattern, test.name) &&
          !matches_glob(pattern, problem.name + "/" + test.name)) {
        continue;
      }
      test.full_feedback = is_used = true;
    }
  }
  if (!is_used) {
    throw Error("--release {} matches no case; they have names such as {}", pattern,
                problems.front().cases.back().name);
  }
}

Problem open_to_grade(Engine& engine, const fs::path& location, const fs::path& submissions) {
  try {
    return open_problem(engine, location, CasesNeeded::all);
  } catch (const NoTestsFound&) {
    if (!fs::is_directory(submissions) || !is_package(submissions)) throw;
    throw Error("{} has no tests, but {} is a problem; swap them, as the submissions come last",
                location.native(), submissions.native());
  }
}

std::vector<Problem> open_problems(Engine& engine, const GradeRequest& request) {
  std::vector<Problem> problems;
  std::set<std::string> names;
  for (const fs::path& location : request.problems) {
    const std::string& name =
        problems.emplace_back(open_to_grade(engine, location, request.submissions)).name;
    check_answers(problems.back(), request.marking.all_or_nothing);
    if (!names.insert(lowercase(name)).second) {
      throw Error("two problems are called {}; files are matched to problems by name", name);
    }
  }
  for (const std::string& pattern : request.released) release_cases(problems, pattern);
  return problems;
}

void keep_only(const GradeRequest& request, std::vector<HandIn>& hand_ins) {
  std::vector<std::string_view> ids;
  ids.reserve(hand_ins.size());
  for (const HandIn& hand_in : hand_ins) ids.emplace_back(hand_in.id);
  for (const std::string& id : request.only) {
    if (std::ranges::count(ids, id) > 0) continue;
    const std::string nearest = did_you_mean(id, ids);
    throw Error("--only {}: nobody in {} has that id{}", id, request.submissions.native(),
                nearest.empty() ? "; give one from the first column of grades.csv" : nearest);
  }
  std::erase_if(hand_ins, [&](const HandIn& hand_in) {
    return std::ranges::count(request.only, hand_in.id) == 0;
  });
}

void read_submissions(Engine& engine, Classroom& classroom) {
  const GradeRequest& request = classroom.request;
  std::vector<fs::path> not_students = request.problems;
  for (const auto& path : {std::optional(request.out), request.sources, request.gradebook}) {
    if (path) not_students.push_back(*path);
  }
  const fs::path& scratch = classroom.workspace->scratch();
  Download download = request.is_one_student
                          ? download_of_one(request.submissions)
                          : read_download(request.submissions, scratch / "download", not_students);
  for (const HandIn& hand_in : download.hand_ins) {
    if (download.hand_ins.size() == 1 || !is_stray_file(hand_in, classroom.problems)) continue;
    engine.observer.warn(
        fmt::format("{} lies loose in {}, so it counts as a student called \"{}\"; it probably "
                    "belongs in somebody's folder",
                    hand_in.files.front().name.native(), request.submissions.native(), hand_in.id));
  }
  if (!request.only.empty()) keep_only(request, download.hand_ins);
  const LanguageTable languages(LanguageTable::user_file());
  const IntakeRules rules{classroom.problems, languages, request.main};
  classroom.layout = download.layout;
  classroom.students.resize(download.hand_ins.size());
  engine.observer.begin("Reading submissions", download.hand_ins.size());
  engine.pool.for_each(download.hand_ins.size(), [&](std::size_t i) {
    const HandIn& hand_in = download.hand_ins[i];
    Student& student = classroom.students[i];
    try {
      student = read_hand_in(hand_in, rules, scratch / std::to_string(i));
    } catch (const std::runtime_error& failure) {
      Work unread;
      unread.set_judge_error(failure.what());
      student = {.id = hand_in.id,
                 .name = hand_in.name,
                 .late = hand_in.late,
                 .work = std::vector(classroom.problems.size(), unread)};
    }
    student.handed_in_at = hand_in.time;
    student.return_name = hand_in.return_name;
    engine.observer.advance(hand_in.name);
  });
}

void open_gradebook(Classroom& classroom) {
  if (!classroom.request.gradebook) return;
  const Gradebook& book =
      classroom.unfilled_gradebook.emplace(gradebook_request_of(classroom), classroom.students);
  if (classroom.layout == Layout::canvas) book.set_full_names(classroom.students);
  book.set_times(classroom.students);
}

void take_in_adjustments(Classroom& classroom, Observer& observer) {
  classroom.adjustments = std::make_shared<Adjustments>(classroom, observer);
  const std::vector<ListedStudent> absent = classroom.adjustments->absent_with_override();
  if (!absent.empty()) {
    add_absent_students(classroom, absent);
    open_gradebook(classroom);
  }
  for (Student& student : classroom.students) classroom.adjustments->apply_to(student);
}

}  // namespace

std::string Shard::name() const { return fmt::format("{}-of-{}", number, count); }

void Classroom::settle_maxima() {
  const Marker marker(problems, request.marking);
  maximum = marker.maximum();
  scale = marker.scale();
  for (std::size_t i = 0; i < problems.size(); ++i) maxima.push_back(marker.maximum(i));
}

std::string Classroom::title() const {
  std::vector<std::string> titles;
  titles.reserve(problems.size());
  for (const Problem& one : problems) titles.push_back(one.title.empty() ? one.name : one.title);
  return join(titles, ", ");
}

bool Classroom::has_more_than_tests() const {
  return std::ranges::any_of(problems, [](const Problem& problem) {
    return !manual_items_of(problem).empty() || due_date_of(problem);
  });
}

std::string Classroom::qualified_name(std::size_t problem, std::string_view name) const {
  return (problems.size() > 1 ? problems[problem].name + "/" : "") + std::string(name);
}

std::vector<std::string> options_for(const Marking& marking, const Settings& settings) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view option, const auto& value) {
    words.push_back(fmt::format("{}={}", option, value));
  };
  if (marking.points) add("--points", *marking.points);
  if (marking.all_or_nothing) words.emplace_back("--all-or-nothing");
  if (settings.time_limit) add("--time-limit", settings.time_limit->count());
  if (settings.memory_limit) add("--memory-limit", settings.memory_limit->count / mib(1).count);
  if (settings.tier) add("--sandbox", to_string(*settings.tier));
  if (!settings.use_cache) words.emplace_back("--no-cache");
  if (!settings.starts_warm) words.emplace_back("--no-warm-start");
  return words;
}

GradebookRequest gradebook_request_of(const Classroom& classroom) {
  const GradeRequest& request = classroom.request;
  GradebookRequest wanted{.file = request.gradebook.value(),
                          .column = request.column,
                          .layout = classroom.layout,
                          .out_of = classroom.maximum,
                          .is_fixed = request.marking.points.has_value(),
                          .is_served = classroom.is_served};
  for (const Problem& problem : classroom.problems) {
    wanted.titles.insert(wanted.titles.end(), {problem.name, problem.title});
  }
  return wanted;
}

Classroom open_class(Engine& engine, const GradeRequest& request) {
  require_outputs_apart_from_inputs(request);
  engine.sandbox.hide(request.submissions);

  Classroom classroom{.request = request, .problems = open_problems(engine, request)};
  classroom.settle_maxima();
  classroom.workspace = std::make_shared<GradingWorkspace>(
      request.out, request.shard ? request.shard->name() : "all");
  for (const auto& path : {std::optional(request.out), request.sources, request.gradebook}) {
    if (path) engine.sandbox.hide(*path);
  }
  read_submissions(engine, classroom);
  if (!request.only.empty()) keep_other_students(classroom);
  open_gradebook(classroom);
  if (!request.is_one_student) take_in_adjustments(classroom, engine.observer);
  assign_file_names(classroom.students);
  return classroom;
}

void mark_class(Engine& engine, Classroom& classroom) {
  assign_blame(classroom, engine.toolchain.languages(), engine.observer);
  const Marker marker(classroom.problems, classroom.request.marking);
  for (Student& student : classroom.students) {
    // An autograder cannot leave a blank, so there the student is told and can hand in again.
    for (Work& work : student.work) {
      if (!classroom.request.is_one_student) work.settle_doubt();
    }
    marker.mark(student);
  }
  if (classroom.unfilled_gradebook)
    classroom.gradebook = classroom.unfilled_gradebook->fill(classroom.students);
  compare_with_earlier_run(classroom);
  classroom.similar = find_similar_pairs(engine, classroom);
}

}  // namespace judge
