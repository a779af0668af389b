#include "setting/export/report.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace judge {
namespace {

Json json_of_export(const ExportResult& result) {
  return {{"name", result.problem},       {"format", to_string(result.form)},
          {"file", result.file.native()}, {"cases", result.cases},
          {"files", result.files},        {"bytes", result.size.count},
          {"warnings", result.warnings}};
}

std::string summary_of_exported(const ExportedProblem& problem) {
  if (!problem.failure.empty()) return "left out";
  if (problem.form == PackageForm::handout) {
    return fmt::format("{}, {}", count_of(problem.cases, "sample"),
                       count_of(problem.files, "file"));
  }
  return fmt::format("{} form, {}", to_string(problem.form), count_of(problem.cases, "case"));
}

}  // namespace

std::string format_export(const ExportResult& result) {
  if (result.form == PackageForm::handout) {
    return printable(fmt::format("{}: wrote {} (handout, {}, {})\n", result.problem,
                                 result.file.native(), count_of(result.cases, "visible test"),
                                 to_string(result.size)));
  }
  return printable(fmt::format("{}: wrote {} ({} form, {}, {})\n", result.problem,
                               result.file.native(), to_string(result.form),
                               count_of(result.cases, "case"), to_string(result.size)));
}

std::string format_export_json(const ExportResult& result) {
  return json_text(json_of_export(result));
}

std::string format_export(const ExportedContest& contest) {
  std::string text;
  for (const ExportedProblem& problem : contest.problems) {
    text += fmt::format("{}: {}\n", labelled(problem.label, problem.problem),
                        summary_of_exported(problem));
  }
  const std::size_t written = contest.written();
  if (written == 0) return printable(text + "Wrote nothing\n");
  return printable(
      fmt::format("{}Wrote {}: {}{}\n", text, contest.out.native(),
                  written < contest.problems.size() ? fmt::format("{} of ", written) : "",
                  count_of(contest.problems.size(), "problem")));
}

std::string format_export_json(const ExportedContest& contest) {
  Json problems = Json::array();
  for (const ExportedProblem& problem : contest.problems) {
    Json json = problem.failure.empty()
                    ? json_of_export(problem)
                    : Json{{"name", problem.problem}, {"error", problem.failure}};
    if (problem.file.empty()) {
      json.erase("file");
      json.erase("bytes");
    }
    json["label"] = problem.label;
    json["ok"] = problem.failure.empty();
    problems.push_back(std::move(json));
  }
  return json_text({{"name", contest.name},
                    {"file", contest.written() > 0 ? Json(contest.out.native()) : Json()},
                    {"problems", problems},
                    {"warnings", contest.warnings}});
}

}  // namespace judge
