// The one place at which a statement becomes HTML, so that all of it is escaped.
#pragma once

#include <string>

#include "render/statement/document/document.hpp"

namespace judge {

/// `tree` has only elements, text, entities and links. A link of an unsafe scheme loses its
/// address.
std::string html_of(const TextNode& tree);

/// The tree of a whole statement around the text in `document`, with pictures, samples and
/// footnotes in their places. Throws StatementMistake or MissingTool.
TextNode article_of(Engine& engine, const Statement& statement, StatementDocument document);

/// A title, whose formulas are between dollar signs.
TextNode title_node(std::string_view title);
/// An <img> that holds the file, which is a picture or a PDF of one.
TextNode embedded_picture(Engine& engine, TextNode picture);

}  // namespace judge
