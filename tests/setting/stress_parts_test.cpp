#include "base/text.hpp"
#include "setting/harden/cover.hpp"
#include "setting/harden/mutation.hpp"
#include "support/folder.hpp"
#include "testdata/plan/add_case.hpp"
#include "testdata/plan/plan.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;
using testing::UnorderedElementsAre;

std::string with_case(std::string_view yaml) {
  return with_secret_case(yaml, "generators.yaml", "new", {{"in", "1\n# 2\n"}});
}

TEST(AddCase, GoesAfterTheLastSecretCaseAndKeepsComments) {
  EXPECT_EQ(with_case(R"(# Top.
data:
  secret:
    data:
    - a: gen 1  # Beside.
# Between.
    - b:
        in: |
          ##

          #.
    include: sample

  # About what follows.
  invalid_input:
)"),
            R"(# Top.
data:
  secret:
    data:
    - a: gen 1  # Beside.
# Between.
    - b:
        in: |
          ##

          #.
    - new:
        in: |
          1
          # 2
    include: sample

  # About what follows.
  invalid_input:
)");
}

TEST(AddCase, OnlyInsertsWhateverTheLayout) {
  const std::vector<std::pair<std::string, std::string>> layouts{
      {"", "secret/new"},
      {"# Nothing yet.\n", "secret/new"},
      {"solution: /a.cpp", "secret/new"},
      {"data:\n  sample:\n    data:\n      a: gen\n", "secret/new"},
      {"data:\n  secret:\n  sample:\n", "secret/new"},
      {"data:\n  secret:\n    data:  # None.\n", "secret/new"},
      {"data:\n  secret:\n    data: []\n", "secret/1-new"},
      {"data: {secret: {data: {a: gen}}}\n", "secret/new"},
      {"data:\n    secret:\n        data:\n            -   a: gen", "secret/2-new"},
      {"\xef\xbb\xbf"
       "data:\r\n  secret:\r\n    data:\r\n      - a: gen\r\n",
       "secret/2-new"},
      {"---\ndata:\n  secret:\n    data:\n      z:\n        data:\n          a: gen\n      b:\n    "
       "    data:\n...\n",
       "secret/z/new"},
  };
  for (const auto& [before, name] : layouts) {
    const std::string after = with_case(before);
    const auto kept =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    EXPECT_TRUE(after.ends_with(before.substr(kept))) << after;
    const GenerationPlan plan = plan_generation(after, "generators.yaml", {});
    const auto added = std::ranges::find(plan.cases, name, &PlannedCase::name);
    ASSERT_NE(added, plan.cases.end()) << after;
    EXPECT_EQ(added->rule->texts.at("in"), "1\n# 2\n");
  }
}

TEST(AddCase, RefusesWhereOtherCasesWouldChange) {
  EXPECT_THAT(error_of([] {
                with_case("data:\n  sample: &both\n    data:\n      a: gen\n  secret: *both\n");
              }),
              testing::HasSubstr("add this by hand"));
}

std::vector<std::string> mutants_of(std::string_view source, Syntax syntax) {
  std::vector<std::string> texts;
  for (const Mutation& mutation : find_mutations(source, syntax))
    texts.push_back(mutated(source, mutation));
  return texts;
}

TEST(Mutation, MakesTheUsualMistakes) {
  EXPECT_THAT(mutants_of("{ if (a < n + 1 && ok) f(); }", Syntax::cpp),
              UnorderedElementsAre("{ if (a <= n + 1 && ok) f(); }",
                                   "{ if (a < n + 0 && ok) f(); }", "{ if (a < n + 2 && ok) f(); }",
                                   "{ if (true && ok) f(); }", "{ if (a < n + 1 && true) f(); }"));
  EXPECT_THAT(
      mutants_of("long long a[1000]; { seen.clear(); }", Syntax::cpp),
      UnorderedElementsAre("int a[1000]; { seen.clear(); }", "long long a[900]; { seen.clear(); }",
                           "long long a[1000]; { ; }"));
  EXPECT_THAT(mutants_of("if a <= b or c:\n  pass\n", Syntax::python),
              UnorderedElementsAre("if a < b or c:\n  pass\n", "if False or c:\n  pass\n",
                                   "if a <= b or False:\n  pass\n"));
  EXPECT_THAT(mutants_of("{ long[] a = new long[n]; }", Syntax::java),
              IsSupersetOf({"{ long[] a = new long[(n) / 2]; }"}));
}

TEST(Mutation, LeavesTypesTextsAndCommentsAlone) {
  EXPECT_THAT(mutants_of("#include <map>\n// a < b\n{ map<int, vector<int>> m; cout << \"a < 1\" "
                         "<< '<'; /* + 1 */ }",
                         Syntax::cpp),
              ElementsAre());
  EXPECT_THAT(mutants_of("'''a < b'''  # c + 1\n", Syntax::python), ElementsAre());
}

TEST(Mutation, SurvivesAnyScrapOfSource) {
  const std::string source =
      "int a[N + 1]; int f() { if (g<int>(a) <= 1 || !b && (c)) return x ? 1LL : a[i - 1]; "
      "v.clear(); }";
  std::size_t made = 0;
  for (const Syntax syntax : {Syntax::cpp, Syntax::java, Syntax::python}) {
    for (std::size_t from = 0; from < source.size(); ++from) {
      for (std::size_t length = 0; length < 24; ++length) {
        for (const std::string& scrap :
             {source.substr(from, length), std::string(source).erase(from, length)}) {
          for (const Mutation& mutation : find_mutations(scrap, syntax)) {
            ASSERT_TRUE(mutation.begin < mutation.end && mutation.end <= scrap.size()) << scrap;
            ++made;
          }
        }
      }
    }
  }
  EXPECT_GT(made, 1000);
}

TEST(Cover, BeatsTakingTheWidestFirst) {
  // Input 0 closes the most holes, but 1 and 2 together close all.
  EXPECT_THAT(fewest_closing({{0, 1}, {0, 1}, {0, 2}, {0, 2}, {3, 1}, {4, 2}}), ElementsAre(1, 2));
  EXPECT_THAT(fewest_closing({}), ElementsAre());
}

}  // namespace
}  // namespace judge::test
