#include "judging/assignment/build_rules.hpp"
#include "judging/assignment/calls/checked_calls.hpp"
#include "problem/load.hpp"

namespace judge::test {
namespace {

TEST(JavaCalls, EachMistakeCostsItsOwnCalls) {
  if (run_program({"sh", "-c", "command -v javac"}).exit_code != 0) GTEST_SKIP() << "needs Java";
  const CallsAssignment assignment(
      "submit: [Lab.java, Point.java, Broken.java, Stack.java]",
      {{"call: 'Lab.sorted(new int[] {3, 1})', returns: [1, 3]", "AC"},
       {"call: 'counts(List.of(\"a\", \"b\", \"a\"))', returns: {b: 1, a: 2}", "AC"},
       {"call: 'first(\"abc\")', returns: a", "AC"},
       {"call: 'first(\"\")', returns: null", "AC"},
       {"call: BigInteger.TEN.pow(20), returns: 100000000000000000000", "AC"},
       {"call: greet(1), stdout: Hello 1", "AC"},
       {"setup: [int n = 1, n++], call: greet(n), stdout: Hello 2", "AC"},
       {"call: new Point(1).moved(), returns: {x: 2}", "AC"},
       {"call: new Lab.Pair(Lab.Side.LEFT), returns: {side: LEFT}", "AC"},
       {"call: parse(), raises: java.lang.IllegalArgumentException", "AC"},
       {"call: parse(), returns: 1", "RTE expected 1, but it threw NumberFormatException"},
       {"call: endless(), returns: 1", "RTE expected 1, but it threw StackOverflowError"},
       {"call: anything(), returns: 1", "WA"},
       {"call: leave(), returns: 1", "RTE expected 1, but it exited with code 0"},
       {"call: crowd(), returns: 1", "RTE started too many processes or threads; the limit"},
       {"call: Lab.twice(1), returns: 2", "CE error: cannot find the method twice(int)"},
       {"call: Broken.one(), returns: 1", "CE Broken.java:2: error"},
       {"call: new Stack<Integer>().size(), returns: 0", "CE error: there is no class called"}},
      {});
  const Files submission{
      {"Lab.java", R"java(package lab3;
import java.util.*;
public class Lab {
  enum Side { LEFT }
  record Pair(Side side) {}
  static int[] sorted(int[] items) { Arrays.sort(items); return items; }
  static Map<String, Integer> counts(List<String> words) {
    Map<String, Integer> found = new HashMap<>();
    for (String word : words) found.merge(word, 1, Integer::sum);
    return found;
  }
  static Optional<Character> first(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(text.charAt(0));
  }
  static void greet(int n) { System.out.println("Hello " + n); }
  static int parse() { return Integer.parseInt("x"); }
  static Object anything() {
    return new Object() { public boolean equals(Object other) { return true; } };
  }
  static int endless() { return endless() + 1; }
  static int leave() { System.exit(0); return 1; }
  static int crowd() {
    for (;;) new Thread(java.util.concurrent.locks.LockSupport::park).start();
  }
  static int twise(int n) { return 2 * n; }
}
)java"},
      {"Point.java", R"java(package lab3;
class Point {
  private final int[] place;
  Point(int x) { place = new int[] {x}; }
  public int getX() { return place[0]; }
  Point moved() { return new Point(getX() + 1); }
}
)java"},
      {"Broken.java", "package lab3;\nclass Broken { static int one() { 1 } }\n"}};
  EXPECT_THAT(assignment.check(submission), testing::Not(testing::HasSubstr("judge_")));
}

TEST(JavaClassNames, CountOnlyWhereATestUsesThem) {
  const Folder lab{{"assignment.yaml", R"(submit: [Called.java, Tested.java, Quoted.java, Demo.java]
tests:
- {call: 'Called.f("Quoted")', returns: 1}
- {suite: tests/OneTest.java}
)"},
                   {"solution/Called.java", "class Called {}"},
                   {"tests/OneTest.java", "// Demo\nclass OneTest { Tested tested; }"}};
  EXPECT_THAT(rules_to_build(load_problem(lab.path()))->tested_classes,
              testing::ElementsAre("Called", "Tested"));
}

}  // namespace
}  // namespace judge::test
