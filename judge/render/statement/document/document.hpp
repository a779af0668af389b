// A statement's text as a tree, whatever it was written in. Tags and the names of attributes are
// constants of ours; all that an author wrote is text or a value, and is escaped on its way out.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judging/engine.hpp"
#include "render/statement/statement.hpp"

namespace judge {

struct TextNode {
  enum class Kind {
    /// With no tag, only its children are written.
    element,
    text,
    /// Such as "&le;", whose form md4c has checked.
    entity,
    /// Its text is TeX.
    formula,
    display_formula,
    /// Its text is the file.
    picture,
    /// A tikzpicture. Until it is drawn, it is an element that marks its place.
    drawing,
    /// Its text is the address, of any scheme.
    link,
    footnote,
    next_sample,
    remaining_samples,
  };

  Kind kind = Kind::element;
  std::string_view tag;
  std::map<std::string_view, std::string> attributes;
  std::string text;
  SourceLine where;
  std::vector<TextNode> children;

  static TextNode of_text(std::string_view text);
  static TextNode element(std::string_view tag, std::vector<TextNode> children = {},
                          std::string_view css_class = {});
  /// Puts a child last, and returns it.
  TextNode& add(TextNode child);
  /// All the text beneath it.
  std::string plain_text() const;
};

struct StatementDocument {
  TextNode body;
  /// The mistakes that spoil only their own place, which the page marks.
  std::vector<StatementMistake> doubts;

  /// `width` and `height` are such as "40%", "3cm" or "0.5times", or empty. A picture that is
  /// missing, or that a page cannot show, becomes a doubt.
  TextNode picture(const Statement& statement, std::string_view name, const SourceLine& where,
                   std::string_view width = {}, std::string_view height = {});
  /// Keeps one of each, up to a hundred.
  void doubt(const StatementMistake& mistake);
  void doubt(const SourceLine& where, std::string_view fault, std::string_view remedy);
};

/// The class of something that takes this share of the text's width.
std::string width_class(double share);
/// The media type of a picture or PDF that begins so; empty for any other file.
std::string_view picture_type(std::string_view start);

/// Throws StatementMistake, or MissingTool if it needs pandoc.
StatementDocument read_document(Engine& engine, const Statement& statement);

StatementDocument read_markdown_document(const Statement& statement);
StatementDocument read_with_pandoc(Engine& engine, const Statement& statement);

/// Adds a doubt for each formula that KaTeX refuses. Throws MissingTool, but needs no program if
/// all are of the plainest kind.
void check_formulas(Engine& engine, StatementDocument& document);

}  // namespace judge
