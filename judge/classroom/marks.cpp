#include "classroom/marks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "judging/scoring.hpp"

namespace judge {
namespace {

double to_hundredths(double mark) { return std::round(mark * 100) / 100; }

std::optional<double> own_maximum(const Problem& problem) {
  return problem.is_scoring ? highest_score(problem) : 100;
}

// The secret cases that have a right answer, or the samples where there are no others.
std::set<std::string_view> counted_cases(const Problem& problem) {
  std::set<std::string_view> secret;
  std::set<std::string_view> samples;
  for (const TestCase& test : problem.cases) {
    if (test.answer || problem.interactor) (test.is_sample ? samples : secret).insert(test.name);
  }
  return secret.empty() ? samples : secret;
}

double share_passed(const Problem& problem, const SubmissionResult& result) {
  const std::set<std::string_view> counted = counted_cases(problem);
  const auto passed = std::ranges::count_if(result.cases, [&](const CaseResult& test) {
    return test.passed() && counted.contains(test.name);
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
    if (marking.points && !(own_maximum(problem) > 0)) {
      throw Error(
          "{}: its score has no maximum for --points to scale; state max_score in the "
          "package",
          problem.name);
    }
  }
  if (marking.points) factor_ = *marking.points / *maximum();
}

std::optional<double> Marker::maximum(std::size_t problem) const {
  const std::optional<double> own = own_maximum(problems_[problem]);
  return own ? std::optional(to_hundredths(*own * factor_)) : std::nullopt;
}

std::optional<double> Marker::maximum() const {
  double sum = 0;
  for (const Problem& problem : problems_) {
    if (!own_maximum(problem)) return std::nullopt;
    sum += *own_maximum(problem);
  }
  return to_hundredths(sum * factor_);
}

double Marker::unscaled_mark(const Problem& problem, const SavedResult& saved) const {
  if (all_or_nothing_ && !saved.is_flawless()) return 0;
  const SubmissionResult result = saved.load();
  if (!problem.is_scoring) return 100 * share_passed(problem, result);
  const double score = result.score.value_or(0);
  const bool is_short = !problem.lower_score_is_better && score + 1e-6 < own_maximum(problem);
  return all_or_nothing_ && is_short ? 0 : score;
}

void Marker::mark(Student& student) const {
  double sum = 0;
  for (std::size_t i = 0; i < problems_.size(); ++i) {
    Work& work = student.work[i];
    if (work.status != Status::graded && work.status != Status::missing) continue;
    const double mark = work.result ? unscaled_mark(problems_[i], *work.result) * factor_ : 0;
    work.mark = to_hundredths(mark);
    sum += mark;
  }
  if (status_of(student) == Status::graded) student.score = to_hundredths(sum);
}

std::string mark_text(const std::optional<double>& mark) {
  return mark ? fmt::format("{}", to_hundredths(*mark)) : "";
}

}  // namespace judge
