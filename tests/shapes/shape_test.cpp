#include "shapes/examples.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using shape::Shape;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string fault_in(std::string_view shape, std::string_view input) {
  return validate(shape_of(shape), input).value_or("valid");
}

std::string refusal_of(std::string_view shape) {
  return error_of([&] { shape_of(shape); });
}

TEST(ShapeValidator, NamesLineColumnAndRule) {
  EXPECT_EQ(fault_in(grids, "1\n1 2\nJ.\n"), "valid");
  EXPECT_EQ(fault_in(grids, "1\n1 31\n"),
            "line 2, column 3: C is 31, but must be at most 30 (input.yaml:5)");
  EXPECT_EQ(
      fault_in(grids, "1\n1 3\nJx.\n"),
      "line 3, column 2: expected one of \".#FJ\" in a row of 3, found \"x.\" (input.yaml:6)");
}

TEST(ShapeValidator, RejectsEachKindOfFault) {
  const auto* const number = "- line: {N: -9..9e18}";
  const auto* const decimal = "- line: {x: {decimal: 0..1, places: 1..2}}";
  const auto* const sorted = "- line: {A: {array: 3, of: 0..9, sorted: true, distinct: true}}";
  const auto* const simple = "- graph: {nodes: 4, edges: 3, simple: true, connected: true}";
  const auto* const until = "- {repeat: 1..2, until: END, line: {a: 1..9}, distinct: a}";
  const auto* const time = "- {line: {H: 0..23, M: 0..59}, format: '{H:02}:{M:02}'}";
  const auto* const matrix =
      "- matrix: {A: {rows: 2, columns: 2, of: 1..9, symmetric: true, diagonal: 0}}";
  const std::vector<std::array<const char*, 3>> faults{
      {number, "", "found the end of the input"},
      {number, "1", "expected the end of the line"},
      {number, "1 \n", "found a space"},
      {number, "1\r\n", "a carriage return"},
      {number, "1\n\n", "found an empty line"},
      {number, "01\n", "leading zero"},
      {number, "-0\n", "minus sign"},
      {number, "+1\n", "expected a number for N"},
      {number, "\x1b[m\n", "\"\\x1b[m\""},
      {number, "-10\n", "at least -9"},
      {number, "9223372036854775808\n", "far out of bounds"},
      {number, "18446744073709551617\n", "far out of bounds"},
      {decimal, "1\n", "at least 1 decimal"},
      {decimal, "0.125\n", "at most 2 decimal"},
      {decimal, "1.01\n", "x is 1.01, but must be at most 1"},
      {"- line: {N: 1..9, K: 1..N-1}", "3 3\n", "at most N-1 = 2"},
      {"- {line: {a: 1..9, b: 1..9}, where: a > b}", "3 3\n", "a > b does not hold"},
      {"- line: {S: {string: a-z, length: 1..2}}", "abc\n", "the length of S is 3"},
      {"- line: {S: {string: a-z, length: 1..2}}", "aB\n", "column 2"},
      {"- line: {W: [up, down]}", "upper\n", "expected up or down"},
      {"- either: {A: {x: 1}, B: }", "C\n", "expected A or B"},
      {sorted, "1 2\n", "line 1, column 4: A must have 3 values on this line, but has 2"},
      {matrix, "0 1\n1\n", "line 2, column 2: A must have 2 values on this line, but has 1"},
      {sorted, "1 3 2\n", "2 follows 3"},
      {sorted, "1 1 2\n", "repeats 1"},
      {"- line: {P: {permutation: 3, first: 0}}", "0 2 0\n", "column 5: P must be distinct"},
      {"- tree: {nodes: 4}", "1 2\n2 3\n3 1\n", "line 3, column 3: this edge closes a cycle"},
      {simple, "1 2\n2 1\n", "repeats an earlier"},
      {simple, "1 1\n", "to itself"},
      {simple, "1 5\n", "no node 5"},
      {simple, "1 2\n2 3\n1 3\n", "not connected"},
      {"- graph: {nodes: 3, edges: 3, directed: true, acyclic: true}", "1 2\n2 3\n3 1\n",
       "a cycle"},
      {"- tree: {nodes: 2, ordered: true}", "2 1\n", "lesser end"},
      {grids, "1\n1 2\nJJ\n", "has 2 of \"J\""},
      {grids, "1\n1 2\nJ..\n", "column 3: expected the end of the line"},
      {"- {repeat: 2, line: {N: 1..9}, total: {N: ..9}}", "5\n5\n", "the total of N is 10"},
      {until, "1\n1\nEND\n", "must be distinct"},
      {until, "1\n2\n3\nEND\n", "rounds is 3"},
      {until, "END\n", "rounds is 0"},
      {until, "1\n", "expected the line \"END\""},
      {"- either: {A: {l: 1..9, r: 1..9, where: l < r}}", "A 2 2\n", "l < r does not hold"},
      {"- {line: {a: 0..9, b: 0..9}, where: a == 0 or b == 0}", "1 1\n", "does not hold"},
      {"- {line: {A: {array: 2, of: 1..9}}, where: sum(A) <= 9}", "5 5\n", "does not hold"},
      {"- line: {A: {array: 2, of: 1..9}, B: {array: 2, index: i, of: '1..A[i]'}}", "5 3 5 4\n",
       "B is 4, but must be at most A[i] = 3"},
      {"- {repeat: 2, do: [{repeat: 2, line: {k: 1..9}}], total: {k: ..9}}", "2\n3\n4\n1\n",
       "line 4, column 1: the total of k is 10"},
      {"- {repeat: 3, either: {A: {k: 1..9}, B: {j: 1..9}}, total: {k: ..9}}", "A 5\nB 5\nA 5\n",
       "line 3, column 3: the total of k is 10"},
      {"- {line: {x: {decimal: 0..1, places: 0..2}}, where: 2*x < 0.5}", "0.25\n", "does not hold"},
      {"- {repeat: 2, line: {x: -9..9, y: 1..9}, sorted: [x, y]}", "-1 2\n-1 1\n", "sorted by x"},
      {"- {repeat: 2, line: {x: -9..9}, descending: x}", "-1\n1\n", "sorted by x"},
      {"- line: {W: {array: 2, of: {string: a-z, length: 1..3}, sorted: true}}", "b ab\n",
       "ab follows b"},
      {"- line: {W: {array: 2, of: {string: a-z, length: 1..3}, distinct: true}}", "b b\n",
       "repeats b"},
      {"- tree: {nodes: 3, root: 2}", "2 3\n1 2\n", "the root cannot be a child"},
      {"- tree: {nodes: 3, root: 1}", "1 2\n3 2\n", "has a parent already"},
      {"- line: {P: {parents: 4}}", "3 4 2\n", "closes a cycle"},
      {"- line: {S: {string: ab, length: 3, at_most: {b: 1}}}", "bab\n", "must have at most 1"},
      {"- line: {S: {string: ab, length: 3, at_least: {b: 2}}}", "aab\n", "must have at least 2"},
      {"- line: {S: {string: '()[]', length: 4, balanced: true}}", "([)]\n", "not balanced"},
      {time, "7:05\n", "H must have 2 digits"},
      {time, "07.05\n", "expected \":\""},
      {time, "07:050\n", "expected the end of the line"},
      {time, "24:00\n", "at most 23"},
      {matrix, "0 1\n2 0\n", "must be symmetric, but has 1"},
      {matrix, "0 1\n1 1\n", "must have 0 on its diagonal"},
      {matrix, "0 1 1 0\n", "expected the end of the line"},
  };
  for (const auto& [shape, input, message] : faults) {
    EXPECT_THAT(fault_in(shape, input), HasSubstr(message)) << shape << '\n' << input;
  }
}

