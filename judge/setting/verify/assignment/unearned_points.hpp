// What to make of the points that the starter, or a program that does nothing, earns.
//
// Neither should earn any, so each test that they pass is named. That is only a warning where no
// test could prevent it: a program is sometimes right to print nothing, and a stub's `return 0` is
// sometimes the right value. A check that holds only follows from such a pass.
#pragma once

#include "judging/result.hpp"
#include "problem/problem.hpp"
#include "setting/verify/assignment/starter_functions.hpp"

namespace judge {

struct UnearnedPoints {
  std::vector<std::string> errors;
  std::vector<std::string> warnings;
};

/// Each result has a case for each of the problem's, and the model's have their evidence.
UnearnedPoints points_of_empty_program(const Problem& problem, const SubmissionResult& model,
                                       const SubmissionResult& empty);
/// Leaves out the tests that the empty program passes too.
UnearnedPoints points_of_starter(const Problem& problem, const SubmissionResult& model,
                                 const SubmissionResult& empty, const SubmissionResult& starter,
                                 const StarterFunctions& functions);

}  // namespace judge
