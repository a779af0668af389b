// From pandoc's syntax tree, in which each node has a type "t" and a content "c", to ours.
#include <re2/re2.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/statement/document/document.hpp"
#include "render/statement/document/pandoc.hpp"
#include "render/statement/document/pandoc_blocks.hpp"
#include "render/statement/document/raw_tex.hpp"
#include "render/statement/source/tex_tokens.hpp"

namespace judge {
namespace {

using TextNodes = std::vector<TextNode>;

std::string pandoc_attribute(const Json& attributes, std::string_view name) {
  for (const Json& pair : attributes.at(2)) {
    if (pair.at(0) == name) return pair.at(1);
  }
  return {};
}

// What follows "judge:" in a link that the prelude wrote; otherwise empty.
std::string prelude_directive(const Json& node) {
  if (node.at("t") != "Link") return {};
  const std::string target = node.at("c").at(2).at(0);
  return target.starts_with("judge:") ? target.substr(6) : "";
}

// A typewriter font has none of the ligatures that pandoc has made.
std::string as_typed(std::string text) {
  for (const auto& [made, typed] : {std::pair("—", "---"),
                                    {"–", "--"},
                                    {"’", "'"},
                                    {"‘", "`"},
                                    {"”", "''"},
                                    {"“", "``"},
                                    {"«", "<<"},
                                    {"»", ">>"},
                                    {"\u00a0", " "}}) {
    text = replace_all(text, made, typed);
  }
  return text;
}

void undo_ligatures_under_ttfamily(TextNode& node, bool is_typed = false) {
  is_typed = is_typed || (node.attributes.contains("class") && node.attributes["class"] == "typed");
  if (is_typed && node.kind == TextNode::Kind::text) node.text = as_typed(node.text);
  for (TextNode& child : node.children) undo_ligatures_under_ttfamily(child, is_typed);
}

const std::string& line_mark_pattern() {
  static const std::string pattern =
      RE2::QuoteMeta(std::string(formula_line_mark)) + R"(\{(\d{1,9})\})";
  return pattern;
}

std::string without_line_marks(std::string tex) {
  static const RE2 mark(line_mark_pattern());
  RE2::GlobalReplace(&tex, mark, "");
  return tex;
}

class PandocReader {
 public:
  using Labels = std::map<std::string, std::string>;

  /// `labels` are those of an earlier reading, since a reference may come before its label.
  PandocReader(const Statement& statement, const SourceText& source, Labels& labels)
      : statement_(statement), source_(source), labels_(labels) {}

  StatementDocument read(const Json& blocks) {
    document_.body.children = all(blocks);
    undo_ligatures_under_ttfamily(document_.body);
    return std::move(document_);
  }

 private:
  bool is_html() const { return statement_.markup == Markup::html; }

  SourceLine place_of(std::string_view written) const {
    std::size_t found = source_.text.find(written);
    // "\text" is not to be found in "\textbf".
    while (found != std::string::npos && written.starts_with('\\') &&
           std::isalpha(static_cast<unsigned char>(written.back())) &&
           std::isalpha(static_cast<unsigned char>(source_.text[found + written.size()]))) {
      found = source_.text.find(written, found + 1);
    }
    return found == std::string::npos ? SourceLine{statement_.file}
                                      : source_.place_of_offset(found);
  }

  TextNodes all(const Json& nodes, std::size_t from = 0) {
    constexpr int deepest = 60;
    if (++depth_ > deepest) {
      throw StatementMistake({statement_.file}, "the text is nested too deeply", "simplify it");
    }
    TextNodes converted;
    TextNodes* target = &converted;
    for (std::size_t index = from; index < nodes.size(); ++index) {
      TextNode node = one(nodes[index]);
      // A declaration takes in what follows it, up to the next one.
      const bool declares = std::exchange(has_declared_, false);
      if (declares) target = &converted;
      target->push_back(std::move(node));
      if (declares) target = &converted.back().children;
    }
    --depth_;
    return converted;
  }

