// All that a student may be told of a result. Every form of feedback is made from this value alone.
//
// Of a case that is not released it holds only a count of its verdict and the package's hint: no
// name, time, memory, exit code or message, as a program can steer each of them. It quotes none of
// the files that the problem lays over the submission.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "classroom/report/hidden_code.hpp"
#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Feedback {
  std::string diagnostics;
  /// Without the validator's message for the jury.
  std::vector<CaseResult> released;
  std::map<Verdict, std::size_t> hidden;
  /// The package's hints on cases that failed, and what its static validator says to the solver.
  std::vector<std::string> hints;
  std::vector<GroupResult> groups;

  /// "7 of 9 hidden cases passed (2 wrong answer)"; empty if there are none.
  std::string hidden_summary() const;
};

/// What one problem keeps from its students.
class FeedbackRules {
 public:
  /// `problem` must outlive it.
  explicit FeedbackRules(const Problem& problem);

  /// `work` must have a result.
  Feedback feedback_on(const Work& work) const;

 private:
  CaseResult as_released(CaseResult judged, const TestCase& test, const LineSet& own) const;

  const Problem& problem_;
  std::map<std::string_view, const TestCase*> cases_;
  HiddenCode hidden_code_;
};

/// A student's page. `rules` has one for each problem.
std::string feedback_html(const Classroom& classroom, std::span<const FeedbackRules> rules,
                          const Student& student);

}  // namespace judge
