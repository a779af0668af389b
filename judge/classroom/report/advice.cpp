#include "classroom/report/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace judge {
namespace {

std::string_view advice_on_verdict(Verdict verdict) {
  switch (verdict) {
    case Verdict::TLE:
      return "your program did not finish in time. Try it on the largest input that is allowed, "
             "and look for a loop that never ends, or a wait for input that never comes";
    case Verdict::MLE:
      return "your program used too much memory. Try it on the largest input that is allowed, and "
             "look for data that keeps growing, or recursion that never ends";
    case Verdict::OLE:
      return "your program wrote too much. Look for debugging output, or a loop that prints "
             "without end";
    case Verdict::RTE:
      return "your program crashed or ended with an error. Try empty and very large input, and "
             "look for an index out of range, a division by zero or deep recursion";
    case Verdict::CE:
      return "a test could not be compiled with your code. Check that your files, classes and "
             "functions have just the names, parameters and types that were asked for";
    default:
      return "a result was not the expected one. Read the task again, and try the smallest, the "
             "largest and the unusual inputs that it allows";
  }
}

std::string_view advice_on_check(CheckTest::Kind kind) {
  switch (kind) {
    case CheckTest::Kind::memory:
      return "the memory check did not pass. Run your program under -fsanitize=address or "
             "Valgrind, and look for leaks and for reads or writes out of bounds";
    case CheckTest::Kind::warnings:
      return "the check for warnings did not pass. Compile with warnings turned on, and mend each";
    default:
      return "a check of your source did not pass. Read again what the task says that you must "
             "use, and must not";
  }
}

std::string rule_behind(const Problem& problem, const TestGroup& group,
                        const std::map<std::string_view, Verdict>& verdicts) {
  if (!group.counts) return "no points are at stake";
  for (const std::size_t index : group.prerequisites) {
    const std::string& needed = problem.groups[index].name;
    const auto found = verdicts.find(needed);
    if (found == verdicts.end() || found->second != Verdict::AC)
      return fmt::format("points are given only if {} passes", needed);
  }
  if (group.grader_arguments) return "";
  if (group.aggregation == Aggregation::all_or_nothing)
    return "points are given only if every case in the group passes";
  if (group.aggregation == Aggregation::min) return "the lowest score in the group counts";
  if (group.stops_at_rejection && verdicts.at(group.name) != Verdict::AC)
    return "nothing after the group's first failure counts";
  if (group.static_check && !group.static_check->points)
    return "points are given only if the check of the source passes";
  return "";
}

}  // namespace

std::string limit_passed(const Problem& problem, const TestCase& test, Verdict verdict) {
  // A check has limits of its own making.
  if (test.as<CheckTest>() != nullptr) return "";
  const ProblemLimits& limits = problem.limits;
  const std::optional<Seconds> time = test.time_limit ? test.time_limit : limits.time;
  if (verdict == Verdict::TLE && time)
    return fmt::format("The limit is {} of processor time", to_string(*time));
  if (verdict == Verdict::MLE) {
    return fmt::format("The limit is {} of memory",
                       to_string(test.memory_limit.value_or(limits.memory)));
  }
  if (verdict == Verdict::OLE)
    return fmt::format("The limit is {} of output", to_string(limits.output));
  return "";
}

std::string advice_on(const TestCase& test, Verdict verdict) {
  const auto* check = test.as<CheckTest>();
  return fmt::format("{}: {}.", describe(verdict),
                     check != nullptr && verdict != Verdict::CE ? advice_on_check(check->kind)
                                                                : advice_on_verdict(verdict));
}

std::vector<std::string> group_rules_behind(const Problem& problem,
                                            std::span<const GroupResult> results) {
  std::map<std::string_view, Verdict> verdicts;
  for (const GroupResult& result : results) verdicts[result.name] = result.verdict;
  std::map<std::string, std::vector<std::string>> names_by_rule;
  for (const GroupResult& result : results) {
    const auto group = std::ranges::find(problem.groups, result.name, &TestGroup::name);
    const bool is_short = !problem.lower_score_is_better && result.score < result.max_score;
    if (group == problem.groups.end() || (result.verdict == Verdict::AC && !is_short)) continue;
    names_by_rule[rule_behind(problem, *group, verdicts)].push_back(result.name);
  }
  names_by_rule.erase("");
  std::vector<std::string> sentences;
  sentences.reserve(names_by_rule.size());
  for (const auto& [rule, names] : names_by_rule) {
    sentences.push_back(fmt::format("In {}, {}.", shorten(join(names, ", "), 300), rule));
  }
  return sentences;
}

}  // namespace judge