  TextNode one(const Json& node) {
    static const std::map<std::string, std::string_view> wrappers = {
        {"Plain", ""},        {"Para", "p"},          {"BlockQuote", "blockquote"},
        {"Emph", "em"},       {"Strong", "strong"},   {"Underline", "u"},
        {"Strikeout", "del"}, {"Superscript", "sup"}, {"Subscript", "sub"}};
    const std::string type = node.at("t");
    if (type == "Space" || type == "SoftBreak") return TextNode::of_text(" ");
    if (type == "LineBreak") return TextNode::element("br");
    if (type == "HorizontalRule") return TextNode::element("hr");
    if (!node.contains("c")) return {};
    const Json& content = node["c"];
    if (wrappers.contains(type)) return TextNode::element(wrappers.at(type), all(content));
    if (type == "Str") {
      if (is_html()) return TextNode::of_text(content.get<std::string>());
      const std::string text = replace_all(content.get<std::string>(), "\"—", "—");
      return TextNode::of_text(replace_all(replace_all(text, "<<", "«"), ">>", "»"));
    }
    if (type == "Code") return code(content.at(1));
    if (type == "CodeBlock")
      return TextNode::element("pre", {TextNode::of_text(content.at(1).get<std::string>())});
    if (type == "SmallCaps") return TextNode::element("span", all(content), "capitals");
    if (type == "Note") return {.kind = TextNode::Kind::footnote, .children = all(content)};
    if (type == "Header") {
      const int level = content.at(0);
      return TextNode::element(level == 1 ? "h2" : level == 2 ? "h3" : "h4", all(content.at(2)));
    }
    if (type == "Quoted") return quoted(content);
    if (type == "Math") return formula(content.at(1), content.at(0).at("t") == "InlineMath");
    if (type == "Link") return link(node);
    if (type == "Image") return picture(content);
    if (type == "Span" || type == "Cite") return span(content, type == "Span");
    if (type == "Div") return division(content);
    if (type == "Figure") return captioned(all(content.at(2)), content.at(1).at(1));
    if (type == "RawInline" || type == "RawBlock") return raw(content, type == "RawInline");
    const PandocConverter inner = [this](const Json& nodes) { return all(nodes); };
    return type == "Table" ? pandoc_table(content, inner) : pandoc_list(type, content, inner);
  }

  TextNode code(const std::string& written) {
    static const RE2 up_to_formula(fmt::format("(?s)(.*?)({0}.*?){0}", line_mark_pattern()));
    TextNode node = TextNode::element("code");
    const auto add_text = [&](const std::string& text) {
      const bool is_as_written = is_html() || source_.text.find(text) != std::string::npos;
      node.add(TextNode::of_text(is_as_written ? text : as_typed(without_line_marks(text))));
    };
    re2::StringPiece rest(written);
    for (std::string text, tex; RE2::Consume(&rest, up_to_formula, &text, &tex);) {
      add_text(text);
      node.add(formula(tex, true));
    }
    add_text({rest.data(), rest.size()});
    return node;
  }

  TextNode captioned(TextNodes figure, const Json& caption) {
    figure.push_back(TextNode::element("figcaption", all(caption)));
    return TextNode::element("figure", std::move(figure));
  }

  TextNode quoted(const Json& content) {
    const bool is_double = content.at(0).at("t") == "DoubleQuote";
    return TextNode::element(
        "", {TextNode::of_text(is_double ? "“" : "‘"), TextNode::element("", all(content.at(1))),
             TextNode::of_text(is_double ? "”" : "’")});
  }

  TextNode formula(std::string tex, bool is_inline) {
    static const RE2 mark(line_mark_pattern());
    tex = replace_all(tex, "\\href{judge:box}", "\\fbox");
    tex = replace_all(tex, "\\href{judge:word:seconds}{}", word("seconds"));
    tex = replace_all(tex, end_of_arguments, " ");
    std::size_t line = 0;
    const SourceLine where =
        RE2::PartialMatch(tex, mark, &line) ? source_.place_of_line(line) : place_of(tex);
    tex = without_line_marks(tex);
    if (std::string label; !is_inline && RE2::PartialMatch(tex, R"(\\label\{([^}]*)\})", &label)) {
      labels_[label] = std::to_string(++equations_);
      if (tex.find("\\tag") == std::string::npos) tex += fmt::format("\\tag{{{}}}", equations_);
    }
    return {.kind = is_inline ? TextNode::Kind::formula : TextNode::Kind::display_formula,
            .text = tex,
            .where = where};
  }