TEST(ShapeValidator, AcceptsWhatIsJustWithinARule) {
  const std::vector<std::array<const char*, 2>> inputs{
      {"- {line: {x: {decimal: 0..1, places: 0..2}}, where: 2*x < 0.5 and x >= 1e-2}", "0.24\n"},
      {"- {line: {order: 0..9, b: 0..9}, where: b == 0 or order == 0}", "0 1\n"},
      {"- {line: {H: 0..23, M: 0..59}, format: '{H:02}{M:02}'}", "0005\n"},
      {"- {repeat: 2, do: [{repeat: 2, do: [{repeat: 1, line: {k: 1..9}}], total: {k: ..9}}]}",
       "4\n5\n4\n5\n"},
      {"- line: {P: {parents: 4}}", "3 4 1\n"},
      {"- {repeat: 3, line: {x: -9..999}, sorted: x}", "-2\n-1\n256\n"},
      {"- column: {A: {array: 0, of: 1..9}}\n- line: {B: {array: 0, of: 1..9}}", "\n"},
  };
  for (const auto& [shape, input] : inputs) EXPECT_EQ(fault_in(shape, input), "valid") << shape;
}

TEST(ShapeValidator, ReportsBoundsThatNoInputReaches) {
  const Shape shape = shape_of("- line: {N: 1..9}\n- line: {K: 0..N}");
  shape::Coverage coverage;
  for (const char* input : {"1\n1\n", "5\n2\n", "9\n10\n"}) validate(shape, input, &coverage);
  EXPECT_THAT(unreached_bounds(shape, coverage),
              ElementsAre("input.yaml:1: no case has N at its greatest, 9",
                          "input.yaml:2: no case has K at its least, 0"));
}

