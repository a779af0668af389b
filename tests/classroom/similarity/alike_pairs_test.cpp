#include "classroom/similarity/alike_pairs.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "classroom/similarity/programs.hpp"
#include "classroom/similarity/stretches.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using Texts = std::vector<std::string>;

std::vector<CodeFile> one_file(const std::string& text, Syntax syntax = Syntax::cpp) {
  return {{"main", text, syntax}};
}

FingerprintSet set_of(const std::string& text, Syntax syntax = Syntax::cpp) {
  return fingerprint_set_of(one_file(text, syntax));
}

// "a b score" for each pair.
Texts pairs_among(const Texts& texts, const std::string& starter = "") {
  std::vector<ComparedProgram> programs;
  for (const std::string& text : texts)
    programs.push_back(compared_program(one_file(text), set_of(starter)));
  Texts pairs;
  for (const AlikePair& pair : alike_pairs(programs))
    pairs.push_back(fmt::format("{} {} {}", pair.a, pair.b, pair.score));
  return pairs;
}

Texts with_strangers(Texts texts, std::size_t size, const std::string& shared = "") {
  for (unsigned seed = 100; texts.size() < size; ++seed) texts.push_back(shared + c_function(seed));
  return texts;
}

TEST(Fingerprints, NamesValuesCommentsLayoutAndOrderChangeNothing) {
  const std::string copy = "#include <vector>\r\nusing namespace std; // mine\r\nstatic " +
                           replace_all(c_function(2, "b"), "\n", " /* so */ ") +
                           replace_all(c_function(1, "a"), "+ 1;", "+ 'c';\nint unused = 7;");
  EXPECT_EQ(set_of(copy), set_of(c_function(1) + c_function(2), Syntax::c));
  EXPECT_NE(set_of(c_function(1)), set_of(c_function(2)));
}

TEST(Fingerprints, MethodsMayBeReorderedAndMovedToOtherFiles) {
  const std::vector<CodeFile> files{
      {"A", "import java.util.*; public class A {" + c_function(3, "y") + c_function(2) + "}",
       Syntax::java},
      {"B", "class B {" + c_function(1) + "}", Syntax::java}};
  EXPECT_EQ(
      fingerprint_set_of(files),
      set_of("class Main {" + c_function(1) + c_function(2) + c_function(3) + "}", Syntax::java));
}

TEST(Fingerprints, PythonsDocstringsImportsAndOrderChangeNothing) {
  const std::string main = "print(sum(map(int, input().split())))\n";
  const std::string copy = "import os\n" + python_function(2, "b") +
                           replace_all(python_function(1, "a"), ":\n", ":\n    '''Mine.'''\n");
  EXPECT_EQ(set_of(copy + main, Syntax::python),
            set_of(python_function(1) + python_function(2) + main, Syntax::python));
}

RC_GTEST_PROP(Fingerprints, AnyTextMatchesItselfWithinItsLines, ()) {
  const Texts pieces{"{", "}",      "(",   ")",       ";", "\n", "  ", "def ",    "class ", "a ",
                     "=", "f'{a}'", "'''", "import ", "#", "1",  "+",  "#if 0\n", "std::",  "/*"};
  const std::string text = join(*rc::gen::container<Texts>(rc::gen::elementOf(pieces)), "");
  const auto files = one_file(text, *rc::gen::element(Syntax::cpp, Syntax::python));
  const SharedStretches shared = shared_stretches(files, files, {});
  RC_ASSERT(shared.a[0].empty() == fingerprints_of(files).empty());
  RC_ASSERT(shared.a[0].size() <= split(text, '\n').size() + 1);
}

TEST(AlikePairs, IdenticalFilesComeFirstAndAloneScoreOne) {
  EXPECT_THAT(pairs_among(with_strangers(
                  {c_function(1), c_function(1, "y"), c_function(2), c_function(2)}, 30)),
              ElementsAre("2 3 1", "0 1 0.99"));
}

TEST(AlikePairs, PaddingHidesNothing) {
  std::string padded = replace_all(c_function(1), ";\n", ";\nint junk = 0;\n");
  for (unsigned seed = 10; seed < 40; ++seed) padded += c_function(seed);
  EXPECT_THAT(pairs_among(with_strangers({c_function(1), padded}, 30)), ElementsAre("0 1 0.99"));
}

