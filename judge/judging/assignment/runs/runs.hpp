// A test that starts the program, and looks at its output, its exit code and the files it writes.
#pragma once

#include "judging/assignment/test_context.hpp"

namespace judge {

/// Writes what the model does into an empty folder, which becomes the case's `model_record`.
/// Throws Error, with words that follow "the model solution ", if it cannot serve as a model.
void record_run(const TestContext& model, const fs::path& folder);

CaseResult judge_run(const TestContext& context);

}  // namespace judge
