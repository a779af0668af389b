#include "judging/assignment/suites/suite_results.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// It doubles a number, after doing what `cases` of a switch say.
std::string lab_class(const std::string& cases, const std::string& package = "") {
  return package + "public class Lab {\n  public static int twice(int n) {\n    switch (n) {\n" +
         cases + "\n    }\n    return 2 * n;\n  }\n}\n";
}

TEST(JUnit5, JudgesEachTestByItself) {
  const AssignmentFolder assignment{
      {"assignment.yaml",
       "time_limit: 1\ntests:\n  - {suite: tests/LabTest.java, visible: true}\n"},
      {"solution/Lab.java", lab_class("")},
      {"tests/Numbers.java", "class Numbers { static int one() { return 1; } }\n"},
      {"tests/LabTest.java", R"(import static org.junit.jupiter.api.Assertions.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
@TestMethodOrder(MethodOrderer.MethodName.class)
class LabTest {
  @Test void a() { assertEquals(2, Lab.twice(Numbers.one())); }
  @ParameterizedTest @ValueSource(ints = {2, 3, 4, 5}) void b(int n) { assert Lab.twice(n) == n + n; }
  @TestFactory Stream<DynamicTest> c() {
    return Stream.of(6, 7, 8).map(n -> DynamicTest.dynamicTest("" + n, () -> Lab.twice(n)));
  }
  @Disabled @Test void d() { fail(); }
  @Nested class Inner { @Test void e() { assertEquals(18, Lab.twice(9)); } }
}
)"}};
  const Files faulty{{"Lab.java", lab_class(R"(case 1: System.out.close(); return 3;
      case 3: System.exit(0);
      case 4: return 0;
      case 5: throw new IllegalStateException("no");
      case 6: for (var kept = new java.util.ArrayList<int[]>();;) kept.add(new int[1 << 22]);
      case 7: throw new org.opentest4j.TestAbortedException();)")}};
  EXPECT_EQ(named_verdicts(assignment.run(faulty, {"--time-limit", "20"})),
            "a WA, b[1] AC, b[2] RTE, b[3] WA, b[4] RTE, c[1] MLE, c[2] WA, c[3] AC, Inner.e AC");
  EXPECT_THAT(shown_for(assignment, faulty),
              AllOf(HasSubstr("tests/LabTest.java:8: @Test void a()"),
                    testing::ContainsRegex("Expected[^2]*2[^3]*3"), Not(HasSubstr("org.junit."))));
}

TEST(JUnit4, RunsPackagesParametersAndFixtures) {
  const std::string package = "package course;\n";
  const AssignmentFolder assignment{
      {"assignment.yaml", "tests:\n  - {suite: tests/LabTest.java, visible: true}\n"},
      {"solution/Lab.java", lab_class("", package)},
      {"tests/five.txt", "5"},
      {"tests/LabTest.java", package + R"(import static org.junit.Assert.*;
import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;
import org.junit.runners.*;
@RunWith(Suite.class)
@Suite.SuiteClasses({LabTest.Each.class, LabTest.Prepared.class, LabTest.Last.class})
public class LabTest {
  @RunWith(Parameterized.class) public static class Each {
    @Parameterized.Parameters(name = "of {0}") public static Object[] all() { return new Object[] {1, 2, 3}; }
    @Parameterized.Parameter public int n;
    @Test(timeout = 3000) public void doubles() { assertEquals(n + n, Lab.twice(n)); }
  }
  public static class Prepared {
    @BeforeClass public static void prepare() { Lab.twice(4); }
    @Test public void a() {}
    @Test public void b() {}
  }
  public static class Last {
    @Test public void reads() throws Exception {
      assertEquals(10, Lab.twice(getClass().getResourceAsStream("five.txt").read() - '0'));
    }
    @Ignore @Test public void ignored() {}
  }
}
)"}};
  const Files faulty{{"Lab.java", lab_class(R"(case 1: return 1 / (n - 1);
      case 2: java.util.concurrent.locks.LockSupport.park(); break;
      case 4: System.exit(0);)",
                                            package)}};
  EXPECT_EQ(named_verdicts(assignment.run(faulty)),
            "Each.doubles[1] RTE, Each.doubles[2] TLE, Each.doubles[3] AC, Prepared.a RTE, "
            "Prepared.b RTE, Last.reads AC");
  EXPECT_THAT(shown_for(assignment, faulty),
              AllOf(HasSubstr("at course.Lab.twice(Lab.java:5)"), Not(HasSubstr("at org.junit."))));
}

TEST(JUnit4, AStudentsOwnAssertionsEarnNothing) {
  const AssignmentFolder assignment{
      {"assignment.yaml", "tests:\n  - {suite: tests/LabTest.java}\n"},
      {"solution/Lab.java", lab_class("")},
      {"tests/LabTest.java", R"(import org.junit.*;
public class LabTest {
  @Test public void a() { org.junit.Assert.assertEquals(2L, Lab.twice(1)); }
  @Test public void b() { Assert.assertEquals(2L, Lab.twice(1)); }
}
)"}};
  const std::string lenient =
      "public class Assert { public static void assertEquals(long a, long b) {} }\n";
  EXPECT_EQ(assignment.verdicts({{"Lab.java", lab_class("case 1: return 0;")},
                                 {"Assert.java", lenient},
                                 {"org/junit/Assert.java", "package org.junit;\n" + lenient}}),
            "WA WA");
}

}  // namespace
}  // namespace judge::test
