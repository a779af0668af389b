#include "testdata/plan/plan.hpp"

#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

GenerationPlan plan_of(std::string_view yaml) {
  return plan_generation(yaml, "g.yaml", {{"n", "5"}});
}

/// `secret` is a flow map, such as {data: {a: gen}}.
GenerationPlan secret(const std::string& folder) {
  return plan_of("data:\n  secret: " + folder + "\n");
}

std::string refusal(const std::string& folder) {
  return error_of([&] { secret(folder); });
}

/// A link is shown as "name>original".
std::vector<std::string> names_in(const GenerationPlan& plan) {
  std::vector<std::string> names;
  names.reserve(plan.cases.size());
  for (const PlannedCase& planned : plan.cases) {
    names.push_back(planned.name +
                    (planned.original ? ">" + plan.cases[*planned.original].name : ""));
  }
  return names;
}

TEST(Plan, NumbersListedCasesWithOneCounterFromTheSamplesOn) {
  const auto names = names_in(plan_of(R"(
data:
  secret:
    data:
      - rand: {generate: "gen {seed}", count: 8}
  sample:
    data:
      - "": {in: 1}
      - ~: {in: 2}
)"));
  ASSERT_EQ(names.size(), 10);
  EXPECT_EQ(names[1], "sample/02");
  EXPECT_EQ(names[2], "secret/03-rand-1");
  EXPECT_EQ(names[9], "secret/10-rand-8");
}

TEST(Plan, NumbersFoldersWithinTheirParentAndSortsMaps) {
  EXPECT_THAT(
      names_in(secret("{data: [{x: {data: {b: g, a: g}}}, {c: g}, {y: {data: [{d: g}]}}]}")),
      ElementsAre("secret/1-x/a", "secret/1-x/b", "secret/1-c", "secret/2-y/2-d"));
}

TEST(Plan, PadsCountValuesOnlyWhenTheyAreConsecutive) {
  const auto counted = [](const std::string& count) {
    return names_in(secret("{data: {a: {generate: 'g {count}', count: " + count + "}}}"));
  };
  EXPECT_THAT(counted("9..=10"), ElementsAre("secret/a-09", "secret/a-10"));
  EXPECT_THAT(counted("-1..=0"), ElementsAre("secret/a--1", "secret/a-00"));
  EXPECT_THAT(counted("[10, 2]"), ElementsAre("secret/a-10", "secret/a-2"));
  EXPECT_THAT(counted("1"), ElementsAre("secret/a-1"));
  EXPECT_EQ(counted("5000").size(), 5000);
}

TEST(Plan, DerivesSeedsFromSaltCountAndCommand) {
  const GenerationPlan plan = secret(R"({data: [
    {a: {generate: "gen.py {seed}", count: 2}},
    {b: {generate: "gen.py {seed} {count}", count: [2]}},
    {c: {generate: " gen.py 10 {seed:2} ", random_salt: abc}}]})");
  EXPECT_EQ(plan.cases[0].seed, 217127397);
  EXPECT_EQ(plan.cases[1].seed, 572865363);
  EXPECT_EQ(plan.cases[2].seed, 1956039094);
  EXPECT_EQ(plan.cases[3].seed, 837143087);
}

TEST(Plan, SplitsCommandsAsAShellWouldButExpandsNothing) {
  const auto call =
      GeneratorCall::parse(R"(g 'a b' "c\"\d" e\ f '' $HOME -s{seed:07} {name}.in {seed:})");
  EXPECT_THAT(call.arguments_with(3),
              ElementsAre("a b", R"(c"\d)", "e f", "", "$HOME", "-s3", "testcase.in", "{seed:}"));
  EXPECT_EQ(secret("{data: {a: 'g {{n}} {{m}}'}}").cases[0].call->text, "g 5 {{m}}");
}

TEST(Plan, HandsSettingsDown) {
  const GenerationPlan plan = plan_of(R"(
solution: /a.cpp
retries: 3
data:
  secret:
    data:
      a: g
      b: {generate: g, solution: ~, retries: 1}
)");
  EXPECT_EQ(plan.cases[0].rule->settings.solution, "a.cpp");
  EXPECT_EQ(plan.cases[0].rule->settings.attempts, 3);
  EXPECT_EQ(plan.cases[1].rule->settings.solution, "");
  EXPECT_EQ(plan.cases[1].rule->settings.attempts, 1);
}

TEST(Plan, LinksIncludedCasesAndWantedDuplicates) {
  EXPECT_THAT(names_in(secret(R"({data: {
      g1: {data: {a: g, b: {in: x, count: 2}}},
      g2: {include: [a]},
      g3: {include: [g2, a]}}})")),
              ElementsAre("secret/g1/a", "secret/g1/b-1", "secret/g1/b-2>secret/g1/b-1",
                          "secret/g2/a>secret/g1/a", "secret/g3/a>secret/g1/a"));
}

