#pragma once

#include "problem/problem.hpp"
#include "server/standings/standings.hpp"

namespace judge::server {

/// The innermost groups whose scores are simply added up to give the submission's. There are none
/// if the score comes about in another way.
SubtaskScores subtask_scores(const Problem& problem, const SubmissionResult& result);

}  // namespace judge::server
