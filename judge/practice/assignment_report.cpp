#include "practice/assignment_report.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "render/evidence.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

constexpr std::size_t most_failures_in_detail = 3;

std::string earned_of(const CaseResult& test) {
  return (test.points ? points_figure(*test.points) : "?") + "/" +
         points_figure(test.max_points.value_or(0));
}

std::string test_table(const std::vector<CaseResult>& tests, const Terminal& terminal) {
  constexpr std::size_t verdict_and_time = 14;
  constexpr std::size_t least_room = 12;
  std::size_t name_width = 0;
  std::size_t points_width = 0;
  for (const CaseResult& test : tests) {
    name_width = std::max(name_width, columns_of(printable(test.name)));
    points_width = std::max(points_width, earned_of(test).size() + 1);
  }
  const std::size_t fixed = verdict_and_time + points_width;
  const std::size_t room = std::max(terminal.width, fixed + least_room) - fixed;
  name_width = std::min(name_width, room);
  std::string table;
  for (const CaseResult& test : tests) {
    table += fmt::format("{} {} {:>{}} {:>8}", terminal.paint(test.verdict.value_or(Verdict::JE)),
                         pad(test.name, name_width), earned_of(test), points_width,
                         test.cpu > Seconds() ? to_string(test.cpu) : "-");
    if (test.failed() && room >= name_width + least_room)
      table += "  " + terminal.paint(Colour::dim, fit(test.message, room - name_width - 2));
    table += '\n';
  }
  return table;
}

std::string total_of(const RunResult& run, const Terminal& terminal) {
  const SubmissionResult& result = run.submission;
  const std::string why_none = run.doubt.empty()
                                   ? "the judge failed, through no fault of the submission"
                                   : printable(run.doubt);
  const std::string points = result.score
                                 ? fmt::format("{} of {}", points_figure(*result.score),
                                               count_of_points(result.max_score.value_or(0)))
                                 : "No mark: " + why_none;
  std::string text = terminal.paint(colour_of(result.verdict), points);
  const Assignment& assignment = *run.problem.assignment;
  if (!assignment.manual.empty() && result.score) {
    std::vector<std::string> headings;
    headings.reserve(assignment.manual.size());
    for (const ManualItem& item : assignment.manual) headings.push_back(item.heading);
    text += fmt::format(", and {} more to be given by hand ({})",
                        points_figure(points_by_hand(assignment)),
                        fit(join(headings, ", "), terminal.width));
  }
  const std::string counts = fmt::format(
      "{} of {} passed; sandbox: {}", std::ranges::count_if(result.cases, &CaseResult::passed),
      count_of(result.cases.size(), "test"), to_string(run.tier));
  return '\n' + text + '\n' + terminal.paint(Colour::dim, counts) + '\n';
}

std::string test_in_detail(const RunResult& run, const CaseResult& result,
                           const Terminal& terminal) {
  const TestCase& test = *run.case_of(result);
  const Verdict verdict = result.verdict.value_or(Verdict::JE);
  std::string text = fmt::format(
      "\n{}{}: {}\n", terminal.paint(Colour::bold, "== " + fit(test.name, terminal.width)),
      test.full_feedback ? "" : " (hidden)", terminal.paint(colour_of(verdict), describe(verdict)));
  const bool is_repeated = result.evidence && trim(result.evidence->report) == trim(result.message);
  if (!result.message.empty() && !is_repeated) text += printable(trim(result.message)) + '\n';
  if (result.evidence) text += format_test_evidence(*result.evidence, terminal);
  if (result.failed() && !test.hint.empty())
    text += '\n' + terminal.paint(Colour::bold, "Hint: ") + printable(trim(test.hint)) + '\n';
  return text;
}

// A program that does not build or a suite that does not start fails many tests in one way.
std::vector<const CaseResult*> distinct_failures(const RunResult& run) {
  std::set<std::pair<std::string_view, std::string_view>> said;
  std::vector<const CaseResult*> failures;
  for (const CaseResult* failure : run.failures()) {
    const bool has_run = failure->verdict != Verdict::CE && failure->verdict != Verdict::JE;
    const bool is_of_suite = run.case_of(*failure)->as<SuiteTest>() != nullptr && failure->evidence;
    const std::string_view place = is_of_suite ? failure->evidence->invocation : failure->name;
    if (said.emplace(failure->message, has_run ? place : "").second) failures.push_back(failure);
  }
  return failures;
}

}  // namespace

std::string format_assignment_run(const RunResult& run, const Terminal& terminal) {
  const std::vector<CaseResult>& tests = run.submission.cases;
  std::string text = test_table(tests, terminal) + total_of(run, terminal);
  if (tests.size() == 1 && (tests.front().evidence || tests.front().failed()))
    return text + test_in_detail(run, tests.front(), terminal);
  const std::vector<const CaseResult*> failures = distinct_failures(run);
  const std::size_t shown =
      run.shows_all ? failures.size() : std::min(failures.size(), most_failures_in_detail);
  for (std::size_t index = 0; index < shown; ++index)
    text += test_in_detail(run, *failures[index], terminal);
  if (shown == failures.size()) return text;
  return text + '\n' +
         terminal.paint(Colour::dim, fmt::format("And {} more; --case NAME shows one, --all each.",
                                                 failures.size() - shown)) +
         '\n';
}

}  // namespace judge
