#include "judging/assignment/runs/text_rule.hpp"

#include <rapidcheck.h>

#include "base/text.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using namespace std::string_view_literals;

std::string fault_in(std::string_view text, const TextRule& rule, bool ignores_case = false) {
  const auto fault = check_text(rule, Fd::sealed(text), {.case_sensitive = !ignores_case});
  return fault ? fault->message : "kept";
}

std::string against(std::string_view expected, std::string_view actual, std::string_view flags) {
  const Fd whole = Fd::sealed(expected);
  const auto fault = check_text({.whole = whole.path()}, Fd::sealed(actual),
                                CompareOptions::parse(split_words(flags)));
  return fault ? fault->message : "kept";
}

std::string as_numbers(std::string_view expected, std::string_view actual,
                       const std::string& flags = "") {
  return against(expected, actual, "numbers_only " + flags);
}

TEST(TextRule, HoldsATextToEachPhrase) {
  EXPECT_EQ(fault_in("a (b) c\n", {.contains = {"(b)", "c"}, .lacks = {"."}}), "kept");
  EXPECT_EQ(fault_in("abc", {.contains = {"a", "x"}}), "expected a text that contains \"x\"");
  EXPECT_EQ(fault_in("abc", {.lacks = {"b"}}), "expected a text that does not contain \"b\"");
  EXPECT_EQ(fault_in("", {.matches = {"a"}}),
            "expected a text that matches \"a\", but it is empty");
  EXPECT_EQ(fault_in("Done. \n\n", {.ends_with = "Done.\n"}), "kept");
  EXPECT_NE(fault_in("Done.\nmore\n", {.ends_with = "Done."}), "kept");
  EXPECT_EQ(fault_in("\xff\xfe\xc3 usage", {.contains = {"usage"}}), "kept");
}

TEST(TextRule, AnchorsByLineWhateverTheLineEnds) {
  EXPECT_EQ(fault_in("\xef\xbb\xbfone\r\ntwo 2\r\nend", {.matches = {"^one$", "^two \\d$"}}),
            "kept");
  EXPECT_EQ(fault_in("one\r\ntwo\r\n", {.contains = {"one\ntwo"}}), "kept");
  EXPECT_EQ(against("a,b\r\n", "a,b\r\n", "space_change_sensitive"), "kept");
}

TEST(TextRule, IgnoresCaseOnlyWhenAsked) {
  const TextRule rule{.contains = {"été"}, .matches = {"^usage"}, .ends_with = "bye"};
  EXPECT_EQ(fault_in("Usage ÉTÉ BYE", rule, true), "kept");
  EXPECT_NE(fault_in("Usage ÉTÉ BYE", rule), "kept");
  EXPECT_NE(fault_in("ERROR", {.lacks = {"error"}}, true), "kept");
}

TEST(TextRule, MatchesWithoutBacktracking) {
  EXPECT_NE(fault_in(std::string(1'000'000, 'a'), {.matches = {"^(a+)+b$"}}), "kept");
}

TEST(TextRule, ComparesABinaryFileByteForByte) {
  EXPECT_EQ(against("\0\t\r\n"sv, "\0\t\r\n"sv, ""), "kept");
  EXPECT_NE(against("\0\t1"sv, "\0 1"sv, ""), "kept");
}

TEST(NumbersOnly, ComparesValuesWhateverSurroundsThem) {
  for (const auto& [expected, actual] : {std::pair{"3", "The sum is 3.0!"},
                                         {"3 5", "3-5"},
                                         {"5", "a - 5"},
                                         {"-5", "x=-5"},
                                         {"-5", "\u22125"},
                                         {"3 -5", "3--5"},
                                         {"5", "-----5-----"},
                                         {"5", "Case-5"},
                                         {"-5", "sum-5"},
                                         {"5 6", "5. 6."},
                                         {"0.5", "(.5)"},
                                         {"5", "No.5"},
                                         {"5", "wait...5"},
                                         {"1 2 3", "[1,2,3]"},
                                         {"1000", "1e3"},
                                         {"0.001", "1.0E-3"},
                                         {"2 3", "2eggs, 3e"},
                                         {"3.5", "$3.50"},
                                         {"-3.5", "-$3.50"},
                                         {"1234.5", "$1,234.50"},
                                         {"100 200", "100,200"},
                                         {"0", "-0.00"},
                                         {"7", "+007"},
                                         {"-4", "\x1b[1;31m-4\x1b[0m"}}) {
    EXPECT_EQ(as_numbers(expected, actual), "kept") << actual;
  }
  for (const auto& [expected, actual] : {std::pair{"-5", "a - 5"},
                                         {"3 -5", "3-5"},
                                         {"5", "x=-5"},
                                         {"5", ".5"},
                                         {"1 2", "2 1"},
                                         {"12", "1,2"},
                                         {"4", "\x1b[31m-4"},
                                         {"9007199254740993", "9007199254740992"}}) {
    EXPECT_NE(as_numbers(expected, actual), "kept") << actual;
  }
  const std::string huge(100'000, '7');
  EXPECT_EQ(as_numbers(huge, "it is " + huge + ".0"), "kept");
  EXPECT_NE(as_numbers(huge + "1", huge + "2", "float_tolerance 1e-6"), "kept");
}

TEST(NumbersOnly, AppliesTheTolerance) {
  EXPECT_EQ(as_numbers("0.333333", "about 0.3333.", "float_tolerance 1e-3"), "kept");
  EXPECT_NE(as_numbers("0.333333", "about -0.3333.", "float_tolerance 1e-3"), "kept");
  EXPECT_THAT(as_numbers("0.333333", "x=0.3333;"), testing::HasSubstr("tolerance of 1e-4"));
}

TEST(NumbersOnly, NamesTheNumberThatDiffers) {
  EXPECT_EQ(as_numbers("1 2", "a: 1\nb: (3)"), "line 2: expected the number 2, got 3");
  EXPECT_EQ(as_numbers("1 2", "a: 1"), "expected the number 2, but the output has only 1 number");
  EXPECT_EQ(as_numbers("1", "one"), "expected the number 1, but the output has no numbers");
  EXPECT_EQ(as_numbers("1", "1 of 4"), "line 1: expected no more numbers, got 4");
}

TEST(NumbersOnly, WordsNeverMatterAndEveryNumberDoes) {
  EXPECT_TRUE(rc::check([](const std::vector<int>& values, int last) {
    std::string plain;
    std::string wordy;
    for (const int value : values) {
      plain += fmt::format("{}\n", value);
      wordy += *rc::gen::element<std::string>(" is ", ", ", ". Next: ", " - ", "\n(") +
               std::to_string(value) + *rc::gen::element<std::string>("", ".0", "e0", "kg");
    }
    RC_ASSERT(as_numbers(fmt::format("{} {}", plain, last), fmt::format("{} {}", wordy, last)) ==
              "kept");
    RC_ASSERT(as_numbers(fmt::format("{} {}", plain, last),
                         fmt::format("{} {}", wordy, last ^ 1)) != "kept");
  }));
}

}  // namespace
}  // namespace judge::test
