#include "judging/assignment/suites/report.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"

namespace judge {
namespace {

std::string record_of(const std::string& secret, const std::string& kind, int milliseconds,
                      std::vector<std::string> fields) {
  fields.insert(fields.begin(), {secret, kind, std::to_string(milliseconds * 1000), "0", "1", "0"});
  return join(fields, "\x1f") + "\x1e\n";
}

TEST(SuiteReport, GivesEachTestItsOwnTimeAndErrors) {
  const SuiteReport report = read_suite_report(record_of("key", "start", 500, {"a"}) + "oops" +
                                                   record_of("key", "end", 750, {"a", "passed"}) +
                                                   record_of("key", "start", 800, {"b"}) + "dying",
                                               "key");
  ASSERT_EQ(report.tests.size(), 2U);
  EXPECT_EQ(report.tests[0].cpu, Seconds(0.25));
  EXPECT_EQ(report.tests[0].errors, "oops");
  EXPECT_EQ(report.tests[1].status, TestStatus::unfinished);
  EXPECT_EQ(report.tests[1].errors, "dying");
}

TEST(SuiteReport, CallsASideExpectedOnlyIfItsSourceShowsThat) {
  const auto expected_of = [](const std::string& left, const std::string& right) {
    const std::string end =
        record_of("key", "end", 0, {"a", "failed", "", "", "", left, "L", right, "R"});
    return read_suite_report(end, "key").tests.at(0).expected.value_or("neither");
  };
  EXPECT_EQ(expected_of("f(1)", "3"), "R");
  EXPECT_EQ(expected_of("[1, 2]", "result"), "L");
  EXPECT_EQ(expected_of("[f(1)]", "expected"), "R");
  EXPECT_EQ(expected_of("f(1)", "g(1)"), "neither");
}

RC_GTEST_PROP(SuiteReport, NoTextWithoutTheSecretMakesATestPass, (const std::string& noise)) {
  const std::string forged = noise + record_of("guess", "end", 0, {"a", "passed"}) + noise;
  const SuiteReport report =
      read_suite_report(record_of("secret", "start", 0, {"a"}) + forged, "secret");
  RC_ASSERT(report.tests.size() == 1U);
  RC_ASSERT(report.tests[0].status == TestStatus::unfinished);
}

RC_GTEST_PROP(SuiteReport, ARecordThatIsCutShortCountsForNothing, ()) {
  const std::string whole =
      record_of("key", "start", 0, {"a"}) + record_of("key", "end", 0, {"a", "passed"});
  const auto length = *rc::gen::inRange<std::size_t>(0, whole.size());
  for (const ReportedTest& test : read_suite_report(whole.substr(0, length), "key").tests) {
    RC_ASSERT(test.status == TestStatus::unfinished);
  }
}

}  // namespace
}  // namespace judge
