#include "render/statement/pdf/pictures.hpp"

#include <re2/re2.h>

#include <array>
#include <boost/algorithm/hex.hpp>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "render/statement/document/document.hpp"
#include "render/statement/pdf/tex_text.hpp"
#include "render/statement/tools.hpp"

namespace judge {
namespace {

std::string pdf_of_svg(Engine& engine, const std::string& svg, const fs::path& file,
                       const SourceLine& where) {
  ToolReply reply = call_tool(engine, {.arguments = {"rsvg-convert", "--format=pdf"},
                                       .package = "librsvg2-bin",
                                       .input = svg,
                                       .readable = {"/etc/fonts"}});
  if (!reply.failure) return std::move(reply.output);
  throw StatementMistake(where,
                         fmt::format("{} cannot be drawn: {}", file.filename().native(),
                                     shorten(printable(*reply.failure), 200)),
                         "mend it, or save it as PNG");
}

// Calls `use` with what the one group of `pattern` matches each time, and its place.
void for_each_name(const SourceText& tex, const RE2& pattern,
                   const std::function<void(const std::string&, const SourceLine&)>& use) {
  re2::StringPiece unread(tex.text);
  for (std::string name; RE2::FindAndConsume(&unread, pattern, &name);) {
    use(std::string(trim(name)), tex.place_of_offset(tex.text.size() - unread.size() - 1));
  }
}

}  // namespace

TexPicture tex_picture(Engine& engine, const fs::path& file, const SourceLine& where) {
  std::string content = read_file(file);
  const std::string_view type = picture_type(std::string_view(content).substr(0, kib(4).count));
  if (type == "image/png") return {".png", std::move(content)};
  if (type == "image/jpeg") return {".jpg", std::move(content)};
  if (type == "application/pdf") return {".pdf", std::move(content)};
  if (type == "image/svg+xml") return {".pdf", pdf_of_svg(engine, content, file, where)};
  throw StatementMistake(where, file.filename().native() + " is no picture that a PDF can hold",
                         "save it as PNG, JPEG, PDF or SVG");
}

StatementFiles::StatementFiles(Engine& engine, const Statement& statement, const SourceText& tex,
                               FileSet& files)
    : engine_(engine), statement_(statement), tex_(tex), files_(files) {
  static const RE2 picture(R"(\\(?:includegraphics\*?\s*(?:\[[^\]]*\])?|illustration\s*\{[^{}]*\}))"
                           R"(\s*\{([^{}\\#]+)\})");
  static const RE2 text(
      R"(\\(?:usepackage|pgfplotstableread|addplot\b[^;{]*(?:table|file))\s*(?:\[[^\]]*\])?)"
      R"(\s*\{([^{}\\#]+)\})");
  static const RE2 markdown_picture(R"(\\JudgeImage\{((?:[0-9A-F]{2})*)\})");
  files_["pictures.tex"];
  for_each_name(tex, markdown_picture, [&](const std::string& hex, const SourceLine& where) {
    add_picture(boost::algorithm::unhex(hex), where);
  });
  // TeX may never come to such a name, as in verbatim text. If it does, the mistake shows then.
  const auto unless_mistaken = [this](auto add) {
    return [this, add](const std::string& name, const SourceLine& where) {
      try {
        (this->*add)(name, where);
      } catch (const StatementMistake&) {
        return;
      }
    };
  };
  for_each_name(tex, picture, unless_mistaken(&StatementFiles::add_picture));
  for_each_name(tex, text, unless_mistaken(&StatementFiles::add_text));
}

bool StatementFiles::add_wanted(std::string_view log) {
  static const RE2 request(R"(judge wants picture ((?:[0-9A-F]{2})*) at (\d+))", RE2::Latin1);
  const std::size_t before = places_.size();
  re2::StringPiece unread(log);
  std::string hex;
  for (std::size_t line = 0; RE2::FindAndConsume(&unread, request, &hex, &line);) {
    add_picture(boost::algorithm::unhex(hex), tex_.place_of_line(line));
  }
  return places_.size() > before;
}

void StatementFiles::add_picture(const std::string& name, const SourceLine& where) {
  // A drawing is better than a bitmap of the same name.
  static constexpr std::array<std::string_view, 7> endings{".pdf", ".png", ".jpg", ".jpeg",
                                                           ".PNG", ".JPG", ".svg"};
  const std::string declaration = fmt::format("\\JudgePicture{{{}}}", tex_hex(name));
  if (files_["pictures.tex"].find(declaration) != std::string::npos) return;
  const fs::path file = find_statement_file(statement_, name, endings, where);
  TexPicture picture = tex_picture(engine_, file, where);
  const std::string copy = fmt::format("picture-{}{}", places_.size() + 1, picture.ending);
  files_[copy] = std::move(picture.content);
  files_["pictures.tex"] += declaration + "{" + copy + "}\n";
  places_[copy] = where;
}

void StatementFiles::add_text(const std::string& name, const SourceLine& where) {
  static constexpr std::array<std::string_view, 1> endings{".sty"};
  const fs::path file = find_statement_file(statement_, name, endings, where);
  const fs::path copy = (fs::path(name).parent_path() / file.filename()).lexically_normal();
  // TeX opens no name that leads out of its folder, and the others are ours.
  if (copy.is_absolute() || *copy.begin() == ".." || *copy.begin() == "fonts" ||
      name_matches(copy, {"main.tex", "main.fmt", "main.aux", "main.log"})) {
    return;
  }
  files_.emplace(copy, composed(as_utf8(read_text(file))));
}

}  // namespace judge
