#include "classroom/leading_failures.hpp"

#include <set>

namespace judge {

SubmissionResult with_leading_evidence(SubmissionResult result, const Problem& problem) {
  const std::size_t most_first = problem.assignment ? 30 : 1;
  const std::size_t most_released = problem.assignment ? 30 : 3;
  std::set<std::string_view> released;
  for (const TestCase& test : problem.cases) {
    if (test.full_feedback) released.insert(test.name);
  }
  std::size_t failures = 0;
  std::size_t crashes = 0;
  std::size_t released_failures = 0;
  std::set<std::pair<bool, std::string>> compile_errors;
  for (CaseResult& test : result.cases) {
    const bool is_released = released.contains(test.name);
    const bool is_repeat = test.verdict == Verdict::CE && test.evidence &&
                           !compile_errors.emplace(is_released, test.evidence->report).second;
    if (!test.failed() || is_repeat) {
      test.evidence.reset();
      continue;
    }
    const bool is_first = ++failures <= most_first;
    const bool is_shown = is_released && ++released_failures <= most_released;
    const bool is_first_crash = test.verdict == Verdict::RTE && ++crashes == 1;
    if (!is_first && !is_shown && !is_first_crash) test.evidence.reset();
  }
  return result;
}

}  // namespace judge
