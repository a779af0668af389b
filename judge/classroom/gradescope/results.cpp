#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback.hpp"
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

Json released_test_json(const CaseResult& test) {
  std::string output = paragraph("", describe(*test.verdict)) + paragraph("", test.message) +
                       paragraph("", test.team_message);
  if (const auto& evidence = test.evidence) {
    output += paragraph("Input:\n", evidence->input.text) +
              paragraph("Expected:\n", evidence->expected.text) +
              paragraph("Output:\n", evidence->actual.text) +
              paragraph("Exchange:\n", evidence->transcript) +
              paragraph("Standard error:\n", evidence->errors);
  }
  return gradescope_test(test.name, test.passed(), output);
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
  const Feedback feedback =
      work.result ? FeedbackRules(classroom.problems.front()).feedback_on(work) : Feedback();
  Json tests = Json::array();
  for (const CaseResult& test : feedback.released) tests.push_back(released_test_json(test));
  if (!feedback.hidden.empty()) {
    std::string output = paragraph("", feedback.hidden_summary());
    for (const std::string& hint : feedback.hints) output += paragraph("Hint: ", hint);
    for (const GroupResult& group : feedback.groups) {
      output +=
          fmt::format("{}: {}, score {:g}\n", group.name, describe(group.verdict), group.score);
    }
    const bool passed = feedback.hidden.size() == 1 && feedback.hidden.contains(Verdict::AC);
    tests.push_back(gradescope_test("Hidden cases", passed, output));
  }
  const std::string output =
      paragraph("", work.result ? describe(work.result->verdict()) : "Not judged") +
      paragraph("", work.result && !work.result->is_flawless() ? work.doubt : work.why_not_judged) +
      paragraph("", join(student.notes, "; ")) +
      paragraph("Compiler messages:\n", feedback.diagnostics);
  // The default format of "output" would render a student's markup.
  return json_text({{"score", student.score.value_or(0)},
                    {"output", printable(trim(output))},
                    {"output_format", "text"},
                    {"test_output_format", "text"},
                    {"test_name_format", "text"},
                    {"stdout_visibility", "hidden"},
                    {"tests", std::move(tests)}});
}

}  // namespace judge
