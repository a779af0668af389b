#include "base/yaml.hpp"

#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

std::string yaml_error(const std::string& text) {
  return error_of([&] { Yaml::parse(text, "a.yaml"); });
}

TEST(Yaml, KeepsScalarsAsWrittenAndKeysInOrder) {
  const Yaml yaml = Yaml::parse("b: 007\na: [1.50, yes]\n", "a.yaml");
  EXPECT_EQ(yaml.entries()[0].key.text(), "b");
  EXPECT_EQ(yaml["b"].text(), "007");
  EXPECT_EQ(yaml["a"].items()[0].number(), 1.5);
  EXPECT_TRUE(yaml["a"].items()[1].boolean());
  EXPECT_FALSE(yaml["c"]["d"]);
}

TEST(Yaml, NamesFileLineAndRemedyOfAnUnknownKey) {
  const Yaml yaml = Yaml::parse("name: a\nlimts:\n", "a.yaml");
  EXPECT_EQ(error_of([&] { yaml.allow_only({"name", "limits"}); }),
            "a.yaml:2: unknown key \"limts\"; did you mean \"limits\"?");
}

TEST(Yaml, AppliesMergeKeysWithoutOverriding) {
  const Yaml yaml = Yaml::parse("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n", "a.yaml");
  EXPECT_EQ(yaml["b"]["x"].integer(), 1);
  EXPECT_EQ(yaml["b"]["y"].integer(), 3);
}

TEST(Yaml, RefusesRepeatedKeysDeepNestingAndAliasBombs) {
  EXPECT_THAT(yaml_error("a: 1\na: 2\n"), HasSubstr("a.yaml:2: the key \"a\" appears twice"));
  EXPECT_THAT(yaml_error(std::string(100, '[') + std::string(100, ']')), HasSubstr("64 levels"));
  EXPECT_THAT(yaml_error("a: &a [*a]\n"), HasSubstr("inside the value"));
  std::string bomb = "k0: &k0 [x, x]\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", i, i - 1);
  EXPECT_THAT(yaml_error(bomb), HasSubstr("aliases expanded"));
}

TEST(Yaml, RefusesANumberThatACommaCutsShort) {
  EXPECT_THAT(yaml_error("- {id: a, limit: 1,5}\n"), HasSubstr("cuts \"1,5\" short"));
  EXPECT_THAT(yaml_error("\n{N: 1..10,000, K: 2}\n"), HasSubstr("a.yaml:2: within braces"));
  EXPECT_EQ(Yaml::parse("{a: 1,5: x, b: 2, 7, c: [1,5]}", "a.yaml").entries().size(), 5U);
}

TEST(Yaml, NamesAMissingColonOrBrace) {
  for (const char* slip : {"points 2", "points:2", "points"}) {
    EXPECT_THAT(yaml_error(fmt::format("- name: a\n  {}\n  hint: b\n", slip)),
                HasSubstr("Line 2 may lack a colon and a space after `points`"));
  }
  EXPECT_THAT(yaml_error("- line: {N: 1..9\n- line: {K: 1}\n"),
              HasSubstr("Line 1 may lack a closing }"));
}

TEST(Yaml, NamesASpaceThatCannotBeSeen) {
  EXPECT_THAT(yaml_error("a:\n  b: 1\n\tc: 2\n"), HasSubstr("Line 3 is indented with a tab"));
  EXPECT_THAT(yaml_error("a:\u00a01\nb: 2\n"), HasSubstr("Line 1 has a no-break space"));
}

TEST(Yaml, ReadsAFileSavedOnWindows) {
  const Folder folder{{"a.yaml", "\xef\xbb\xbfin: |\r\n  1\r\n  2\r\n"}};
  EXPECT_EQ(Yaml::load(folder / "a.yaml")["in"].text(), "1\n2\n");
}

TEST(Yaml, TakesALoneCarriageReturnForALineEnd) {
  EXPECT_EQ(Yaml::parse("a: 1\rb: 2\r", "a.yaml")["b"].line(), 2);
}

TEST(Yaml, TakesAQuestionMarkForTextUnlessItMarksAKey) {
  const Yaml yaml = Yaml::parse("a: {b: Why?, d: '? '}\n? e\n: [quoi ?]\n", "a.yaml");
  EXPECT_EQ(yaml["a"]["b"].text(), "Why?");
  EXPECT_EQ(yaml["a"]["d"].text(), "? ");
  EXPECT_EQ(yaml["e"].texts(), std::vector<std::string>{"quoi ?"});
}

TEST(Yaml, DumpsWhatReadsBackTheSame) {
  EXPECT_EQ(Yaml::parse("{a: ['1e-6', 2]}", "a.yaml").dump(), "a:\n  - \"1e-6\"\n  - 2\n");
}

}  // namespace
}  // namespace judge::test
