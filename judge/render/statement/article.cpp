// Lays a statement out: heading, limits, text, subtasks, samples and footnotes.
#include <algorithm>

#include "base/text.hpp"
#include "render/html/result_views.hpp"
#include "render/statement/drawings.hpp"
#include "render/statement/markup.hpp"
#include "render/statement/source/formula_signs.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

TextNode text_element(std::string_view tag, std::string_view text,
                      std::string_view css_class = {}) {
  return TextNode::element(tag, {TextNode::of_text(text)}, css_class);
}

bool has_long_line(std::string_view text) {
  constexpr std::size_t half_a_page = 40;
  return std::ranges::any_of(split(text, '\n'),
                             [](std::string_view line) { return line.size() > half_a_page; });
}

// It can scroll, so the keyboard must be able to reach it.
TextNode sample_box(std::string_view text, std::string_view css_class = {}) {
  TextNode box = text_element("pre", text, css_class);
  box.attributes["tabindex"] = "0";
  return box;
}

TextNode interaction_node(const Statement::Sample& sample, const StatementWords& words,
                          std::size_t number) {
  TextNode node = TextNode::element("div", {}, "sample interaction");
  node.add(
      TextNode::element("div",
                        {text_element("span", words.read),
                         text_element("h3", fmt::format("{} {}", words.sample_interaction, number)),
                         text_element("span", words.write)},
                        "sides"));
  int pass = 0;
  for (const Statement::Sample::Turn& turn : sample.interaction) {
    if (std::exchange(pass, turn.pass) != turn.pass) {
      node.add(text_element("div", fmt::format("{} {}", words.pass, pass), "pass"));
    }
    node.add(sample_box(turn.text, turn.is_read ? "read" : "write")).attributes["title"] =
        turn.is_read ? words.read : words.write;
  }
  return node;
}

TextNode sample_node(const Statement& statement, std::size_t index) {
  const Statement::Sample& sample = statement.samples[index];
  if (!sample.interaction.empty()) return interaction_node(sample, statement.words, index + 1);
  const bool is_wide =
      has_long_line(sample.input.value_or("")) || has_long_line(sample.answer.value_or(""));
  TextNode node = TextNode::element("div", {}, is_wide ? "sample wide" : "sample");
  const auto add = [&](const std::string& heading, const std::optional<std::string>& text) {
    if (!text) return;
    node.add(TextNode::element(
        "div", {text_element("h3", fmt::format("{} {}", heading, index + 1)), sample_box(*text)}));
  };
  add(statement.words.sample_input, sample.input);
  add(statement.words.sample_output, sample.answer);
  return node;
}

TextNode heading_node(const Statement& statement) {
  const StatementWords& words = statement.words;
  TextNode heading = TextNode::element("div", {}, "heading");
  if (!statement.letter.empty())
    heading.add(text_element("p", words.problem + ' ' + statement.letter, "letter"));
  heading.add(TextNode::element("h1", {title_node(statement.title)}));
  TextNode& limits = heading.add(TextNode::element("p", {}, "limits"));
  for (const auto& [name, value] : {std::pair(words.time_limit, time_limit_text(statement)),
                                    {words.memory_limit, memory_limit_text(statement)},
                                    {words.input_file, statement.input_file.value_or("")},
                                    {words.output_file, statement.output_file.value_or("")}}) {
    if (value.empty()) continue;
    limits.add(
        TextNode::element("span", {TextNode::of_text(name + ": "), text_element("b", value)}));
    limits.add(TextNode::of_text(" "));
  }
  return heading;
}

TextNode subtasks_node(const Statement& statement) {
  if (statement.subtasks.empty()) return {};
  const auto row = [](std::string_view tag, std::string_view name, std::string_view points) {
    return TextNode::element("tr", {text_element(tag, name), text_element(tag, points, "right")});
  };
  TextNode table = TextNode::element(
      "table",
      {TextNode::element("thead", {row("th", statement.words.subtask, statement.words.points)})});
  TextNode& body = table.add(TextNode::element("tbody"));
  for (const auto& [name, points] : statement.subtasks)
    body.add(row("td", name, fmt::format("{:g}", points)));
  return TextNode::element("", {text_element("h2", statement.words.subtasks), std::move(table)});
}

