// Reads the files of a statement into its SourceText. This needs no program, so what it finds wrong
// is the same on every machine.
#pragma once

#include <string>
#include <string_view>

#include "render/statement/statement.hpp"

namespace judge {

constexpr Bytes most_statement_text = mib(1);

/// UTF-8 with plain line ends, however it was saved.
std::string read_statement_text(const fs::path& file);

/// Markdown without its front matter and comments, and with each line in its place. A comment
/// within a line is left, for the parser to drop unless it stands in code.
std::string without_authors_notes(const std::string& markdown);

/// Each sets `source` of a statement whose file, folders and samples are known. TeX may also give
/// it a preamble, a title and more folders.
void read_markdown_source(const Problem& problem, Statement& statement);
void read_tex_source(const Problem& problem, Statement& statement);

/// Throws StatementMistake for a brace, formula or environment that is left open, or a
/// \nextsample too many.
void check_tex_source(const Statement& statement, const SourceText& source);

StatementMistake no_sample_left(const Statement& statement, const SourceLine& where);
StatementMistake unknown_constant(const Problem& problem, std::string_view name,
                                  const SourceLine& where);

/// Follows the lines of a Markdown text, to say which belong to a fenced block of code.
class CodeFences {
 public:
  enum class Line { prose, fence, code };
  Line take(std::string_view line);

 private:
  std::string opening_;
};

}  // namespace judge
