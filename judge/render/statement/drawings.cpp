#include "render/statement/drawings.hpp"

#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "render/statement/pdf/pdf.hpp"
#include "render/statement/tools.hpp"

namespace judge {
namespace {

void gather_drawings(TextNode& node, std::vector<TextNode*>& drawings) {
  if (node.kind == TextNode::Kind::drawing) drawings.push_back(&node);
  for (TextNode& child : node.children) gather_drawings(child, drawings);
}

void draw(Engine& engine, const Statement& statement, const std::vector<TextNode*>& places) {
  installed_tool("pdflatex", "texlive-pictures texlive-fonts-recommended poppler-utils");
  const TypesetDrawings drawings = drawings_of(engine, statement);
  // Nothing but their order tells which is which.
  if (drawings.pages.size() != places.size()) {
    throw StatementMistake(places[0]->where,
                           fmt::format("TeX makes {} where a page has room for {}",
                                       count_of(drawings.pages.size(), "drawing"), places.size()),
                           "keep each tikzpicture out of formulas, captions, loops and tabularx");
  }
  for (std::size_t index = 0; index < places.size(); ++index) {
    const std::string svg =
        svg_of_pdf(engine, drawings.pdf, drawings.pages[index], places[index]->where);
    *places[index] = {.tag = "img",
                      .attributes = {{"alt", ""}, {"src", data_url("image/svg+xml", svg)}}};
  }
}

}  // namespace

std::string svg_of_pdf(Engine& engine, std::string_view pdf, int page, const SourceLine& where) {
  const std::string number = std::to_string(page);
  ToolReply reply =
      call_tool(engine, {.arguments = {"pdftocairo", "-svg", "-f", number, "-l", number, "-", "-"},
                         .package = "poppler-utils",
                         .input = pdf});
  if (!reply.failure) return std::move(reply.output);
  throw StatementMistake(where, "this PDF cannot be read: " + shorten(*reply.failure, 200),
                         "save it again, or use a PNG");
}

void add_drawings(Engine& engine, const Statement& statement, StatementDocument& document) {
  std::vector<TextNode*> places;
  gather_drawings(document.body, places);
  if (places.empty()) return;
  const SourceLine first = places[0]->where;
  try {
    draw(engine, statement, places);
  } catch (const StatementMistake& mistake) {
    document.doubt(mistake);
  } catch (const MissingTool& missing) {
    document.doubt(first, "this drawing cannot be shown", missing.what());
  }
}

}  // namespace judge
