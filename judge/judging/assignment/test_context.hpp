#pragma once

#include "judging/case_judge.hpp"
#include "judging/verdict.hpp"

namespace judge {

/// One built program and one of an assignment's tests.
struct TestContext {
  CaseJudge& case_judge;
  const Program& program;
  const TestCase& test;
  const CaseOptions& options;

  const Problem& problem() const { return case_judge.problem(); }
  RunRules rules() const { return case_judge.rules_for(program, test, options); }
};

}  // namespace judge
