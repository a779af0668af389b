// CommonMark with tables, footnotes and formulas. Of raw HTML only a few tags count, and the rest
// stays text.
#include <md4c.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <exception>

#include "base/text.hpp"
#include "render/statement/document/document.hpp"
#include "render/statement/document/footnotes.hpp"
#include "render/statement/source/formula_signs.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

constexpr std::array<std::string_view, 13> plain_html_tags = {
    "b", "i", "u", "s", "em", "strong", "code", "kbd", "var", "sub", "sup", "small", "del"};

std::string text_of_attribute(const MD_ATTRIBUTE& attribute) {
  return replace_all(with_formula_signs_shown({attribute.text, attribute.size}), "&amp;", "&");
}

std::string html_attribute(const std::string& tag, const std::string& name) {
  std::string value;
  RE2::PartialMatch(tag, R"((?i)\s)" + name + R"(\s*=\s*("[^"]*|'[^']*|[^\s>]*))", &value);
  return value.substr(value.starts_with('"') || value.starts_with('\'') ? 1 : 0);
}

class MarkdownReader {
 public:
  MarkdownReader(const Statement& statement, const SourceText& source,
                 const std::map<std::string, SourceText>& notes, StatementDocument& document)
      : statement_(statement), source_(source), notes_(notes), document_(document) {}

  TextNode read() {
    const MD_PARSER parser{
        .flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_STRIKETHROUGH |
                 MD_FLAG_NOHTMLBLOCKS | MD_FLAG_PERMISSIVEURLAUTOLINKS,
        .enter_block = callback<&MarkdownReader::enter_block, MD_BLOCKTYPE>,
        .leave_block = callback<&MarkdownReader::leave<MD_BLOCKTYPE>, MD_BLOCKTYPE>,
        .enter_span = callback<&MarkdownReader::enter_span, MD_SPANTYPE>,
        .leave_span = callback<&MarkdownReader::leave<MD_SPANTYPE>, MD_SPANTYPE>,
        .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* self) {
          auto& reader = *static_cast<MarkdownReader*>(self);
          return reader.guarded([&] { reader.take_text(type, {text, size}); });
        }};
    open_.emplace_back();
    md_parse(source_.text.data(), static_cast<MD_SIZE>(source_.text.size()), &parser, this);
    if (failure_) std::rethrow_exception(failure_);
    return std::move(open_.front().node);
  }

 private:
  struct Open {
    TextNode node;
    /// By a tag of the author's, which may never be closed.
    bool is_html = false;
  };

  // No exception may pass through md4c, which is C.
  template <typename Step>
  int guarded(const Step& step) {
    try {
      if (!failure_) step();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return failure_ ? -1 : 0;
  }

  template <auto method, typename Type>
  static int callback(Type type, void* detail, void* self) {
    auto& reader = *static_cast<MarkdownReader*>(self);
    return reader.guarded([&] { (reader.*method)(type, detail); });
  }

  SourceLine here() const { return source_.place_of_line(line_); }
  TextNode& current() { return open_.back().node; }

  TextNode& open(TextNode node, bool is_html = false) {
    constexpr std::size_t deepest = 60;
    if (open_.size() > deepest)
      throw StatementMistake(here(), "this is nested too deeply", "simplify it");
    flush();
    return open_.emplace_back(Open{std::move(node), is_html}).node;
  }

  void close() {
    flush();
    TextNode node = std::move(current());
    open_.pop_back();
    if (node.kind == TextNode::Kind::picture) {
      const std::string description = node.plain_text();
      node = picture(node.text, "");
      if (node.kind == TextNode::Kind::picture) node.attributes["alt"] = description;
    }
    current().add(std::move(node));
  }

  template <typename Type>
  void leave(Type /*type*/, void* /*detail*/) {
    while (open_.back().is_html) close();
    close();
  }

  TextNode picture(const std::string& name, const std::string& width) {
    // md4c does not say where the name stands, but it comes after all text so far.
    const std::size_t found = source_.text.find(name, offset_);
    const SourceLine where = found == std::string::npos ? here() : source_.place_of_offset(found);
    return document_.picture(statement_, name, where, width);
  }

  void enter_block(MD_BLOCKTYPE type, void* detail) {
    static const std::map<MD_BLOCKTYPE, std::string_view> tags = {{MD_BLOCK_QUOTE, "blockquote"},
                                                                  {MD_BLOCK_UL, "ul"},
                                                                  {MD_BLOCK_OL, "ol"},
                                                                  {MD_BLOCK_LI, "li"},
                                                                  {MD_BLOCK_HR, "hr"},
                                                                  {MD_BLOCK_CODE, "pre"},
                                                                  {MD_BLOCK_P, "p"},
                                                                  {MD_BLOCK_TABLE, "table"},
                                                                  {MD_BLOCK_THEAD, "thead"},
                                                                  {MD_BLOCK_TBODY, "tbody"},
                                                                  {MD_BLOCK_TR, "tr"},
                                                                  {MD_BLOCK_TH, "th"},
                                                                  {MD_BLOCK_TD, "td"}};
    TextNode& node = open({.tag = tags.contains(type) ? tags.at(type) : ""});
    if (type == MD_BLOCK_H) {
      const unsigned level = static_cast<MD_BLOCK_H_DETAIL*>(detail)->level;
      node.tag = level <= 2 ? "h2" : level == 3 ? "h3" : "h4";
    } else if (type == MD_BLOCK_OL) {
      node.attributes["start"] = std::to_string(static_cast<MD_BLOCK_OL_DETAIL*>(detail)->start);
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      const MD_ALIGN align = static_cast<MD_BLOCK_TD_DETAIL*>(detail)->align;
      if (align == MD_ALIGN_CENTER) node.attributes["class"] = "centre";
      if (align == MD_ALIGN_RIGHT) node.attributes["class"] = "right";
    }
  }

  void enter_span(MD_SPANTYPE type, void* detail) {
    static const std::map<MD_SPANTYPE, std::string_view> tags = {{MD_SPAN_EM, "em"},
                                                                 {MD_SPAN_STRONG, "strong"},
                                                                 {MD_SPAN_CODE, "code"},
                                                                 {MD_SPAN_DEL, "del"}};
    TextNode& node = open({.tag = tags.contains(type) ? tags.at(type) : ""});
    if (type == MD_SPAN_A) {
      node.kind = TextNode::Kind::link;
      node.text = text_of_attribute(static_cast<MD_SPAN_A_DETAIL*>(detail)->href);
    } else if (type == MD_SPAN_IMG) {
      node.kind = TextNode::Kind::picture;
      node.text = text_of_attribute(static_cast<MD_SPAN_IMG_DETAIL*>(detail)->src);
    } else if (type == MD_SPAN_LATEXMATH || type == MD_SPAN_LATEXMATH_DISPLAY) {
      node.kind =
          type == MD_SPAN_LATEXMATH ? TextNode::Kind::formula : TextNode::Kind::display_formula;
    }
  }

  void follow(std::string_view text) {
    const char* const start = source_.text.data();
    // Some texts, such as line ends, are md4c's own.
    if (std::less()(text.data(), start + offset_) ||
        !std::less()(text.data(), start + source_.text.size())) {
      return;
    }
    const auto offset = static_cast<std::size_t>(text.data() - start);
    line_ += static_cast<std::size_t>(std::count(start + offset_, start + offset, '\n'));
    offset_ = offset;
  }

  void take_text(MD_TEXTTYPE type, std::string_view parsed) {
    if (type == MD_TEXT_SOFTBR) flush();
    follow(parsed);
    const std::string text = with_formula_signs_shown(parsed);
    if (type == MD_TEXT_NORMAL) {
      prose_ += text;
      return;
    }
    if (type != MD_TEXT_HTML || html_.empty()) flush();
    if (type == MD_TEXT_LATEXMATH) {
      if (current().text.empty()) current().where = here();
      // md4c makes a space of a line's end, where a comment would have ended.
      current().text += text == " " && current().text.find('%') != text.npos ? "\n" : text;
      // TeX has two braces too, but only around what a command or a script takes.
      static const RE2 constant(R"((?:^|[^\w^}\\])\{\{([A-Za-z_][\w.]+)\}\})");
      if (std::string name; RE2::PartialMatch(text, constant, &name)) doubt_constant(name);
    } else if (type == MD_TEXT_HTML) {
      // A tag comes a line at a time.
      html_ += text;
      if (html_.ends_with(html_.starts_with("<!--") ? "-->" : ">"))
        take_html(std::exchange(html_, {}));
    } else if (type != MD_TEXT_NULLCHAR) {
      current().add(type == MD_TEXT_BR ? TextNode::element("br")
                    : type == MD_TEXT_ENTITY
                        ? TextNode{.kind = TextNode::Kind::entity, .text = std::string(text)}
                        : TextNode::of_text(text));
    }
  }

  void take_html(const std::string& html) {
    if (html.starts_with("<!--")) return;
    std::string slash;
    std::string name;
    // A tag with words but no values, as in "a<b and c>d", is text.
    RE2::PartialMatch(lowercase(html), R"(^<(/?)([a-z]+)(?:\s*/?>|\s[^>]*=))", &slash, &name);
    const auto* const known = std::ranges::find(plain_html_tags, name == "tt" ? "code" : name);
    if (name == "br") {
      current().add(TextNode::element("br"));
    } else if (name == "img" && !html_attribute(html, "src").empty()) {
      current().add(picture(html_attribute(html, "src"), html_attribute(html, "width")));
    } else if (known != plain_html_tags.end() && slash.empty()) {
      open({.tag = *known}, true);
    } else if (known != plain_html_tags.end() && open_.back().is_html && current().tag == *known) {
      close();
    } else if (name != "center") {
      current().add(TextNode::of_text(html));
    }
  }

  // Adds the gathered prose, and acts on the {{words}} and [^labels] in it.
  void flush() {
    static const RE2 marker(R"((?s)(.*?)(\{\{([A-Za-z_][\w.]*)\}\}|\[\^([^\]\s]+)\]))");
    const std::string prose = std::exchange(prose_, {});
    re2::StringPiece rest(prose);
    for (std::string before, whole, word, label;
         RE2::Consume(&rest, marker, &before, &whole, &word, &label);) {
      current().add(TextNode::of_text(before));
      current().add(marked(whole, word, label));
    }
    if (!rest.empty()) current().add(TextNode::of_text({rest.data(), rest.size()}));
  }

  TextNode marked(const std::string& whole, const std::string& word, const std::string& label) {
    if (word == "nextsample") return {.kind = TextNode::Kind::next_sample, .where = here()};
    if (word == "remainingsamples") return {.kind = TextNode::Kind::remaining_samples};
    if (notes_.contains(label)) {
      // Each is given once, so that a short text cannot make a vast page.
      if (const auto known = std::ranges::find(used_notes_, label); known != used_notes_.end()) {
        return TextNode::element(
            "sup", {TextNode::of_text(std::to_string(known - used_notes_.begin() + 1))});
      }
      used_notes_.push_back(label);
      return {.kind = TextNode::Kind::footnote,
              .children = {MarkdownReader(statement_, notes_.at(label), {}, document_).read()}};
    }
    if (!word.empty()) doubt_constant(word);
    return TextNode::of_text(whole);
  }

  void doubt_constant(std::string_view name) {
    document_.doubt(here(), fmt::format("there is no constant \"{}\"", name),
                    "add it to `constants` in problem.yaml");
  }

  const Statement& statement_;
  const SourceText& source_;
  const std::map<std::string, SourceText>& notes_;
  StatementDocument& document_;
  std::vector<Open> open_;
  std::vector<std::string> used_notes_;
  std::string prose_;
  std::string html_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::exception_ptr failure_;
};

void require_enough_samples(const Statement& statement, const TextNode& node, std::size_t& shown) {
  if (node.kind == TextNode::Kind::remaining_samples) shown = statement.samples.size();
  if (node.kind == TextNode::Kind::next_sample && ++shown > statement.samples.size()) {
    throw no_sample_left(statement, node.where);
  }
  for (const TextNode& child : node.children) require_enough_samples(statement, child, shown);
}

}  // namespace

StatementDocument read_markdown_document(const Statement& statement) {
  const FootnotedText text = split_off_footnotes(
      {with_formula_signs_hidden(statement.source.text), statement.source.lines});
  StatementDocument document;
  document.body = MarkdownReader(statement, text.body, text.notes, document).read();
  std::size_t shown = 0;
  require_enough_samples(statement, document.body, shown);
  return document;
}

}  // namespace judge
