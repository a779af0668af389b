#include "render/statement/pdf/tex_packages.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <filesystem>

namespace judge {
namespace {

struct TexPackage {
  std::string_view name;
  std::string_view debian;
  /// A pattern for the text that needs it.
  std::string_view sign;
  std::string_view options;
  /// Follows its loading.
  std::string_view setup;
  /// If there is one, it does in place of a package that is not installed.
  std::string_view stand_in;
  bool is_slow = false;
};

constexpr std::string_view recommended = "texlive-latex-recommended";
constexpr std::string_view extra = "texlive-latex-extra";
constexpr std::string_view pictures = "texlive-pictures";
constexpr std::string_view generic = "texlive-plain-generic";

// In the order in which they must be loaded.
constexpr TexPackage tex_packages[] = {
    {.name = "xcolor",
     .debian = recommended,
     .sign =
         R"(\\(text|row|cell|column|define|f)?color|\\(tikz|usetikz|Tree\b)|\{(tikzpicture|xcolor)\})",
     .options = "table,svgnames,dvipsnames",
     .stand_in = "\\relax",
     .is_slow = true},
    {.name = "tikz",
     .debian = pictures,
     .sign = R"(\\(tikz|usetikz|Tree\b)|\{tikzpicture\})",
     // While that name is undefined, `scopes` takes every misspelt command for it.
     .setup = "\\usetikzlibrary{arrows,backgrounds,calc,patterns,positioning,scopes,shapes}"
              "\\expandafter\\def\\csname tikz@intersect@finish\\endcsname{\\relax}",
     .is_slow = true},
    {.name = "tikz-qtree", .debian = pictures, .sign = R"(\\Tree\b)", .is_slow = true},
    {.name = "pgfplots",
     .debian = pictures,
     .sign = R"(\\begin\{[a-z]*axis\}|\\pgfplots)",
     .setup = "\\pgfplotsset{compat=1.17}",
     .is_slow = true},
    {.name = "siunitx",
     .debian = "texlive-science",
     .sign = R"(\\(SI|si|qty|num|unit|ang|sisetup)(range|list)?[{\[])",
     .setup = "\\sisetup{per-mode=symbol}",
     .is_slow = true},
    {.name = "pgffor", .debian = pictures, .sign = R"(\\(foreach|pgfmath))"},
    {.name = "mathtools",
     .debian = recommended,
     .sign = R"(\\(coloneqq|mathclap|DeclarePairedDelimiter)|\{([dr]cases|[pbv]matrix\*)\})"},
    {.name = "mathrsfs", .debian = recommended, .sign = R"(\\mathscr)"},
    {.name = "bm", .sign = R"(\\bm\b)"},
    {.name = "cancel", .debian = extra, .sign = R"(\\[bx]?cancel)"},
    {.name = "tabularx", .sign = R"(\{tabularx\})"},
    {.name = "multicol", .sign = R"(\{multicols)"},
    {.name = "ifthen", .sign = R"(\\(ifthenelse|whiledo))"},
    {.name = "booktabs", .debian = recommended, .sign = R"(\\(top|c?mid|bottom)rule)"},
    {.name = "multirow",
     .debian = extra,
     .sign = R"(\\multirow)",
     .stand_in = "\\let\\multirow\\JudgeMultirow"},
    {.name = "ulem",
     .debian = generic,
     .sign = R"(\\(sout|uline)\b)",
     .options = "normalem",
     .stand_in = R"(\let\sout\JudgeStrike \let\uline\underline)"},
    {.name = "enumitem",
     .debian = extra,
     .sign = R"(\\begin\{(itemize|enumerate|description)\}\s*\[|\\setlist)"},
    {.name = "float",
     .debian = recommended,
     .sign = R"(\{(figure|table)\}\s*\[!?H)",
     .stand_in = "\\relax"},
    {.name = "caption", .debian = recommended, .sign = R"(\\caption(of|setup|\*))"},
    {.name = "subcaption", .debian = recommended, .sign = R"(\{sub(figure|table)\}|\\subcaption)"},
    {.name = "subfigure", .debian = extra, .sign = R"(\\subfigure\b)"},
    {.name = "listings",
     .debian = recommended,
     .sign = R"(\\lst[a-z]|\{lstlisting\})",
     .setup = "\\lstset{basicstyle=\\small\\ttfamily,columns=fullflexible,keepspaces,breaklines,"
              "upquote,showstringspaces=false}"},
    {.name = "fancyvrb", .debian = recommended, .sign = R"(Verbatim(\}|Input)|\\Verb\b)"},
    {.name = "setspace",
     .debian = recommended,
     .sign = R"(\{spacing\}|\\(single|onehalf|double)spacing|\\setstretch)"},
    {.name = "etoolbox",
     .debian = recommended,
     .sign = R"(\\(if(blank|strempty|strequal|defempty|toggle|numcomp)|newtoggle)\b)"},
    {.name = "environ", .debian = extra, .sign = R"(\\NewEnviron\b)"},
    {.name = "xspace", .sign = R"(\\xspace)"},
    {.name = "xstring", .debian = extra, .sign = R"(\\(Str[A-Z]|If(Str|SubStr|BeginWith|Eq)))"},
    {.name = "hyperref",
     .sign = R"(\\(autoref|nameref|hyper(ref|link|target|setup)|texorpdfstring|nolinkurl)\b)",
     .options = "hidelinks,bookmarks=false"},
};

// A name such as \num or \cancel calls for no package if the statement defines it.
std::string without_own_commands(std::string_view tex) {
  static const RE2 definition(
      R"(\\(?:def|newcommand\*?|DeclareMathOperator\*?)\s*\{?\\([A-Za-z]+))");
  std::string rest(tex);
  re2::StringPiece unread(tex);
  for (std::string name; RE2::FindAndConsume(&unread, definition, &name);) {
    RE2::GlobalReplace(&rest, RE2(R"(\\)" + name + R"(\b)"), "");
  }
  return rest;
}

}  // namespace

TexPackages packages_for(std::string_view tex) {
  const std::string borrowed = without_own_commands(tex);
  TexPackages packages;
  for (const TexPackage& package : tex_packages) {
    if (!RE2::PartialMatch(borrowed, RE2(package.sign))) continue;
    std::string line =
        fmt::format("\\usepackage[{}]{{{}}}{}", package.options, package.name, package.setup);
    if (!package.stand_in.empty()) {
      line =
          fmt::format("\\IfFileExists{{{}.sty}}{{{}}}{{{}}}", package.name, line, package.stand_in);
    }
    (package.is_slow ? packages.slow : packages.quick) += line + '\n';
  }
  return packages;
}

std::string_view debian_package_of(std::string_view file) {
  const std::string name = std::filesystem::path(file).stem();
  for (const TexPackage& package : tex_packages) {
    if (package.name == name) return package.debian;
  }
  return {};
}

}  // namespace judge
