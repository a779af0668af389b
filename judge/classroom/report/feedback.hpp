// All that a student may be told of a result. Every form of feedback is made from this value alone.
//
// Of a case that is not released it holds only a count of its verdict, advice on that, the
// problem's limit and the package's hint: no name, time, memory, exit code or message, as a program
// can steer each of them. It quotes none of the files that the problem lays over the submission. An
// assignment's hidden test also shows its name and points, and its provided files are no secret.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "classroom/report/hidden_code.hpp"
#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// What a student sees of any test of an assignment.
struct TestSummary {
  std::string name;
  Verdict verdict = Verdict::AC;
  double points = 0;
  double max_points = 0;
  bool is_hidden = false;
  /// The limit that it passed, if it did.
  std::string limit;
  /// Its entry in the feedback's `advice`, if it has one.
  std::string advice;
  /// Empty unless it failed, and the program was built.
  std::string hint;
};

struct Feedback {
  std::string diagnostics;
  /// For an assignment, which has no `hidden`, `hints` or `groups`.
  std::vector<TestSummary> tests;
  /// Without the validator's message for the jury. Of an assignment, only those that failed.
  std::vector<CaseResult> released;
  /// Sorted.
  std::vector<Verdict> hidden;
  /// The package's hints on cases that failed, and what its static validator says to the solver.
  std::vector<std::string> hints;
  std::vector<GroupResult> groups;
  /// Why groups lost points.
  std::vector<std::string> group_rules;
  /// On each kind of failure that no released case shows.
  std::vector<std::string> advice;

  /// "7 of 9 hidden cases passed (2 wrong answer)"; empty if there are none.
  std::string hidden_summary() const;
};

/// What one problem keeps from its students.
class FeedbackRules {
 public:
  /// `problem` must outlive it.
  explicit FeedbackRules(const Problem& problem);

  /// Empty unless the work was judged to the end.
  Feedback feedback_on(const Work& work) const;

 private:
  CaseResult as_released(CaseResult judged, const TestCase& test, const LineSet& own) const;
  Feedback on_assignment(SubmissionResult result) const;

  const Problem& problem_;
  std::map<std::string_view, const TestCase*> cases_;
  HiddenCode hidden_code_;
  /// The names of the suites that have a hidden test.
  std::set<std::string_view> hidden_suites_;
};

/// Both `rules` and the result have one for each problem.
std::vector<Feedback> feedback_for(const Student& student, std::span<const FeedbackRules> rules);

/// A student's page, and what stands in its main element.
std::string feedback_body_html(const Classroom& classroom, const Student& student,
                               std::span<const Feedback> feedback);
std::string feedback_html(const Classroom& classroom, const Student& student,
                          std::span<const Feedback> feedback);

}  // namespace judge
