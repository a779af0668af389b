#include "render/statement/pdf/markdown_tex.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "render/statement/document/document.hpp"
#include "render/statement/pdf/entities.hpp"
#include "render/statement/pdf/samples.hpp"
#include "render/statement/pdf/tex_text.hpp"

namespace judge {
namespace {

using Kind = TextNode::Kind;

std::string attribute_of(const TextNode& node, std::string_view name) {
  return node.attributes.contains(name) ? node.attributes.at(name) : "";
}

bool has_footnote(const TextNode& node) {
  return node.kind == Kind::footnote || std::ranges::any_of(node.children, has_footnote);
}

bool holds_only_pictures(const TextNode& paragraph) {
  return std::ranges::all_of(paragraph.children, [](const TextNode& node) {
    return node.kind == Kind::picture || (node.kind == Kind::text && trim(node.text).empty());
  });
}

// If the table would be wider than the page, its long columns share what the short ones leave.
std::string column_kinds(const std::vector<const TextNode*>& rows) {
  constexpr double page = 92;
  constexpr double padding = 3;
  constexpr double longest_short_cell = 16;
  constexpr double narrowest = 10;
  static const RE2 command(R"(\\[A-Za-z]+)");
  const std::vector<TextNode>& heads = rows.at(0)->children;
  std::vector<double> lengths(heads.size());
  for (const TextNode* row : rows) {
    for (std::size_t column = 0; column < std::min(heads.size(), row->children.size()); ++column) {
      std::string text = row->children[column].plain_text();
      RE2::GlobalReplace(&text, command, "xx");
      lengths[column] = std::max(lengths[column], static_cast<double>(characters_of(text).size()));
    }
  }
  double room = page;
  double wanted = 0;
  for (const double length : lengths) {
    room -= padding + (length > longest_short_cell ? 0 : length);
    wanted += length > longest_short_cell ? length : 0;
  }
  std::string kinds;
  for (std::size_t column = 0; column < heads.size(); ++column) {
    const std::string alignment = attribute_of(heads[column], "class");
    if (lengths[column] > longest_short_cell && wanted > room) {
      kinds += fmt::format(R"(>{{\raggedright\arraybackslash}}p{{{:.3f}\linewidth}})",
                           std::max(room * lengths[column] / wanted, narrowest) / page);
    } else {
      // The first letters of "centre" and "right" are TeX's names for them.
      kinds += alignment.empty() ? 'l' : alignment[0];
    }
  }
  return kinds;
}

class TreeWriter {
 public:
  explicit TreeWriter(SourceLine start) : place_(std::move(start)) {}

  SourceText tex;

  void write(const TextNode& node) {
    switch (node.kind) {
      case Kind::element:
      case Kind::drawing:
        return write_element(node);
      case Kind::text:
        return write_text(node.text);
      case Kind::entity:
        return write_text(decoded_entity(node.text));
      case Kind::formula:
      case Kind::display_formula:
        return write_formula(node);
      case Kind::picture:
        return write_picture(node);
      case Kind::link:
        return write_link(node);
      case Kind::footnote:
        return write_between("\\JudgeFootnote{", node, "}");
      case Kind::next_sample:
        return put("\\nextsample{}");
      case Kind::remaining_samples:
        return put("\\remainingsamples{}");
    }
  }

 private:
  void put(std::string_view piece) {
    tex.text += piece;
    tex.lines.insert(tex.lines.end(), std::ranges::count(piece, '\n'), place_);
  }

  void move_to(const SourceLine& place) {
    put("%\n");
    place_ = place;
  }

  void write_between(std::string_view opening, const TextNode& node, std::string_view closing) {
    put(opening);
    for (const TextNode& child : node.children) write(child);
    put(closing);
  }

  void write_text(std::string_view text) {
    const std::string line = replace_all(text, "\n", " ");
    // The parser may have cut between two signs that would join.
    if (!tex.text.empty() && std::string_view("<>,!?-").find(tex.text.back()) != line.npos) {
      put("\\kern0pt{}");
    }
    put(is_code_ ? tex_of_code(printable(line)) : tex_of_prose(line));
  }

  // A browser allows within $$ what LaTeX allows only outside.
  void write_formula(const TextNode& node) {
    static const RE2 lines(R"((\\(?:begin|end)\{(?:align|gather))\*?\})");
    static const RE2 equation(R"(\\(begin|end)\{equation\*?\})");
    std::string formula = node.text;
    RE2::GlobalReplace(&formula, lines, R"(\1ed})");
    RE2::GlobalReplace(&formula, equation, "");
    if (node.kind == Kind::display_formula && formula.find("\\\\") != formula.npos &&
        formula.find("\\begin") == formula.npos) {
      formula = "\\begin{gathered}" + formula + "%\n\\end{gathered}";
    }
    if (!node.where.file.empty()) move_to(node.where);
    if (node.kind == Kind::formula) return put("\\(" + formula + "%\n\\)");
    put(is_cell_ ? "\\(\\displaystyle " + formula + "%\n\\)" : "\\[" + formula + "%\n\\]");
  }