  TextNode picture(const Json& content) {
    const std::string name = content.at(2).at(0);
    TextNode node =
        document_.picture(statement_, name, place_of(name), pandoc_attribute(content[0], "width"),
                          pandoc_attribute(content[0], "height"));
    // Before version 3, pandoc has no node for a figure.
    const bool is_figure = is_html() && content[2].at(1).get<std::string>().starts_with("fig:");
    return is_figure ? captioned({std::move(node)}, content.at(1)) : node;
  }

  TextNode span(const Json& content, bool has_attributes) {
    std::string colour;
    if (has_attributes) {
      RE2::FullMatch(pandoc_attribute(content.at(0), "style"), "color: (.*)", &colour);
    }
    colour = colour_class(colour);
    return TextNode::element(colour.empty() ? "" : "span", all(content.at(1)), colour);
  }

  std::string word(std::string_view name) const {
    const StatementWords& words = statement_.words;
    const std::map<std::string_view, std::string> known = {
        {"input", words.input},
        {"output", words.output},
        {"interaction", words.interaction},
        {"scoring", words.scoring},
        {"notes", words.notes},
        {"title", statement_.title},
        {"letter", statement_.letter},
        {"seconds",
         statement_.time_limit ? fmt::format("{:g}", statement_.time_limit->count()) : "?"}};
    return known.contains(name) ? known.at(name) : "";
  }

  TextNode link(const Json& node) {
    const std::string directive = prelude_directive(node);
    TextNodes children = all(node["c"].at(1));
    if (directive.empty()) {
      return {
          .kind = TextNode::Kind::link, .text = node["c"][2][0], .children = std::move(children)};
    }
    if (directive == "next")
      return {.kind = TextNode::Kind::next_sample, .where = place_of("\\nextsample")};
    if (directive == "remaining") return {.kind = TextNode::Kind::remaining_samples};
    if (directive.starts_with("word:")) return TextNode::of_text(word(directive.substr(5)));
    return TextNode::element("span", std::move(children),
                             directive == "box"     ? "boxed"
                             : directive == "stack" ? "stack"
                                                    : "label");
  }

  TextNode division(const Json& content) {
    const Json& blocks = content.at(1);
    const bool has_directive =
        !blocks.empty() && blocks[0].at("t") == "Para" && !blocks[0]["c"].empty();
    const std::string directive = has_directive ? prelude_directive(blocks[0]["c"][0]) : "";
    const std::string kind = directive.substr(0, directive.find(':'));
    if (kind == "caption") return caption(blocks);
    if (kind == "credit") return TextNode::element("figcaption", all(blocks, 1), "credit");
    if (kind == "epigraph") return TextNode::element("div", all(blocks, 1), "epigraph");
    if (kind == "right") return TextNode::element("div", all(blocks, 1), "right");
    if (!is_word_among(kind, "figure table illustration subfigure column")) {
      const Json& classes = content.at(0).at(1);
      const bool is_centred = !classes.empty() && classes[0] == "center";
      return TextNode::element("div", all(blocks), is_centred ? "centre" : "");
    }
    TextNode figure =
        kind == "column" ? TextNode::element("div", all(blocks, 1)) : floating(kind, blocks);
    if (kind == "figure" || kind == "table") return figure;
    double share = 0;
    RE2::FullMatch(directive, R"(\w+:\s*([0-9.]+)\s*(?:\\\w+width\s*)?)", &share);
    if (kind == "illustration" && share == 0) share = 0.35;
    figure.attributes["class"] =
        (kind == "illustration" ? "illustration " : "column ") +
        (share > 0 ? width_class(share - (kind == "illustration" ? 0 : 0.025)) : "");
    return figure;
  }

