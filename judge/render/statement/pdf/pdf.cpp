#include "render/statement/pdf/pdf.hpp"

#include <re2/re2.h>

#include <chrono>
#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "render/statement/pdf/letters.hpp"
#include "render/statement/pdf/markdown_tex.hpp"
#include "render/statement/pdf/pictures.hpp"
#include "render/statement/pdf/samples.hpp"
#include "render/statement/pdf/tex_live.hpp"
#include "render/statement/pdf/tex_log.hpp"
#include "render/statement/pdf/tex_packages.hpp"
#include "render/statement/pdf/tex_text.hpp"

namespace judge {
namespace {

constexpr std::string_view polygon_commands =
#include "render/statement/pdf/embedded/polygon.tex.inc"
    ;
constexpr std::string_view booklet_commands =
#include "render/statement/pdf/embedded/booklet.tex.inc"
    ;
constexpr std::string_view drawing_commands =
#include "render/statement/pdf/embedded/drawings.tex.inc"
    ;

using Values = std::vector<std::pair<std::string_view, std::string>>;

// For the class's \JudgeGet. Empty ones stay unset.
std::string tex_of_values(const Values& values) {
  std::string tex;
  for (const auto& [name, value] : values) {
    if (!value.empty()) tex += fmt::format("\\JudgeSet{{{}}}{{{}}}\n", name, tex_of_title(value));
  }
  return tex;
}

Values values_of(const Statement& statement) {
  const StatementWords& words = statement.words;
  return {
      {"title", statement.title},
      {"letter", statement.letter},
      {"samples", std::to_string(statement.samples.size())},
      {"problem", words.problem},
      {"time", words.time_limit},
      {"time-value", statement.time_limit ? time_limit_text(statement) : ""},
      {"seconds", statement.time_limit ? fmt::format("{:g}", statement.time_limit->count()) : ""},
      {"memory", words.memory_limit},
      {"memory-value", statement.memory_limit ? memory_limit_text(statement) : ""},
      {"input-file", words.input_file},
      {"input-file-value", statement.input_file.value_or("")},
      {"output-file", words.output_file},
      {"output-file-value", statement.output_file.value_or("")},
      {"input", words.input},
      {"output", words.output},
      {"interaction", words.interaction},
      {"scoring", words.scoring},
      {"notes", words.notes},
      {"subtask", words.subtask},
      {"points", words.points},
      {"figure", words.figure},
      {"table", words.table}};
}

std::string pdf_string(std::string_view text) {
  return "\\pdfunescapehex{" + tex_hex("<" + tex_hex(as_utf16(text, true)) + ">") + "}";
}

// output_file.cpp knows an earlier PDF by its creator.
// Only English is hyphenated, since what other rules TeX has differs from machine to machine.
std::string document_start(std::string_view title, std::string_view language) {
  return fmt::format(
      "\\JudgeStart\\pdfinfo{{/Title {} /Creator (judge statement)}}"
      "\\pdfcatalog{{/Lang {}}}\n{}",
      pdf_string(title), pdf_string(language),
      language.starts_with("en") ? ""
                                 : "\\AtBeginDocument{\\hyphenpenalty=10000 \\frenchspacing}\n");
}

// Adds lines that all stand for one place.
void append(SourceText& whole, std::string_view tex, const SourceLine& place) {
  for (const std::string_view line : split(tex, '\n')) {
    (whole.text += line) += '\n';
    whole.lines.push_back(place);
  }
}

void append(SourceText& whole, const SourceText& part) {
  if (part.text.empty()) return;
  std::size_t number = 0;
  for (const std::string_view line : split(part.text, '\n')) {
    append(whole, composed(line), part.place_of_line(++number));
  }
}

// All that may hold an author's mistake is one file, so that a line's number says where it is.
SourceText text_of(const Statement& statement) {
  static const RE2 own_title(R"(\\problemname\b)");
  const SourceLine whole_file{statement.file.empty() ? statement.root : statement.file};
  const bool has_title =
      statement.markup == Markup::polygon_tex ||
      (statement.markup == Markup::icpc_tex && RE2::PartialMatch(statement.source.text, own_title));
  SourceText text;
  append(text, statement.preamble);
  append(text, has_title ? "\\begin{document}" : "\\begin{document}\\problemname{}", whole_file);
  if (statement.markup == Markup::markdown) {
    append(text, "\\JudgeMarkdown", whole_file);
    append(text, tex_of_markdown(statement));
  } else if (statement.markup == Markup::plain_text) {
    append(text, tex_of_listing(statement.source.text), whole_file);
  } else {
    append(text, statement.source);
  }
  append(text, "\\par\n" + tex_of_subtasks(statement) + "\\remainingsamples", whole_file);
  return text;
}

bool has_moved_labels(const TexRun& run) {
  return run.log.find("Rerun to get cross-references") != std::string::npos ||
         run.log.find("Table widths have changed") != std::string::npos;
}

struct Typeset {
  TexRun run;
  std::vector<StatementMistake> warnings;
};

// `commands` come before the statement's own preamble.
Typeset typeset(Engine& engine, const Statement& statement, std::string_view commands) {
  if (statement.markup == Markup::pdf) return {.run = {.pdf = read_file(statement.file, mib(256))}};
  if (statement.markup == Markup::html) {
    throw StatementMistake({statement.file}, "a statement in HTML cannot become a PDF",
                           "write it in Markdown or TeX");
  }
  engine.sandbox.hide(statement.root);
  if (statement.contest_root) engine.sandbox.hide(*statement.contest_root);
  TexSources sources{.file = statement.file.empty() ? statement.root : statement.file,
                     .written = statement.source,
                     .text = text_of(statement)};
  const TexPackages packages = packages_for(sources.text.text);
  TexJob job{.compiled_preamble = packages.slow};
  job.files["text.tex"] = sources.text.text;
  job.files["values.tex"] = tex_of_values(values_of(statement));
  for (std::size_t number = 1; number <= statement.samples.size(); ++number) {
    job.files[fmt::format("sample-{}.tex", number)] =
        tex_of_sample(statement.samples[number - 1], number, statement.words);
  }
  if (sources.text.text.find("\\today") != std::string::npos) {
    // Keeps yesterday's run out of the cache's answer.
    const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
    job.files["today"] = std::to_string(today.time_since_epoch().count());
  }
  StatementFiles named_files(engine, statement, sources.text, job.files);
  const std::string letters = provide_letters(engine, job);
  job.files["main.tex"] = fmt::format(
      "{}{}{}{}{}\\input{{values}}\\input{{pictures}}\n\\csname @@input\\endcsname text.tex\n"
      "\\end{{document}}\n",
      document_start(statement.title, statement.language), packages.quick,
      statement.markup == Markup::polygon_tex ? polygon_commands : "", letters, commands);

  // LaTeX asks for another run whenever there is a label or a long table. Few texts need one.
  static const RE2 needs_labels(R"(\\[a-z]*ref\b|remember picture|\\end(first)?head)");
  const bool uses_labels =
      RE2::PartialMatch(replace_all(sources.text.text, "\\href", ""), needs_labels);
  constexpr int most_runs = 5;
  for (int runs = 1;; ++runs) {
    TexRun run = run_pdflatex(engine, job);
    const bool has_new_pictures = named_files.add_wanted(run.log);
    sources.pictures = named_files.places();
    if (has_new_pictures && runs < most_runs) continue;
    if (run.failure) throw_tex_failure(run, sources);
    if (uses_labels && has_moved_labels(run) && runs < most_runs) {
      job.files["main.aux"] = run.aux;
      continue;
    }
    std::vector<StatementMistake> warnings = warnings_in(run, sources);
    return {std::move(run), std::move(warnings)};
  }
}

std::string printed(Engine& engine, const Statement& statement, std::string_view commands) {
  Typeset result = typeset(engine, statement, commands);
  for (const StatementMistake& mistake : result.warnings) engine.observer.warn(mistake.what());
  return std::move(result.run.pdf);
}

}  // namespace

std::string pdf_of(Engine& engine, const Statement& statement) {
  return printed(engine, statement, "");
}

TypesetDrawings drawings_of(Engine& engine, Statement statement) {
  static const RE2 drawn(R"(judge has drawn page (\d+))", RE2::Latin1);
  statement.samples.clear();
  TexRun run = typeset(engine, statement, drawing_commands).run;
  TypesetDrawings drawings{.pdf = std::move(run.pdf)};
  re2::StringPiece unread(run.log);
  for (int page = 0; RE2::FindAndConsume(&unread, drawn, &page);) drawings.pages.push_back(page);
  return drawings;
}

// Each problem has a run of its own. So nothing leaks from one to the next, they share the cores,
// and an edit redoes only one.
std::string pdf_of(Engine& engine, const Booklet& booklet) {
  const std::vector<Statement>& statements = booklet.statements;
  std::vector<std::string> parts(statements.size());
  engine.pool.for_each(statements.size(), [&](std::size_t index) {
    // Heads and feet are added when the problems are bound.
    parts[index] = printed(engine, statements[index], "\\pagestyle{empty}\n");
  });

  TexJob job;
  TexSources sources;
  if (!statements.empty()) {
    sources.file = statements[0].contest_root.value_or(statements[0].root.parent_path());
  }
  std::string& values = job.files["values.tex"];
  values = tex_of_values({{"title", booklet.title},
                          {"subtitle", booklet.subtitle},
                          {"date", booklet.date},
                          {"problem", booklet.words.problem},
                          {"contents", booklet.words.contents}});
  std::string problems;
  for (std::size_t index = 0; index < statements.size(); ++index) {
    const Statement& statement = statements[index];
    const std::string file = fmt::format("problem-{}.pdf", index + 1);
    job.files[file] = std::move(parts[index]);
    sources.pictures[file] = {statement.file};
    values +=
        fmt::format("\\JudgeSet{{bookmark-{}}}{{\\pdfescapestring{{\\pdfunescapehex{{{}}}}}}}\n",
                    file, tex_hex(as_utf16(statement.letter + ". " + statement.title, true)));
    problems +=
        fmt::format("\\JudgeProblem{{{}}}{{{}}}{{{}}}{{{:d}}}%\n", tex_of_title(statement.letter),
                    tex_of_title(statement.title), file, statement.markup != Markup::pdf);
  }
  values += "\\newcommand\\JudgeProblems{%\n" + problems + "}\n";
  if (booklet.logo) {
    TexPicture logo = tex_picture(engine, *booklet.logo, {*booklet.logo});
    const std::string file = "picture-1" + logo.ending;
    job.files[file] = std::move(logo.content);
    sources.pictures[file] = {*booklet.logo};
    values +=
        fmt::format("\\JudgeSet{{logo}}{{}}\\JudgePicture{{{}}}{{{}}}\n", tex_hex("logo"), file);
  }
  const std::string letters = provide_letters(engine, job);
  job.files["main.tex"] =
      fmt::format("{}{}{}\\input{{values}}\n\\begin{{document}}\\JudgeBooklet\\end{{document}}\n",
                  document_start(booklet.title, booklet.language), booklet_commands, letters);
  TexRun run = run_pdflatex(engine, job);
  if (run.failure) throw_tex_failure(run, sources);
  return std::move(run.pdf);
}

}  // namespace judge
