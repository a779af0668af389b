#pragma once

#include <span>

#include "judging/assignment/checks/own_code.hpp"
#include "judging/assignment/submission_builds.hpp"
#include "judging/engine.hpp"

namespace judge {

/// A test that is no check, and whose program was built.
struct JudgedTest {
  const TestCase* test = nullptr;
  const CaseResult* result = nullptr;
};

/// One check of one submission, which has passed some of `others`.
struct CheckContext {
  Engine& engine;
  SubmissionBuilds& builds;
  const TestCase& check;
  const OwnCode& code;
  /// The visible ones first.
  std::span<const JudgedTest> others;
  const CaseOptions& options;

  /// Whether the check's result may repeat what was said about `test`.
  bool may_tell_of(const TestCase& test) const {
    return test.full_feedback || !check.full_feedback;
  }
};

/// Why a check does not hold: in one line, and in full.
struct CheckFailure {
  std::string message;
  std::string report;
};

}  // namespace judge
