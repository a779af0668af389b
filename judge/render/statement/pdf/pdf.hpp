// Statements and booklets as PDF, typeset by pdfLaTeX in the sandbox. TeX sees its installation
// and copies of the files that the text names, and nothing else. The same input gives the same
// bytes, and work is cached by content.
#pragma once

#include <string>
#include <vector>

#include "judging/engine.hpp"
#include "render/statement/statement.hpp"

namespace judge {

/// The file's bytes. Both throw StatementMistake or MissingTool.
std::string pdf_of(Engine& engine, const Statement& statement);
std::string pdf_of(Engine& engine, const Booklet& booklet);

struct TypesetDrawings {
  std::string pdf;
  /// From 1: those that each hold one tikzpicture and nothing else, in the order of the text.
  std::vector<int> pages;
};

/// All the text is typeset, so that each drawing has every definition that it has on paper.
/// Throws as pdf_of() does.
TypesetDrawings drawings_of(Engine& engine, Statement statement);

}  // namespace judge
