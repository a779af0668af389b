#include "classroom/marks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "judging/scoring.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

constexpr double seconds_a_day = 24 * 60 * 60;

bool has_right_answer(const Problem& problem, const TestCase& test) {
  return test.answer || problem.interactor;
}

std::set<std::string_view> counted_cases(const Problem& problem) {
  const bool samples = do_samples_count(problem);
  std::set<std::string_view> names;
  for (const TestCase& test : problem.cases) {
    if (has_right_answer(problem, test) && test.is_sample == samples) names.insert(test.name);
  }
  return names;
}

double share_passed(const Problem& problem, const SubmissionResult& result) {
  const std::set<std::string_view> counted = counted_cases(problem);
  std::set<std::string_view> earning = counted;
  for (const TestGroup& group : problem.groups) {
    if (!group.static_check) continue;
    const auto check = std::ranges::find(result.cases, static_check_name(group), &CaseResult::name);
    if (check == result.cases.end() || check->passed()) continue;
    std::erase_if(earning, [&](std::string_view name) { return is_within(name, group.name); });
  }
  const auto passed = std::ranges::count_if(result.cases, [&](const CaseResult& test) {
    return test.passed() && earning.contains(test.name);
  });
  return static_cast<double>(passed) / static_cast<double>(counted.size());
}

}  // namespace

Marker::Marker(const std::vector<Problem>& problems, const Marking& marking)
    : problems_(problems), all_or_nothing_(marking.all_or_nothing) {
  if (marking.points && !(*marking.points > 0 && *marking.points <= 1e9)) {
    throw Error("--points is {}; give a positive number", *marking.points);
  }
  for (const Problem& problem : problems) {
    if (!problem.assignment && counted_cases(problem).empty()) {
      throw Error("{}: no test case has an answer, so there is nothing to mark", problem.name);
    }
    if (problem.lower_score_is_better && (marking.points || problems.size() > 1)) {
      throw Error(
          "{}: a lower score is better, so it cannot be scaled or added up; grade it alone "
          "and without --points",
          problem.name);
    }
    if (marking.points && !(own_maximum_of(problem) > 0)) {
      throw Error(
          "{}: its score has no maximum for --points to scale; state max_score in the "
          "package",
          problem.name);
    }
  }
  if (marking.points) factor_ = *marking.points / *maximum();
}

std::optional<double> Marker::maximum(std::size_t problem) const {
  const std::optional<double> own = own_maximum_of(problems_[problem]);
  return own ? std::optional(to_hundredths(*own * factor_)) : std::nullopt;
}

std::optional<double> Marker::maximum() const {
  double sum = 0;
  for (const Problem& problem : problems_) {
    if (!own_maximum_of(problem)) return std::nullopt;
    sum += *own_maximum_of(problem);
  }
  return to_hundredths(sum * factor_);
}

double Marker::test_points(const Problem& problem, const SavedResult& saved) const {
  if (all_or_nothing_ && !saved.is_flawless()) return 0;
  const SubmissionResult result = saved.load();
  if (!problem.is_scoring) return 100 * share_passed(problem, result);
  const double score = result.score.value_or(0);
  const bool is_short = !problem.lower_score_is_better && score + 1e-6 < test_maximum_of(problem);
  return all_or_nothing_ && is_short ? 0 : score;
}

void Marker::mark(const Problem& problem, const Student& student, Work& work) const {
  if (work.status == Status::missing) work.test_points = 0;
  if (work.status == Status::graded && !work.test_points) {
    work.test_points = work.result ? test_points(problem, *work.result) : 0;
  }
  const std::optional<DueDate> due = due_date_of(problem);
  if (due && student.handed_in_at && work.status != Status::missing) {
    work.days_late = days_late(*due, *student.handed_in_at, student.extension_days);
  }
  const std::optional<double> earned = points_earned(problem, work);
  if (!earned) return;
  if (due && !student.override_mark) work.penalty = *earned * late_share(*due, work.days_late);
  work.mark = to_hundredths((*earned - work.penalty) * factor_);
}

void Marker::mark(Student& student) const {
  double sum = 0;
  bool is_whole = true;
  for (std::size_t i = 0; i < problems_.size(); ++i) {
    Work& work = student.work[i];
    mark(problems_[i], student, work);
    is_whole = is_whole && work.mark.has_value();
    sum += (points_earned(problems_[i], work).value_or(0) - work.penalty) * factor_;
  }
  if (is_whole || student.override_mark)
    student.score = to_hundredths(student.override_mark.value_or(sum));
}

bool do_samples_count(const Problem& problem) {
  return std::ranges::none_of(problem.cases, [&](const TestCase& test) {
    return !test.is_sample && has_right_answer(problem, test);
  });
}

std::span<const ManualItem> manual_items_of(const Problem& problem) {
  if (!problem.assignment) return {};
  return problem.assignment->manual;
}

std::optional<DueDate> due_date_of(const Problem& problem) {
  return problem.assignment ? problem.assignment->due_date : std::nullopt;
}

std::optional<double> test_maximum_of(const Problem& problem) {
  return problem.is_scoring ? highest_score(problem) : 100;
}

std::optional<double> own_maximum_of(const Problem& problem) {
  std::optional<double> maximum = test_maximum_of(problem);
  if (maximum && problem.assignment) *maximum += points_by_hand(*problem.assignment);
  return maximum;
}

std::optional<double> points_earned(const Problem& problem, const Work& work) {
  if (!work.test_points) return std::nullopt;
  double sum = *work.test_points;
  const std::span<const ManualItem> items = manual_items_of(problem);
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (const std::optional<double> given = work.points_by_hand(i)) {
      sum += *given;
    } else if (work.status != Status::missing && items[i].points > 0) {
      return std::nullopt;
    }
  }
  return sum;
}

std::int64_t extended_deadline(const DueDate& due, double extension_days) {
  return due.last_second + std::llround(extension_days * seconds_a_day);
}

int days_late(const DueDate& due, std::int64_t handed_in_at, double extension_days) {
  const auto seconds = static_cast<double>(handed_in_at - extended_deadline(due, extension_days));
  return static_cast<int>(std::ceil(std::max(0.0, seconds) / seconds_a_day));
}

double late_share(const DueDate& due, int days) {
  return std::min(due.most_cost, due.cost_per_day * days);
}

double to_hundredths(double mark) { return std::round(mark * 100) / 100; }

std::string mark_text(const std::optional<double>& mark) {
  return mark ? points_figure(*mark) : "";
}

}  // namespace judge