/// Replaces the nodes that stand for something else by elements.
class ArticleFiller {
 public:
  ArticleFiller(Engine& engine, const Statement& statement)
      : engine_(engine), statement_(statement) {}

  void fill(TextNode& node) {
    using Kind = TextNode::Kind;
    const auto is_sample = [](const TextNode& child) {
      return child.kind == Kind::next_sample || child.kind == Kind::remaining_samples;
    };
    // A paragraph may hold no block.
    if (node.tag == "p" && std::ranges::any_of(node.children, is_sample)) node.tag = "div";
    for (TextNode& child : node.children) fill(child);
    if (node.kind == Kind::formula || node.kind == Kind::display_formula) {
      node = text_element("span", node.text,
                          node.kind == Kind::formula ? "formula" : "formula display");
    } else if (node.kind == Kind::picture) {
      node = embedded_picture(engine_, std::move(node));
      require_room(node);
    } else if (node.kind == Kind::footnote) {
      node = footnote_mark(std::move(node.children));
    } else if (node.kind == Kind::next_sample) {
      if (shown_ == statement_.samples.size()) throw no_sample_left(statement_, node.where);
      node = sample_node(statement_, shown_++);
    } else if (node.kind == Kind::remaining_samples) {
      node = {};
      while (shown_ < statement_.samples.size()) node.add(sample_node(statement_, shown_++));
    } else if (node.tag == "table") {
      node = TextNode::element("div", {std::move(node)}, "scrolls");
    } else if (node.tag == "p" && node.children.size() == 1 && node.children[0].tag == "img") {
      node.attributes["class"] = "centre";
    }
  }

  TextNode footnotes() {
    return notes_.empty() ? TextNode() : TextNode::element("ol", std::move(notes_), "footnotes");
  }

 private:
  void require_room(const TextNode& picture) {
    picture_bytes_ += picture.attributes.at("src").size();
    if (picture_bytes_ <= mib(64).count) return;
    throw StatementMistake(picture.where, "the pictures take more than 64 MiB",
                           "make them smaller");
  }

  TextNode footnote_mark(std::vector<TextNode> text) {
    const std::string number = std::to_string(notes_.size() + 1);
    const std::string anchor = fmt::format("note-{}{}", statement_.letter, number);
    notes_.emplace_back(TextNode::element("li", std::move(text))).attributes["id"] = anchor;
    return TextNode::element("sup", {{.kind = TextNode::Kind::link,
                                      .text = '#' + anchor,
                                      .children = {TextNode::of_text(number)}}});
  }

  Engine& engine_;
  const Statement& statement_;
  std::size_t shown_ = 0;
  std::size_t picture_bytes_ = 0;
  std::vector<TextNode> notes_;
};

}  // namespace

TextNode title_node(std::string_view title) {
  TextNode node;
  for (const std::string_view piece : split_at_formulas(title)) {
    const bool is_formula = node.children.size() % 2 == 1;
    node.add(is_formula ? text_element("span", piece, "formula") : TextNode::of_text(piece));
  }
  return node;
}

TextNode embedded_picture(Engine& engine, TextNode picture) {
  std::string bytes = read_file(picture.text);
  std::string_view type = picture_type(bytes);
  if (type == "application/pdf") {
    bytes = svg_of_pdf(engine, bytes, 1, picture.where);
    type = "image/svg+xml";
  }
  picture.kind = TextNode::Kind::element;
  picture.tag = "img";
  picture.attributes["src"] = data_url(type, bytes);
  return picture;
}

TextNode article_of(Engine& engine, const Statement& statement, StatementDocument document) {
  TextNode article = TextNode::element("article", {heading_node(statement)}, "statement");
  article.attributes["lang"] = statement.language;
  article.add(std::move(document.body));
  article.add(subtasks_node(statement));
  article.add({.kind = TextNode::Kind::remaining_samples});
  ArticleFiller filler(engine, statement);
  filler.fill(article);
  article.add(filler.footnotes());
  return article;
}

}  // namespace judge
