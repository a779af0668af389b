// A failing case's picture, from the package's visualizer. It never changes a verdict.
#pragma once

#include "judging/case_judge.hpp"
#include "judging/engine.hpp"

namespace judge {

/// The output visualizer draws it, for which a wrong answer is run again; failing that, the input
/// visualizer. Pictures are cached. Absent if the package has no visualizer, if that draws nothing,
/// or, with a warning, if it fails.
std::optional<Picture> draw_failure(Engine& engine, CaseJudge& case_judge,
                                    const BuildRequest& submission, const CaseResult& failure);

/// Illustrates the failures that have evidence, in order, while their images fit in `room`.
void add_pictures(Engine& engine, CaseJudge& case_judge, const BuildRequest& submission,
                  SubmissionResult& result, Bytes room);

}  // namespace judge
