// The verdict on a student's work, worded so that it never seems to contradict the points.
#pragma once

#include <optional>
#include <string>

#include "classroom/grade.hpp"

namespace judge {

struct TestsOutcome {
  std::string label;
  /// Whose colour the label takes; absent for none.
  std::optional<Verdict> colour;
  /// A sentence, where the cases' verdicts and the points may seem to disagree.
  std::string note;
};

TestsOutcome tests_outcome_of(const Classroom& classroom, const Student& student,
                              std::size_t problem);

/// How the tests' points follow from the verdicts; empty if that is plain to see.
std::string rule_for_tests(const Classroom& classroom, const Problem& problem, const Work& work);

}  // namespace judge
