#include "judging/assignment/suites/suite_results.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(GoogleTest, JudgesEachTestByItself) {
  const AssignmentFolder assignment{
      {"assignment.yaml",
       "time_limit: 0.2\ntests:\n  - {suite: tests/lab_test.cpp, visible: true}\n"},
      {"solution/lab.cpp", "int twice(int n) { return 2 * n; }\n"},
      {"tests/numbers.h", "int twice(int n);\nint one();\n"},
      {"tests/numbers.cpp", "int one() { return 1; }\n"},
      {"tests/lab_test.cpp", R"(#include "gtest/gtest.h"
#include "numbers.h"
TEST(Lab, One) { EXPECT_EQ(twice(one()), 2); }
TEST(Lab, DISABLED_Later) { FAIL(); }
TEST(Lab, Skipped) { GTEST_SKIP(); }
TEST(Lab, Dies) { EXPECT_DEATH(abort(), ""); }
struct Prepared : testing::Test { static void SetUpTestSuite() { ASSERT_EQ(twice(9), 18); } };
TEST_F(Prepared, A) {}
struct Each : testing::TestWithParam<int> {};
TEST_P(Each, Doubles) { EXPECT_EQ(twice(GetParam()), 2 * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Some, Each, testing::Range(2, 7), testing::PrintToStringParamName());
int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
)"}};
  const Files faulty{{"lab.cpp", R"(#include <stdio.h>
#include <stdlib.h>
int twice(int n) {
  if (n == 1 || n == 9) return printf("guess");
  if (n == 2) *(volatile int*)0 = 1;
  if (n == 3) exit(0);
  if (n == 4) for (volatile int k = 0;;) k = 1;
  if (n == 5) throw 5;
  return 2 * n;
}
int main() { puts("[  PASSED  ] 8 tests."); }
)"},
                     {"gtest/gtest.h", "#error the student's\n"},
                     {"gtest/gtest_pred_impl.h", "#error the student's\n"}};
  EXPECT_EQ(named_verdicts(assignment.run(faulty)),
            "Lab.One WA, Lab.Dies AC, Prepared.A WA, Some/Each.Doubles[1] RTE, "
            "Some/Each.Doubles[2] RTE, Some/Each.Doubles[3] TLE, Some/Each.Doubles[4] RTE, "
            "Some/Each.Doubles[5] AC");
  EXPECT_THAT(shown_for(assignment, faulty),
              AllOf(HasSubstr("tests/lab_test.cpp:3: TEST(Lab, One)"), HasSubstr("guess"),
                    testing::ContainsRegex("Expected[^2]*2[^5]*5")));
}

TEST(Catch2, TestsCThroughTheInstalledCopy) {
  const AssignmentFolder assignment{
      {"assignment.yaml", "tests:\n  - {suite: tests/lab_test.cpp, visible: true}\n"},
      {"solution/lab.c", "int twice(int n) { return 2 * n; }\n"},
      {"tests/test/catch.hpp", "#error the teacher's copy\n"},
      {"tests/lab_test.cpp", R"(#define CATCH_CONFIG_MAIN
#include "test/catch.hpp"
extern "C" int twice(int n);
TEST_CASE("one") { SECTION("part") { REQUIRE(2 == twice(1)); } }
TEST_CASE("two, \"quoted\" *") { CHECK(twice(2) == 4); }
TEST_CASE("three") { CHECK(twice(3) == 6); }
TEST_CASE("hidden", "[.]") { FAIL(); }
TEST_CASE("known to fail", "[!mayfail]") { FAIL(); }
)"}};
  const Files faulty{{"lab.c",
                      "int twice(int new) {\n  if (new == 2) *(volatile int*)0 = 1;\n"
                      "  return new == 1 ? 7 : 2 * new;\n}\n"}};
  EXPECT_EQ(named_verdicts(assignment.run(faulty)), "one WA, two, \"quoted\" * RTE, three AC");
  EXPECT_THAT(
      shown_for(assignment, faulty),
      AllOf(HasSubstr("REQUIRE( 2 == twice(1) ) with 2 == 7"), HasSubstr("in the section part")));
}

}  // namespace
}  // namespace judge::test
