#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback.hpp"
#include "classroom/report/mark_sum.hpp"
#include "classroom/report/tests_outcome.hpp"
#include "render/evidence_parts.hpp"
#include "render/json.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

std::string paragraph(std::string_view heading, std::string_view text) {
  return trim(text).empty()
             ? ""
             : fmt::format("{}{}\n\n", heading, text.substr(0, text.find_last_not_of('\n') + 1));
}

Json gradescope_test(const std::string& name, bool passed, const std::string& output) {
  return {{"name", printable(name)},
          {"status", passed ? "passed" : "failed"},
          {"output", printable(trim(output))}};
}

std::string paragraphs_of(const std::vector<NamedExcerpt>& parts, bool shows_empty) {
  std::string text;
  for (const auto& [heading, content] : parts) {
    const bool is_empty = shows_empty && trim(content.text).empty();
    text += paragraph(heading + ":\n", is_empty ? "(nothing)" : content.text);
  }
  return text;
}

std::string explanation_of(const CaseResult& test) {
  std::string text = paragraph("", test.message) + paragraph("", test.team_message);
  if (!test.evidence) return text;
  const EvidenceParts parts = parts_of(*test.evidence);
  text += paragraphs_of(parts.opening, false);
  for (const auto& row : parts.rows) text += paragraphs_of(row, test.evidence->is_of_assignment());
  return text + paragraphs_of(parts.closing, false);
}

// The hints follow the last failure, so that none stands above an error.
void add_hints(Json& tests, const Feedback& feedback) {
  const auto last = std::find_if(tests.rbegin(), tests.rend(),
                                 [](const Json& test) { return test["status"] == "failed"; });
  if (last == tests.rend()) return;
  for (const std::string& hint : feedback.hints) {
    (*last)["output"].get_ref<std::string&>() += "\n\nHint: " + printable(trim(hint));
  }
}

Json hidden_cases_json(const Feedback& feedback) {
  std::string output = paragraph("", feedback.hidden_summary());
  std::string groups;
  for (const GroupResult& group : feedback.groups) {
    groups += fmt::format("{}: {}, score {}\n", group.name, describe(group.verdict),
                          figure_of(group.score, group.max_score));
  }
  output += paragraph("", groups);
  for (const std::string& rule : feedback.group_rules) output += paragraph("", rule);
  for (const std::string& advice : feedback.advice) output += paragraph("", advice);
  const bool passed =
      std::ranges::count(feedback.hidden, Verdict::AC) == std::ssize(feedback.hidden);
  return gradescope_test("Hidden cases", passed, output);
}

Json package_tests_json(const Feedback& feedback) {
  Json tests = Json::array();
  for (const CaseResult& test : feedback.released) {
    tests.push_back(gradescope_test(test.name, test.passed(),
                                    paragraph("", describe(*test.verdict)) + explanation_of(test)));
  }
  if (!feedback.hidden.empty()) tests.push_back(hidden_cases_json(feedback));
  add_hints(tests, feedback);
  return tests;
}

// `counts` is false where --all-or-nothing took the points of the tests that passed.
Json assignment_tests_json(Feedback feedback, double scale, bool counts) {
  std::map<std::string, std::string> explanations;
  for (const CaseResult& test : feedback.released) explanations[test.name] = explanation_of(test);
  // A hidden test's hint must not stand above an error that the student can see.
  std::ranges::stable_partition(feedback.tests, [](const auto& test) { return !test.is_hidden; });
  Json tests = Json::array();
  for (const TestSummary& test : feedback.tests) {
    const std::string_view verdict = test.advice.empty() ? describe(test.verdict) : test.advice;
    Json json = gradescope_test(test.name, test.verdict == Verdict::AC,
                                paragraph("", verdict) + explanations[test.name] +
                                    paragraph("", test.limit) + paragraph("Hint: ", test.hint));
    json["score"] = counts ? to_hundredths(test.points * scale) : 0;
    json["max_score"] = to_hundredths(test.max_points * scale);
    tests.push_back(std::move(json));
  }
  return tests;
}

std::string sum_paragraph(const Classroom& classroom, const Work& work) {
  if (!work.test_points) return "";
  const Problem& problem = classroom.problems.front();
  const std::optional<double> maximum = test_maximum_of(problem);
  std::vector<std::string> parts{"Tests: " + figure_of(work.test_points, maximum)};
  if (classroom.scale != 1) {
    parts[0] += ", scaled to " +
                figure_of(*work.test_points * classroom.scale, maximum.value() * classroom.scale);
  }
  parts.push_back(rule_for_tests(classroom, problem, work));
  if (const double by_hand = problem.assignment ? points_by_hand(*problem.assignment) : 0;
      by_hand > 0) {
    parts.push_back(fmt::format("The teacher gives up to {} more by hand",
                                mark_text(by_hand * classroom.scale)));
  }
  std::erase(parts, "");
  return paragraph("", join(parts, ". ") + ".");
}

}  // namespace

std::string autograder_text(const std::string& problem, const fs::path& file, bool as_json) {
  if (as_json)
    return json_text({{"name", problem}, {"format", "gradescope"}, {"file", file.native()}});
  return printable(fmt::format("{}: wrote {}; upload it to Gradescope as an autograder\n", problem,
                               file.native()));
}

std::string gradescope_results(const Classroom& classroom) {
  const Student& student = classroom.students.front();
  const Work& work = student.work.front();
  const Problem& problem = classroom.problems.front();
  const Feedback feedback = FeedbackRules(problem).feedback_on(work);
  // Points by hand and lateness are left to the service.
  const double score = to_hundredths(work.test_points.value_or(0) * classroom.scale);
  Json tests = problem.assignment ? assignment_tests_json(feedback, classroom.scale, score > 0)
                                  : package_tests_json(feedback);
  const TestsOutcome outcome = tests_outcome_of(classroom, student, 0);
  const std::string output =
      paragraph("", outcome.label) + paragraph("", outcome.note) + sum_paragraph(classroom, work) +
      paragraph("", work.result && !work.result->is_flawless() ? work.doubt : work.why_not_judged) +
      paragraph("", join(student.notes, "; ")) +
      paragraph("Compiler messages:\n", feedback.diagnostics);
  // The default format of "output" would render a student's markup.
  return json_text({{"score", score},
                    {"output", printable(trim(output))},
                    {"output_format", "text"},
                    {"test_output_format", "text"},
                    {"test_name_format", "text"},
                    {"stdout_visibility", "hidden"},
                    {"tests", std::move(tests)}});
}

}  // namespace judge
