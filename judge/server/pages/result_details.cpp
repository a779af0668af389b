#include "server/pages/result_details.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "server/web/attempts.hpp"

namespace judge::server {
namespace {

constexpr std::string_view cells_partial =
#include "server/pages/embedded/cells.html.inc"
    ;
constexpr std::string_view details_partial =
#include "server/pages/embedded/details.html.inc"
    ;

// A sign beside the colour, for those who cannot tell red from green.
Json cell_view(const std::string& name, std::optional<Verdict> verdict) {
  const std::string letter{verdict ? verdict_letter(*verdict) : '-'};
  return {{"name", name},
          {"letter", letter},
          {"sign", !verdict                 ? ""
                   : verdict == Verdict::AC ? "\u2713"
                                            : letter},
          {"label", verdict ? describe(*verdict) : "not judged"}};
}

Json judged_cells(const Problem* problem, const SubmissionResult& result) {
  Json view;
  std::set<std::string_view> judged;
  for (const CaseResult& test : result.cases) {
    judged.insert(test.name);
    view["all"].push_back(cell_view(test.name, test.verdict));
  }
  if (problem == nullptr || result.cases.empty()) return view;
  for (const TestCase& test : problem->cases) {
    if (!judged.contains(test.name)) view["all"].push_back(cell_view(test.name, std::nullopt));
  }
  return view;
}

std::string totals_text(const SubmissionResult& result, std::size_t count) {
  const std::vector<CaseResult>& cases = result.cases;
  if (cases.empty()) return "";
  const std::string usage =
      fmt::format("{} and {}", to_string(std::ranges::max(cases, {}, &CaseResult::cpu).cpu),
                  to_string(std::ranges::max(cases, {}, &CaseResult::peak_memory).peak_memory));
  if (count == 0) return "It took " + usage + ".";
  return fmt::format("{} of {} passed, in at most {}.",
                     std::ranges::count_if(cases, &CaseResult::passed), count_of(count, "case"),
                     usage);
}

Json explanation_view(const Explanation& explanation) {
  return {{"test", explanation.test},
          {"summary", explanation.summary()},
          {"line", explanation.line},
          {"code", trim(explanation.code)},
          {"callers", explanation.callers}};
}

void add_trial(Json& view, const Judgement& judgement) {
  const CaseResult& run = judgement.result->cases.front();
  const Evidence evidence = run.evidence.value_or(Evidence());
  if (!run.failed()) view["badge"] = {{"letter", "-"}, {"verdict", "Ran to its end"}};
  view["totals"] = (run.failed() ? run.message + ". " : "") + totals_text(*judgement.result, 0);
  const bool has_printed = !trim(judgement.own_output + evidence.transcript).empty();
  for (const Json& block : {block_view("Output", has_printed ? judgement.own_output : "(nothing)"),
                            block_view("The exchange", evidence.transcript),
                            block_view("Standard error", evidence.errors)}) {
    if (!block.is_null()) view["outputs"].push_back(block);
  }
}

void add_cases(Json& view, const Problem* problem, const SubmissionResult& result) {
  std::vector<TestRow> rows;
  for (const CaseResult& test : result.cases) {
    if (test.max_points)
      rows.push_back(
          {test.name, test.verdict.value_or(Verdict::JE), test.points, *test.max_points});
    if (test.failed() && test.evidence) view["failures"].push_back(case_view(test));
  }
  view["tests"] = tests_view(rows);
  view["groups"] = rows.empty() ? groups_view(result.groups) : Json();
  view["cells"] = judged_cells(problem, result);
  if (!result.cases.empty()) view["totals"] = totals_text(result, view["cells"]["all"].size());
}

}  // namespace

Partials details_partials(Partials own) {
  own.emplace("cells", cells_partial);
  own.emplace("details", details_partial);
  return own;
}

Json cells_view(const Problem& problem, const LiveProgress& progress) {
  Json view;
  for (const TestCase& test : problem.cases) {
    const auto found = progress.cases.find(test.name);
    view["all"].push_back(
        cell_view(test.name, found == progress.cases.end() ? std::nullopt : found->second));
  }
  return view;
}

Json details_view(const Problem* problem, const Submission& submission,
                  const Judgement& judgement) {
  Json view{
      {"badge", outcome_view(submission)},
      {"score", submission.is_trial ? "" : tests_figure(submission)},
      {"reason", judgement.why_not_judged},
      {"judge_error", block_view("What went wrong", judgement.judge_error)},
      {"explanation", judgement.explanation ? explanation_view(*judgement.explanation) : Json()},
      {"advice", judgement.advice},
      {"notes", join(judgement.notes, "; ")}};
  for (const char* part :
       {"diagnostics", "cells", "totals", "groups", "tests", "outputs", "failures"})
    view[part] = nullptr;
  if (!judgement.result) return view;
  view["diagnostics"] = block_view("Compiler messages", judgement.result->diagnostics);
  if (!submission.is_trial) {
    add_cases(view, problem, *judgement.result);
  } else if (!judgement.result->cases.empty()) {
    add_trial(view, judgement);
  }
  return view;
}

}  // namespace judge::server
