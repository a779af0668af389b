#include "shapes/examples.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using shape::Shape;
using testing::HasSubstr;

constexpr const char* tree_with_queries = R"(
- line: {N: 2..30, Q: 1..20}
- tree: {nodes: N}
- line: {A: {array: N, of: 1..99}, S: {string: a-z, length: 1..9}}
- repeat: Q
  either:
    ADD: {l: 1..N, r: l..N, colour: [red, green, blue]}
    GET: {l: 1..N}
    END:
)";
constexpr const char* in_no_subtask =
    "5 3\n1 2\n1 3\n1 4\n4 5\n2 1 2 3 4 abc\nADD 1 2 green\nGET 2\nEND\n";

// Each argument, and why that input does not meet it.
constexpr auto subtask_arguments = std::to_array<std::pair<const char*, const char*>>({
    {"N=2..4", "N is 5, but must be at most its group's bound = 4"},
    {"Q=N..20", "Q is 3, but must be at least"},
    {"N*Q<=14", "N*Q<=14 does not hold"},
    {"l==r", "l==r does not hold"},
    {"r=l", "r is 2"},
    {"either=ADD", "expected ADD in this group, found \"GET\""},
    {"either=ADD,END", "expected ADD or END in this group"},
    {"colour=red,blue", "expected red or blue in this group"},
    {"tree=path", "needs a path"},
    {"tree=numbered-path", "the next two nodes"},
    {"tree=binary", "third child"},
    {"N<=4", "N is 5"},
    {"N<Q", "N<Q does not hold"},
    {"len(S)>3", "the length of S is 3"},
    {"tree=star", "needs a star"},
    {"A<4", "A is 4, but must be at most its group's bound = 3"},
    {"A>=2", "A is 1"},
    {"A=sorted", "A must be sorted"},
    {"A=constant", "A must be constant"},
    {"A=distinct", "A must be distinct"},
    {"sum(A)<=11", "does not hold"},
    {"S=only:ab", "expected one of \"ab\" in S"},
});

void expect_valid_suite(const Shape& whole, const Shape& part) {
  for (const auto& [name, arguments, is_full] : suite(part)) {
    const std::string input = generated(part, arguments);
    ASSERT_EQ(validate(part, input), std::nullopt) << name << '\n' << input;
    ASSERT_EQ(validate(whole, input), std::nullopt) << name << '\n' << input;
  }
}

TEST(Narrowing, BothValidatesAndGenerates) {
  const Shape whole = shape_of(tree_with_queries);
  ASSERT_EQ(validate(whole, in_no_subtask), std::nullopt);
  for (const auto& [argument, fault] : subtask_arguments) {
    SCOPED_TRACE(argument);
    const Shape part = narrowed(whole, split_words(argument));
    EXPECT_THAT(validate(part, in_no_subtask).value_or("valid"), HasSubstr(fault));
    EXPECT_TRUE(clearly_narrows(whole, argument));
    expect_valid_suite(whole, part);
  }
}

TEST(Narrowing, FitsGraphsGridsRoundsAndListsOfParents) {
  const char* const graph = "- line: {N: 1..20, M: 0..50}\n- graph: {nodes: N, edges: M}";
  const char* const rounds = "- line: {N: 1..20}\n- {repeat: N, line: {x: 1..30}}";
  const char* const parents = "- line: {N: 1..20}\n- line: {P: {parents: N}}";
  const char* const earlier = "- line: {N: 1..20}\n- line: {P: {array: N-1, index: i, of: 1..i}}";
  const std::vector<std::array<const char*, 3>> outsiders{
      {graph, "graph=tree", "3 3\n1 2\n2 3\n3 1\n"},
      {graph, "graph=path", "3 1\n1 2\n"},
      {graph, "graph=simple", "2 2\n1 2\n2 1\n"},
      {graph, "graph=connected", "2 0\n"},
      {graph, "M=0", "1 1\n1 1\n"},
      {grids, "grid=only:.F", "1\n1 2\nJ#\n"},
      {rounds, "x=sorted", "2\n2\n1\n"},
      {rounds, "x=distinct", "2\n1\n1\n"},
      {parents, "tree=binary", "4\n1 1 1\n"},
      {grids, "sum(R*C)<=3", "2\n1 2\nJ#\n1 2\nJ#\n"},
      {parents, "tree=path", "4\n1 1 1\n"},
      {earlier, "P=path", "3\n1 1\n"},
      {earlier, "tree=star", "3\n1 2\n"}};
  for (const auto& [text, argument, input] : outsiders) {
    SCOPED_TRACE(argument);
    const Shape whole = shape_of(text);
    const Shape part = narrowed(whole, split_words(argument));
    EXPECT_EQ(validate(whole, input), std::nullopt);
    EXPECT_NE(validate(part, input), std::nullopt);
    expect_valid_suite(whole, part);
  }
}