TEST(Plan, KeepsInlineTextAndGroupSettingsAsWritten) {
  const GenerationPlan plan = plan_of(R"(
data:
  secret:
    test_group.yaml:
      output_validator_args: &args [float_tolerance, "1e-6"]  # why
      max_score: 100
    data:
      a: {in: 007, ans: "", yaml: {args: *args}}
)");
  EXPECT_EQ(plan.group_files.at("secret/test_group.yaml"),
            "output_validator_args: &args [float_tolerance, \"1e-6\"]  # why\nmax_score: 100\n");
  const auto& texts = plan.cases[0].rule->texts;
  EXPECT_EQ(texts.at("in"), "007\n");
  EXPECT_EQ(texts.at("ans"), "");
  EXPECT_EQ(texts.at("yaml"), "args:\n  - float_tolerance\n  - \"1e-6\"\n");
}

TEST(Plan, ReadsOlderSpellings) {
  const GenerationPlan plan = plan_of(R"(
visualizer: /visualizers/v.py
gitignore_generated: true
data:
  secret:
    type: directory
    testdata.yaml: {output_validator_flags: case_sensitive}
    data:
      a: manual/a.in
      b: {generate: g, hint: think, desc: big}
      c:
  invalid_inputs: {data: {d: {in: x}}}
)");
  EXPECT_THAT(plan.unknown_keys, ElementsAre());
  EXPECT_TRUE(plan.group_files.contains("secret/testdata.yaml"));
  EXPECT_EQ(plan.cases[0].rule->copy, "generators/manual/a");
  EXPECT_EQ(plan.cases[1].rule->texts.at("hint"), "think\n");
  EXPECT_TRUE(plan.cases[2].rule->is_manual);
  EXPECT_EQ(plan.cases[3].role, CaseRole::invalid_input);
}

TEST(Plan, NamesTheLineAndTheRemedyOfEachFault) {
  EXPECT_EQ(refusal("{data: {a: {genrate: g}}}"),
            "g.yaml:2: unknown key \"genrate\"; did you mean \"generate\"?");
  const std::pair<const char*, const char*> faults[] = {
      {"{data: {a: {in: x, cuont: 2}}}", "did you mean \"count\""},
      {"{data: {../a: g}}", "cannot be a name"},
      {"{data: {'': g}}", "without a name"},
      {"{data: {a: ../../bin/sh}}", "beneath generators/"},
      {"{data: {a: {copy: /etc/x}}}", "beneath generators/"},
      {"{solution: /../x}", "within the package"},
      {"{data: {a: {ans: 1}}}", "has no input"},
      {"{data: {a: 'g {seed} {seed:2}'}}", "only once"},
      {"{data: {a: 'g \"x'}}", "never closed"},
      {"{data: {a: {in: x, count: 0}}}", "count must be"},
      {"{data: {a: {in: x, count: [1, 1]}}}", "twice"},
      {"{data: {a: {in: x, count: 99999999999}}}", "limit of 100000 cases"},
      {"{data: {a: {in: x, count: 1}, a-1: g}}", "two cases named secret/a-1"},
      {"{data: [{a: g, count: 2}]}", "indent"},
      {"{data: {a: {in: x, in.download: {link: ans}}}}", "only to in or in.statement"},
      {"{data: {small: g, z: {include: [smal]}}}", "did you mean \"small\""},
      {"{data: {a: {in: x, count: 2}, z: {include: [a]}}}", "several"},
  };
  for (const auto& [folder, message] : faults) {
    EXPECT_THAT(refusal(folder), testing::AllOf(HasSubstr("g.yaml:2: "), HasSubstr(message)));
  }
  EXPECT_THAT(error_of([] { plan_of("data: {secrets: {}}"); }),
              HasSubstr("did you mean \"secret\""));
}

}  // namespace
}  // namespace judge::test
