// From the results of cases to a submission's verdict and score.
//
// The fold takes the cases one by one in the problem's order, as if nothing ran in parallel, and
// looks only at those it needs. Results beyond those change nothing, so neither does --jobs.
#pragma once

#include <functional>
#include <span>

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

struct Mark {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

/// The package's programs that take part in scoring. An Error from either becomes JE.
struct ScoringPrograms {
  /// For a group that has `grader_arguments`, given its members' marks.
  std::function<Mark(const TestGroup&, std::span<const Mark>)> grade;
  /// For a group that has a `static_check`.
  std::function<CaseResult(const TestGroup&)> check_source;
};

/// `results` has a place for each of the problem's cases, and lacks at most those that NeededCases
/// rules out. The result lists the cases that counted or, with `keep_all`, all that are given.
SubmissionResult score_submission(const Problem& problem,
                                  std::vector<std::optional<CaseResult>> results,
                                  const ScoringPrograms& programs = {}, bool keep_all = false);

/// The name of the result of its `static_check`.
std::string static_check_name(const TestGroup& group);

/// The highest score, if the problem states it or it follows from the cases' points.
std::optional<double> highest_score(const Problem& problem);

/// Which cases can still affect the verdict or score, given the failures so far, which may come in
/// any order. All failures together cost time linear in the problem's size.
class NeededCases {
 public:
  explicit NeededCases(const Problem& problem);

  void note_failure(std::size_t case_index);
  bool contains(std::size_t case_index) const;

 private:
  struct Place {
    std::size_t group = 0;
    std::size_t position = 0;
  };
  struct GroupState {
    Place place;
    /// Members from this position on do not count.
    std::size_t end = 0;
    bool is_rejected = false;
    std::vector<std::size_t> dependents;
  };

  void reject_member(Place place);
  void reject_group(std::size_t group);

  std::vector<TestGroup> groups_;
  std::vector<GroupState> states_;
  std::vector<Place> case_places_;
};

}  // namespace judge
