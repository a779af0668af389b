#include "classroom/report/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "classroom/leading_failures.hpp"
#include "classroom/report/advice.hpp"
#include "judging/compare.hpp"

namespace judge {
namespace {

void add_hint(Feedback& feedback, const std::string& hint) {
  constexpr std::size_t most_hints = 5;
  if (trim(hint).empty() || feedback.hints.size() == most_hints) return;
  if (std::ranges::count(feedback.hints, hint) == 0) feedback.hints.push_back(hint);
}

// A failure that the student can see says more than advice on its like.
bool needs_advice(const Feedback& feedback, Verdict verdict) {
  return std::ranges::count(feedback.released, verdict, &CaseResult::verdict) == 0;
}

Excerpt excerpt_if_any(const std::optional<fs::path>& file) {
  return file ? excerpt_of(FileReader::text(*file)) : Excerpt{.text = "(not shown)"};
}

// A package may show its solvers other files than those that a case is judged by.
void keep_to_shown_files(CaseResult& result, const TestCase& test, bool is_dialogue) {
  const bool shows_input = test.shown.input == test.input;
  const bool shows_answer = test.shown.answer == test.answer;
  // In a dialogue the program never reads the input file, so it cannot repeat it.
  const bool may_repeat_input = !shows_input && !is_dialogue;
  if (may_repeat_input || (!shows_answer && result.verdict == Verdict::WA)) result.message.clear();
  if (may_repeat_input) result.team_message.clear();
  if (!result.evidence || (shows_input && shows_answer)) return;
  Evidence& evidence = *result.evidence;
  evidence.picture.reset();
  evidence.input = excerpt_if_any(test.shown.input ? test.shown.input : test.shown.interaction);
  evidence.expected = excerpt_if_any(test.shown.answer);
  evidence.actual.mark.reset();
  if (may_repeat_input) {
    evidence.actual = excerpt_if_any(std::nullopt);
    evidence.errors.clear();
  }
}

// A module that cannot be imported fails every test with one traceback.
void refer_to_earlier(std::string& report, const std::string& place,
                      std::map<std::string, std::string>& places) {
  if (std::ranges::count(report, '\n') < 3) return;
  const auto [first, is_new] = places.emplace(report, place);
  if (!is_new) report = "The same as " + first->second;
}

}  // namespace

std::string Feedback::hidden_summary() const {
  if (hidden.empty()) return "";
  std::vector<std::string> failures;
  for (const Verdict verdict : std::set(hidden.begin(), hidden.end())) {
    if (verdict == Verdict::AC) continue;
    failures.push_back(
        fmt::format("{} {}", std::ranges::count(hidden, verdict), lowercase(describe(verdict))));
  }
  return fmt::format("{} of {} passed{}", std::ranges::count(hidden, Verdict::AC),
                     count_of(hidden.size(), "hidden case"),
                     failures.empty() ? "" : " (" + join(failures, ", ") + ")");
}

FeedbackRules::FeedbackRules(const Problem& problem)
    : problem_(problem),
      hidden_code_(problem.assignment ? HiddenCode(Problem()) : HiddenCode(problem)) {
  for (const TestCase& test : problem.cases) {
    cases_[test.name] = &test;
    const auto* suite = test.as<SuiteTest>();
    if (suite != nullptr && !test.full_feedback) hidden_suites_.insert(suite->suite_name);
  }
}

Feedback FeedbackRules::on_assignment(SubmissionResult result) const {
  Feedback feedback{.diagnostics = result.diagnostics};
  std::map<std::string, std::string> reports{{result.diagnostics, "the compiler's messages above"}};
  // Then the compiler's messages are the whole story, and a hint would lead away from them.
  const bool is_unbuilt =
      !result.diagnostics.empty() &&
      std::ranges::all_of(result.cases,
                          [&](const CaseResult& one) {
                            return one.verdict == Verdict::CE ||
                                   cases_.at(one.name)->as<CheckTest>() != nullptr;
                          }) &&
      std::ranges::count(result.cases, Verdict::CE, &CaseResult::verdict) > 0;
  const auto needs_help = [&](Verdict verdict) {
    return verdict != Verdict::AC && !(is_unbuilt && verdict == Verdict::CE);
  };
  for (CaseResult& judged : result.cases) {
    const TestCase& test = *cases_.at(judged.name);
    const Verdict verdict = judged.verdict.value();
    feedback.tests.push_back({.name = test.name,
                              .verdict = verdict,
                              .points = judged.points.value_or(0),
                              .max_points = test.points,
                              .is_hidden = !test.full_feedback,
                              .limit = limit_passed(problem_, test, verdict),
                              .hint = needs_help(verdict) ? test.hint : ""});
    if (!judged.failed() || !test.full_feedback) continue;
    // The compiler quotes any test of a suite's file, released or not.
    const auto* suite = test.as<SuiteTest>();
    if (suite && judged.verdict == Verdict::CE && hidden_suites_.contains(suite->suite_name))
      continue;
    // A checker's own message is for the jury.
    if (test.as<RunTest>() && judged.verdict == Verdict::WA && !problem_.deciders().empty())
      judged.message.clear();
    judged.would_pass_with.clear();
    if (judged.evidence) refer_to_earlier(judged.evidence->report, "for " + test.name, reports);
    feedback.released.push_back(std::move(judged));
  }
  for (TestSummary& test : feedback.tests) {
    if (!needs_help(test.verdict) || !needs_advice(feedback, test.verdict)) continue;
    test.advice = advice_on(*cases_.at(test.name), test.verdict);
    if (std::ranges::count(feedback.advice, test.advice) == 0)
      feedback.advice.push_back(test.advice);
  }
  return feedback;
}

CaseResult FeedbackRules::as_released(CaseResult judged, const TestCase& test,
                                      const LineSet& own) const {
  const bool is_validators = judged.verdict == Verdict::AC || judged.verdict == Verdict::WA;
  if (is_validators && !problem_.deciders().empty()) judged.message.clear();
  keep_to_shown_files(judged, test, problem_.is_dialogue());
  if (hidden_code_.empty()) return judged;
  if (!is_validators) judged.message = hidden_code_.without_quotations(judged.message, own);
  if (auto& evidence = judged.evidence) {
    evidence->errors = hidden_code_.without_quotations(evidence->errors, own);
    LineSet known = own;
    known.add(evidence->input.text);
    known.add(evidence->expected.text);
    evidence->transcript = hidden_code_.without_lines(evidence->transcript, known);
    const std::string output = hidden_code_.without_lines(evidence->actual.text, known);
    if (output != evidence->actual.text) {
      evidence->actual = {.text = output, .first_line = evidence->actual.first_line};
      evidence->picture.reset();
      judged.message.clear();
      judged.team_message.clear();
    }
  }
  return judged;
}

Feedback FeedbackRules::feedback_on(const Work& work) const {
  if (work.kept_feedback) return decode<Feedback>(read_file(*work.kept_feedback, gib(4))).value();
  if (!work.result || work.status == Status::judge_error) return {};
  SubmissionResult result = with_leading_evidence(work.result->load(), problem_);
  if (problem_.assignment) return on_assignment(std::move(result));
  Feedback feedback{.diagnostics = result.diagnostics,
                    .groups = result.groups,
                    .group_rules = group_rules_behind(problem_, result.groups)};
  std::map<Verdict, const TestCase*> hidden_failures;
  LineSet own;
  if (!hidden_code_.empty()) {
    for (const std::string& name : work.files) own.add(read_file(work.folder / name));
    feedback.diagnostics = hidden_code_.without_values(result.diagnostics, own);
  }
  for (CaseResult& judged : result.cases) {
    if (!judged.verdict) continue;
    const auto found = cases_.find(judged.name);
    // What is not among the cases is a static validation, which sees the source alone.
    const TestCase* test = found == cases_.end() ? nullptr : found->second;
    if (judged.failed()) add_hint(feedback, test != nullptr ? test->hint : judged.team_message);
    if (test != nullptr && test->full_feedback) {
      feedback.released.push_back(as_released(std::move(judged), *test, own));
    } else {
      feedback.hidden.push_back(*judged.verdict);
      if (test != nullptr && judged.failed()) hidden_failures.emplace(*judged.verdict, test);
    }
  }
  for (const auto& [verdict, test] : hidden_failures) {
    if (!needs_advice(feedback, verdict)) continue;
    const std::string limit = limit_passed(problem_, *test, verdict);
    feedback.advice.push_back(advice_on(*test, verdict) + (limit.empty() ? "" : " " + limit + "."));
  }
  std::ranges::sort(feedback.hidden);
  return feedback;
}

std::vector<Feedback> feedback_for(const Student& student, std::span<const FeedbackRules> rules) {
  std::vector<Feedback> feedback;
  feedback.reserve(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    feedback.push_back(rules[i].feedback_on(student.work[i]));
  }
  return feedback;
}

}  // namespace judge