TEST(Narrowing, TellsAGraphFromATreeAndKeepsBracketsInPairs) {
  const Shape both = shape_of("- tree: {nodes: 4}\n- graph: {nodes: 2, edges: 1}");
  EXPECT_EQ(validate(narrowed(both, split_words("graph=path")), "1 2\n1 3\n1 4\n1 2\n"),
            std::nullopt);
  EXPECT_THAT(error_of([&] { narrowed(both, split_words("tree=star tree=path")); }),
              HasSubstr("an earlier argument"));
  const Shape brackets = shape_of("- line: {S: {string: '()[]', length: 2..9, balanced: true}}");
  expect_valid_suite(brackets, narrowed(brackets, split_words("S=only:()")));
  EXPECT_THAT(error_of([&] { narrowed(brackets, split_words("S=only:(]")); }),
              HasSubstr("both brackets"));
}

TEST(Narrowing, RefusesWhatItCannotCheck) {
  const Shape whole = shape_of(tree_with_queries);
  for (const auto& [argument, remedy] : {std::pair{"tree=broom", "give path"},
                                         {"either=PUT", "the words of either are ADD, GET, END"},
                                         {"M<5", "no value named \"M\""},
                                         {"S=only:AB", "the characters of S"},
                                         {"Z=1..9", "; they are A, N, "},
                                         {"--small", "such as N=1..9"}}) {
    const std::vector<std::string> arguments{argument};
    EXPECT_THAT(error_of([&] { narrowed(whole, arguments); }), HasSubstr(remedy));
    EXPECT_FALSE(clearly_narrows(whole, argument));
  }
  EXPECT_FALSE(clearly_narrows(whole, "N=5"));
  for (const char* condition : {"N==5", "N<=5", "N>=5", "N!=5"})
    EXPECT_TRUE(clearly_narrows(whole, condition)) << condition;
}

TEST(Narrowing, HoldsInTheExportedValidator) {
  const Shape whole = shape_of(tree_with_queries);
  std::vector<shape::Subtask> subtasks{{{"--group", "2", "n=5"}, {}}};
  for (const auto& [argument, fault] : subtask_arguments)
    subtasks.push_back({{argument}, {argument}});
  const Folder folder{{"validator.cpp", validator_source(whole, subtasks)},
                      {"input", in_no_subtask}};
  const Ran built = run_program({"/usr/bin/env", "g++", "-std=c++17", "-Wall", "-Werror", "-o",
                                 folder / "validator", folder / "validator.cpp"});
  ASSERT_EQ(built.exit_code, 0) << built;
  const auto run_with = [&](const std::string& arguments) {
    return run_program({"/bin/sh", "-fc", "exec \"$0\" $2 < \"$1\"", folder / "validator",
                        folder / "input", arguments});
  };
  EXPECT_EQ(run_with("").exit_code, 42);
  EXPECT_EQ(run_with("--group 2 n=5").exit_code, 42);
  EXPECT_THAT(run_with("N=2..9").err, HasSubstr("export it again"));
  for (const auto& [argument, fault] : subtask_arguments) {
    const Ran ran = run_with(argument);
    EXPECT_EQ(ran.exit_code, 43) << argument;
    EXPECT_THAT(ran.err, HasSubstr(fault));
  }
}

}  // namespace
}  // namespace judge::test
