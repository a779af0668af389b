#include "server/standings/subtasks.hpp"

#include <algorithm>
#include <cmath>

namespace judge::server {
namespace {

bool is_sum_of_groups(const TestGroup& group) {
  return group.aggregation == Aggregation::sum && !group.grader_arguments && !group.static_check &&
         std::ranges::all_of(group.members, &TestGroup::Member::is_group);
}

void gather_subtasks(const Problem& problem, const TestGroup& group, SubtaskScores& found) {
  if (!is_sum_of_groups(group)) {
    found[group.name] = 0;
    return;
  }
  for (const TestGroup::Member& member : group.members) {
    const TestGroup& inner = problem.groups[member.index];
    if (inner.counts && inner.max_score != 0.0) gather_subtasks(problem, inner, found);
  }
}

}  // namespace

SubtaskScores subtask_scores(const Problem& problem, const SubmissionResult& result) {
  if (!result.score || problem.groups.empty()) return {};
  SubtaskScores scores;
  gather_subtasks(problem, problem.groups.front(), scores);
  double sum = 0;
  for (const GroupResult& group : result.groups) {
    if (const auto subtask = scores.find(group.name); subtask != scores.end())
      sum += subtask->second = group.score;
  }
  const bool adds_up = std::abs(sum - *result.score) <= 1e-9 * std::max(1.0, std::abs(sum));
  return adds_up && !scores.contains("") ? scores : SubtaskScores();
}

}  // namespace judge::server
