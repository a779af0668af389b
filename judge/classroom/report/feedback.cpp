#include "classroom/report/feedback.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "judging/compare.hpp"
#include "render/html/page.hpp"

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

std::string released_case_html(const CaseResult& test) {
  std::string markup =
      fmt::format("<h3>{} {}</h3>\n", escape_html(test.name), badge_html(*test.verdict));
  for (const std::string& text : {test.message, test.team_message}) {
    if (!text.empty()) markup += "<p>" + escape_html(text) + "</p>\n";
  }
  return test.evidence ? markup + evidence_html(*test.evidence) : markup;
}

std::string feedback_body_html(const Feedback& feedback) {
  std::string markup = block_html("Compiler messages", feedback.diagnostics);
  if (!feedback.hidden.empty())
    markup += "<p>" + escape_html(feedback.hidden_summary()) + ".</p>\n";
  for (const std::string& hint : feedback.hints) {
    markup += "<p><b>Hint:</b> " + escape_html(hint) + "</p>\n";
  }
  markup += groups_html(feedback.groups);
  for (const CaseResult& test : feedback.released) markup += released_case_html(test);
  return markup;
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

std::string student_header_html(const Classroom& classroom, const Student& student,
                                std::string_view subtitle) {
  const std::string out_of = classroom.maximum ? " / " + mark_text(classroom.maximum) : "";
  return fmt::format(
      "<header><div><h1 dir=\"auto\">{}</h1><div class=\"soft\">{}{}</div></div>"
      "<div class=\"mark\">{}<small>{}</small></div></header>\n",
      escape_html(student.full_name.value_or(student.name)), escape_html(subtitle),
      student.late ? " &middot; handed in late" : "", mark_text(student.score),
      student.score ? out_of : "No mark yet");
}

std::string work_heading_html(const Classroom& classroom, const Student& student,
                              std::size_t problem) {
  const Work& work = student.work[problem];
  std::string heading = "<h2>";
  if (student.work.size() > 1) {
    heading += escape_html(classroom.problems[problem].name) +
               (work.mark ? ": " + mark_text(work.mark) + " " : " ");
  }
  if (const auto verdict = work.verdict()) return heading + badge_html(*verdict) + "</h2>\n";
  return heading + "<span class=\"badge v-\">Not judged</span></h2>\n<p>The reason: " +
         escape_html(work.trouble) + ".</p>\n";
}

std::string feedback_html(const Classroom& classroom, std::span<const FeedbackRules> rules,
                          const Student& student) {
  std::string body = student_header_html(classroom, student, classroom.title());
  for (std::size_t i = 0; i < student.work.size(); ++i) {
    const Work& work = student.work[i];
    body += "<section>" + work_heading_html(classroom, student, i);
    if (work.status == Status::judge_error) {
      body += "<p>The judge could not finish. This is not your fault.</p>\n";
    } else if (work.result) {
      body += "<p class=\"soft\">Judged: " + escape_html(join(work.files, ", ")) + "</p>\n" +
              feedback_body_html(rules[i].feedback_on(work));
    }
    body += "</section>\n";
  }
  if (!student.notes.empty()) {
    body +=
        "<p class=\"soft\">About your files: " + escape_html(join(student.notes, "; ")) + ".</p>\n";
  }
  return plain_page(classroom.title() + ": " + student.name, body);
}

}  // namespace judge
