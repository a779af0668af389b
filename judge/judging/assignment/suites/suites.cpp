#include "judging/assignment/suites/suites.hpp"

#include <algorithm>
#include <set>

#include "judging/assignment/suites/suite_build.hpp"
#include "judging/assignment/suites/suite_record.hpp"
#include "judging/assignment/suites/suite_run.hpp"
#include "judging/timing_policy.hpp"

namespace judge {
namespace {

// What the process has used of these counts against every later test too.
bool has_used_up_room(const CaseResult& result) {
  return result.verdict == Verdict::MLE || result.verdict == Verdict::OLE;
}

// Earlier tests may have left threads running, or used part of what the run was allowed.
bool may_be_others_doing(const SuiteRun& run, const ReportedTest& test, const CaseResult& result) {
  const bool met_a_limit = test.status == TestStatus::unfinished &&
                           (run.outcome().stop != Stop::none || result.verdict == Verdict::TLE);
  return !run.is_first(test) && (met_a_limit || has_used_up_room(result));
}

// What a run took before its first test began. It has one.
Seconds start_up_of(const SuiteRun& run) {
  return std::ranges::find(run.report().tests, false, &ReportedTest::is_group)->cpu_before;
}

// Runs a suite until each of its tests has a result. Every run but one settles at least one test.
class SuiteJudge {
 public:
  SuiteJudge(const TestContext& context, std::vector<std::string> ids, Seconds more_time = {})
      : context_(context),
        limit_(context.rules().time),
        plan_{.wanted = std::move(ids),
              .extra_time = framework_in(context.program).start_up + more_time} {
    unsettled_.insert(plan_.wanted.begin(), plan_.wanted.end());
  }

  std::map<std::string, CaseResult> judge() {
    while (!plan_.wanted.empty()) {
      settle_by(SuiteRun(context_, plan_));
      std::erase_if(plan_.wanted, [&](const std::string& id) { return !unsettled_.contains(id); });
    }
    for (const auto& [id, start_up] : doubtfully_late_) time_again(id, start_up);
    return std::move(results_);
  }

  /// Whether a process was stopped for its whole time, and another went on in its place.
  bool was_split() const { return was_split_; }

 private:
  void settle(const std::string& id, const CaseResult& result) {
    if (unsettled_.erase(id) > 0) results_[id] = result;
  }

  void settle_group(const std::string& group, const CaseResult& result) {
    for (const std::string& id : plan_.wanted) {
      if (is_in_group(id, group)) settle(id, result);
    }
  }

  // A slow start, such as a large import, must not come out of the first test's time.
  bool allows_for_start_up(const SuiteRun& run, const ReportedTest& test) {
    if (has_allowed_for_start_up_ || test.status != TestStatus::unfinished ||
        run.outcome().stop != Stop::cpu || run.outcome().cpu - test.cpu_before > limit_) {
      return false;
    }
    plan_.extra_time += test.cpu_before;
    has_allowed_for_start_up_ = true;
    return true;
  }

  void settle_by(const SuiteRun& run) {
    const std::size_t unsettled_before = unsettled_.size();
    for (const ReportedTest& test : run.report().tests) {
      const CaseResult result = run.result_of(test);
      const bool is_listed = unsettled_.contains(test.id);
      const bool has_progress = unsettled_.size() < unsettled_before;
      if (has_progress && may_be_others_doing(run, test, result)) {
        was_split_ = was_split_ || !has_used_up_room(result);
        if (is_listed && !test.is_group) settle_if_endless(run, test);
        return;
      }
      if (test.is_group) {
        settle_group(test.id, result);
      } else if (is_listed) {
        if (allows_for_start_up(run, test)) return;
        settle(test.id, result);
        if (test.status == TestStatus::unfinished) plan_.stopped.push_back(test.id);
        note_if_doubtfully_late(run, test);
      } else if (results_.contains(test.id) && results_[test.id].passed() && !result.passed() &&
                 std::ranges::count(plan_.wanted, test.id) > 0) {
        // It was run twice, as by a suite's own main.
        results_[test.id] = result;
      }
      if (has_used_up_room(result) && unsettled_.size() < unsettled_before) return;
    }
    if (unsettled_.size() < unsettled_before) {
      was_split_ = was_split_ || run.outcome().stop == Stop::cpu;
      return;
    }
    const CaseResult rest = run.result_of_rest();
    if (!run.report().is_done) {
      for (const std::string& group : run.report().setting_up) settle_group(group, rest);
    }
    if (unsettled_.size() == unsettled_before) settle_group("", rest);
  }

