#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "judging/assignment/calls/call_text.hpp"
#include "judging/assignment/calls/compare_values.hpp"
#include "judging/assignment/calls/ending.hpp"

namespace judge::calls {
namespace {

Value from_nodes(std::string_view nodes) { return read_values(nodes).at(0); }

Value set_of(const std::vector<double>& numbers) {
  Value set{Value::Kind::set};
  for (const double number : numbers)
    set.items.push_back({Value::Kind::real, fmt::format("{}", number)});
  return from_nodes(as_nodes(set));
}

bool passes_for_stated(std::string_view yaml, std::string_view nodes, ValueRules rules = {}) {
  rules.is_stated = true;
  return !compare_values(stated_value(yaml), from_nodes(nodes), rules);
}

TEST(CallValues, NumbersAreComparedAsNumbers) {
  EXPECT_TRUE(passes_for_stated("3", "r3:3.0;"));
  EXPECT_TRUE(passes_for_stated("0.3", "r19:0.30000000000000004;"));
  EXPECT_TRUE(passes_for_stated("0", "r5:1e-17;"));
  EXPECT_TRUE(passes_for_stated("0.1", "f11:0.100000001;"));
  EXPECT_TRUE(passes_for_stated(".nan", "r3:NaN;"));
  EXPECT_TRUE(passes_for_stated("-inf", "r9:-Infinity;"));
  EXPECT_FALSE(passes_for_stated("0.1", "r11:0.100000001;"));
  EXPECT_FALSE(passes_for_stated("6.6e-34", "r3:0.0;"));
  EXPECT_FALSE(passes_for_stated("1", "r3:nan;"));
  EXPECT_FALSE(passes_for_stated("100000000000000000001", "r5:1e+20;"));
  EXPECT_FALSE(passes_for_stated("100000000000000000001", "i21:100000000000000000000;"));
  EXPECT_TRUE(passes_for_stated("0.33", "r6:0.3333;", {.options = {.absolute_tolerance = 0.01}}));
}

TEST(CallValues, ATruthValueIsANumberOnlyInC) {
  EXPECT_FALSE(passes_for_stated("True", "i1:1;"));
  EXPECT_FALSE(passes_for_stated("1", "b1:1;"));
  EXPECT_FALSE(passes_for_stated("true", "s4:true;"));
  EXPECT_FALSE(passes_for_stated("'3'", "i1:3;"));
  EXPECT_FALSE(passes_for_stated("3", "s1:3;"));
  EXPECT_TRUE(passes_for_stated("true", "i1:1;", {CallLanguage::c}));
  EXPECT_FALSE(passes_for_stated("true", "i1:0;", {CallLanguage::c}));
}

TEST(CallValues, AStatedListHasAnOrderOnlyAgainstASequence) {
  EXPECT_TRUE(passes_for_stated("[2, 1]", "e0:i1:1;i1:2;;"));
  EXPECT_TRUE(passes_for_stated("{2, 1}", "e0:i1:1;i1:2;;"));
  EXPECT_TRUE(passes_for_stated("[1, 2]",
                                "l5:tuple"
                                "i1:1;i1:2;;"));
  EXPECT_FALSE(passes_for_stated("'(1, 2)'", "l5:tuplei1:1;i1:2;;"));
  EXPECT_FALSE(passes_for_stated("[2, 1]", "l0:i1:1;i1:2;;"));
  EXPECT_FALSE(passes_for_stated("[1, 1]", "e0:i1:1;i1:2;;"));
  EXPECT_FALSE(passes_for_stated("[2, 1]", "a0:i1:1;i1:3;;"));
  EXPECT_FALSE(passes_for_stated("[]", "m0:;"));
}

TEST(CallValues, LetterCaseCountsUnlessItIsIgnored) {
  EXPECT_FALSE(passes_for_stated("Yes", "s3:yes;", {.options = {.case_sensitive = true}}));
  EXPECT_TRUE(passes_for_stated("Yes", "s3:yes;", {.options = {.case_sensitive = false}}));
}

TEST(CallValues, AValueNestedWithoutEndIsNotRead) {
  std::string nodes;
  for (int depth = 0; depth < 1'000'000; ++depth) nodes += "l0:";
  EXPECT_TRUE(read_values(nodes + std::string(1'000'000, ';')).empty());
}

RC_GTEST_PROP(CallValues, SetsPassInAnyOrderAndOnlyWithTheSameItems, (std::vector<short> items)) {
  std::vector<double> numbers(items.begin(), items.end());
  const Value expected = set_of(numbers);
  std::ranges::reverse(numbers);
  for (double& number : numbers) number *= 1 + 1e-12;
  RC_ASSERT(!compare_values(expected, set_of(numbers), {}));
  numbers.push_back(0.5);
  RC_ASSERT(compare_values(expected, set_of(numbers), {}).has_value());
  RC_ASSERT(compare_values(set_of(numbers), expected, {}).has_value());
}

RC_GTEST_PROP(CallValues, WhateverAProgramWritesCanBeComparedAndShown, ()) {
  const auto piece =
      rc::gen::element<std::string>("l0:", "m0:", "p0:", "o1:A", "e0:", "x1:2",
                                    "R0:", "X0:", "i1:1;", "s1:a;", "r1:z;", ";", ";", ";");
  std::string nodes;
  for (const std::string& each : *rc::gen::container<std::vector<std::string>>(piece))
    nodes += each;
  read_ending(nodes);
  for (const Value& value : read_values(nodes)) {
    RC_ASSERT(from_nodes(as_nodes(value)) == value);
    compare_values(value, value, {});
    written(value, CallLanguage::java);
  }
}

TEST(CallEndings, ATypeIsKnownByItsSimpleOrQualifiedName) {
  const Ending ending{.types = {"json.decoder.JSONDecodeError", "builtins.ValueError"}};
  EXPECT_TRUE(ending.has_type("ValueError"));
  EXPECT_TRUE(ending.has_type("json.JSONDecodeError"));
  EXPECT_FALSE(ending.has_type("Error"));
  EXPECT_FALSE(ending.has_type("yaml.JSONDecodeError"));
}

TEST(CallText, LinesOfTheSetupGetTheSemicolonsThatTheyLack) {
  const CallText text(
      {"#include <map>\nHeap h // empty\nfor (int i : v)\n  h.push(i)\nh\n.pop()", "h.top();"},
      Syntax::cpp);
  EXPECT_EQ(text.imports, "#include <map>\n");
  EXPECT_EQ(text.setup, "Heap h; // empty\nfor (int i : v)\n  h.push(i);\nh\n.pop();");
  EXPECT_EQ(text.expression, "h.top()");
}

}  // namespace
}  // namespace judge::calls
