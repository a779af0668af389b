// The style sheets and scripts: ours, and Debian's KaTeX and CodeMirror. Without the last two, a
// page has formulas as they were written and a plain text field.
#include <map>

#include "render/statement/html.hpp"
#include "server/jury/jury.hpp"
#include "server/pages/pages.hpp"
#include "server/teaching/teaching.hpp"
#include "server/team/team.hpp"

namespace judge::server {
namespace {

constexpr std::string_view site_style =
#include "render/html/embedded/page.css.inc"
// This overrides some of that.
#include "server/pages/embedded/site.css.inc"
    ;
constexpr std::string_view site_script =
#include "server/pages/embedded/site.js.inc"
    ;
constexpr std::string_view editor_style =
#include "server/pages/embedded/editor.css.inc"
    ;
constexpr std::string_view editor_script =
#include "server/pages/embedded/editor.js.inc"
    ;
constexpr std::string_view icon =
#include "server/pages/embedded/icon.svg.inc"
    ;

using Assets = std::map<std::string, std::string, std::less<>>;

std::string joined_files(const fs::path& folder, std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) text += read_file(folder / name) + '\n';
  return text;
}

void add_katex(Assets& assets) try {
  const fs::path folder = katex_folder();
  assets["katex.js"] = read_file(folder / "katex.min.js");
  assets["katex.css"] = read_file(folder / "katex.min.css");
  for (const fs::path& font : list_folder(folder / "fonts")) {
    if (font.extension() == ".woff2") assets[font.filename()] = read_file(font);
  }
} catch (const Error& missing) {
  log_line(missing.what());
}

void add_codemirror(Assets& assets) try {
  const fs::path folder = "/usr/share/javascript/codemirror";
  assets["codemirror.css"] = joined_files(folder, {"lib/codemirror.css"});
  assets["codemirror.js"] = joined_files(
      folder, {"lib/codemirror.js", "addon/edit/matchbrackets.js", "addon/mode/simple.js",
               "mode/meta.js", "mode/clike/clike.js", "mode/python/python.js", "mode/go/go.js",
               "mode/rust/rust.js", "mode/javascript/javascript.js", "mode/shell/shell.js"});
} catch (const Error&) {
  log_line("the editor is a plain text field; for a better one, install libjs-codemirror");
}

// As files, so that all who download one share its bytes.
const auto& all_assets() {
  static const auto assets = [] {
    Assets made{{"site.css", std::string(site_style)},
                {"site.js", std::string(site_script)},
                {"editor.css", std::string(editor_style)},
                {"editor.js", std::string(editor_script)},
                {"statement.css", std::string(statement_style())},
                {"statement.js", std::string(statement_script())},
                {"icon.svg", std::string(icon)},
                {"katex.css", ""},
                {"katex.js", ""},
                {"codemirror.css", ""},
                {"codemirror.js", ""}};
    made.merge(teaching_assets());
    made.merge(team_assets());
    made.merge(jury_assets());
    add_katex(made);
    add_codemirror(made);
    std::map<std::string, std::shared_ptr<const Fd>> files;
    for (const auto& [name, content] : made)
      files[name] = std::make_shared<Fd>(Fd::sealed(content));
    return files;
  }();
  return assets;
}

}  // namespace

http::Response asset(const Visit& visit) {
  static const std::map<fs::path, std::string> media_types{
      {".css", "text/css; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"}};
  const auto found = all_assets().find(visit.request.segments.back());
  if (found == all_assets().end()) throw Refusal(404, "There is no such file.");
  return {.media_type = media_types.at(fs::path(found->first).extension()),
          .headers = {{"Cache-Control", "max-age=86400"}},
          .file = found->second};
}

}  // namespace judge::server
