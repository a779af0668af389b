#include "render/statement/document/document.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/hex.hpp>
#include <cmath>

#include "base/text.hpp"

namespace judge {
namespace {

// A page may have no style attribute, so a share of the width is one of twenty classes.
void set_picture_size(TextNode& picture, std::string_view side, std::string_view length) {
  static const std::map<std::string, double> pixels_in = {
      {"", 1},    {"px", 1},  {"pt", 1.33}, {"bp", 1.33}, {"mm", 3.8},
      {"cm", 38}, {"in", 96}, {"em", 17},   {"ex", 8},    {"\\textheight", 900}};
  double number = 0;
  std::string unit;
  if (length.starts_with('\\')) return set_picture_size(picture, side, "1" + std::string(length));
  if (!RE2::FullMatch(std::string(length), R"(\s*([0-9.]{1,12})\s*(\S*)\s*)", &number, &unit))
    return;
  if (pixels_in.contains(unit)) {
    picture.attributes[side] = fmt::format("{:.0f}", number * pixels_in.at(unit));
  } else if (unit == "times") {
    picture.attributes["class"] = "scaled-" + width_class(number);
  } else if (side == "width" && (unit == "%" || unit.ends_with("width"))) {
    picture.attributes["class"] = width_class(unit == "%" ? number / 100 : number);
  }
}

// Markdown and HTML name a picture by its URL.
std::string percent_decoded(std::string_view url) {
  static const RE2 escape("(?is)(.*?)%([2-9a-f][0-9a-f])");
  re2::StringPiece rest(url);
  std::string name;
  for (std::string before, hex; RE2::Consume(&rest, escape, &before, &hex);) {
    name += before + boost::algorithm::unhex(hex);
  }
  return name.append(rest.data(), rest.size());
}

}  // namespace

std::string width_class(double share) {
  return fmt::format("w{:.0f}", 5 * std::clamp(std::round(share * 20), 1.0, 20.0));
}

TextNode TextNode::of_text(std::string_view text) {
  return {.kind = Kind::text, .text = std::string(text)};
}

TextNode TextNode::element(std::string_view tag, std::vector<TextNode> children,
                           std::string_view css_class) {
  TextNode node{.tag = tag, .children = std::move(children)};
  if (!css_class.empty()) node.attributes["class"] = css_class;
  return node;
}

TextNode& TextNode::add(TextNode child) { return children.emplace_back(std::move(child)); }

std::string TextNode::plain_text() const {
  std::string all = kind == Kind::text || kind == Kind::formula ? text : "";
  for (const TextNode& child : children) all += child.plain_text();
  return all;
}

void StatementDocument::doubt(const SourceLine& where, std::string_view fault,
                              std::string_view remedy) {
  doubt(StatementMistake(where, fault, remedy));
}

void StatementDocument::doubt(const StatementMistake& mistake) {
  constexpr std::size_t most = 100;
  if (doubts.size() >= most) return;
  const auto is_it = [&](const Error& known) {
    return std::string_view(known.what()) == mistake.what();
  };
  if (std::ranges::none_of(doubts, is_it)) doubts.push_back(mistake);
}

TextNode StatementDocument::picture(const Statement& statement, std::string_view name,
                                    const SourceLine& where, std::string_view width,
                                    std::string_view height) {
  if (RE2::PartialMatch(std::string(name), "(?i)^(https?:|data:|//)")) {
    doubt(where, fmt::format("the picture {} is no file of the problem", shorten(name, 80)),
          "save it beside the statement");
    return {.kind = TextNode::Kind::link,
            .text = std::string(name),
            .children = {TextNode::of_text(shorten(name, 80))}};
  }
  constexpr std::array<std::string_view, 10> endings = {".png", ".jpg",  ".jpeg", ".pdf", ".svg",
                                                        ".gif", ".webp", ".PNG",  ".JPG", ".eps"};
  fs::path file;
  try {
    file = find_statement_file(statement, percent_decoded(name), endings, where);
    if (picture_type(Fd::open(file).read(kib(4))).empty()) {
      throw StatementMistake(where, fmt::format("a page cannot show \"{}\"", name),
                             "use PNG, JPEG, SVG or PDF");
    }
  } catch (const StatementMistake& mistake) {
    doubt(mistake);
    return TextNode::element("span", {TextNode::of_text(fmt::format("[{}]", name))}, "unknown");
  }
  TextNode node{.kind = TextNode::Kind::picture, .text = file, .where = where};
  node.attributes["alt"] = "";
  set_picture_size(node, "width", width);
  if (width.empty()) set_picture_size(node, "height", height);
  return node;
}

std::string_view picture_type(std::string_view start) {
  if (start.starts_with("\x89PNG")) return "image/png";
  if (start.starts_with("\xff\xd8")) return "image/jpeg";
  if (start.starts_with("GIF8")) return "image/gif";
  if (start.starts_with("RIFF") && start.find("WEBP") == 8) return "image/webp";
  if (start.starts_with("%PDF")) return "application/pdf";
  return start.find("<svg") == std::string_view::npos ? "" : "image/svg+xml";
}

StatementDocument read_document(Engine& engine, const Statement& statement) {
  switch (statement.markup) {
    case Markup::markdown:
      return read_markdown_document(statement);
    case Markup::icpc_tex:
    case Markup::polygon_tex:
    case Markup::html:
      return read_with_pandoc(engine, statement);
    case Markup::plain_text:
      return {.body =
                  TextNode::element("pre", {TextNode::of_text(statement.source.text)}, "prose")};
    default:
      return {};
  }
}

}  // namespace judge
