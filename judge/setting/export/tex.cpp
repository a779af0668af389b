#include "setting/export/tex.hpp"

#include <md4c.h>

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "render/statement/pdf/entities.hpp"
#include "render/statement/pdf/tex_text.hpp"
#include "render/statement/source/formula_signs.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

using Brackets = std::pair<std::string, std::string>;

class TexWriter {
 public:
  std::string tex;

  void block(MD_BLOCKTYPE type, const void* detail, bool opens) {
    const auto [opening, closing] = brackets_of(type, detail);
    tex += opens ? opening : closing;
    if (type == MD_BLOCK_CODE) is_verbatim_ = opens;
    if (type == MD_BLOCK_TR || type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
      starts_row_ = type == MD_BLOCK_TR;
    }
  }

  void span(MD_SPANTYPE type, const void* detail, bool opens) {
    const auto [opening, closing] = brackets_of(type, detail);
    tex += opens ? opening : closing;
    if (type == MD_SPAN_IMG) is_image_ = opens;
  }

  void text(MD_TEXTTYPE type, std::string_view parsed) {
    if (is_image_) return;
    if (type == MD_TEXT_HTML && parsed.starts_with("<!--")) return;
    const std::string text = with_formula_signs_shown(parsed);
    if (is_verbatim_ || type == MD_TEXT_LATEXMATH) {
      tex += text;
    } else if (type == MD_TEXT_BR) {
      tex += "\\newline\n";
    } else if (text == "{{nextsample}}" || text == "{{remainingsamples}}" || text == "&nbsp;") {
      tex += ' ';
    } else {
      tex += tex_of_text(type == MD_TEXT_ENTITY ? decoded_entity(text) : text);
    }
  }

 private:
  static Brackets environment(std::string_view name, std::string_view arguments = "") {
    return {fmt::format("\\begin{{{}}}{}\n", name, arguments),
            fmt::format("\\end{{{}}}\n\n", name)};
  }

  Brackets brackets_of(MD_BLOCKTYPE type, const void* detail) const {
    switch (type) {
      case MD_BLOCK_P:
        return {"", "\n\n"};
      case MD_BLOCK_H: {
        const bool is_minor = static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 2;
        return {is_minor ? "\\subsection*{" : "\\section*{", "}\n\n"};
      }
      case MD_BLOCK_UL:
        return environment("itemize");
      case MD_BLOCK_OL:
        return environment("enumerate");
      case MD_BLOCK_LI:
        return {"\\item{} ", "\n"};
      case MD_BLOCK_QUOTE:
        return environment("quote");
      case MD_BLOCK_CODE:
        return environment("verbatim");
      case MD_BLOCK_TABLE: {
        const unsigned columns = static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count;
        return environment("tabular", "{" + std::string(columns, 'l') + "}");
      }
      case MD_BLOCK_THEAD:
        return {"", "\\hline\n"};
      case MD_BLOCK_TR:
        return {"{}", " \\\\\n"};
      case MD_BLOCK_TH:
      case MD_BLOCK_TD:
        return {starts_row_ ? "" : " & ", ""};
      default:
        return {};
    }
  }

  static Brackets brackets_of(MD_SPANTYPE type, const void* detail) {
    const auto value = [](const MD_ATTRIBUTE& attribute) {
      return with_formula_signs_shown({attribute.text, attribute.size});
    };
    switch (type) {
      case MD_SPAN_EM:
        return {"\\emph{", "}"};
      case MD_SPAN_STRONG:
        return {"\\textbf{", "}"};
      case MD_SPAN_CODE:
        return {"\\texttt{", "}"};
      case MD_SPAN_LATEXMATH:
        return {"$", "$"};
      case MD_SPAN_LATEXMATH_DISPLAY:
        return {"\\[", "\\]"};
      case MD_SPAN_A: {
        const auto address = value(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href);
        return {"", " (\\texttt{" + tex_of_text(address) + "})"};
      }
      case MD_SPAN_IMG: {
        const auto file = value(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
        if (file.find_first_of("\\{}%#") != file.npos) return {};
        return {fmt::format("\\includegraphics[width=0.5\\textwidth]{{{}}}", file), ""};
      }
      default:
        return {};
    }
  }

  bool is_verbatim_ = false;
  bool is_image_ = false;
  bool starts_row_ = false;
};

template <auto member, bool opens, typename Type>
int pass_to_writer(Type type, void* detail, void* writer) {
  (static_cast<TexWriter*>(writer)->*member)(type, detail, opens);
  return 0;
}

}  // namespace

std::string tex_of_statement(std::string_view title, std::string_view markdown) {
  const MD_PARSER parser{
      .flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTMLBLOCKS,
      .enter_block = pass_to_writer<&TexWriter::block, true>,
      .leave_block = pass_to_writer<&TexWriter::block, false>,
      .enter_span = pass_to_writer<&TexWriter::span, true>,
      .leave_span = pass_to_writer<&TexWriter::span, false>,
      .text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* writer) {
        static_cast<TexWriter*>(writer)->text(type, {text, size});
        return 0;
      }};
  TexWriter writer;
  const std::string text = with_formula_signs_hidden(without_authors_notes(std::string(markdown)));
  if (md_parse(text.data(), static_cast<MD_SIZE>(text.size()), &parser, &writer) != 0) {
    throw Error("cannot read the statement as Markdown");
  }
  return fmt::format("\\problemname{{{}}}\n\n{}\n", tex_of_text(title), trim(writer.tex));
}

}  // namespace judge
