#include "practice/report.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "practice/assignment_report.hpp"
#include "render/evidence.hpp"
#include "render/json.hpp"
#include "render/points.hpp"

namespace judge {
namespace {

std::string case_table(const std::vector<CaseResult>& cases, const Terminal& terminal) {
  constexpr std::size_t other_columns = 25;
  std::size_t name_width = 0;
  for (const CaseResult& test : cases)
    name_width = std::max(name_width, columns_of(printable(test.name)));
  name_width = std::min(name_width, std::max(terminal.width, other_columns + 8) - other_columns);
  std::string table;
  for (const CaseResult& test : cases) {
    table +=
        fmt::format("{} {} {:>8} {:>10}\n", test.verdict ? terminal.paint(*test.verdict) : "?  ",
                    pad(test.name, name_width), to_string(test.cpu), to_string(test.peak_memory));
  }
  return table;
}

std::string points_of(double score, const std::optional<double>& most) {
  return most ? fmt::format("{:g} of {:g}", score, *most) : fmt::format("{:g}", score);
}

std::string group_table(const std::vector<GroupResult>& groups, const Terminal& terminal) {
  std::string table = groups.empty() ? "" : "\n";
  for (const GroupResult& group : groups) {
    table += fmt::format("{} {}: {}\n", terminal.paint(group.verdict), printable(group.name),
                         points_of(group.score, group.max_score));
  }
  return table;
}

std::string headline_of(const RunResult& run, const Terminal& terminal) {
  const SubmissionResult& result = run.submission;
  if (run.is_unchecked()) {
    return terminal.paint(Colour::yellow, "?  Not checked: there is no answer to compare with");
  }
  std::string text =
      terminal.paint(colour_of(result.verdict),
                     fmt::format("{} {}", to_string(result.verdict), describe(result.verdict)));
  if (result.score) text += ", score " + points_of(*result.score, result.max_score);
  if (const CaseResult* failure = run.first_failure()) {
    text += fmt::format("\n{}: {}", printable(failure->name), printable(failure->message));
  } else if (result.verdict == Verdict::JE) {
    text += "\n" + printable(result.message);
  }
  return text;
}

std::string totals_of(const RunResult& run) {
  const std::vector<CaseResult>& cases = run.submission.cases;
  const ProblemLimits& limits = run.problem.limits;
  const auto unchecked =
      std::ranges::count_if(cases, [](const CaseResult& test) { return !test.verdict; });
  std::size_t total = run.problem.cases.size();
  for (const TestGroup& group : run.problem.groups) total += group.static_check ? 1 : 0;
  return fmt::format(
      "{} of {} passed{}; at most {} of {} and {} of {}; sandbox: {}",
      std::ranges::count_if(cases, &CaseResult::passed), count_of(total, "case"),
      unchecked > 0 ? fmt::format(", {} with no answer", unchecked) : "",
      to_string(std::ranges::max_element(cases, {}, &CaseResult::cpu)->cpu),
      to_string(limits.time.value_or(Seconds())),
      to_string(std::ranges::max_element(cases, {}, &CaseResult::peak_memory)->peak_memory),
      to_string(limits.memory), to_string(run.tier));
}

bool shows_own_output(const RunResult& run) {
  return run.own_output && !run.problem.cases.front().answer && !run.problem.interactor;
}

// The failure if there is one; otherwise the cases that were singled out or have no answer.
std::string cases_in_detail(const RunResult& run, const Terminal& terminal) {
  constexpr std::size_t most_shown = 10;
  constexpr std::size_t own_error_lines = 100;
  const CaseResult* failure = run.first_failure();
  std::string text;
  std::size_t shown = 0;
  for (const CaseResult& test : run.submission.cases) {
    if (!test.evidence || (failure != nullptr && &test != failure) || ++shown > most_shown)
      continue;
    if (shows_own_output(run))
      return format_tail("Standard error", test.evidence->errors, own_error_lines, terminal);
    const bool has_answer = run.case_of(test)->answer.has_value();
    if (!test.verdict)
      text += "\n" +
              terminal.paint(Colour::yellow, fit(test.name + " has no answer", terminal.width)) +
              "\n";
    text += format_evidence(*test.evidence, terminal, has_answer);
  }
  return text;
}

}  // namespace

std::string format_run(const RunResult& run, const Terminal& terminal) {
  if (run.problem.assignment) return format_assignment_run(run, terminal);
  const SubmissionResult& result = run.submission;
  std::string text =
      result.verdict == Verdict::CE ? printable(trim(result.diagnostics)) + '\n' : "";
  text += case_table(result.cases, terminal) + group_table(result.groups, terminal);
  text += cases_in_detail(run, terminal) + '\n' + headline_of(run, terminal) + '\n';
  if (!run.advice.empty()) text += terminal.paint(Colour::yellow, printable(run.advice)) + '\n';
  return result.cases.empty() ? text : text + terminal.paint(Colour::dim, totals_of(run)) + '\n';
}

std::string format_run_json(const RunResult& run, const std::optional<Explanation>& explanation) {
  Json json = json_of(run.submission);
  if (run.is_unchecked()) json["verdict"] = nullptr;
  if (run.problem.assignment) json["points_by_hand"] = points_by_hand(*run.problem.assignment);
  if (!run.doubt.empty()) json["doubt"] = run.doubt;
  if (!run.advice.empty()) json["advice"] = run.advice;
  json["sandbox"] = to_string(run.tier);
  json["time_limit_seconds"] = run.problem.limits.time.value_or(Seconds()).count();
  json["memory_limit_bytes"] = run.problem.limits.memory.count;
  if (run.own_output) json["output"] = run.own_output.read(mib(4));
  if (explanation) json["explanation"] = explanation->summary();
  return json_text(json);
}

std::string format_explanation(const std::optional<Explanation>& explanation,
                               const Terminal& terminal) {
  if (!explanation)
    return terminal.paint(Colour::dim, "A checked run found no memory error or overflow.") + '\n';
  std::string text = explanation->test.empty() ? "" : "\nIn " + printable(explanation->test) + ':';
  text += '\n' + terminal.paint(Colour::bold, printable(explanation->summary())) + '\n';
  if (!explanation->file.empty()) {
    text +=
        fit(fmt::format("{:>4}| {}", explanation->line, trim(explanation->code)), terminal.width) +
        '\n';
  }
  for (const std::string& caller : explanation->callers) {
    text += terminal.paint(Colour::dim, fit("      called from " + caller, terminal.width)) + '\n';
  }
  return text;
}

void print_own_output(const RunResult& run) {
  if (!shows_own_output(run)) return;
  std::string piece;
  for (std::uint64_t offset = 0; offset < run.own_output.size().count; offset += piece.size()) {
    piece = run.own_output.read(mib(1), offset);
    // Cutting at a line's end keeps characters whole.
    if (const std::size_t end = piece.rfind('\n'); end != std::string::npos) piece.resize(end + 1);
    print(printable(piece));
  }
  print(piece.ends_with('\n') || piece.empty() ? "\n" : "\n\n");
}

}  // namespace judge
