// With JUDGE_EXPECTED_SKIPS set to a regular expression, a test that skips for any other reason
// fails the program. CI uses this, so that a missing tool cannot pass for a test.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <iostream>

#include "base/files.hpp"

namespace {

bool has_unexpected_skip(const testing::TestInfo& test, const std::string& expected) {
  const testing::TestResult& result = *test.result();
  for (int i = 0; i < result.total_part_count(); ++i) {
    const testing::TestPartResult& part = result.GetTestPartResult(i);
    if (!part.skipped() || testing::Value(part.message(), testing::ContainsRegex(expected)))
      continue;
    std::cout << test.test_suite_name() << '.' << test.name()
              << " was not expected to skip: " << part.message() << '\n';
    return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  int status = RUN_ALL_TESTS();
  const auto expected = judge::environment("JUDGE_EXPECTED_SKIPS");
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; expected && i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      if (has_unexpected_skip(*suite.GetTestInfo(j), *expected)) status = 1;
    }
  }
  return status;
}
