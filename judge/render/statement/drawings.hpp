// The pictures that a browser cannot show as they are: PDF files, and drawings in TikZ.
#pragma once

#include <string>
#include <string_view>

#include "render/statement/document/document.hpp"

namespace judge {

/// `page` counts from 1. Throws StatementMistake about `where`, or MissingTool.
std::string svg_of_pdf(Engine& engine, std::string_view pdf, int page, const SourceLine& where);

/// Makes each of the document's drawings an <img>. If that fails, or TeX Live is missing, their
/// places stay marked and the document gains a doubt. With no drawing, nothing is run.
void add_drawings(Engine& engine, const Statement& statement, StatementDocument& document);

}  // namespace judge
