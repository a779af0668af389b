// A test that evaluates an expression. The value leaves the sandbox as text and is compared here.
#pragma once

#include <span>

#include "judging/assignment/test_context.hpp"

namespace judge {

/// One build for each of `calls`. A call that does not compile costs no other call its program.
std::vector<Build> build_calls(CaseJudge& case_judge, const BuildRequest& submission,
                               std::span<const TestCase* const> calls);

/// What build_calls() tries first. Throws Unbuildable if there is nothing to try.
BuildRequest first_request_for_calls(CaseJudge& case_judge, const BuildRequest& submission,
                                     std::span<const TestCase* const> calls);

/// As record_run().
void record_call(const TestContext& model, const fs::path& folder);

CaseResult judge_call(const TestContext& context);

}  // namespace judge
