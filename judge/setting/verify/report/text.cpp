#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "setting/problem_set.hpp"
#include "setting/verify/report/report.hpp"

namespace judge {
namespace {

constexpr std::size_t most_findings_shown = 8;
constexpr std::size_t most_diagnostic_lines = 8;
constexpr std::size_t longest_finding = 400;

std::size_t width_of(const Subtask& subtask) {
  return std::clamp<std::size_t>(subtask.label().size(), 7, 20);
}

class VerifyPage {
 public:
  VerifyPage(const Verification& problem, const Terminal& terminal)
      : problem_(problem), terminal_(terminal) {
    for (const VerifiedSubmission& row : problem.submissions) {
      name_width_ = std::max(name_width_, columns_of(fit(row.name, 48)));
      has_scores_ = has_scores_ || (row.result && row.result->score);
    }
  }

  std::string text() {
    out_ = terminal_.paint(Colour::bold, fit(labelled(problem_.label, problem_.name), 60));
    if (!problem_.title.empty() && problem_.title != problem_.name) {
      out_ += ": " + fit(problem_.title, 80);
    }
    out_ += '\n';
    if (!problem_.failure.empty()) add_lines(problem_.failure, 40);
    for (const Check& check : problem_.checks) add_check(check);
    if (!problem_.submissions.empty()) out_ += '\n';
    for (const VerifiedSubmission& row : problem_.submissions) add_row(row);
    add_subtask_scores();
    add_margins();
    return out_ + '\n';
  }

 private:
  std::string status(Colour colour, std::string_view word) const {
    return "  " + terminal_.paint(colour, pad(word, 4)) + "  ";
  }

  void add_lines(std::string_view text, std::size_t most) {
    const auto lines = split(trim(text), '\n');
    for (std::size_t index = 0; index < std::min(most, lines.size()); ++index) {
      out_ += "        " + fit(lines[index], longest_finding) + '\n';
    }
  }

  void add_findings(std::span<const std::string> findings, Colour colour, std::string_view label) {
    for (const std::string& finding :
         findings.first(std::min(findings.size(), most_findings_shown))) {
      out_ += fmt::format("        {} {}\n", terminal_.paint(colour, label),
                          fit(finding, longest_finding));
    }
    if (findings.size() > most_findings_shown) {
      out_ += fmt::format("        and {} more, which --json lists\n",
                          findings.size() - most_findings_shown);
    }
  }

  void add_check(const Check& check) {
    if (!problem_.passes(check)) {
      out_ += status(Colour::red, "FAIL");
    } else {
      out_ += check.warnings.empty() ? status(Colour::green, "ok") : status(Colour::yellow, "warn");
    }
    out_ += pad(check.name, 13) + terminal_.paint(Colour::dim, fit(check.summary, 80)) + '\n';
    add_findings(check.errors, Colour::red, "error:");
    add_findings(check.warnings, Colour::yellow, "warning:");
  }

  /// A character for each case and a space between folders, folded to the terminal's width.
  void add_grid(const SubmissionResult& result, std::size_t indent) {
    std::unordered_map<std::string_view, Verdict> verdicts;
    for (const CaseResult& test : result.cases) {
      if (test.verdict) verdicts.emplace(test.name, *test.verdict);
    }
    const std::size_t room = std::max<std::size_t>(terminal_.width, indent + 40) - indent - 1;
    std::size_t column = 0;
    std::string_view last_folder;
    for (const std::string_view name : problem_.case_names) {
      const std::string_view folder = name.substr(0, name.rfind('/') + 1);
      const bool starts_folder = std::exchange(last_folder, folder) != folder && column > 0;
      if (column + (starts_folder ? 1 : 0) >= room) {
        out_ += '\n' + std::string(indent, ' ');
        column = 0;
      } else if (starts_folder) {
        out_ += ' ';
        ++column;
      }
      ++column;
      const auto found = verdicts.find(name);
      if (found == verdicts.end()) {
        out_ += terminal_.paint(Colour::dim, "-");
      } else {
        const Verdict verdict = found->second;
        out_ += terminal_.paint(colour_of(verdict),
                                verdict == Verdict::AC ? "." : to_string(verdict).substr(0, 1));
      }
    }
  }