TEST(AlikePairs, ASmallClassIsCompared) {
  EXPECT_THAT(pairs_among({c_function(1), c_function(1, "y")}), ElementsAre("0 1 0.99"));
  EXPECT_THAT(pairs_among({c_function(1), c_function(1, "y"), c_function(1, "z")}), SizeIs(3));
  EXPECT_THAT(pairs_among(Texts(4, c_function(1) + c_function(2))), SizeIs(6));
  EXPECT_THAT(pairs_among({c_function(1), c_function(2)}), IsEmpty());
}

TEST(AlikePairs, ARingOfFiveInTwelveIsShownWhole) {
  Texts ring(5, c_function(1));
  EXPECT_THAT(pairs_among(with_strangers(ring, 12)), SizeIs(10));
  for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = c_function(1, std::string(i + 1, 'y'));
  EXPECT_THAT(pairs_among(with_strangers(ring, 12)), SizeIs(10));
  ring.resize(12);
  EXPECT_THAT(pairs_among(ring), SizeIs(10));
}

TEST(AlikePairs, RenamingHidesNoRingThatIsMostOfASmallClass) {
  Texts ring;
  for (const char* name : {"a", "b", "c", "d"})
    ring.push_back(c_function(1, name) + c_function(2, name));
  EXPECT_THAT(pairs_among(with_strangers(ring, 6)),
              testing::AllOf(SizeIs(6), testing::Each(testing::EndsWith(" 0.99"))));
}

TEST(AlikePairs, ALargeRingGivesFewPairsForEachMember) {
  EXPECT_THAT(
      pairs_among(with_strangers(Texts(20, c_function(1) + c_function(2) + c_function(3)), 60)),
      SizeIs(19));
}

TEST(AlikePairs, StarterCodeMakesNoPair) {
  const std::string starter = c_function(1) + c_function(2) + c_function(3);
  const Texts texts{starter, starter, starter + c_function(4)};
  EXPECT_THAT(pairs_among(texts, starter), IsEmpty());
  EXPECT_THAT(pairs_among(texts), SizeIs(3));
}

TEST(AlikePairs, WhatMostWroteNeitherMakesNorHidesAPair) {
  const std::string common = c_function(1) + c_function(2) + c_function(3);
  EXPECT_THAT(pairs_among(with_strangers({common + c_function(4), c_function(4, "y") + common}, 20,
                                         common)),
              ElementsAre("0 1 0.99"));
}

TEST(AlikePairs, TheObviousSolutionIsNoPairThoughManyTypeItAlike) {
  Texts texts;
  for (std::size_t i = 0; i < 100; ++i) {
    texts.push_back(fmt::format(
        "int main() {{\n int n, {0} = 0;\n cin >> n;\n for (int i = 0; i < n; {1}) {{\n"
        "  int x;\n  cin >> x;\n  {0} += x;\n }}\n cout << {0} << {2};\n}}\n",
        std::string(1 + i % 7, 's'), i % 2 == 0 ? "i++" : "++i", i % 3 == 0 ? "endl" : "'\\n'"));
  }
  EXPECT_THAT(pairs_among(texts), IsEmpty());
  texts.resize(12);
  EXPECT_THAT(pairs_among(texts), IsEmpty());
  texts.push_back(texts[0]);
  EXPECT_THAT(pairs_among(texts), ElementsAre("0 12 1"));
}

TEST(Stretches, PairUpMovedFunctionsAndLeaveOutTheStarter) {
  // Each function has 11 lines.
  const SharedStretches shared =
      shared_stretches(one_file(c_function(1) + c_function(2) + c_function(3)),
                       one_file(c_function(3, "y") + c_function(2, "y") + c_function(1, "y")),
                       set_of(c_function(2)));
  EXPECT_THAT((std::array{shared.a[0][5], shared.a[0][16], shared.a[0][27]}), ElementsAre(1, 0, 2));
  EXPECT_THAT((std::array{shared.b[0][5], shared.b[0][16], shared.b[0][27]}), ElementsAre(2, 0, 1));
}

}  // namespace
}  // namespace judge::test
