#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback_zip.hpp"
#include "classroom/report/remarks.hpp"
#include "classroom/similarity/similarity.hpp"
#include "render/json.hpp"

namespace judge {
namespace {

std::string student_label(const Student& student) {
  return fit(label_of(student.name, student.id), 60);
}

std::string list_with_heading(const Terminal& terminal, std::string_view heading,
                              const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  return fmt::format("\n{} ({})\n  {}\n", terminal.paint(Colour::bold, heading), lines.size(),
                     join(lines, "\n  "));
}

std::string averages_line(std::string_view label, std::vector<double> scores,
                          const std::optional<double>& maximum) {
  if (scores.empty()) return "";
  std::ranges::sort(scores);
  const std::size_t count = scores.size();
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return fmt::format("  {}mean {}, median {}{}\n", label,
                     mark_text(sum / static_cast<double>(count)),
                     mark_text((scores[(count - 1) / 2] + scores[count / 2]) / 2),
                     maximum ? ", out of " + mark_text(maximum) : "");
}

std::string overview(const Classroom& classroom, const Terminal& terminal) {
  std::vector<double> scores;
  std::vector<double> test_points;
  std::map<Verdict, std::size_t> verdicts;
  std::size_t ran = 0;
  std::size_t remembered = 0;
  for (const Student& student : classroom.students) {
    if (student.score) scores.push_back(*student.score);
    if (const auto points = test_points_of(student)) test_points.push_back(*points);
    if (const std::optional<Verdict> verdict = verdict_of(student)) ++verdicts[*verdict];
    for (const Work& work : student.work) {
      if (!work.result) continue;
      ran += work.result->cases_run();
      remembered += work.result->cases_remembered();
    }
  }
  const std::string layout =
      classroom.layout == Layout::plain ? "" : fmt::format(" from {}", to_string(classroom.layout));
  std::string text = fmt::format(
      "{}: {}{}, {} run, {} remembered\n", terminal.paint(Colour::bold, fit(classroom.title(), 60)),
      count_of(classroom.students.size(), "student"), layout, count_of(ran, "case"), remembered);
  if (const auto& only = classroom.request.only; !only.empty()) {
    text += fmt::format("  judged only {}; the others keep their results from the last run\n",
                        fit(join(only, ", "), 200));
  }
  for (const auto& [verdict, count] : verdicts) {
    text += fmt::format("  {} {}", count, terminal.paint(colour_of(verdict), to_string(verdict)));
  }
  if (!verdicts.empty()) text += '\n';
  if (!classroom.has_more_than_tests()) return text + averages_line("", scores, classroom.maximum);
  return text + averages_line("tests: ", test_points, test_maximum_of(classroom)) +
         averages_line("marks: ", scores, classroom.maximum);
}

std::vector<std::string> late_lines(const Classroom& classroom) {
  std::vector<std::string> lines;
  for (const Student& student : classroom.students) {
    const int days = std::ranges::max(student.work, {}, &Work::days_late).days_late;
    if (days > 0) lines.push_back(student_label(student) + ": " + count_of(days, "day"));
  }
  return lines;
}

std::vector<std::string> change_lines(const Classroom& classroom) {
  const auto shown = [](const std::optional<double>& mark) {
    return mark ? mark_text(mark) : "no mark";
  };
  std::vector<std::string> lines;
  for (const MarkChange& change : classroom.changes) {
    const Student& student = classroom.students[change.student];
    lines.push_back(fmt::format("{}: {} -> {}", student_label(student),
                                change.is_new ? "new" : shown(change.before),
                                shown(student.score)));
  }
  return lines;
}

std::string earlier_run_line(const EarlierRun& earlier) {
  if (!earlier.kept_in) return "";
  std::string which = "The last run";
  if (earlier.was_of_other_problems) which += ", which was of another problem,";
  if (earlier.absent > 0) {
    which += fmt::format(", with {} that this one lacks,", count_of(earlier.absent, "student"));
  }
  return fmt::format("{} is kept in {}\n", which, printable(earlier.kept_in->native()));
}

std::string feedback_zip_lines(const Classroom& classroom) {
  const FeedbackZipContents contents = feedback_zip_contents(classroom);
  std::string text;
  if (!contents.included.empty()) {
    text =
        fmt::format("Upload {} with \"{}\": {}{}\n",
                    printable((classroom.request.out / feedback_zip_name).native()),
                    classroom.layout == Layout::moodle ? "Upload multiple feedback files in a zip"
                                                       : "Re-Upload Submissions",
                    count_of(contents.included.size(), "page"),
                    contents.without_mark > 0
                        ? fmt::format(", and none for the {} without a mark", contents.without_mark)
                        : "");
  }
  if (contents.unreachable.empty()) return text;
  std::vector<std::string> labels;
  labels.reserve(contents.unreachable.size());
  for (const Student* student : contents.unreachable) labels.push_back(student_label(*student));
  return text + fmt::format("Hand back by hand, as no zip can reach them: {}\n",
                            shorten(join(labels, ", "), 300));
}

}  // namespace

std::vector<NamedList> gradebook_lists(const Classroom& classroom) {
  if (!classroom.gradebook) return {};
  const auto labels = [](const std::vector<Person>& people) {
    std::vector<std::string> lines;
    lines.reserve(people.size());
    for (const Person& person : people) {
      lines.push_back(fit(label_of(person.name, person.id), 80) +
                      (person.reason.empty() ? "" : ": " + fit(person.reason, 200)));
    }
    return lines;
  };
  return {{"Handed in nothing", labels(classroom.gradebook->handed_in_nothing)},
          {"Not in the gradebook", labels(classroom.gradebook->not_listed)},
          {"Not entered, as their row is not certain", labels(classroom.gradebook->not_matched)},
          {"Excused, and left so", labels(classroom.gradebook->excused)}};
}

std::string summary_text(const Classroom& classroom, const Terminal& terminal) {
  std::vector<std::string> unmarked;
  for (const Student& student : classroom.students) {
    if (student.score || mark_status_of(student) == Status::awaiting_points) continue;
    unmarked.push_back(student_label(student) + ": " + fit(note_on(classroom, student), 400));
  }
  std::string text =
      overview(classroom, terminal) + list_with_heading(terminal, "No mark", unmarked) +
      list_with_heading(terminal, "Late", late_lines(classroom)) +
      list_with_heading(terminal, "Changed since the last run", change_lines(classroom));
  for (const auto& [heading, people] : gradebook_lists(classroom))
    text += list_with_heading(terminal, heading, people);
  const fs::path& out = classroom.request.out;
  for (const std::string& remark : remarks_on(classroom, out))
    text += '\n' + printable(remark) + '\n';
  text += similar_pairs_line(classroom);
  text += '\n' + earlier_run_line(classroom.earlier);
  if (const auto& book = classroom.gradebook) {
    text += fmt::format("Upload {}: {} in \"{}\"{}\n", printable((out / "gradebook.csv").native()),
                        count_of(book->filled, "mark"), fit(book->column, 60),
                        book->maximum ? ", out of " + mark_text(book->maximum) : "");
  }
  return text + feedback_zip_lines(classroom) +
         fmt::format(
             "Open {}; grades.csv, adjustments.csv, results.json and feedback/ are beside it\n",
             printable((out / "report.html").native()));
}

std::string shard_text(const Shard& shard, const fs::path& file, bool as_json) {
  if (as_json)
    return json_text({{"shard", shard.number}, {"of", shard.count}, {"file", file.native()}});
  return fmt::format("Wrote {}; once all {} are in that folder, run again with --merge\n",
                     printable(file.native()), shard.count);
}

std::string slurm_text(const SlurmJobs& jobs, bool as_json) {
  if (as_json)
    return json_text({{"array", jobs.array}, {"merge", jobs.merge}, {"logs", jobs.logs.native()}});
  return printable(fmt::format(
      "Submitted job array {0} and its merge, job {1}\nThe summary will be in {2}/{1}-merge.log\n",
      jobs.array, jobs.merge, jobs.logs.native()));
}

}  // namespace judge
