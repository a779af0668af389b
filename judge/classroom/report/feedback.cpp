#include "classroom/report/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "judging/compare.hpp"

namespace judge {
namespace {

void add_hint(Feedback& feedback, const std::string& hint) {
  constexpr std::size_t most_hints = 5;
  if (trim(hint).empty() || feedback.hints.size() == most_hints) return;
  if (std::ranges::count(feedback.hints, hint) == 0) feedback.hints.push_back(hint);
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

}  // namespace

std::string Feedback::hidden_summary() const {
  std::size_t total = 0;
  std::vector<std::string> failures;
  for (const auto& [verdict, count] : hidden) {
    total += count;
    if (verdict != Verdict::AC)
      failures.push_back(fmt::format("{} {}", count, lowercase(describe(verdict))));
  }
  if (total == 0) return "";
  return fmt::format("{} of {} passed{}", hidden.contains(Verdict::AC) ? hidden.at(Verdict::AC) : 0,
                     count_of(total, "hidden case"),
                     failures.empty() ? "" : " (" + join(failures, ", ") + ")");
}

FeedbackRules::FeedbackRules(const Problem& problem) : problem_(problem), hidden_code_(problem) {
  for (const TestCase& test : problem.cases) cases_[test.name] = &test;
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
  SubmissionResult result = work.result->load();
  Feedback feedback{.diagnostics = result.diagnostics, .groups = result.groups};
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
      ++feedback.hidden[*judged.verdict];
    }
  }
  return feedback;
}

}  // namespace judge
