// Where comments and literals begin and end.
#include "toolchain/scanner.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"

namespace judge {
namespace {

using testing::ElementsAre;

// What is left as code, with one space between its parts.
std::string code_of(std::string_view text, Syntax syntax) {
  return join(split_words(scan_source(text, syntax).code), " ");
}

TEST(Scanner, KnowsCppRawStrings) {
  const std::string text = R"--(a u8R"x( ")" /* )x" b R"(\)" c BAR"(" d R"no tag(" e)--";
  EXPECT_EQ(code_of(text, Syntax::cpp), "a b c BAR d R e");
  EXPECT_THAT(scan_source(text, Syntax::cpp).literals,
              ElementsAre(" \")\" /* ", "\\", "(", "no tag("));
  EXPECT_EQ(code_of(R"--(a R"(" b)--", Syntax::java), "a R b");
}

TEST(Scanner, TellsDigitSeparatorsFromCharacters) {
  EXPECT_EQ(code_of("1'000 a 0xf'f b u8'{' c '\\'' d", Syntax::cpp), "1'000 a 0xf'f b c d");
  EXPECT_EQ(code_of("1if'a'else 2", Syntax::python), "1if else 2");
}

TEST(Scanner, JoinsSplicedLinesWhereTheLanguageDoes) {
  EXPECT_EQ(code_of("a // b \\\n c \\ \r\n d\n e", Syntax::cpp), "a e");
  EXPECT_EQ(code_of("a /\\\n* b *\\\n/ c /\\\n/ d", Syntax::c), "a c");
  EXPECT_EQ(code_of("a \"b\\\r\nc\\\\\n\" d\" e", Syntax::cpp), "a e");
  EXPECT_EQ(code_of("a // b \\\n c", Syntax::java), "a c");
  EXPECT_EQ(code_of("a # b \\\n c 'd\\\r\ne' f", Syntax::python), "a c f");
}

TEST(Scanner, KnowsTextBlocks) {
  EXPECT_EQ(code_of("a \"\"\"\n b \" \\\"\"\" // \"\"\" c", Syntax::java), "a c");
  EXPECT_EQ(code_of(R"(a """b\""" c """d"""" e)", Syntax::kotlin), "a c e");
  EXPECT_EQ(code_of(R"(a """b" c)", Syntax::cpp), "a c");
}

TEST(Scanner, NestsCommentsOnlyInKotlin) {
  EXPECT_EQ(code_of("a /*/ /* b */ c */ d", Syntax::kotlin), "a d");
  EXPECT_EQ(code_of("a /*/ /* b */ c */ d", Syntax::java), "a c */ d");
}

TEST(Scanner, KnowsPythonsQuotesAndPrefixes) {
  const std::string text = "a Rb'\\'#' // f'''b\n'c''' if\"d\" R\"(\" e # f";
  EXPECT_EQ(code_of(text, Syntax::python), "a // if e");
  EXPECT_THAT(scan_source(text, Syntax::python).literals, ElementsAre("\\'#", "b\n'c", "d", "("));
}

TEST(Scanner, AnOpenQuoteEndsWithItsLine) {
  EXPECT_EQ(code_of("#error don't\nint a; // b\rint c; /* d", Syntax::cpp),
            "#error don int a; int c;");
}

TEST(Scanner, EveryByteOfAnyTextIsInOneLexeme) {
  const auto pieces =
      rc::gen::element<std::string>("\"", "'", "\"\"\"", "'''", "\\", "\n", "\r", " ", "/", "*",
                                    "#", "R", "(", ")", "1", "a", "\xff", std::string(1, '\0'));
  EXPECT_TRUE(rc::check([&] {
    const std::string text = join(*rc::gen::container<Words>(pieces), "");
    for (const Syntax syntax :
         {Syntax::cpp, Syntax::java, Syntax::kotlin, Syntax::python, Syntax::other}) {
      SourceScanner scanner(text, syntax);
      std::string joined;
      for (Lexeme each = scanner.next(); each.kind != Lexeme::Kind::end; each = scanner.next()) {
        RC_ASSERT(!each.text.empty());
        joined += each.text;
      }
      RC_ASSERT(joined == text);
      RC_ASSERT(split(scan_source(text, syntax).code, '\n').size() == split(text, '\n').size());
    }
  }));
}

struct Enclosure {
  Syntax syntax;
  std::string opener;
  std::string closer;
  /// Pieces that, in any order, do not close it.
  Words fillings;
};

TEST(Scanner, NothingInACommentOrLiteralReachesTheCode) {
  const Words harmless = {"no", "{", "#", " // ", " R( ", "1"};
  const std::vector<Enclosure> enclosures = {
      {Syntax::cpp, "//", "\n", {"\"", "'", "/*", "\\\n ", "\\ \r\n "}},
      {Syntax::cpp, "/*", "*/", {"\"", "'", "/* ", "\n", "\\"}},
      {Syntax::cpp, "L\"", "\"", {"\\\"", "\\\\", "'", "/*", "\\\n"}},
      {Syntax::cpp, "R\"x(", ")x\"", {"\"", ")\"", ")x ", "\\", "\n", "/*"}},
      {Syntax::java, "\"\"\"\n", "\"\"\"", {"\"\" ", "\\\"\"\" ", "\\\\", "\n", "'", "/*"}},
      {Syntax::kotlin, "\"\"\"", "\"\"\"", {"\"\" ", "\\", "\n", "/*"}},
      {Syntax::kotlin, "/*", "*/", {" /* no */ ", "\"", "\n"}},
      {Syntax::python, "#", "\n", {"\"\"\"", "'", "\\"}},
      {Syntax::python, "rb'''", "'''", {"'' ", "\"\"\"", "\\'", "\n"}},
      {Syntax::python, "f\"", "\"", {"'''", "\\\"", "\\\n"}}};
  EXPECT_TRUE(rc::check([&] {
    for (const Enclosure& each : enclosures) {
      const auto filling = rc::gen::container<Words>(
          rc::gen::oneOf(rc::gen::elementOf(harmless), rc::gen::elementOf(each.fillings)));
      std::string text = "a ";
      for (const char* code : {" b ", " c"}) {
        text += each.opener + join(*filling, "") + each.closer + code;
      }
      RC_ASSERT(code_of(text, each.syntax) == "a b c");
    }
  }));
}

}  // namespace
}  // namespace judge
