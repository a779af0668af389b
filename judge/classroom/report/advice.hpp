// What can be said of a failure without showing it. It is made from the problem and the verdict
// alone, so a program cannot steer it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// "The limit is 2 s of processor time"; empty unless the verdict is that of a limit.
std::string limit_passed(const Problem& problem, const TestCase& test, Verdict verdict);

/// What such a failure means and what to try, beginning with the verdict's name.
std::string advice_on(const TestCase& test, Verdict verdict);

/// A sentence for each rule by which one of the groups lost points.
std::vector<std::string> group_rules_behind(const Problem& problem,
                                            std::span<const GroupResult> results);

}  // namespace judge