  void add_row(const VerifiedSubmission& row) {
    if (!row.result) {
      out_ += status(Colour::yellow, "skip") + pad(row.name, name_width_) + "  " +
              fit(row.why_skipped, longest_finding) + '\n';
      return;
    }
    const SubmissionResult& result = *row.result;
    out_ += row.as_expected() ? status(Colour::green, "ok") : status(Colour::red, "FAIL");
    out_ += pad(row.name, name_width_) + "  " + terminal_.paint(result.verdict);
    if (result.verdict != Verdict::CE || !result.cases.empty()) {
      const std::string score = result.score ? fmt::format("{:g}", *result.score) : "";
      const std::string figures =
          fmt::format("{:>{}}{:>9}{} ", score, has_scores_ ? 8 : 0, to_string(row.slowest()),
                      row.is_remembered() ? '*' : ' ');
      out_ += figures;
      add_grid(result, name_width_ + figures.size() + 13);
    }
    out_ += '\n';
    add_findings(row.breaches, Colour::red, "error:");
    if (result.verdict == Verdict::CE && !row.as_expected()) {
      add_lines(result.diagnostics, most_diagnostic_lines);
    }
  }

  std::string score_cell(std::optional<double> score, const Subtask& subtask,
                         bool is_painted) const {
    std::string cell =
        fmt::format("  {:>{}}", score ? fmt::format("{:g}", *score) : "-", width_of(subtask));
    if (!is_painted || !score || !subtask.max_score) return cell;
    return terminal_.paint(*score >= *subtask.max_score - 1e-6 ? Colour::green
                           : *score > 0                        ? Colour::yellow
                                                               : Colour::red,
                           cell);
  }

  void add_score_table(std::span<const Subtask> subtasks) {
    const std::string indent(8, ' ');
    out_ += "\n  " + pad("Subtask", name_width_ + 6);
    for (const Subtask& subtask : subtasks) {
      const std::string label = fit(subtask.label(), width_of(subtask));
      out_ += std::string(2 + width_of(subtask) - columns_of(label), ' ') + label;
    }
    out_ += '\n' + indent + terminal_.paint(Colour::dim, pad("out of", name_width_));
    for (const Subtask& subtask : subtasks) out_ += score_cell(subtask.max_score, subtask, false);
    for (const VerifiedSubmission& row : problem_.submissions) {
      out_ += '\n' + indent + pad(row.name, name_width_);
      for (const Subtask& subtask : subtasks)
        out_ += score_cell(row.score_in(subtask.name), subtask, true);
    }
    out_ += '\n';
  }

  /// In as many tables as the terminal's width calls for.
  void add_subtask_scores() {
    const std::vector<Subtask> subtasks = problem_.subtasks();
    for (std::span<const Subtask> left = subtasks; !left.empty();) {
      std::size_t count = 1;
      std::size_t width = name_width_ + 10 + width_of(left[0]);
      while (count < left.size() && (width += 2 + width_of(left[count])) < terminal_.width) ++count;
      add_score_table(left.first(count));
      left = left.subspan(count);
    }
  }

  void add_margins() {
    const auto& [lower, upper] = problem_.time_marks;
    const auto add = [&](std::string_view label, const TimeMark& mark) {
      const std::string_view at_least = mark.was_cut_short ? "at least " : "";
      out_ += fmt::format("  {} {}{}, {:.0f}% of the limit ({} on {})\n", label, at_least,
                          to_string(mark.cpu), 100 * (mark.cpu / problem_.time_limit),
                          fit(mark.submission, 60), fit(mark.test, 60));
    };
    if (lower || upper) out_ += '\n';
    if (lower) add("Slowest that must fit:   ", *lower);
    if (upper) add("Fastest that must exceed:", *upper);
  }

  const Verification& problem_;
  const Terminal& terminal_;
  std::size_t name_width_ = 0;
  bool has_scores_ = false;
  std::string out_;
};

}  // namespace

std::string verify_text(std::span<const Verification> problems, const Terminal& terminal) {
  std::string text;
  std::vector<std::string> failed;
  std::string broken_contests;
  bool any_remembered = false;
  for (const Verification& problem : problems) {
    text += VerifyPage(problem, terminal).text();
    if (!problem.ok() && problem.is_contest) {
      broken_contests +=
          fmt::format("The contest {} failed its own checks\n", fit(problem.name, 60));
    } else if (!problem.ok()) {
      failed.push_back(fit(labelled(problem.label, problem.name), 60));
    }
    any_remembered = any_remembered ||
                     std::ranges::any_of(problem.submissions, &VerifiedSubmission::is_remembered);
  }
  text += terminal.paint(Colour::dim, "Cases: . accepted, - not run, else the verdict's initial.");
  if (any_remembered) {
    text +=
        terminal.paint(Colour::dim, "\n* Remembered from an earlier run; --fresh runs it again.");
  }
  const std::string count =
      count_of(std::ranges::count(problems, false, &Verification::is_contest), "problem");
  return text + '\n' +
         (failed.empty()
              ? terminal.paint(Colour::green, count + " verified")
              : terminal.paint(Colour::red, fmt::format("{} of {} failed: {}", failed.size(), count,
                                                        join(failed, ", ")))) +
         '\n' + (broken_contests.empty() ? "" : terminal.paint(Colour::red, broken_contests));
}

}  // namespace judge
