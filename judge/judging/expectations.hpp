// Holds the result of a jury submission to what the package expects of it.
//
// The format knows only AC, WA, TLE and RTE, so MLE also passes for RTE, and OLE for WA or RTE.
#pragma once

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// Why the result breaks the rule, or nothing if it obeys. `best_score` is not considered.
std::optional<std::string> find_breach(const Expectation& rule, const SubmissionResult& result);

/// Whether cases that the verdict does not need must still be judged, after this failure, to know
/// if the submission obeys its rules.
bool leaves_rules_open(const JurySubmission& submission, const CaseResult& failure);

}  // namespace judge
