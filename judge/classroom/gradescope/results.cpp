#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback.hpp"
#include "render/evidence_parts.hpp"
#include "render/json.hpp"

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

Json package_tests_json(const Feedback& feedback) {
  Json tests = Json::array();
  for (const CaseResult& test : feedback.released) {
    tests.push_back(gradescope_test(test.name, test.passed(),
                                    paragraph("", describe(*test.verdict)) + explanation_of(test)));
  }
  if (feedback.hidden.empty()) return tests;
  std::string output = paragraph("", feedback.hidden_summary());
  for (const std::string& hint : feedback.hints) output += paragraph("Hint: ", hint);
  for (const GroupResult& group : feedback.groups) {
    output += fmt::format("{}: {}, score {:g}\n", group.name, describe(group.verdict), group.score);
  }
  const bool passed =
      std::ranges::count(feedback.hidden, Verdict::AC) == std::ssize(feedback.hidden);
  tests.push_back(gradescope_test("Hidden cases", passed, output));
  return tests;
}

// `counts` is false where --all-or-nothing took the points of the tests that passed.
Json assignment_tests_json(const Feedback& feedback, double scale, bool counts) {
  std::map<std::string, std::string> explanations;
  for (const CaseResult& test : feedback.released) explanations[test.name] = explanation_of(test);
  Json tests = Json::array();
  for (const TestSummary& test : feedback.tests) {
    Json json = gradescope_test(test.name, test.verdict == Verdict::AC,
                                paragraph("", describe(test.verdict)) + explanations[test.name] +
                                    paragraph("Hint: ", test.hint));
    json["score"] = counts ? to_hundredths(test.points * scale) : 0;
    json["max_score"] = to_hundredths(test.max_points * scale);
    tests.push_back(std::move(json));
  }
  return tests;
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
  const std::string output =
      paragraph("", work.result ? describe(work.result->verdict()) : "Not judged") +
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
