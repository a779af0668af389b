// Has pandoc parse TeX or HTML. It writes only its syntax tree, never a page.
#pragma once

#include "judging/engine.hpp"
#include "render/statement/statement.hpp"

namespace judge {

/// Begins each formula of a TeX source, and has its line as its argument: pandoc keeps no places.
/// It also ends those within a line, since in \texttt pandoc keeps only a formula's text.
constexpr std::string_view formula_line_mark = "\\judgeline";

/// Put where pandoc would take text for the arguments of a command. It shows nothing.
constexpr std::string_view end_of_arguments = "\\textnormal{}";

struct PandocTree {
  /// The JSON of its syntax tree.
  std::string json;
  /// What it was made of, with the preamble first.
  SourceText source;
};

/// Throws StatementMistake or MissingTool.
PandocTree parse_with_pandoc(Engine& engine, const Statement& statement);

}  // namespace judge
