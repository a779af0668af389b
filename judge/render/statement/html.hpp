// Statements as HTML. Nothing that an author writes becomes markup: only we write tags.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judging/engine.hpp"
#include "render/statement/statement.hpp"

namespace judge {

struct StatementPage {
  std::string html;
  /// What is wrong in it all the same, each with its file and line.
  std::vector<std::string> mistakes;
};

/// An <article class="statement"> for within a page, with the title as its <h1>. It has no script,
/// style or event handler; pictures are data: URLs in <img>, and links go only to http, https,
/// mailto or #. For Markup::pdf it has all but the text, so offer Statement::file beside it.
/// TeX needs pandoc, and TikZ TeX Live; their work is cached. Throws StatementMistake or
/// MissingTool. A mistake that spoils only its own place, such as a missing picture, is listed.
StatementPage statement_fragment(Engine& engine, const Statement& statement);

/// For a page that has page.css, whose colours it uses. Every rule is scoped under .statement.
std::string_view statement_style();
/// Typesets the formulas of the page, once that is parsed. It must come after katex.min.js;
/// without KaTeX, formulas stay as they were written.
std::string_view statement_script();

/// The folder of katex.min.js, katex.min.css and fonts/. Throws MissingTool.
fs::path katex_folder();

}  // namespace judge
