// The programs that an assignment's tests need of one submission: the program itself for the runs,
// one for the visible calls, one for the hidden calls, and one for each suite.
#pragma once

#include <map>
#include <mutex>
#include <span>

#include "base/job_pool.hpp"
#include "judging/case_judge.hpp"

namespace judge {

/// Each is made once, when it is first asked for. Any number of threads may ask.
class SubmissionBuilds {
 public:
  SubmissionBuilds(CaseJudge& case_judge, BuildRequest submission);

  CaseJudge& case_judge() const { return case_judge_; }
  const BuildRequest& request() const { return submission_; }

  /// `test` is like one of the problem's cases in name and kind, and is not a check.
  const Build& for_test(const TestCase& test);
  /// The submission with nothing of any test, so that a student may see the compiler's messages:
  /// as a program if some test runs it, and otherwise as a library.
  const Build& alone();
  /// Makes at once what the tests will ask for.
  void prepare(JobPool& pool, std::span<const TestCase* const> tests);
  /// What the tests' builds will begin with. Those that cannot even begin are left out, since
  /// building meets the same fault and reports it.
  std::vector<BuildRequest> first_requests() const;

 private:
  struct Target {
    std::mutex building;
    std::vector<const TestCase*> tests;
    /// One for each of `tests`, or one for all.
    std::vector<Build> builds;

    bool is_of_calls() const { return !tests.empty() && tests.front()->as<CallTest>(); }
  };

  BuildRequest first_request_for(const Target& target) const;
  const std::vector<Build>& builds_of(Target& target);

  CaseJudge& case_judge_;
  BuildRequest submission_;
  std::map<std::string, Target> targets_;
  /// Where each call is among its target's tests, by its name.
  std::map<std::string_view, std::size_t> places_;
};

}  // namespace judge
