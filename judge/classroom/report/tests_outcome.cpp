#include "classroom/report/tests_outcome.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

// Absent where no score is the best one.
std::optional<bool> has_full_points(const Problem& problem, const Work& work) {
  const std::optional<double> maximum = test_maximum_of(problem);
  if (!(maximum > 0) || !work.test_points || problem.lower_score_is_better) return std::nullopt;
  return *work.test_points + 1e-6 >= *maximum;
}

TestsOutcome outcome_of_tests(const Problem& problem, const Work& work) {
  const std::optional<Verdict> verdict = work.verdict();
  if (!verdict) return {"Not judged"};
  TestsOutcome plain{std::string(describe(*verdict)), verdict};
  const std::optional<bool> is_full = has_full_points(problem, work);
  if (!is_full || work.status != Status::graded) return plain;
  if (*is_full && !work.result->is_flawless()) {
    return {"Full points", Verdict::AC,
            problem.is_scoring
                ? "Not every test passed, but those that failed cost no points."
                : "A sample failed. Samples earn no points, so this cost you nothing."};
  }
  if (*is_full || verdict != Verdict::AC) return plain;
  return {*work.test_points > 0 ? "Part of the points" : "No points", std::nullopt,
          work.result->is_flawless()
              ? "Every answer was accepted, but a better one would have scored more."
              : ""};
}

}  // namespace

TestsOutcome tests_outcome_of(const Classroom& classroom, const Student& student,
                              std::size_t problem) {
  const Work& work = student.work[problem];
  TestsOutcome outcome = outcome_of_tests(classroom.problems[problem], work);
  if (!student.override_mark || !work.verdict()) return outcome;
  return {"Tests: " + lowercase(outcome.label), std::nullopt,
          "The teacher set the mark, so what follows does not decide it."};
}

std::string rule_for_tests(const Classroom& classroom, const Problem& problem, const Work& work) {
  if (work.status == Status::missing) return "Nothing was handed in";
  if (!work.test_points) return "They were not judged, for the reason below";
  if (problem.lower_score_is_better) return "A lower score is better";
  if (has_full_points(problem, work) == true) return "";
  const bool has_samples = std::ranges::count(problem.cases, true, &TestCase::is_sample) > 0;
  if (classroom.request.marking.all_or_nothing) {
    return std::string("They count only if all of them pass") +
           (problem.is_scoring ? " with full points" : "") + (has_samples ? ", samples too" : "");
  }
  if (problem.is_scoring) return "";
  return fmt::format(
      "The share of the cases that passed{}{}",
      has_samples && !do_samples_count(problem) ? ", not counting samples" : "",
      problem.static_validator ? ". Where the source is checked, that must pass too" : "");
}

}  // namespace judge
