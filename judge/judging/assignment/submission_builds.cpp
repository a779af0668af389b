#include "judging/assignment/submission_builds.hpp"

#include <set>

#include "judging/assignment/calls/calls.hpp"
#include "judging/assignment/suites/suites.hpp"

namespace judge {
namespace {

constexpr const char* own_target = "own";

// A program may read its own file, so no hidden call is compiled into one that runs a visible call.
std::string target_of(const TestCase& test) {
  if (test.as<CallTest>()) return test.full_feedback ? "visible calls" : "hidden calls";
  if (const auto* suite = test.as<SuiteTest>()) return "suite " + suite->suite_name;
  return own_target;
}

}  // namespace

SubmissionBuilds::SubmissionBuilds(CaseJudge& case_judge, BuildRequest submission)
    : case_judge_(case_judge), submission_(std::move(submission)) {
  targets_[own_target];
  for (const TestCase& test : case_judge.problem().cases) {
    if (test.as<CheckTest>()) continue;
    std::vector<const TestCase*>& tests = targets_[target_of(test)].tests;
    if (test.as<CallTest>()) places_[test.name] = tests.size();
    tests.push_back(&test);
  }
}

BuildRequest SubmissionBuilds::first_request_for(const Target& target) const {
  const TestCase* first = target.tests.empty() ? nullptr : target.tests.front();
  if (target.is_of_calls()) return first_request_for_calls(case_judge_, submission_, target.tests);
  if (first && first->as<SuiteTest>()) return request_for_suite(case_judge_, submission_, *first);
  BuildRequest request = submission_;
  request.is_library = first == nullptr;
  return request;
}

std::vector<BuildRequest> SubmissionBuilds::first_requests() const {
  std::vector<BuildRequest> requests;
  for (const auto& [name, target] : targets_) {
    if (target.tests.empty()) continue;
    try {
      requests.push_back(first_request_for(target));
    } catch (const Cancelled&) {
      throw;
    } catch (const std::runtime_error&) {
      continue;
    }
  }
  return requests;
}

const std::vector<Build>& SubmissionBuilds::builds_of(Target& target) {
  const std::lock_guard lock(target.building);
  if (!target.builds.empty()) return target.builds;
  if (target.is_of_calls()) {
    target.builds = build_calls(case_judge_, submission_, target.tests);
  } else {
    target.builds = {case_judge_.toolchain().build(first_request_for(target))};
  }
  return target.builds;
}

const Build& SubmissionBuilds::for_test(const TestCase& test) {
  return builds_of(targets_.at(target_of(test)))
      .at(test.as<CallTest>() ? places_.at(test.name) : 0);
}

const Build& SubmissionBuilds::alone() { return builds_of(targets_.at(own_target)).front(); }

void SubmissionBuilds::prepare(JobPool& pool, std::span<const TestCase* const> tests) {
  std::set<std::string> wanted;
  for (const TestCase* test : tests) wanted.insert(target_of(*test));
  const std::vector names(wanted.begin(), wanted.end());
  pool.for_each(names.size(), [&](std::size_t index) { builds_of(targets_.at(names[index])); });
}

}  // namespace judge
