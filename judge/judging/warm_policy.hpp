// When a case is tried in a runtime that has already started, and when that run counts. One that
// does not is done again in a fresh process. Nothing here runs anything.
#pragma once

#include "judging/engine.hpp"
#include "judging/timing_policy.hpp"
#include "judging/verdict.hpp"
#include "problem/problem.hpp"

namespace judge {

/// For CaseOptions::starts_warm, where a program will be judged on `cases` of the problem's.
bool is_worth_starting_warm(const Settings& settings, const Problem& problem, std::size_t cases);

/// One process may run several cases only if this is the same for them.
std::string_view audience_of(const TestCase& test);

/// It stops the run once that could no longer count.
RunTiming warm_timing(Seconds limit);

/// Whether a fresh process would surely have done the same. It makes no difference whether the
/// program passed or failed.
bool warm_run_counts(const Outcome& run, Seconds limit, const RunRules& rules);

}  // namespace judge
