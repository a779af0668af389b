// A problem as its solver reads it. One plain value serves the page and the PDF, and holds nothing
// that is the jury's secret. Making one runs nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "problem/problem.hpp"

namespace judge {

struct SourceLine {
  fs::path file;
  /// From 1; 0 stands for the whole file.
  std::size_t line = 0;
};

/// A mistake is certain if no tool could take it. Others may only be beyond what we read.
enum class Certainty { doubtful, certain };

/// What the statement's author must mend. The message is "file:line: fault; remedy".
class StatementMistake : public Error {
 public:
  StatementMistake(SourceLine place, std::string_view fault, std::string_view remedy,
                   Certainty how_sure = Certainty::doubtful);
  SourceLine where;
  Certainty certainty;
};

/// "file:line", with the file named from the current folder if it lies beneath that.
std::string to_string(const SourceLine& place);

/// A program that statements need is not installed. The message names its package.
class MissingTool : public Error {
 public:
  using Error::Error;
};

enum class Markup {
  /// The problem has no statement, so its title, limits and samples are all there is to show.
  none,
  markdown,
  icpc_tex,
  /// The text is a whole `problem` environment of olymp.sty, with its five arguments.
  polygon_tex,
  plain_text,
  /// Finished documents. `Statement::file` can be offered as it is, and there is no text.
  html,
  pdf,
};

/// Text drawn from several files.
struct SourceText {
  std::string text;
  /// Where each line of the text was written.
  std::vector<SourceLine> lines;

  /// `piece` begins at `start`.
  void append(std::string_view piece, SourceLine start);
  /// `line` counts from 1. One past the end gives the last.
  SourceLine place_of_line(std::size_t line) const;
  SourceLine place_of_offset(std::size_t offset) const;
};

/// What we write around the author's text, in the statement's language, or else in English.
struct StatementWords {
  std::string problem, time_limit, memory_limit, input_file, output_file;
  /// Abbreviated units, which need no plural.
  std::string seconds, mebibytes;
  std::string input, output, interaction, scoring, notes;
  /// A number follows each of the first three.
  std::string sample_input, sample_output, sample_interaction, read, write, pass;
  std::string subtasks, subtask, points, figure, table, contents;
};

struct Statement {
  /// Clean text, with no CR. If there is an `interaction`, it is shown in place of the others.
  struct Sample {
    struct Turn {
      /// The judge says it and the submission reads it.
      bool is_read = false;
      std::string text;
      /// From 1, in a multi-pass problem; otherwise 0.
      int pass = 0;
    };
    std::optional<std::string> input;
    std::optional<std::string> answer;
    std::vector<Turn> interaction;
  };

  struct Subtask {
    std::string name;
    double points = 0;
  };

  /// The problem's short name.
  std::string name;
  /// Plain text, but for formulas between dollar signs.
  std::string title;
  /// Such as "A"; empty outside a contest.
  std::string letter;
  /// Such as "en" or "pt-BR".
  std::string language = "en";
  StatementWords words;

  std::optional<Seconds> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<std::string> input_file;
  std::optional<std::string> output_file;

  Markup markup = Markup::none;
  fs::path file;
  /// With constants filled in. In TeX, comments are gone and each \input is replaced by its file.
  /// It leaves samples to us: it has {{nextsample}} and {{remainingsamples}} in Markdown, and
  /// \nextsample and \remainingsamples in TeX. Those that remain follow the text.
  SourceText source;
  /// The TeX with which the contest defines its own macros, read likewise. It comes first.
  SourceText preamble;

  /// Where the names of pictures are looked up, in order. See find_statement_file().
  std::vector<fs::path> folders;
  /// The package, and the contest's folder if the problem lies in one.
  fs::path root;
  std::optional<fs::path> contest_root;

  std::vector<Sample> samples;
  /// Empty if the text lists them itself.
  std::vector<Subtask> subtasks;
};

struct Booklet {
  std::string title;
  /// Either may be empty. The date is as people write it.
  std::string subtitle;
  std::string date;
  std::string language = "en";
  StatementWords words;
  std::optional<fs::path> logo;
  std::vector<Statement> statements;
};

/// In `language`, which the problem must have; if that is empty, in English or else in its first
/// language. Paths in the result last as long as `problem`. The contest's folder is by default
/// contest_around() the package. Throws StatementMistake.
Statement statement_of(const Problem& problem, std::string_view language = {},
                       const std::optional<fs::path>& contest_root = {});

StatementWords statement_words(std::string_view language);
/// False if the text has a heading such as "Scoring", or is a finished document.
bool leaves_subtasks_to_us(const Statement& statement);

/// The file that the text names at `where`, tried as it is and with each of `endings`, such as
/// ".png". Throws StatementMistake if there is none, or if it lies outside the package and its
/// contest, or among secret data or solutions.
fs::path find_statement_file(const Statement& statement, std::string_view name,
                             std::span<const std::string_view> endings, const SourceLine& where);

/// Such as "2 s" and "256 MiB".
std::string time_limit_text(const Statement& statement);
std::string memory_limit_text(const Statement& statement);

}  // namespace judge
