#include "judging/assignment/checks/checks.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judging/assignment/checks/memory.hpp"
#include "judging/assignment/checks/names/name_finder.hpp"
#include "judging/assignment/checks/warnings.hpp"
#include "problem/identity.hpp"

namespace judge {
namespace {

NameFinder name_finder_for(const OwnCode& code) {
  return {code.own, code.provided, syntax_of(code.unit.language)};
}

std::optional<CheckFailure> check_forbidden(const OwnCode& code, const Words& names) {
  const NameFinder finder = name_finder_for(code);
  std::optional<CheckFailure> failure;
  for (const std::string& name : names) {
    const auto use = finder.find(name);
    if (!use) continue;
    const std::string what = fmt::format("`{}` is not allowed in this assignment", name);
    if (!failure) failure = {fmt::format("{}: {}", code.place(use->file, use->line), what)};
    failure->report += fmt::format("{}:\n  {}\n", what, code.quoted_line(use->file, use->line));
  }
  return failure;
}

std::optional<CheckFailure> check_required(const OwnCode& code, Words names) {
  const NameFinder finder = name_finder_for(code);
  std::erase_if(names,
                [&](const std::string& name) { return finder.find(name) || finder.defines(name); });
  if (names.empty()) return std::nullopt;
  return CheckFailure{fmt::format("the code must use `{}`, and does not", join(names, "` and `")),
                      "A name in a comment, a string or an import does not count as a use.\n"};
}

std::optional<CheckFailure> failure_of(const CheckContext& context) {
  const CheckTest& check = *context.check.as<CheckTest>();
  switch (check.kind) {
    case CheckTest::Kind::memory:
      return check_memory(context);
    case CheckTest::Kind::warnings:
      return check_warnings(context);
    case CheckTest::Kind::forbid:
      return check_forbidden(context.code, check.names);
    case CheckTest::Kind::require:
      break;
  }
  return check_required(context.code, check.names);
}

CaseResult check_result(const std::optional<CheckFailure>& failure, const CaseOptions& options) {
  if (!failure) return {.verdict = Verdict::AC};
  CaseResult result{.verdict = Verdict::WA, .message = failure->message};
  if (options.evidence) result.evidence = Evidence{.report = failure->report};
  return result;
}

// The other tests' programs stand for the compiler and the headers. What a result may say depends
// on which tests are visible, and it may name one.
std::string key_of_check(const CheckContext& context) {
  CaseJudge& case_judge = context.builds.case_judge();
  Key key("check 1");
  key.add("check", identity_of(context.check, by_content(context.engine.cache)))
      .add("visible", context.check.full_feedback ? "yes" : "no");
  for (const auto& [name, text] : context.code.own) {
    key.add("file", context.code.place(name, 0)).add("text", sha256(text));
  }
  for (const auto& [test, result] : context.others) {
    key.add("test",
            case_judge.key_of(*context.builds.for_test(*test).program, *test, context.options))
        .add(test->full_feedback ? "visible" : "hidden", test->name)
        .add("verdict", result->verdict ? to_string(*result->verdict) : "");
  }
  return key.digest();
}

std::vector<JudgedTest> built_tests(SubmissionBuilds& builds,
                                    std::span<const std::optional<CaseResult>> results) {
  std::vector<JudgedTest> tests;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const TestCase& test = builds.case_judge().problem().cases[index];
    if (results[index] && builds.for_test(test).program) tests.push_back({&test, &*results[index]});
  }
  std::ranges::stable_partition(tests,
                                [](const JudgedTest& one) { return one.test->full_feedback; });
  return tests;
}

}  // namespace

CaseResult judge_check(Engine& engine, SubmissionBuilds& builds, const TestCase& check,
                       std::span<const std::optional<CaseResult>> results,
                       const JudgeOptions& options) {
  // A test with no points may be passed by anything, so it counts only where all are such.
  const std::vector<TestCase>& tests = builds.case_judge().problem().cases;
  const bool has_points = std::ranges::any_of(
      tests, [](const TestCase& test) { return !test.as<CheckTest>() && test.points > 0; });
  const auto some_test_got = [&](Verdict verdict) {
    for (std::size_t index = 0; index < tests.size(); ++index) {
      const bool counts = tests[index].points > 0 || !has_points;
      if (counts && results[index] && results[index]->verdict == verdict) return true;
    }
    return false;
  };
  if (!some_test_got(Verdict::AC)) {
    if (some_test_got(Verdict::JE)) throw Error("it depends on tests that could not be judged");
    return check_result(
        CheckFailure{"this counts only once the submission earns points on some other test",
                     "A program that does nothing would otherwise earn these points.\n"},
        options.each_case);
  }
  const OwnCode code = own_code_of(engine.toolchain, builds.request());
  const std::vector<JudgedTest> others = built_tests(builds, results);
  const CheckContext context{engine, builds, check, code, others, options.each_case};
  return recall_or_judge(
      options, [&] { return key_of_check(context); },
      [&] { return check_result(failure_of(context), options.each_case); });
}

}  // namespace judge
