#include "base/hash.hpp"
#include "shapes/examples.hpp"
#include "shapes/output.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using shape::Int;
using shape::Shape;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(ShapeGenerator, AcceptsWhateverItGenerates) {
  for (const std::string_view text : example_shapes) {
    SCOPED_TRACE(text);
    const Shape shape = shape_of(text);
    for (const auto& [name, arguments, is_full] : suite(shape)) {
      for (int seed = 0; seed < 8; ++seed) {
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

// Packages record checksums of these bytes, so a change needs a line in the changelog.
TEST(ShapeGenerator, GivesTheSameBytesEverywhere) {
  std::string all;
  for (const std::string_view text : example_shapes) {
    const Shape shape = shape_of(text);
    for (const auto& member : suite(shape)) all += generated(shape, member.arguments + " 7");
  }
  EXPECT_EQ(sha256(all).substr(0, 16), "1d58d4df6e2d048b");
}

TEST(ShapeGenerator, WritesIntegersOfEveryLength) {
  std::vector<Int> values{INT64_MIN, INT64_MAX};
  for (shape::Wide power = 1; power < INT64_MAX; power *= 10) {
    const Int round = shape::saturate(power);
    values.insert(values.end(), {round - 1, round, round + 1, -round});
  }
  shape::Output out;
  for (const Int value : values) out.put_integer(value);
  EXPECT_EQ(out.pending(), fmt::format("{}", fmt::join(values, "")));
}

TEST(ShapeGenerator, SuiteReachesEveryBound) {
  const Shape shape = shape::load(source_root() / "problems/fire" / shape::package_path);
  shape::Coverage coverage;
  for (const auto& [name, arguments, is_full] : suite(shape)) {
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

TEST(ShapeGenerator, ABoundThatOtherRulesKeepOutOfReachIsOnlyALeaning) {
  const Shape shape = shape_of(
      "- {line: {N: 1..60, x: 0..3}, where: N <= x or N == 1}\n- line: {M: 0..200}\n"
      "- {repeat: M, line: {a: 1..N*N}, distinct: a}\n");
  EXPECT_EQ(validate(shape, generated(shape, "M=max --size=10")), std::nullopt);
}

TEST(ShapeGenerator, FullSizeHasNearlyAllTheDifferentRoundsThatAConditionLeaves) {
  for (const auto& [condition, possible] : {std::pair{"x == y", 200}, {"x < y", 19900}}) {
    const Shape shape =
        shape_of(fmt::format("- line: {{N: 1..3e4}}\n- {{repeat: N, line: {{x: 1..200, y: "
                             "1..200}}, distinct: [x, y], where: {}}}",
                             condition));
    const std::string input = generated(shape, "full");
    EXPECT_EQ(validate(shape, input), std::nullopt);
    EXPECT_GT(numbers_in(input)[0], possible * 0.8);
  }
}

TEST(ShapeGenerator, AValuesNameComesBeforeAWordForARole) {
  const Shape shape = shape_of("- line: {numbers: {array: 2, of: 1..9}, B: {array: 2, of: 1..9}}");
  EXPECT_EQ(generated(shape, "min numbers=max"), "9 9 1 1\n");
}

TEST(ShapeGenerator, FindsManyDistinctShortWords) {
  for (const char* text :
       {"- {repeat: 10000, line: {S: {string: a-z, length: 1..3}}, distinct: S}",
        "- {repeat: 702, line: {S: {string: a-z, length: 1..2}}, distinct: S}",
        "- {repeat: 10000, line: {S: {string: a-z, length: 1..99}}, distinct: S, total: {len(S): "
        "..4e4}}",
        "- column: {S: {array: 10000, of: {string: a-z, length: 1..5}, distinct: true}}"}) {
    const Shape shape = shape_of(text);
    for (const char* arguments : {"min", "max", "S=min", "full strings=constant", "--size=2"}) {
      EXPECT_EQ(validate(shape, generated(shape, arguments)), std::nullopt)
          << text << ' ' << arguments;
    }
  }
}

TEST(ShapeGenerator, FullSizeSharesWhatSizesCompeteFor) {
  const auto start_of = [](const char* text, const char* arguments) {
    const std::string input = generated(shape_of(text), arguments);
    return input.substr(0, input.find_first_not_of("0123456789 \n"));
  };
  const char* const area =
      "- {line: {R: 1..900, C: 1..900}, where: R*C <= 900}\n- grid: {rows: R, columns: C, cells: "
      "x}";
  EXPECT_EQ(start_of(area, "full"), "30 30\n");
  EXPECT_EQ(start_of(area, "full R=min"), "1 900\n");
  const char* const tests =
      "- line: {T: 1..100}\n"
      "- {repeat: T, line: {N: 1..1e4, S: {string: x, length: N}}, total: {N: ..2000}}";
  EXPECT_EQ(start_of(tests, "full"), "1\n2000 ");
  EXPECT_EQ(start_of(tests, "full T=max"), "100\n20 ");
}

}  // namespace
}  // namespace judge::test
