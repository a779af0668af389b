#include "judging/compare.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/text.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

std::optional<Difference> difference(std::string_view expected, std::string_view actual,
                                     std::string_view flags = "") {
  return compare(Fd::in_memory(expected).path(), Fd::in_memory(actual),
                 CompareOptions::parse(split_words(flags)));
}

std::string says(std::string_view expected, std::string_view actual, std::string_view flags = "") {
  const auto found = difference(expected, actual, flags);
  return found ? found->message : "same";
}

TEST(Compare, IgnoresSpacingAndCaseByDefault) {
  EXPECT_EQ(says("Yes 1\n2\n", "\t yES\r\n1 2"), "same");
  EXPECT_EQ(says("", " \n"), "same");
}

TEST(Compare, NamesTheFirstDifference) {
  EXPECT_EQ(says("1\n3\n5\n", "1\n4\n6\n"), "line 2: expected 3, got 4");
  EXPECT_EQ(says("1\n3\n", "1\n"), "line 2: expected 3, but the output has ended");
  EXPECT_EQ(says("1\n", ""), "line 1: expected 1, but the output is empty");
  EXPECT_EQ(says("1\n", "1\n2\n"), "line 2: expected the end of the output, got 2");
  EXPECT_EQ(says("12\n", "1 2\n"), "line 1: expected 12, got 1");
}

TEST(Compare, SaysWhenOnlyCaseOrSpacingDiffers) {
  EXPECT_EQ(says("YES\n", "yes\n", "case_sensitive"),
            "line 1: expected YES, got yes (only letter case differs)");
  EXPECT_EQ(says("YES 1\n", "yes 2\n", "case_sensitive"), "line 1: expected YES, got yes");
  EXPECT_EQ(says("1\n", "1 \n", "space_change_sensitive"),
            "line 1: expected a line break, got a space (only spacing differs)");
  EXPECT_THAT(says("A\n", "a", "case_sensitive space_change_sensitive"),
              HasSubstr("only letter case and spacing differ"));
  EXPECT_EQ(says("1\n2\n", "1 2\n", "line_sensitive"),
            "line 1: 2 belongs on line 2 (only spacing differs)");
  EXPECT_EQ(says("1 2\n3\n", " 1  2 \r\n3\n\n\n", "line_sensitive"), "same");
}

TEST(Compare, NumbersAreTextWithoutATolerance) {
  EXPECT_EQ(says("0", "-0"), "line 1: expected 0, got -0");
  EXPECT_EQ(says("1000000000", "1000000001"), "line 1: expected 1000000000, got 1000000001");
  EXPECT_THAT(says("0.5 0.3333", "0.50 0.333333"), HasSubstr("tolerance of 1e-4 would accept"));
  EXPECT_EQ(says("0.5 1", "0.50 2"), "line 1: expected 0.5, got 0.50");
}

TEST(Compare, AppliesTolerancesToDecimalNumbersOnly) {
  const char* flags = "float_tolerance 1e-6";
  for (const char* zero : {"-0", "+0.", ".0000001", "-1E-7", "1e-999"}) {
    EXPECT_EQ(says("0", zero, flags), "same") << zero;
  }
  for (const char* other : {"nan", "-nan", "inf", "0x0", "0e", ".", "-", "-.", "+-0", "1e999"}) {
    EXPECT_NE(says("0", other, flags), "same") << other;
  }
  EXPECT_EQ(says("inf", "INF", flags), "same");
  EXPECT_EQ(says("1.5", "1.502", flags), "line 1: expected 1.5, got 1.502 (off by 0.002)");
  EXPECT_EQ(says("1e9", "1000000100", "float_relative_tolerance 1e-6"), "same");
  EXPECT_NE(says("1e9", "1000000100", "float_absolute_tolerance 1e-6"), "same");
  EXPECT_NE(says("0", "1e-30", "float_relative_tolerance 1e-6"), "same");
}

