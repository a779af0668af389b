#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "classroom/adjustments/adjustments.hpp"
#include "classroom/earlier_run.hpp"
#include "classroom/output_folder.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback.hpp"
#include "classroom/report/feedback_zip.hpp"
#include "classroom/report/remarks.hpp"
#include "classroom/saved_run.hpp"

namespace judge {
namespace {

void write_sources(const Classroom& classroom, OutputFolder& out) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(*classroom.request.sources));
  for (const Student& student : classroom.students) {
    for (std::size_t problem = 0; problem < student.work.size(); ++problem) {
      const Work& work = student.work[problem];
      for (const std::string& name : work.files) {
        out.write(folder / classroom.qualified_name(problem, student.file_name) / name,
                  [&](const Fd& file) { file.write_from(Fd::open(work.folder / name)); });
      }
    }
  }
  out.prune(folder);
}

// The cells under tests, by_hand, days_late and penalty.
std::vector<std::string> sum_cells(const Student& student) {
  std::optional<double> by_hand;
  int days = 0;
  double penalty = 0;
  for (const Work& work : student.work) {
    for (const std::optional<double>& points : work.hand_points) {
      if (points) by_hand = by_hand.value_or(0) + *points;
    }
    days = std::max(days, work.days_late);
    penalty += work.penalty;
  }
  return {mark_text(test_points_of(student)), mark_text(by_hand),
          student.handed_in_at ? std::to_string(days) : "", penalty > 0 ? mark_text(penalty) : ""};
}

}  // namespace

std::optional<double> test_points_of(const Student& student) {
  if (student.has_no_work()) return std::nullopt;
  double sum = 0;
  for (const Work& work : student.work) {
    if (!work.test_points) return std::nullopt;
    sum += *work.test_points;
  }
  return to_hundredths(sum);
}

std::optional<double> test_maximum_of(const Classroom& classroom) {
  double sum = 0;
  for (const Problem& problem : classroom.problems) {
    const std::optional<double> maximum = test_maximum_of(problem);
    if (!maximum) return std::nullopt;
    sum += *maximum;
  }
  return to_hundredths(sum);
}

std::string note_on(const Classroom& classroom, const Student& student) {
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    std::string note = work.not_found.empty() ? work.why_not_judged : work.not_found;
    if (work.status == Status::judge_error) note = "judge error: " + shorten(work.judge_error, 300);
    if (note.empty()) continue;
    notes.push_back(student.work.size() > 1 ? classroom.problems[i].name + ": " + note : note);
  }
  if (const auto headings = awaited_headings(classroom, student); !headings.empty()) {
    notes.push_back(fmt::format("{}no points yet for {}",
                                classroom.is_served ? "" : "adjustments.csv has ",
                                join(headings, ", ")));
  }
  for (const std::string& note : student.notes) {
    if (std::ranges::count(notes, note) == 0) notes.push_back(note);
  }
  return join(notes, "; ");
}

std::string grades_csv(const Classroom& classroom) {
  const bool is_several = classroom.problems.size() > 1;
  std::vector<std::string> header{"id", "name", "score", "max_score", "verdict", "status", "late"};
  for (const Problem& problem : classroom.problems) {
    if (is_several)
      header.insert(header.end(), {problem.name + " score", problem.name + " verdict"});
  }
  const bool has_sum = classroom.has_more_than_tests();
  if (has_sum) header.insert(header.end(), {"tests", "by_hand", "days_late", "penalty"});
  header.emplace_back("note");
  std::string text = std::string(byte_order_mark) + csv_record(header);
  for (const Student& student : classroom.students) {
    const std::optional<Verdict> verdict = verdict_of(student);
    std::vector<std::string> cells{printable(student.id),
                                   printable(student.name),
                                   mark_text(student.score),
                                   mark_text(classroom.maximum),
                                   std::string(verdict ? to_string(*verdict) : ""),
                                   std::string(to_string(mark_status_of(student))),
                                   student.is_late() ? "late" : ""};
    for (const Work& work : student.work) {
      if (!is_several) break;
      cells.push_back(mark_text(work.mark));
      cells.emplace_back(work.verdict() ? to_string(*work.verdict()) : "");
    }
    if (has_sum) std::ranges::move(sum_cells(student), std::back_inserter(cells));
    cells.push_back(printable(note_on(classroom, student)));
    text += csv_record(cells);
  }
  return text;
}

void write_class_files(const Classroom& classroom, Observer& observer) {
  observer.begin("Writing", classroom.students.size());
  keep_earlier_run(classroom);
  OutputFolder out(classroom.request.out, observer);
  // Old pages must not lie beside new marks, even if this run is cut short or packs none.
  out.withdraw(feedback_zip_name);
  const auto stream = [&](const char* name, void (*write)(const Classroom&, const TextSink&)) {
    out.write(name, [&](const Fd& file) {
      write(classroom, [&](std::string_view piece) { file.write(piece); });
    });
  };
  out.write("grades.csv", grades_csv(classroom));
  if (classroom.gradebook) out.write("gradebook.csv", classroom.gradebook->csv);
  stream("results.json", write_results_json);
  stream("report.html", write_report_html);
  const std::vector<FeedbackRules> rules(classroom.problems.begin(), classroom.problems.end());
  RunSaver saver(classroom);
  for (const Student& student : classroom.students) {
    const std::vector<Feedback> feedback = feedback_for(student, rules);
    out.write(feedback_page_name(student), feedback_html(classroom, student, feedback));
    saver.add(student, feedback);
    observer.advance(student.name);
  }
  write_feedback_zip(classroom, out);
  if (classroom.request.sources) write_sources(classroom, out);
  if (classroom.earlier.was_of_other_problems) out.prune(classroom.request.out / "feedback");
  out.finish();
  if (!classroom.gradebook && fs::exists(classroom.request.out / "gradebook.csv")) {
    observer.warn(
        "gradebook.csv is from an earlier run; give --gradebook again to bring it up to date");
  }
  saver.commit();
  remember_marks(classroom);
  classroom.adjustments->complete_file(observer);
}

}  // namespace judge