  void write_picture(const TextNode& node) {
    constexpr double points_in_pixel = 0.75;
    std::string size;
    if (int percent = 0; RE2::FullMatch(attribute_of(node, "class"), R"(w(\d+))", &percent)) {
      size = fmt::format("width={}\\linewidth", percent / 100.0);
    } else if (const auto pixels = parse_number(attribute_of(node, "width"))) {
      size = fmt::format("width={:.0f}bp", std::clamp(*pixels * points_in_pixel, 1.0, 1000.0));
    }
    move_to(node.where);
    put(fmt::format("\\JudgeImage{{{}}}{{{}}}", tex_hex(node.text), size));
  }

  void write_link(const TextNode& node) {
    if (!RE2::PartialMatch(node.text, "(?i)^(https?|mailto):")) return write_between("", node, "");
    write_between(fmt::format("\\JudgeLink{{{}}}{{", tex_hex(node.text)), node, "}");
  }

  void write_table(const TextNode& table) {
    std::vector<const TextNode*> rows;
    for (const TextNode& part : table.children) {
      for (const TextNode& row : part.children) rows.push_back(&row);
    }
    // LaTeX loses the footnotes of an ordinary table.
    constexpr std::size_t most_text_kept_whole = 1500;
    const std::string_view environment = table_environment(
        rows.size(), has_footnote(table) || table.plain_text().size() > most_text_kept_whole);
    put(fmt::format("\\begin{{{}}}{{{}}}\n", environment, column_kinds(rows)));
    is_cell_ = true;
    for (const TextNode* row : rows) {
      for (const TextNode& cell : row->children) {
        put(&cell == row->children.data() ? "" : " & ");
        write_between(cell.tag == "th" ? "\\textbf{" : "{", cell, "}");
      }
      put(row == rows[0] ? " \\\\ \\hline\n" : " \\\\\n");
    }
    is_cell_ = false;
    put(fmt::format("\\end{{{}}}\n\n", environment));
  }

  void write_element(const TextNode& node) {
    using Brackets = std::pair<std::string_view, std::string_view>;
    static const std::map<std::string_view, Brackets> brackets{
        {"p", {"", "\\JudgePar\n"}},
        {"h2", {"\\section*{", "}\n"}},
        {"h3", {"\\subsection*{", "}\n"}},
        {"h4", {"\\subsection*{", "}\n"}},
        {"blockquote", {"\\begin{quote}{}", "\\end{quote}\n"}},
        {"ul", {"\\begin{itemize}\n", "\\end{itemize}\n"}},
        {"li", {"\\item{}", "\n"}},
        {"hr", {"\\par\\medskip\\hrule\\medskip\n", ""}},
        {"br", {"\\leavevmode\\unskip\\space\\newline{}", ""}},
        {"em", {"\\emph{", "}"}},
        {"i", {"\\emph{", "}"}},
        {"var", {"\\emph{", "}"}},
        {"strong", {"\\textbf{", "}"}},
        {"b", {"\\textbf{", "}"}},
        {"u", {"\\uline{", "}"}},
        {"s", {"\\sout{", "}"}},
        {"del", {"\\sout{", "}"}},
        {"sub", {"\\textsubscript{", "}"}},
        {"sup", {"\\textsuperscript{", "}"}},
        {"small", {"{\\small ", "}"}}};
    if (node.tag == "table") return write_table(node);
    if (node.tag == "pre") return put(tex_of_listing(node.plain_text()));
    if (node.tag == "code" || node.tag == "kbd") {
      const bool was_code = std::exchange(is_code_, true);
      write_between("\\texttt{", node, "}");
      is_code_ = was_code;
    } else if (node.tag == "ol") {
      write_between("\\begin{enumerate}\\JudgeCountFrom{" + attribute_of(node, "start") + "}\n",
                    node, "\\end{enumerate}\n");
    } else if (node.tag == "p" && holds_only_pictures(node)) {
      write_between("\\begin{center}", node, "\\end{center}\n");
    } else {
      const Brackets around = brackets.contains(node.tag) ? brackets.at(node.tag) : Brackets();
      write_between(around.first, node, around.second);
    }
  }

  SourceLine place_;
  bool is_code_ = false;
  bool is_cell_ = false;
};

}  // namespace

SourceText tex_of_markdown(const Statement& statement) {
  const StatementDocument document = read_markdown_document(statement);
  if (!document.doubts.empty()) throw StatementMistake(document.doubts.front());
  TreeWriter writer({statement.file});
  writer.write(document.body);
  return std::move(writer.tex);
}

}  // namespace judge
