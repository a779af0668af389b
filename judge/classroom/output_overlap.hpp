#pragma once

#include "classroom/grade.hpp"

namespace judge {

/// Throws Error if grading would write over something that it reads, or if an output folder would
/// hide a student's work.
void require_outputs_apart_from_inputs(const GradeRequest& request);

}  // namespace judge
