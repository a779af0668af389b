// The teacher's report has every failure's evidence. Feedback, pictures and the search for a shared
// cause need only that of a few.
#pragma once

#include "judging/result.hpp"
#include "problem/problem.hpp"

namespace judge {

/// `result` with evidence only for its first failure, its first crash and its first three released
/// failures. An assignment's tests each try something else, so there it is the first 30 and 30, and
/// a compiler's messages stay only with the first test that has them.
SubmissionResult with_leading_evidence(SubmissionResult result, const Problem& problem);

}  // namespace judge
