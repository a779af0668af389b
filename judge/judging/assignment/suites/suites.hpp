// A file of unit tests, run by its own framework.
#pragma once

#include <map>

#include "judging/assignment/test_context.hpp"

namespace judge {

/// The suite's file and the assignment's other files that it needs, by their names in the
/// assignment's folder, apart from its entry's `files`. Those of a visible suite are none that
/// belongs to a hidden test.
std::map<std::string, fs::path> suite_files(CaseJudge& case_judge, const TestCase& test);

/// Throws Error, naming the package to install, if the framework is missing.
BuildRequest request_for_suite(CaseJudge& case_judge, const BuildRequest& submission,
                               const TestCase& test);

/// As record_run(), for the case that stands for a whole suite. The record lists its tests.
void record_suite(const TestContext& model, const fs::path& folder);

/// A case for each test that the record of `suite` lists.
std::vector<TestCase> cases_of_suite(const TestCase& suite);

/// Runs the whole suite that the context's test belongs to. The results are by SuiteTest::id.
std::map<std::string, CaseResult> judge_suite(const TestContext& context);
/// The same for only some of its tests.
std::map<std::string, CaseResult> judge_suite(const TestContext& context,
                                              std::vector<std::string> ids);

}  // namespace judge
