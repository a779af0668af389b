#include "render/statement/html.hpp"

#include "render/statement/drawings.hpp"
#include "render/statement/markup.hpp"

namespace judge {

StatementPage statement_fragment(Engine& engine, const Statement& statement) {
  StatementDocument document = read_document(engine, statement);
  add_drawings(engine, statement, document);
  StatementPage fragment;
  for (const StatementMistake& doubt : document.doubts)
    fragment.mistakes.emplace_back(doubt.what());
  fragment.html = html_of(article_of(engine, statement, std::move(document)));
  return fragment;
}

std::string_view statement_style() {
  static const std::string style = [] {
    std::string rules =
#include "render/statement/embedded/statement.css.inc"
        ;
    for (int percent = 5; percent <= 100; percent += 5) {
      rules += fmt::format(
          ".statement .{0} {{ width: {1}%; }} .statement .scaled-{0} {{ zoom: {1}%; }}\n",
          width_class(percent / 100.0), percent);
    }
    return rules;
  }();
  return style;
}

std::string_view statement_script() {
  return
#include "render/statement/embedded/formula_options.js.inc"
#include "render/statement/embedded/statement.js.inc"
      ;
}

fs::path katex_folder() {
  fs::path folder = environment("JUDGE_KATEX_DIR").value_or("/usr/share/javascript/katex");
  for (const char* part : {"katex.min.js", "katex.min.css", "fonts"}) {
    if (fs::exists(folder / part)) continue;
    throw MissingTool(
        "KaTeX is not in {}; install the packages libjs-katex and fonts-katex, or set "
        "JUDGE_KATEX_DIR",
        folder.native());
  }
  return folder;
}

}  // namespace judge
