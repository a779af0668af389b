#include "render/statement/pdf/markdown_tex.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "render/statement/pdf/entities.hpp"
#include "render/statement/pdf/markdown_writer.hpp"
#include "render/statement/pdf/samples.hpp"
#include "render/statement/pdf/tex_text.hpp"

namespace judge {
namespace {

using Footnotes = std::map<std::string, std::string>;

// md4c knows no footnotes. Empty lines take their place, so that others keep their numbers.
std::string without_footnotes(std::string_view markdown, Footnotes& footnotes) {
  static const RE2 definition(R"(\[\^([^\]\s]+)\]:\s*(.*))");
  std::string rest;
  std::string* open = nullptr;
  for (const std::string_view line : split(markdown, '\n')) {
    std::string label;
    if (std::string text; RE2::FullMatch(line, definition, &label, &text)) {
      open = &(footnotes[label] = text);
    } else if (open != nullptr && (line.starts_with("    ") || trim(line).empty())) {
      *open += fmt::format("\n{}", trim(line));
    } else {
      open = nullptr;
      rest += line;
    }
    rest += '\n';
  }
  return rest;
}

class StatementWriter : public TexWriter {
 public:
  explicit StatementWriter(Footnotes footnotes) : footnotes_(std::move(footnotes)) {}

  /// For each finished line of `tex`, the line of Markdown that was being read.
  std::vector<std::size_t> lines;

 private:
  struct Column {
    MD_ALIGN alignment = MD_ALIGN_DEFAULT;
    std::size_t longest = 1;
  };

  void block(MD_BLOCKTYPE type, const void* detail, bool opens) override {
    if (type == MD_BLOCK_CODE) {
      if (!opens) tex += tex_of_listing(*code_);
      code_ = opens ? std::optional<std::string>("") : std::nullopt;
    } else if (type == MD_BLOCK_TABLE) {
      if (!opens) close_table();
      table_start_ = tex.size();
    } else if (type == MD_BLOCK_HR) {
      if (opens) tex += "\\par\\medskip\\hrule\\medskip\n";
    } else {
      if (type == MD_BLOCK_TH && !opens) tex += '}';
      if (type == MD_BLOCK_P && !opens) centre_if_pictures();
      TexWriter::block(type, detail, opens);
      if (opens) after_opening(type, detail);
    }
    note_lines();
  }

  void after_opening(MD_BLOCKTYPE type, const void* detail) {
    if (type == MD_BLOCK_P) {
      paragraph_start_ = tex.size();
    } else if (type == MD_BLOCK_OL) {
      const unsigned start = static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start;
      tex += fmt::format("\\JudgeCountFrom{{{}}}", start);
    } else if (type == MD_BLOCK_TR) {
      column_ = 0;
    } else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      if (++column_ > columns_.size()) {
        columns_.push_back({static_cast<const MD_BLOCK_TD_DETAIL*>(detail)->align});
      }
      cell_length_ = 0;
      if (type == MD_BLOCK_TH) tex += "\\textbf{";
    }
  }

  void centre_if_pictures() {
    static const RE2 pictures(R"((\\JudgeImage\{[^{}]*\}\s*)+)");
    if (!RE2::FullMatch(tex.substr(paragraph_start_), pictures)) return;
    insert(paragraph_start_, "\\begin{center}");
    tex += "\\end{center}";
  }

  // If the table would be wider than the page, its long columns share what the short ones leave.
  void close_table() {
    constexpr double page = 92;
    constexpr double padding = 3;
    constexpr std::size_t longest_short_cell = 16;
    double room = page;
    double wanted = 0;
    for (const Column& column : columns_) {
      const auto length = static_cast<double>(column.longest);
      room -= padding;
      if (column.longest > longest_short_cell) {
        wanted += length;
      } else {
        room -= length;
      }
    }
    std::string kinds;
    for (const Column& column : columns_) {
      if (column.longest > longest_short_cell && wanted > room) {
        const double share = std::max(room * static_cast<double>(column.longest) / wanted, 10.0);
        kinds +=
            fmt::format(R"(>{{\raggedright\arraybackslash}}p{{{:.3f}\linewidth}})", share / page);
      } else if (column.alignment == MD_ALIGN_CENTER) {
        kinds += 'c';
      } else {
        kinds += column.alignment == MD_ALIGN_RIGHT ? 'r' : 'l';
      }
    }
    const std::string_view environment = table_environment(tex.substr(table_start_));
    insert(table_start_, fmt::format("\\begin{{{}}}{{{}}}", environment, kinds));
    tex += fmt::format("\\end{{{}}}\n\n", environment);
    columns_.clear();
    column_ = 0;
  }

