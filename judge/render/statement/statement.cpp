#include "render/statement/statement.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "problem/contest.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/shown.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

std::string chosen_language(const Problem& problem, std::string_view wanted) {
  if (problem.statements.empty()) return std::string(wanted.empty() ? "en" : wanted);
  const std::string sought = lowercase(wanted.empty() ? "en" : wanted);
  std::vector<std::string> codes;
  for (const auto& [code, file] : problem.statements) {
    if (lowercase(code) == sought || code.starts_with(sought + '-')) return code;
    codes.push_back(code);
  }
  if (wanted.empty()) return codes.front();
  throw Error("{} has no statement in the language \"{}\"; it has {}", problem.name, wanted,
              join(codes, ", "));
}

std::string title_in_language(const Problem& problem, const std::string& language) {
  if (const auto title = icpc::translated_title(problem, language)) return *title;
  // The loader may have met only BAPCtools' \problemname{\problemyamlname}.
  return problem.title.starts_with('\\') ? problem.name : problem.title;
}

std::string sample_text(const fs::path& file) {
  constexpr Bytes most = kib(64);
  const std::string bytes = Fd::open(file).read(Bytes{most.count + 1});
  const std::string text = replace_all(without_byte_order_mark(bytes), "\r\n", "\n");
  if (bytes.size() <= most.count) return as_utf8(text);
  return as_utf8(shorten(text, most.count / 2)) + '\n';
}

std::vector<Statement::Sample::Turn> turns_of(std::string_view transcript, bool has_passes) {
  std::vector<Statement::Sample::Turn> turns;
  int pass = has_passes ? 1 : 0;
  for (const std::string_view line : split(transcript, '\n')) {
    if (trim(line) == "---" && has_passes) ++pass;
    if (!line.starts_with('<') && !line.starts_with('>')) continue;
    const bool is_read = line[0] == '<';
    if (turns.empty() || turns.back().is_read != is_read || turns.back().pass != pass) {
      turns.push_back({.is_read = is_read, .pass = pass});
    }
    turns.back().text += std::string(line.substr(1)) + '\n';
  }
  return turns;
}

std::vector<Statement::Sample> samples_of(const Problem& problem) {
  const auto text_of = [](const std::optional<fs::path>& file) {
    return file && fs::exists(*file) ? std::optional(sample_text(*file)) : std::nullopt;
  };
  std::vector<Statement::Sample> samples;
  for (const TestCase& test : problem.cases) {
    if (!test.is_sample) continue;
    Statement::Sample sample{
        text_of(test.shown.input), text_of(test.shown.answer),
        turns_of(text_of(test.shown.interaction).value_or(""), problem.limits.passes > 1)};
    if (sample.input || sample.answer || !sample.interaction.empty()) {
      samples.push_back(std::move(sample));
    }
  }
  for (const fs::path& file : lone_transcripts(problem.root)) {
    auto turns = turns_of(sample_text(file), problem.limits.passes > 1);
    if (!turns.empty()) samples.push_back({.interaction = std::move(turns)});
  }
  return samples;
}

// Nothing where a validator or a grader sets no bound on the score.
std::optional<double> most_points_of(const Problem& problem, const TestGroup& group) {
  if (group.max_score) return std::isfinite(*group.max_score) ? group.max_score : std::nullopt;
  if (group.grader_arguments || group.members.empty() ||
      group.validator_score == ValidatorScore::required) {
    return std::nullopt;
  }
  std::vector<double> points;
  for (const TestGroup::Member& member : group.members) {
    const auto most = member.is_group ? most_points_of(problem, problem.groups[member.index])
                                      : problem.cases[member.index].points;
    if (!most) return std::nullopt;
    points.push_back(*most);
  }
  if (group.aggregation == Aggregation::min) return std::ranges::min(points);
  if (group.aggregation == Aggregation::max) return std::ranges::max(points);
  const double sum = std::accumulate(points.begin(), points.end(), 0.0);
  return group.aggregation == Aggregation::average ? sum / static_cast<double>(points.size()) : sum;
}

std::vector<Statement::Subtask> subtasks_of(const Problem& problem) {
  if (problem.groups.empty()) return {};
  const auto secret = std::ranges::find(problem.groups, "secret", &TestGroup::name);
  std::vector<Statement::Subtask> subtasks;
  for (const auto& member :
       (secret == problem.groups.end() ? problem.groups[0] : *secret).members) {
    if (!member.is_group) continue;
    const TestGroup& group = problem.groups[member.index];
    const auto points = most_points_of(problem, group);
    if (!points) return {};
    if (group.counts && *points > 0) subtasks.push_back({fs::path(group.name).filename(), *points});
  }
  return subtasks;
}

void read_source_by_kind(const Problem& problem, Statement& statement) {
  const std::string kind = lowercase(statement.file.extension().native());
  if (kind == ".md") {
    read_markdown_source(problem, statement);
  } else if (kind == ".tex") {
    read_tex_source(problem, statement);
  } else if (kind == ".txt") {
    statement.markup = Markup::plain_text;
    statement.source.append(read_statement_text(statement.file), {statement.file, 1});
  } else if (kind == ".pdf" || kind == ".html") {
    statement.markup = kind == ".pdf" ? Markup::pdf : Markup::html;
  } else {
    throw StatementMistake({statement.file}, "statements of this kind cannot be read",
                           "put the PDF that is made of it beside it");
  }
}

}  // namespace

bool leaves_subtasks_to_us(const Statement& statement) {
  const std::string text = case_folded(statement.source.text);
  const StatementWords& words = statement.words;
  const std::string headings = fmt::format(
      R"((?m)(^#+|^\*\*|\\(sub)*section\*?\{{|\\begin\{{|\\)[ \t]*({}|{}|scoring|subtask|grading|points|(del)?poäng))",
      RE2::QuoteMeta(case_folded(words.scoring)), RE2::QuoteMeta(case_folded(words.subtask)));
  return statement.markup != Markup::pdf && statement.markup != Markup::html &&
         !RE2::PartialMatch(text, headings);
}

Statement statement_of(const Problem& problem, std::string_view language,
                       const std::optional<fs::path>& contest_root) {
  Statement statement{.name = problem.name,
                      .language = chosen_language(problem, language),
                      .input_file = problem.input_file,
                      .output_file = problem.output_file,
                      .root = problem.root,
                      .contest_root = contest_root ? contest_root : contest_around(problem.root),
                      .samples = samples_of(problem)};
  statement.title = title_in_language(problem, statement.language);
  statement.words = statement_words(statement.language);
  // Each of an assignment's tests may have its own limits, and its points are the teacher's to
  // tell.
  if (!problem.assignment) {
    statement.time_limit = problem.limits.time;
    statement.memory_limit = problem.limits.memory;
  }
  if (!problem.statements.empty()) {
    statement.file = problem.statements.at(statement.language);
    statement.folders = {statement.file.parent_path(), problem.root};
    if (statement.contest_root) statement.folders.push_back(*statement.contest_root);
    read_source_by_kind(problem, statement);
  }
  if (problem.is_scoring && !problem.assignment && leaves_subtasks_to_us(statement)) {
    statement.subtasks = subtasks_of(problem);
  }
  return statement;
}

}  // namespace judge