  // A caption's number holds for the labels up to the end of its figure or table.
  TextNode floating(const std::string& kind, const Json& blocks) {
    const std::string outer_kind = std::exchange(float_, kind);
    const std::string outer_number = number_;
    if (kind != "subfigure") {
      number_.clear();
      subfigures_ = 0;
    }
    TextNode figure = TextNode::element("figure", all(blocks, 1));
    float_ = outer_kind;
    number_ = outer_number;
    return figure;
  }

  std::string caption_number(int count) const {
    return (statement_.letter.empty() ? "" : statement_.letter + '.') + std::to_string(count);
  }

  TextNode caption(const Json& blocks) {
    std::string heading;
    if (float_ == "subfigure") {
      const auto letter = static_cast<char>('a' + subfigures_++ % 26);
      // The caption of the whole figure may be yet to come.
      number_ = (number_.empty() ? caption_number(figures_ + 1) : number_) + letter;
      heading = fmt::format("({}) ", letter);
    } else {
      const bool is_table = float_ == "table";
      number_ = caption_number(++(is_table ? tables_ : figures_));
      heading =
          (is_table ? statement_.words.table : statement_.words.figure) + ' ' + number_ + ": ";
    }
    return TextNode::element("figcaption",
                             {TextNode::of_text(heading), TextNode::element("", all(blocks, 1))});
  }

  TextNode raw(const Json& content, bool is_inline) {
    if (content.at(0) == "html") return {};
    const std::string tex = content.at(1);
    const auto [kind, value] = classify_raw_tex(tex);
    if (kind == RawTex::Kind::space) return TextNode::of_text("\u2002");
    if (kind == RawTex::Kind::line_break) return TextNode::element("br");
    if (kind == RawTex::Kind::label) labels_[value] = number_;
    if (kind == RawTex::Kind::declaration && is_inline) {
      has_declared_ = true;
      return TextNode::element("span", {}, value);
    }
    if (kind == RawTex::Kind::reference) {
      if (labels_.contains(value) && !labels_[value].empty()) {
        return TextNode::of_text(tex.starts_with("\\eqref") ? '(' + labels_[value] + ')'
                                                            : labels_[value]);
      }
      document_.doubt(place_of(trim(tex)),
                      fmt::format("no figure, table or equation has the label \"{}\"", value),
                      "put \\label after its \\caption");
      return TextNode::of_text("??");
    }
    if (kind != RawTex::Kind::unknown) return {};
    TextNode mark = TextNode::element(
        "span", {TextNode::of_text(shorten(without_line_marks(tex), 200))}, "unknown");
    mark.where = place_of(value);
    if (value == "\\begin{tikzpicture}") {
      mark.kind = TextNode::Kind::drawing;
    } else {
      document_.doubt(mark.where, fmt::format("{} is unknown on a web page", value),
                      "correct it, or define it with \\newcommand");
    }
    return mark;
  }

  const Statement& statement_;
  const SourceText& source_;
  Labels& labels_;
  StatementDocument document_;
  int depth_ = 0;
  bool has_declared_ = false;
  /// The kind of figure that is being read, and the number of its caption.
  std::string float_;
  std::string number_;
  int figures_ = 0;
  int subfigures_ = 0;
  int tables_ = 0;
  int equations_ = 0;
};

}  // namespace

StatementDocument read_with_pandoc(Engine& engine, const Statement& statement) {
  const PandocTree tree = parse_with_pandoc(engine, statement);
  try {
    const Json parsed = Json::parse(tree.json);
    PandocReader::Labels labels;
    PandocReader(statement, tree.source, labels).read(parsed.at("blocks"));
    return PandocReader(statement, tree.source, labels).read(parsed.at("blocks"));
  } catch (const Json::exception& error) {
    throw MissingTool("pandoc's answer cannot be read ({}); install version 2.10 or later",
                      error.what());
  }
}

}  // namespace judge
