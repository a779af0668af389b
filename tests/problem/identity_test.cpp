#include "problem/identity.hpp"

#include "support/folder.hpp"

namespace judge::test {
namespace {

using Change = std::function<void(Problem&)>;

std::string by_file_name(const fs::path& file) { return file.filename(); }

Problem problem_after(const Change& change) {
  Problem problem{.name = "p", .root = "/a", .cases = {{.name = "1", .input = "/a/1.in"}}};
  problem.groups.emplace_back();
  change(problem);
  return problem;
}

// Whether the change shows in the whole, in the rules and in the first case.
std::array<bool, 3> effects_of(const Change& change) {
  const Problem before = problem_after([](Problem&) {});
  const Problem after = problem_after(change);
  return {identity_of(before, by_file_name) != identity_of(after, by_file_name),
          identity_of_rules(before, by_file_name) != identity_of_rules(after, by_file_name),
          identity_of(before.cases[0], by_file_name) != identity_of(after.cases[0], by_file_name)};
}

TEST(ProblemIdentity, CoversWhatBearsOnAResultAndNotWhereItLies) {
  using Effects = std::array<bool, 3>;
  for (const Change& change : std::vector<Change>{
           [](Problem& p) { p.limits.validation_time *= 2; },
           [](Problem& p) { p.limits.errors_count_as_output = true; },
           [](Problem& p) { p.allows_file_writing = false; },
           [](Problem& p) { p.output_file = "out.txt"; },
           [](Problem& p) { p.output_validators.push_back({{.companions = {"testlib.h"}}}); }}) {
    EXPECT_EQ(effects_of(change), (Effects{true, true, false}));
  }
  EXPECT_EQ(effects_of([](Problem& p) { p.cases[0].arguments = {"-v"}; }),
            (Effects{true, false, true}));
  for (const Change& change : std::vector<Change>{
           [](Problem& p) { p.cases[0].points = 3; }, [](Problem& p) { p.cases.emplace_back(); },
           [](Problem& p) { p.groups[0].verdict_rule = VerdictRule::always_accept; },
           [](Problem& p) { p.languages = {"c"}; }}) {
    EXPECT_EQ(effects_of(change), (Effects{true, false, false}));
  }
  EXPECT_EQ(effects_of([](Problem& p) {
              p.root = "/b";
              p.format = "legacy";
              p.layout.submissions_folder = "/b/submissions";
              p.cases[0].input = "/b/1.in";
            }),
            (Effects{false, false, false}));
}

}  // namespace
}  // namespace judge::test