TEST(ShapeLanguage, RefusesWithTheLine) {
  const std::vector<std::array<const char*, 2>> refusals{
      {"- line: {K:1..5}", "\"K:1..5\" needs a space after the colon"},
      {"- line: {A: {array:N, of: 1..5}}", "put a space after the colon"},
      {"- line: {K}", "needs a description"},
      {"- line: {K: 5..1}", "cannot be satisfied"},
      {"- line: {K: 1..n}", "did you mean \"N\""},
      {"- line: {N: 1..2}", "is taken"},
      {"- line: {K: 1..min(N, 5)}", "needs quotes"},
      {"- line: {K: 1..2^63}", "64 bits"},
      {"- line: {t: '00:00..23:59'}", "format"},
      {"- line: {P: {array: N, of: 1..i}}", "index: i"},
      {"- tree: N", "{nodes: N}"},
      {"- tree: {nodes: N, weights: 1..9}", "give each value a name"},
      {"- line: 1..9", "give each value a name"},
      {"- {graph: {nodes: N, edges: N}, connected: true}", "within its braces"},
      {"- line: {K: 0..0.5}", "decimal"},
      {"- lnie: {K: 1..2}", "did you mean \"line\""},
      {"- line: {A: {array: N+9, of: 1..5, distinct: true}}", "enough distinct values"},
      {"- line: {A: {array: N*1e9, of: 1..5}}", "past the limit"},
      {"- grid: {rows: 1e8, columns: 1e8, cells: x}", "limit of 256 MiB"},
      {"- grid: {rows: 1, columns: N, cells: x, exactly: {J: 10}}", "room in the grid"},
      {"- graph: {nodes: N, edges: 99, simple: true}", "pairs of nodes"},
      {"- {repeat: 5, line: {K: 3..9}, total: {K: ..14}}", "total of K"},
      {"- {line: {a: 1..1e9, b: 1..1e9}, where: [a < b, b < a]}", "it needs"},
      {"- {line: {a: 1..1e9}, where: 2 * a % 2 == 1}", "it needs"},
      {"- {repeat: 1e8, do: [{repeat: 1e8, do: [{repeat: 0, line: }]}]}", "limit"},
      {"- {line: {a: 1..9}, where: a or a > 1}", "expected one of <"},
      {"- {line: {a: 1..9}, where: (a > 1) + 1 > 0}", "stands for a number"},
      {"- {line: {x: {decimal: 0..1, places: 2}}, where: x / 2 < 1}", "take integers"},
      {"- line: {x: {decimal: 0..1, places: 2}, y: {decimal: x..1, places: 1}}",
       "more than 1 decimal"},
      {"- {line: {a: 1..9}, where: sum(N) > 1}", "has no sum"},
      {"- {line: {a: 1..9, b: 1..9}, format: '{a}{b}'}", "could be read as more of it"},
      {"- {line: {a: 1..9, b: 1..9}, format: '{b} {a}'}", "in order"},
      {"- {line: {a: 100..999}, format: '{a:02}'}", "fit its digits"},
      {"- line: {S: {string: '(x)', length: 2, balanced: true}}", "pairs of brackets"},
      {"- line: {S: {string: '()', length: 3, balanced: true}}", "an even length"},
      {"- matrix: {A: {rows: N, columns: 2, of: 1..9, symmetric: true}}", "same rows and columns"},
      {"- {repeat: 2, index: i, line: {a: 1..9}, sorted: a}", "only one of"},
      {"- {repeat: 2, do: [{repeat: 2, line: {k: 1}}, {repeat: 2, line: {k: 1}}], total: {k: ..9}}",
       "different names"},
      {"- {repeat: 703, line: {S: {string: a-z, length: 1..2}}, distinct: S}", "enough distinct"},
  };
  for (const auto& [step, message] : refusals) {
    EXPECT_THAT(refusal_of(std::string("- line: {N: 1..9}\n") + step),
                testing::AllOf(StartsWith("input.yaml:2: "), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace judge::test
