#include <iterator>
#include <sstream>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "shapes/examples.hpp"
#include "shapes/random.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using shape::Int;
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

std::string generated(const Shape& shape, std::string_view arguments) {
  return generate(shape, parse_request(shape, split_words(arguments)));
}

std::string shrunk(const Shape& shape, const std::string& input,
                   const std::function<bool(const std::string&)>& fails, std::size_t batch = 1) {
  const auto first_failing = [&](std::span<const std::string> texts) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      EXPECT_EQ(validate(shape, texts[i]), std::nullopt) << texts[i];
      if (fails(texts[i])) return i;
    }
    return std::nullopt;
  };
  return shrink(shape, input, {first_failing, batch});
}

std::vector<Int> numbers_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<Int>(stream), {}};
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
  };
  for (const auto& [shape, input, message] : faults) {
    EXPECT_THAT(fault_in(shape, input), HasSubstr(message)) << shape << '\n' << input;
  }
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
      {"- line: {K: 5..1}", "cannot be satisfied"},
      {"- line: {K: 1..n}", "did you mean \"N\""},
      {"- line: {N: 1..2}", "is taken"},
      {"- line: {K: 1..min(N, 5)}", "needs quotes"},
      {"- line: {K: 1..2^63}", "64 bits"},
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
  };
  for (const auto& [step, message] : refusals) {
    EXPECT_THAT(refusal_of(std::string("- line: {N: 1..9}\n") + step),
                testing::AllOf(StartsWith("input.yaml:2: "), HasSubstr(message)));
  }
}

TEST(ShapeGenerator, AcceptsWhateverItGenerates) {
  for (const std::string_view text : example_shapes) {
    SCOPED_TRACE(text);
    const Shape shape = shape_of(text);
    for (const auto& [name, arguments] : suite(shape)) {
      for (int seed = 0; seed < 25; ++seed) {
        const std::string input = generated(shape, fmt::format("{} {}", arguments, seed));
        ASSERT_EQ(validate(shape, input), std::nullopt) << arguments << '\n' << input;
      }
    }
  }
}

TEST(ShapeGenerator, WritesNoEmptyRoundWhereTheInputStatesNoCount) {
  const Shape shape = shape_of(
      "- line: {N: 0..2}\n- {repeat: 1..9, do: [{grid: {rows: N, columns: 2, cells: x}}]}");
  for (int seed = 0; seed < 30; ++seed) {
    EXPECT_EQ(validate(shape, generated(shape, std::to_string(seed))), std::nullopt) << seed;
  }
}

// Packages record checksums of these bytes. If they must change, see shape::identity_of too.
TEST(ShapeGenerator, GivesTheSameBytesEverywhere) {
  std::string all;
  for (const std::string_view text : example_shapes) {
    const Shape shape = shape_of(text);
    for (const auto& member : suite(shape)) all += generated(shape, member.arguments + " 7");
  }
  EXPECT_EQ(sha256(all).substr(0, 16), "0d068020584164d5");
}

TEST(ShapeGenerator, SuiteReachesEveryBound) {
  const Shape shape = shape::load(source_root() / "problems/fire" / shape::package_path);
  shape::Coverage coverage;
  for (const auto& [name, arguments] : suite(shape)) {
    ASSERT_EQ(validate(shape, generated(shape, arguments), &coverage), std::nullopt) << name;
  }
  EXPECT_THAT(unreached_bounds(shape, coverage), ElementsAre());
}

TEST(ShapeGenerator, PinsSteerEarlierChoices) {
  const Shape shape = shape_of(grids);
  EXPECT_EQ(generated(shape, "min"), "1\n1 1\nJ\n");
  EXPECT_THAT(generated(shape, "T=max R=max C=max"),
              StartsWith("20\n30 5\n"));  // The total leaves no more.
  for (int seed = 0; seed < 20; ++seed) {
    EXPECT_THAT(generated(shape, fmt::format("R=max C=max {}", seed)),
                testing::AnyOf(StartsWith("1\n30 30\n"), StartsWith("2\n30 30\n")));
    const auto numbers =
        numbers_in(generated(shape_of(example_shapes[6]), fmt::format("M=60 {}", seed)));
    EXPECT_EQ(numbers[0], 12);
  }
  EXPECT_THAT(error_of([&] { generated(shape, "R=31"); }), HasSubstr("input.yaml:5"));
  EXPECT_THAT(error_of([&] { generated(shape, "r=1"); }), HasSubstr("no value named \"r\""));
}

TEST(ShapeShrinker, OffersOnlyValidInputsWhateverTheBatch) {
  for (const std::string_view text : example_shapes) {
    SCOPED_TRACE(text);
    const Shape shape = shape_of(text);
    for (int seed = 0; seed < 12; ++seed) {
      const std::string input = generated(shape, fmt::format("--size=8 {}", seed));
      const auto fails = [&](const std::string& candidate) {
        return shape::Random(std::hash<std::string>()(candidate) + seed).one_in(4);
      };
      const std::string result = shrunk(shape, input, fails);
      EXPECT_LE(result.size(), input.size());
      EXPECT_EQ(shrunk(shape, input, fails, 3), result);
    }
  }
}

TEST(ShapeShrinker, KeepsOnlyWhatMatters) {
  const auto has = [](const char* part) {
    return [=](const std::string& input) { return input.find(part) != std::string::npos; };
  };
  EXPECT_EQ(shrunk(shape_of(grids), "2\n1 2\nJF\n3 4\n##.F\n#J#.\nFF.F\n", has("#J#")),
            "1\n1 3\n#J#\n");

  const Shape array = shape_of("- line: {N: 1..99}\n- line: {A: {array: N, of: 1..1e9}}");
  const auto has_large = [](const std::string& input) {
    return std::ranges::max(numbers_in(input)) >= 12345;
  };
  EXPECT_EQ(shrunk(array, "4\n7 99 987654321 3\n", has_large), "1\n12345\n");

  const Shape permutation = shape_of("- line: {N: 1..99}\n- line: {P: {permutation: N}}");
  const auto unsorted = [](const std::string& input) {
    return !std::ranges::is_sorted(numbers_in(input.substr(input.find('\n'))));
  };
  EXPECT_EQ(shrunk(permutation, "6\n1 2 5 4 3 6\n", unsorted), "2\n2 1\n");

  const Shape graph = shape_of(example_shapes[6]);
  const auto has_cycle = [](const std::string& input) {
    return numbers_in(input)[1] >= numbers_in(input)[0];
  };
  EXPECT_THAT(shrunk(graph, generated(graph, "N=12 M=20"), has_cycle), StartsWith("3 3\n"));

  const Shape tree = shape_of(example_shapes[4]);
  EXPECT_THAT(shrunk(tree, generated(tree, "N=60 w=77"), has(" 77\n")), StartsWith("2\n"));
}

}  // namespace
}  // namespace judge::test
