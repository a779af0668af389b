#include "classroom/report/mark_sum.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "classroom/report/tests_outcome.hpp"

namespace judge {
namespace {

std::optional<SumLine> lateness_line(const Classroom& classroom, const Student& student,
                                     const DueDate& due, const Work& work) {
  const double days = student.extension_days;
  const std::string extension =
      days > 0 ? fmt::format("With an extension of {} day{}", days, days == 1 ? "" : "s") : "";
  if (student.late && classroom.layout == Layout::canvas) {
    return SumLine{.label = "Handed in late", .detail = "Any penalty is taken in Canvas"};
  }
  if (work.days_late == 0) {
    if (extension.empty() || !student.handed_in_at) return std::nullopt;
    return SumLine{.label = "On time", .detail = extension};
  }
  SumLine line{.label = count_of(work.days_late, "day") + " late", .detail = extension};
  if (const double share = late_share(due, work.days_late); share > 0) {
    line.label += fmt::format(": {}% off", mark_text(100 * share));
    line.figure = work.mark ? "\u2212" + mark_text(work.penalty) : "";
    line.detail = fmt::format(
        "Each started day costs {}% of the points earned{}{}", mark_text(100 * due.cost_per_day),
        due.most_cost < 1 ? ", up to " + mark_text(100 * due.most_cost) + "%" : "",
        extension.empty() ? "" : ". " + extension);
  }
  return line;
}

std::vector<SumLine> lines_of_work(const Classroom& classroom, const Student& student,
                                   const Problem& problem, const Work& work) {
  std::vector<SumLine> lines{{"Tests", figure_of(work.test_points, test_maximum_of(problem)),
                              rule_for_tests(classroom, problem, work)}};
  const std::span<const ManualItem> items = manual_items_of(problem);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const std::optional<double> given = work.points_by_hand(i);
    const bool is_awaited = !given && !work.mark && !student.override_mark;
    const std::optional<double> counted = work.mark ? given.value_or(0) : given;
    SumLine& line = lines.emplace_back(items[i].heading, figure_of(counted, items[i].points));
    if (is_awaited) line.detail = "The teacher has yet to give these points";
    if (given && *given < items[i].points) line.detail = items[i].hint;
  }
  const std::optional<DueDate> due = due_date_of(problem);
  if (!due || student.override_mark || work.status == Status::missing) return lines;
  if (auto line = lateness_line(classroom, student, *due, work)) lines.push_back(std::move(*line));
  return lines;
}

SumLine unscaled_total(const Classroom& classroom, const Student& student) {
  double points = 0;
  double maximum = 0;
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    points += points_earned(classroom.problems[i], work).value_or(0) - work.penalty;
    maximum += own_maximum_of(classroom.problems[i]).value_or(0);
  }
  return {"Total", figure_of(points, maximum)};
}

std::string detail_of_mark(const Classroom& classroom, const Student& student) {
  if (student.override_mark) {
    return std::string("Set by the teacher") +
           (student.has_no_work() ? "" : ", in place of the points above");
  }
  if (status_of(student) != Status::graded) return "The teacher has yet to decide it";
  if (classroom.scale == 1 || !student.score) return "";
  return "Scaled to be out of " + mark_text(classroom.maximum);
}

std::optional<SumLine> gradebook_line(const Classroom& classroom, const Student& student) {
  if (!classroom.gradebook) return std::nullopt;
  const FilledGradebook& book = *classroom.gradebook;
  SumLine line{.label = "In the gradebook"};
  if (const auto entered = book.entered.find(student.id); entered != book.entered.end()) {
    line.figure = figure_of(entered->second, book.shown_maximum);
    if (book.maximum != classroom.maximum) {
      line.detail = "Scaled to be out of " + mark_text(book.maximum);
    }
    if (student.late && classroom.layout == Layout::canvas)
      line.label += ", before any late penalty";
  } else if (std::ranges::count(book.excused, folded_cell(student.id), &Person::id) > 0) {
    line.figure = "Excused";
    line.detail = "The mark above does not count";
  } else {
    return std::nullopt;
  }
  return line;
}

}  // namespace

std::string figure_of(const std::optional<double>& points, const std::optional<double>& maximum) {
  return (points ? mark_text(points) : "\u2013") + (maximum ? " / " + mark_text(maximum) : "");
}

std::vector<SumLine> mark_sum_of(const Classroom& classroom, const Student& student) {
  std::vector<SumLine> lines;
  for (std::size_t i = 0; i < student.work.size() && !student.has_no_work(); ++i) {
    const Problem& problem = classroom.problems[i];
    for (SumLine& line : lines_of_work(classroom, student, problem, student.work[i])) {
      if (student.work.size() > 1) line.label = problem.name + ": " + line.label;
      lines.push_back(std::move(line));
    }
  }
  const bool is_scaled = classroom.scale != 1 && student.score && !student.override_mark;
  if (is_scaled && lines.size() > 1) lines.push_back(unscaled_total(classroom, student));
  lines.push_back({.label = "Mark",
                   .figure = figure_of(student.score, classroom.maximum),
                   .detail = detail_of_mark(classroom, student),
                   .is_final = true});
  if (auto line = gradebook_line(classroom, student)) lines.push_back(std::move(*line));
  const bool is_plain = lines.size() == 2 && std::ranges::all_of(lines, [](const SumLine& line) {
                          return line.detail.empty();
                        });
  if (is_plain) lines.clear();
  return lines;
}

}  // namespace judge