  void span(MD_SPANTYPE type, const void* detail, bool opens) override {
    if (type == MD_SPAN_IMG) {
      const MD_ATTRIBUTE& source = static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src;
      follow(source.text);
      if (opens && images_ == 0) write_image(replace_all(text_of(source), "%20", " "));
      images_ += opens ? 1 : -1;
    } else if (images_ > 0) {
      return;
    } else if (type == MD_SPAN_A) {
      const auto address = text_of(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
      tex += opens ? fmt::format("\\JudgeLink{{{}}}{{", tex_hex(address)) : "}";
    } else if (type == MD_SPAN_DEL) {
      tex += opens ? "\\sout{" : "}";
    } else if (type == MD_SPAN_LATEXMATH_DISPLAY && column_ > 0) {
      tex += opens ? "$\\displaystyle " : "$";
    } else {
      TexWriter::span(type, detail, opens);
    }
  }

  void write_image(const std::string& name) {
    const bool is_plain = name.find_first_of("\\{}%#~^") == std::string::npos;
    tex += fmt::format("\\JudgeImage{{{}}}",
                       is_plain ? name : "\\pdfunescapehex{" + tex_hex(name) + "}");
  }

  void text(MD_TEXTTYPE type, std::string_view text) override {
    follow(text.data());
    if (images_ > 0) return;
    if (column_ > 0) {
      cell_length_ += type == MD_TEXT_LATEXMATH ? text.size() * 2 / 3 : characters_of(text).size();
      columns_[column_ - 1].longest = std::max(columns_[column_ - 1].longest, cell_length_);
    }
    if (code_) {
      *code_ += text;
    } else if (type == MD_TEXT_CODE) {
      tex += tex_of_code(printable(text));
    } else if (type == MD_TEXT_ENTITY) {
      tex += tex_of_prose(decoded_entity(text));
    } else if (type == MD_TEXT_NORMAL) {
      write_prose(text);
    } else {
      TexWriter::text(type, text);
    }
    note_lines();
  }

  void write_prose(std::string_view text) {
    static const RE2 mark(R"((\{\{(?:nextsample|remainingsamples)\}\}|\[\^[^\]\s]+\]|<br\s*/?>))");
    for (re2::StringPiece found; RE2::PartialMatch(text, mark, &found);) {
      const std::string_view sign(found.data(), found.size());
      const auto before = static_cast<std::size_t>(sign.data() - text.data());
      tex += tex_of_prose(text.substr(0, before));
      if (sign[0] == '{') {
        tex += fmt::format("\\{}{{}}", sign.substr(2, sign.size() - 4));
      } else if (sign[0] == '<') {
        tex += column_ > 0 ? " \\newline " : "\\leavevmode\\newline ";
      } else if (const auto note = footnotes_.find(std::string(sign.substr(2, sign.size() - 3)));
                 note != footnotes_.end()) {
        StatementWriter writer({});
        writer.read(note->second, MD_FLAG_STRIKETHROUGH);
        tex += "\\footnote{" + std::string(trim(writer.tex)) + "}";
      } else {
        tex += tex_of_prose(sign);
      }
      text.remove_prefix(before + sign.size());
    }
    tex += tex_of_prose(text);
  }

  // Moves on to the line of `piece`, if that is a part of the Markdown and not the parser's own.
  void follow(const char* piece) {
    const std::string_view unread = markdown().substr(offset_);
    if (std::less()(piece, unread.data()) || !std::less()(piece, unread.data() + unread.size())) {
      return;
    }
    const auto length = static_cast<std::size_t>(piece - unread.data());
    line_ += std::ranges::count(unread.substr(0, length), '\n');
    offset_ += length;
  }

  // `piece` has no line break.
  void insert(std::size_t offset, std::string_view piece) {
    note_lines();
    tex.insert(offset, piece);
    noted_ = tex.size();
  }

  void note_lines() {
    lines.insert(lines.end(), std::ranges::count(std::string_view(tex).substr(noted_), '\n'),
                 line_);
    noted_ = tex.size();
  }

  Footnotes footnotes_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t noted_ = 0;
  std::optional<std::string> code_;
  int images_ = 0;
  std::size_t paragraph_start_ = 0;
  std::size_t table_start_ = 0;
  std::vector<Column> columns_;
  // From 1 within a row of a table, and otherwise 0.
  std::size_t column_ = 0;
  std::size_t cell_length_ = 0;
};

}  // namespace

SourceText tex_of_markdown(const SourceText& markdown) {
  Footnotes footnotes;
  const std::string text = without_footnotes(markdown.text, footnotes);
  StatementWriter writer(std::move(footnotes));
  writer.read(text, MD_FLAG_STRIKETHROUGH);
  SourceText tex{.text = std::move(writer.tex)};
  for (const std::size_t line : writer.lines) tex.lines.push_back(markdown.place_of_line(line));
  return tex;
}

}  // namespace judge