TEST(Compare, RefusesUnknownAndAbsurdFlags) {
  const auto refusal = [](const char* flags) { return error_of([&] { says("", "", flags); }); };
  EXPECT_THAT(refusal("case_sensitve"), HasSubstr("did you mean \"case_sensitive\""));
  EXPECT_THAT(refusal("float_tolerance 1e6"), HasSubstr("almost any number"));
  EXPECT_THAT(refusal("float_absolute_tolerance 1e6"), HasSubstr("almost any number"));
  for (const char* flags : {"float_tolerance", "float_tolerance -1", "float_tolerance nan"}) {
    EXPECT_THAT(refusal(flags), HasSubstr("needs a number"));
  }
}

TEST(Compare, TakesNulAndInvalidBytesAsTheyAre) {
  using namespace std::string_view_literals;
  EXPECT_EQ(says("a\0\xff"sv, "a\0\xff"sv), "same");
  EXPECT_NE(says("a\0b"sv, "a\0c"sv), "same");
  EXPECT_NE(says("a\n", "a\n\0"sv), "same");
}

TEST(Compare, CleansAnAnswerSavedOnWindows) {
  EXPECT_EQ(says("\xef\xbb\xbfok\r\n", "ok\n", "space_change_sensitive"), "same");
}

TEST(Compare, QuotesHugeTokensWhereTheyPart) {
  const std::string start(300'000, 'x');
  EXPECT_EQ(says(start + "a\n", "  " + start + "A"), "same");
  const auto found = difference("1\n" + start + "abc\n", "1\n" + start + "aXc\n");
  ASSERT_TRUE(found);
  EXPECT_EQ(found->message, "line 2: expected ...xxxxxxxxxabc, got ...xxxxxxxxxaXc");
  EXPECT_EQ(found->actual_offset, 300'003);
  EXPECT_NE(says(start, start + "x"), "same");
}

// The rules, with no thought for speed. Even pieces are white space and odd ones tokens.
std::vector<std::string> model_pieces(std::string_view text) {
  std::vector<std::string> pieces(1);
  for (const char byte : text) {
    const bool in_gap = pieces.size() % 2 == 1;
    if (in_gap != (std::isspace(static_cast<unsigned char>(byte)) != 0)) pieces.emplace_back();
    pieces.back() += byte;
  }
  if (pieces.size() % 2 == 0) pieces.emplace_back();
  return pieces;
}

bool model_same_token(const std::string& want, const std::string& got, const CompareOptions& how) {
  const auto wanted = parse_number(want);
  const auto gotten = parse_number(got);
  if (wanted && gotten) {
    const double error = std::abs(*wanted - *gotten);
    if (how.absolute_tolerance && error <= *how.absolute_tolerance) return true;
    if (how.relative_tolerance && error <= *how.relative_tolerance * std::abs(*wanted)) return true;
  }
  return how.case_sensitive ? want == got : lowercase(want) == lowercase(got);
}

bool model_accepts(std::string_view expected, std::string_view actual, const CompareOptions& how) {
  const auto want = model_pieces(replace_all(expected, "\r\n", "\n"));
  const auto got = model_pieces(actual);
  if (want.size() != got.size()) return false;
  for (std::size_t i = 0; i < want.size(); ++i) {
    const bool is_token = i % 2 == 1;
    if (is_token && !model_same_token(want[i], got[i], how)) return false;
    if (!is_token && how.space_change_sensitive && want[i] != got[i]) return false;
    if (!is_token && how.line_sensitive && i + 1 < want.size() &&
        std::ranges::count(want[i], '\n') != std::ranges::count(got[i], '\n')) {
      return false;
    }
  }
  return true;
}

class PairMaker {
 public:
  explicit PairMaker(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  std::string flags() {
    std::string flags = pick({"", "", "float_tolerance 1e-4", "float_absolute_tolerance 0",
                              "float_relative_tolerance 1e-7"});
    for (const char* flag : {" case_sensitive", " space_change_sensitive", " line_sensitive"}) {
      if (below(4) == 0) flags += flag;
    }
    return flags;
  }

  /// Two texts that differ in about two places.
  std::pair<std::string, std::string> texts(std::size_t tokens) {
    std::string expected;
    std::string actual;
    for (std::size_t i = 0; i < 2 * tokens; ++i) {
      const std::string piece = i % 2 == 0 ? token() : gap();
      expected += piece;
      actual += below(tokens) > 0 ? piece : i % 2 == 0 ? altered(piece) : gap();
    }
    if (below(4) == 0) actual = gap() + actual;
    return {expected, below(4) == 0 ? std::string(trim(actual)) : actual};
  }

 private:
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string digits() { return std::to_string(random_()).substr(0, below(11)); }
  std::string gap() {
    if (below(2000) == 0) return std::string(below(70'000) + 1, ' ');
    return pick({" ", " ", "\n", "\n", "  ", " \n", "\n\n", "\t", "\v\f", "\r "});
  }
  std::string token() {
    if (below(2000) == 0) return std::string(below(70'000) + 1, 'q');
    if (below(3) == 0) return pick({"Yes", "no", "nan", "0", "-0", "1e3", "+7", "\xff", "@[`{"});
    return pick({"", "-"}) + digits() + "." + digits();
  }
  std::string altered(const std::string& piece) {
    if (below(4) == 0) return token();
    return below(3) == 0 ? lowercase(piece) : piece + pick({"0", "000001", "1", "e0", " 1"});
  }

  std::mt19937_64 random_;
};

TEST(Compare, AgreesWithANaiveModel) {
  PairMaker maker(1);
  constexpr int rounds = 6000;
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string flags = maker.flags();
    const auto [expected, actual] = maker.texts(round % 400 == 0 ? 9000 : maker.below(12) + 1);
    const bool passes = !difference(expected, actual, flags);
    ASSERT_EQ(passes, model_accepts(expected, actual, CompareOptions::parse(split_words(flags))))
        << flags << "\n[" << shorten(expected, 300) << "]\n[" << shorten(actual, 300) << "]";
    accepted += passes ? 1 : 0;
  }
  EXPECT_GT(accepted, rounds / 5);
  EXPECT_LT(accepted, rounds * 4 / 5);
}

TEST(Excerpt, ShowsTheFirstLines) {
  const Excerpt whole = excerpt_of(FileReader::raw(Fd::in_memory("a\n\nb\n")));
  EXPECT_EQ(whole.text, "a\n\nb");
  EXPECT_FALSE(whole.continues);
  const std::string tall = std::string(200'000, 'x') + std::string(50, '\n');
  const Excerpt cut = excerpt_of(FileReader::raw(Fd::in_memory(tall)));
  EXPECT_EQ(cut.text, std::string(200, 'x') + "..." + std::string(11, '\n'));
  EXPECT_TRUE(cut.continues);
}

TEST(Excerpt, MarksAPlaceDeepInAFile) {
  std::string text;
  for (int line = 1; line <= 50'000; ++line) text += std::to_string(line) + '\n';
  const Excerpt excerpt = excerpt_of(FileReader::raw(Fd::in_memory(text)), text.find("49998"), 5);
  EXPECT_EQ(excerpt.text, "49995\n49996\n49997\n49998\n49999\n50000");
  EXPECT_EQ(excerpt.first_line, 49'995);
  EXPECT_EQ(excerpt.text.substr(*excerpt.mark, excerpt.mark_length), "49998");
}

TEST(Excerpt, KeepsAMarkFarAlongALineInSight) {
  const std::string text = "1\n" + std::string(100'000, '.') + "X..\n";
  const Excerpt excerpt = excerpt_of(FileReader::raw(Fd::in_memory(text)), 100'002, 1);
  EXPECT_EQ(excerpt.first_line, 2);
  EXPECT_LT(*excerpt.mark, 30);
  EXPECT_EQ(excerpt.text.substr(*excerpt.mark), "X..");
}

TEST(Excerpt, MarksWhatIsMissingAtTheEnd) {
  const Excerpt excerpt = excerpt_of(FileReader::raw(Fd::in_memory("1\n")), 2, 0);
  EXPECT_EQ(excerpt.text, "1\n");
  EXPECT_EQ(excerpt.mark, 2);
  EXPECT_EQ(excerpt.mark_length, 0);
}

}  // namespace
}  // namespace judge::test
