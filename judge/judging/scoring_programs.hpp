// Runs a package's custom grader and static validator, for score_submission().
#pragma once

#include "judging/case_judge.hpp"
#include "judging/scoring.hpp"

namespace judge {

/// The arguments must outlive the result.
ScoringPrograms scoring_programs(CaseJudge& case_judge, const BuildRequest& submission,
                                 const Program& program);

}  // namespace judge
