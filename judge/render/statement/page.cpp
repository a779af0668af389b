#include "render/statement/page.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "render/html/template.hpp"
#include "render/statement/drawings.hpp"
#include "render/statement/html.hpp"
#include "render/statement/markup.hpp"

namespace judge {
namespace {

// With each font's three sources replaced by its WOFF2 file itself.
std::string katex_style_with_fonts(const fs::path& folder) {
  static const RE2 sources(R"((?s)(.*?)src:\s*url\(["']?(fonts/[\w-]+\.woff2)[^;}]*)");
  const std::string linked = read_file(folder / "katex.min.css");
  re2::StringPiece rest(linked);
  std::string style;
  for (std::string before, font; RE2::Consume(&rest, sources, &before, &font);) {
    style += fmt::format("{}src:url({})", before, data_url("font/woff2", read_file(folder / font)));
  }
  return style.append(rest.data(), rest.size());
}

// output_file.cpp knows an earlier page by the generator that its first kibibyte names.
std::string whole_page(std::string_view title, std::string_view language, const TextNode& body,
                       const std::optional<fs::path>& katex, bool refreshes) {
  static const HtmlTemplate page(
#include "render/statement/embedded/page.html.inc"
  );
  constexpr std::string_view common_style =
#include "render/html/embedded/page.css.inc"
      ;
  constexpr std::string_view sheet_style =
#include "render/statement/embedded/sheets.css.inc"
      ;
  constexpr std::string_view refresher =
#include "render/statement/embedded/refresh.js.inc"
      ;
  const std::string html = html_of(body);
  return page.render(
      {{"title", title},
       {"language", language},
       {"version", refreshes ? sha256(html) : ""},
       {"refresher", refresher},
       {"style", fmt::format("{}{}{}{}", common_style, statement_style(), sheet_style,
                             katex ? katex_style_with_fonts(*katex) : "")},
       {"body", html},
       {"script",
        katex ? fmt::format("{}\n{}", read_file(*katex / "katex.min.js"), statement_script())
              : ""}});
}

bool has_formula(const TextNode& node) {
  const auto found = node.attributes.find("class");
  return (found != node.attributes.end() && found->second.starts_with("formula")) ||
         std::ranges::any_of(node.children, has_formula);
}

TextNode paragraph_of(std::string_view text, std::string_view css_class) {
  return TextNode::element("p", {TextNode::of_text(text)}, css_class);
}

TextNode download_of(const Statement& statement) {
  TextNode link = TextNode::element("a", {TextNode::of_text(statement.name + ".pdf")});
  link.attributes = {{"download", statement.name + ".pdf"},
                     {"href", data_url("application/pdf", read_file(statement.file))}};
  return TextNode::element("p", {std::move(link)}, "centre larger");
}

void check_formulas_if_possible(Engine& engine, StatementDocument& document) try {
  check_formulas(engine, document);
} catch (const MissingTool&) {
  // The page marks a wrong formula itself.
  return;
}

TextNode sheet_of(Engine& engine, const Statement& statement, std::vector<std::string>& mistakes) {
  StatementDocument document = read_document(engine, statement);
  add_drawings(engine, statement, document);
  check_formulas_if_possible(engine, document);
  for (const StatementMistake& doubt : document.doubts) mistakes.emplace_back(doubt.what());
  if (statement.markup == Markup::pdf) {
    engine.observer.warn(statement.name + " has only a PDF, which the page offers as a download");
    document.body = download_of(statement);
  }
  TextNode sheet = TextNode::element("div", {}, "sheet");
  sheet.add(article_of(engine, statement, std::move(document)));
  if (!statement.letter.empty()) sheet.attributes["id"] = "problem-" + statement.letter;
  return sheet;
}

TextNode cover_of(Engine& engine, const Booklet& booklet) {
  TextNode cover = TextNode::element("div", {}, "statement cover");
  if (booklet.logo) {
    cover.add(embedded_picture(
        engine, {.attributes = {{"alt", ""}}, .text = *booklet.logo, .where = {*booklet.logo}}));
  }
  cover.add(TextNode::element("h1", {TextNode::of_text(booklet.title)}));
  cover.add(paragraph_of(booklet.subtitle, "subtitle"));
  cover.add(paragraph_of(booklet.date, "date"));
  TextNode& contents = cover.add(TextNode::element(
      "nav", {TextNode::element("h2", {TextNode::of_text(booklet.words.contents)})}));
  for (const Statement& statement : booklet.statements) {
    contents.add({.kind = TextNode::Kind::link,
                  .text = "#problem-" + statement.letter,
                  .children = {TextNode::element("b", {TextNode::of_text(statement.letter)}),
                               TextNode::element("span", {title_node(statement.title)})}});
  }
  return TextNode::element("div", {std::move(cover)}, "sheet");
}

void finish_page(Engine& engine, StatementPage& page, std::string_view title,
                 std::string_view language, TextNode body, bool refreshes) {
  std::optional<fs::path> katex;
  try {
    if (has_formula(body)) katex = katex_folder();
  } catch (const MissingTool& missing) {
    engine.observer.warn(
        fmt::format("formulas are shown as they were written: {}", missing.what()));
  }
  // Whoever watches the page may not be watching the terminal.
  if (refreshes && !page.mistakes.empty()) {
    body.children.insert(body.children.begin(),
                         paragraph_of(join(page.mistakes, "\n"), "mistakes"));
  }
  page.html = whole_page(title, language, body, katex, refreshes);
}

}  // namespace

StatementPage page_of(Engine& engine, const Statement& statement, bool refreshes) {
  StatementPage page;
  TextNode body;
  body.add(sheet_of(engine, statement, page.mistakes));
  finish_page(engine, page, statement.title, statement.language, std::move(body), refreshes);
  return page;
}

StatementPage page_of(Engine& engine, const Booklet& booklet, bool refreshes) {
  const std::size_t count = booklet.statements.size();
  TextNode body = TextNode::element("", std::vector<TextNode>(count + 1));
  body.children[0] = cover_of(engine, booklet);
  std::vector<std::vector<std::string>> mistakes(count);
  engine.pool.for_each(count, [&](std::size_t index) {
    body.children[index + 1] = sheet_of(engine, booklet.statements[index], mistakes[index]);
  });
  StatementPage page;
  for (const auto& some : mistakes)
    page.mistakes.insert(page.mistakes.end(), some.begin(), some.end());
  finish_page(engine, page, booklet.title, booklet.language, std::move(body), refreshes);
  return page;
}

std::string page_of_failure(std::string_view message) {
  return whole_page("Mistake", "en", paragraph_of(message, "mistakes"), std::nullopt, true);
}

}  // namespace judge
