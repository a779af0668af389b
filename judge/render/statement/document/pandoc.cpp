#include "render/statement/document/pandoc.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/statement/document/raw_tex.hpp"
#include "render/statement/source/source.hpp"
#include "render/statement/source/tex_tokens.hpp"
#include "render/statement/tools.hpp"

namespace judge {
namespace {

constexpr std::string_view pandoc_prelude =
#include "render/statement/document/embedded/prelude.tex.inc"
    ;

/// Rewrites what pandoc would lose. Every line keeps its number.
class PandocsTex {
 public:
  explicit PandocsTex(std::string_view tex) : cursor_(tex) {}

  std::string rewrite() {
    while (!cursor_.at_end()) take(cursor_.next());
    return std::move(out_);
  }

 private:
  struct Formula {
    int depth = 0;
    bool is_display = false;
  };

  void put(std::string_view text) {
    out_ += text;
    line_ += std::ranges::count(text, '\n');
  }

  void mark_formula() { put(fmt::format("{}{{{}}}", formula_line_mark, line_)); }

  // What the cursor has passed since `before`.
  void put_since(std::string_view before) {
    put(before.substr(0, before.size() - cursor_.rest().size()));
  }

  void take(const TexToken& token) {
    if (token.text == "\\tikzstyle") return skip_tikz_style();
    if (token.text == "\\)" ||
        (token.text == "$" && closes_formula() && !formulas_.back().is_display))
      mark_formula();
    // The author's own definition must win over the prelude's.
    put(token.text == "\\newcommand"       ? "\\renewcommand"
        : token.text == "\\newenvironment" ? "\\renewenvironment"
                                           : token.text);
    if (token.kind == TexToken::Kind::command && !is_being_defined_) end_arguments(token);
    is_being_defined_ =
        token.is_command_among("def gdef let newcommand renewcommand providecommand") ||
        (is_being_defined_ && (token.text == "*" || token.text == " "));
    if (token.text == "$") take_dollar();
    if (token.text == "{") ++depth_;
    if (token.text == "}") --depth_;
    while (!formulas_.empty() && formulas_.back().depth > depth_) formulas_.pop_back();
    if (token.text == "\\(" || token.text == "\\[") mark_formula();
    if (token.is_command_among("begin end")) take_environment(token.text == "\\begin");
    if (token.is_command_among("caption includegraphics")) cursor_.skip("*");
    if (token.text == "\\includegraphics") take_picture_options();
    if (token.text != "\\item" || lists_.empty() || lists_.back() == "description") return;
    if (const auto label = cursor_.option())
      put(fmt::format(" \\href{{judge:label}}{{{}}} ", *label));
  }

  // A command that pandoc does not know takes every group and number after it as an argument, so
  // that "\noindent 5 apples" would lose its 5.
  void end_arguments(const TexToken& command) {
    const std::optional<int> count = arguments_of_raw_tex(command);
    if (!count || !formulas_.empty()) return;
    const std::string_view before = cursor_.rest();
    if (command.is_command_among("vspace hspace")) cursor_.skip("*");
    if (*count > 0 || command.text.ends_with("break")) cursor_.option();
    for (int taken = 0; taken < *count; ++taken) {
      if (!cursor_.argument() && cursor_.rest().starts_with('\\')) cursor_.next();
    }
    put_since(before);
    static const RE2 looks_like_argument(R"(^[ \t]*\n?[ \t]*[-+=.0-9{\[*<])");
    if (RE2::PartialMatch(cursor_.rest(), looks_like_argument)) {
      // TeX drops the spaces after a command's name.
      while (*count == 0 && cursor_.skip(" ")) {
      }
      put(end_of_arguments);
    }
  }

  // \tikzstyle{name} = [options]
  void skip_tikz_style() {
    const std::string_view before = cursor_.rest();
    cursor_.argument();
    while (cursor_.skip(" ") || cursor_.skip("+") || cursor_.skip("=")) {
    }
    cursor_.option();
    const std::string_view skipped = before.substr(0, before.size() - cursor_.rest().size());
    for (auto lines = std::ranges::count(skipped, '\n'); lines > 0; --lines) put("%\n");
  }

  // Pandoc keeps only a width and a height, so a scale goes as a height in a unit of our own.
  void take_picture_options() {
    const std::string_view before = cursor_.rest();
    if (!cursor_.option()) return;
    std::string options(before.substr(0, before.size() - cursor_.rest().size()));
    RE2::Replace(&options, R"(scale *= *([0-9.]+))", R"(height=\1times)");
    put(options);
  }

  bool closes_formula() const { return !formulas_.empty() && formulas_.back().depth == depth_; }

  void take_dollar() {
    const bool closes = closes_formula();
    const bool is_double = (!closes || formulas_.back().is_display) && cursor_.skip("$");
    if (is_double) put("$");
    if (closes) return formulas_.pop_back();
    formulas_.push_back({depth_, is_double});
    mark_formula();
  }

  void take_environment(bool opens) {
    const std::string_view before = cursor_.rest();
    std::string_view name = cursor_.argument().value_or("");
    // LaTeX lets any declaration serve as an environment.
    if (is_word_among(name, "centering tiny scriptsize footnotesize small large Large")) {
      put(name == "centering" ? "{center}" : "{samepage}");
      return;
    }
    put_since(before);
    if (name.ends_with('*')) name.remove_suffix(1);
    if (is_word_among(name, "itemize enumerate description")) {
      if (opens) lists_.push_back(name);
      if (!opens && !lists_.empty()) lists_.pop_back();
    }
    if (opens && is_word_among(name, "equation align gather eqnarray multline displaymath")) {
      mark_formula();
    }
  }

  TexCursor cursor_;
  std::string out_;
  std::ptrdiff_t line_ = 1;
  int depth_ = 0;
  bool is_being_defined_ = false;
  std::vector<Formula> formulas_;
  std::vector<std::string_view> lists_;
};

}  // namespace

PandocTree parse_with_pandoc(Engine& engine, const Statement& statement) {
  PandocTree tree{.source = statement.preamble};
  SourceText& source = tree.source;
  const bool is_html = statement.markup == Markup::html;
  if (is_html) source.append(read_statement_text(statement.file), {statement.file, 1});
  source.text += statement.source.text;
  std::ranges::copy(statement.source.lines, std::back_inserter(source.lines));
  const std::string input =
      is_html ? source.text : std::string(pandoc_prelude) + PandocsTex(source.text).rewrite();
  const char* const format =
      is_html ? "html+tex_math_dollars+tex_math_single_backslash" : "latex+raw_tex";
  ToolReply reply =
      call_tool(engine, {.arguments = {"pandoc", "--quiet", "-f", format, "-t", "json"},
                         .package = "pandoc",
                         .input = input});
  if (reply.failure) {
    std::ptrdiff_t line = 0;
    std::string fault = *reply.failure;
    RE2::PartialMatch(*reply.failure, R"(\(line (\d+), column \d+\):\n(.*(?:\nexpecting.*)?))",
                      &line, &fault);
    line -= std::ranges::count(pandoc_prelude, '\n');
    throw StatementMistake(
        line > 0 ? source.place_of_line(static_cast<std::size_t>(line))
                 : SourceLine{statement.file},
        "pandoc cannot read this: " + shorten(replace_all(fault, "\n", ", "), 200),
        "correct it, or write it in plainer TeX");
  }
  tree.json = std::move(reply.output);
  return tree;
}

}  // namespace judge