  // A test that had nearly all of a run's time must be tried again with none before it. To show
  // that it is late there too takes only its own time, and not a whole suite's.
  void settle_if_endless(const SuiteRun& earlier, const ReportedTest& stopped) {
    if (earlier.outcome().stop != Stop::cpu || stopped.status != TestStatus::unfinished ||
        stopped.cpu_before > std::min(limit_, plan_.extra_time)) {
      return;
    }
    const SuiteRun run(
        context_,
        {.wanted = {stopped.id}, .stopped = plan_.stopped, .extra_time = start_up_of(earlier)});
    if (run.outcome().stop != Stop::cpu || run.report().tests.empty()) return;
    const ReportedTest& test = run.report().tests.back();
    const CaseResult result = run.result_of(test);
    if (test.id == stopped.id && test.status == TestStatus::unfinished && run.is_first(test) &&
        result.verdict == Verdict::TLE && result.cpu >= TimingPolicy::crowding * limit_) {
      settle(test.id, result);
      plan_.stopped.push_back(test.id);
    }
  }

  void note_if_doubtfully_late(const SuiteRun& run, const ReportedTest& test) {
    if (test.status != TestStatus::passed || test.cpu <= limit_) return;
    if (run.is_first(test) && test.cpu >= TimingPolicy::crowding * limit_) return;
    doubtfully_late_.emplace_back(test.id, start_up_of(run));
  }

  // With no time to spare, a run that is narrowly late is repeated alone on the machine.
  void time_again(const std::string& id, Seconds start_up) {
    const SuiteRun run(context_,
                       {.wanted = {id}, .stopped = plan_.stopped, .extra_time = start_up});
    for (const ReportedTest& test : run.report().tests) {
      if (CaseResult result = run.result_of(test); test.id == id && result.passed()) {
        results_[id] = std::move(result);
      }
    }
  }

  const TestContext& context_;
  Seconds limit_;
  SuitePlan plan_;
  std::set<std::string> unsettled_;
  std::map<std::string, CaseResult> results_;
  /// Each with the time that its run took to start.
  std::vector<std::pair<std::string, Seconds>> doubtfully_late_;
  bool has_allowed_for_start_up_ = false;
  bool was_split_ = false;
};

}  // namespace

std::map<std::string, CaseResult> judge_suite(const TestContext& context) {
  std::vector<std::string> ids;
  for (const ListedTest& test : tests_listed_for(context.test)) ids.push_back(test.id);
  return judge_suite(context, std::move(ids));
}

std::map<std::string, CaseResult> judge_suite(const TestContext& context,
                                              std::vector<std::string> ids) {
  SuiteJudge first(context, ids);
  std::map<std::string, CaseResult> results = first.judge();
  // Where a slow suite is split depends on the machine. A test that fails may have needed what an
  // earlier one left, so the suite is run again with time for all of it.
  bool has_failure = false;
  Seconds used{};
  for (const auto& [id, result] : results) {
    if (result.verdict == Verdict::TLE) return results;
    has_failure = has_failure || !result.passed();
    used += std::max(result.cpu, result.wall);
  }
  if (!first.was_split() || !has_failure) return results;
  return SuiteJudge(context, std::move(ids), 2 * used).judge();
}

}  // namespace judge
