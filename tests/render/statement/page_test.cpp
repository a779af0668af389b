#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "sandbox/host.hpp"
#include "support/browser.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view square =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>)";

void write_shown_problem(const Folder& folder, const fs::path& root, const std::string& title) {
  folder.write(root / "problem.yaml",
               "problem_format_version: 2025-09\nname: " + title +
                   "\nlimits: {time_limit: 1.5, memory: 256}\nconstants: {most: 100}\n");
  folder.write(root / "data/sample/1.in", "21\n");
  folder.write(root / "data/sample/1.ans", "42\n");
  folder.write(root / "data/secret/1.in", "confidential\n");
  folder.write(root / "data/secret/1.ans", "confidential\n");
}

class Page : public testing::Test {
 protected:
  Page() { write_shown_problem(folder, "p", "Double"); }

  Ran make(std::vector<std::string> more = {}, const std::string& problem = "p") {
    more.insert(more.begin(), {"statement", problem, "--out", "out.html"});
    return run_judge(more, {.directory = fs::canonical(folder.path())});
  }

  Ran make_of(const std::string& ending, std::string_view text) {
    folder.write("p/statement/problem.en." + ending, text);
    return make();
  }

  /// Of the page, without its styles and scripts.
  std::string body() const {
    const std::string page = folder.read("out.html");
    const std::size_t start = page.find("<main>");
    return page.substr(start, page.find("</main>") - start);
  }

  Folder folder;
};

class TexPage : public Page {
 protected:
  void SetUp() override {
    if (!find_program("pandoc")) GTEST_SKIP() << "pandoc is not installed";
  }
};

class BrowsedPage : public Page {
 protected:
  void SetUp() override {
    if (!Browser::obstacle().empty()) GTEST_SKIP() << Browser::obstacle();
  }
};

TEST_F(Page, HasTitleLimitsConstantsSamplesAndFootnotesInTheirPlaces) {
  folder.write("p/statement/a b.svg", square);
  const Ran ran =
      make_of("md",
              "# Double\n\nAt most {{most}}.[^n]\n\n{{nextsample}}\n\nAfter ![box](a%20b.svg)\n\n"
              "| a | b |\n|---|--:|\n| 10<sup>9</sup> | &le; |\n\n<!-- jury\n\nonly -->\n"
              "[^n]: A *note*.\n");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(),
              ContainsRegex("<h1>Double</h1>.*1.5 s.*256 MiB.*At most 100.*Sample Input 1.*21.*42.*"
                            "After <img alt=\"box\" src=\"data:image/svg.*<td>10<sup>9</sup></td>"
                            "<td class=\"right\">&le;</td>.*A <em>note</em>"));
  EXPECT_THAT(body(), AllOf(Not(HasSubstr("<h2>Double")), Not(HasSubstr("only")),
                            Not(HasSubstr("confidential"))));
  EXPECT_THAT(folder.read("out.html"), Not(HasSubstr("<script")));
}

TEST_F(Page, IsTheSameHoweverTheTextWasSaved) {
  ASSERT_EQ(make_of("md", "# Double\nCafé\n\n{{nextsample}}\n").exit_code, 0);
  const std::string clean = body();
  for (const std::string& text :
       {std::string("\xef\xbb\xbf# Double\r\nCafé\r\n\r\n{{nextsample}}\r\n"),
        std::string("# Double\nCaf\xe9\n\n{{nextsample}}"),
        as_utf16("# Double\r\nCafé\r\n\r\n{{nextsample}}", false)}) {
    ASSERT_EQ(make_of("md", text).exit_code, 0);
    EXPECT_EQ(body(), clean);
  }
}

TEST_F(Page, TellsFormulasFromListsAndPrices) {
  ASSERT_EQ(make_of("md", "$$\na\n+ b\n$$\n- `$1 $2`\n- $5 or $10, $1$ to $2$").exit_code, 0);
  EXPECT_THAT(body(),
              AllOf(ContainsRegex("formula display\"> ?a ... b"), HasSubstr("<code>$1 $2</code>"),
                    HasSubstr("<li>$5 or $10, <span class=\"formula\">1</span> to <span "
                              "class=\"formula\">2</span>")));
}

TEST_F(Page, KeepsTheDollarSignsOfPricesAndShellVariables) {
  for (const std::string text :
       {"Set $HOME and $PATH, $A/$B or ${c} and $(d).", "It is $5, and\nthen $10 or $5-$6.",
        "Pay 5$ or 10$ now, or US$5 or US$6.", "$ make\n$ make test"}) {
    ASSERT_EQ(make_of("md", text + " `$x$`\n\n> ```\n> $5 or $6\n> ```").exit_code, 0);
    EXPECT_THAT(body(), AllOf(HasSubstr(text + " <code>$x$</code>"), HasSubstr("\n$5 or $6\n")));
  }
  ASSERT_EQ(make_of("md", "$5 for the $n$th ($ a + b $) $\\le$9").exit_code, 0);
  EXPECT_THAT(body(), ContainsRegex(R"(\$5 for the <[^>]*>n<[^$]*> a . b <[^$]*>.le</span>9)"));
}

TEST_F(Page, DropsFrontMatterAndEveryCommentOutsideCode) {
  const Ran ran =
      make_of("md",
              "---\r\nnote: secret\r\n---\r\n# Double\n\nOne <!-- secret\n\nsecret --> two "
              "<!-- secret -- secret --> three\n\n<!-- secret --><!-- secret\n\n-->\n"
              "`<!-- a -- b -->`\n\n    <!-- c -->\n");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), AllOf(ContainsRegex("One.*two +three.*!-- a -- b --.*!-- c --"),
                            Not(ContainsRegex("secret|<h2>"))));
}

TEST_F(Page, ShowsAnInferredTimeLimitWhileItIsCurrent) {
  folder.write("p/problem.yaml", "problem_format_version: 2025-09\nname: Double\n");
  folder.write("p/submissions/accepted/a.py", "s = input()\nprint(42 if s == '21' else s)\n");
  EXPECT_THAT(make_of("md", "Text").err, HasSubstr("no time limit is shown"));
  ASSERT_EQ(run_judge({"verify", folder / "p"}).exit_code, 0);
  EXPECT_EQ(make_of("md", "Other text").err, "");
  EXPECT_THAT(body(), HasSubstr("Time limit"));
  folder.write("p/data/secret/1.in", "a harder case\n");
  EXPECT_THAT(make().err, HasSubstr("no time limit is shown"));
}

TEST_F(Page, CanBeWrittenBeforeTheValidatorAndTheSecretData) {
  fs::create_symlink("gone.in", folder / "p/data/secret/2.in");
  EXPECT_THAT(make_of("md", "Text").err, HasSubstr("p cannot be judged yet: "));
  EXPECT_THAT(body(), ContainsRegex("Sample Input 1.*21.*42"));

  folder.write("p/problem.yaml", "problem_format_version: 2025-09\nname: G\ntype: interactive\n");
  folder.write("p/data/sample/1.in", "confidential\n");
  ASSERT_EQ(make().exit_code, 0);
  EXPECT_THAT(body(), Not(ContainsRegex("confidential|42")));
}

TEST_F(Page, DoesNotFailVerifyForWhatTexMayAccept) {
  folder.write("p/submissions/accepted/a.py", "s = input()\nprint(42 if s == '21' else s)\n");
  const std::pair<const char*, const char*> texts[] = {
      {"en", R"(\IfFileExists{x.tex}{\input{x}}{})"},
      {"de", R"(\newcommand{\part}[1]{\input{#1}})"},
      {"fr", R"(\string$ \char`{ \begin{alltt}{\end{alltt})"},
      {"sv", R"(\NewDocumentCommand\open{}{\begin{center}} \Verb|}|)"}};
  for (const auto& [language, text] : texts) {
    folder.write(fmt::format("p/statement/problem.{}.tex", language), text);
  }
  const Ran ran = run_judge({"verify", folder / "p"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST_F(Page, KeepsHostileTextAsText) {
  write_shown_problem(folder, "p", "'</title><script>alert(1)</script>'");
  folder.write("p/data/sample/1.in", "</pre><script>alert(2)</script>\n");
  folder.write("p/statement/a.svg", square);
  const Ran ran = make_of(
      "md",
      "<script>alert(3)</script>\n\n[x](javascript:alert(4)) "
      "[y](<https://a.example/\"onclick=b>)\n\n"
      "<b onclick=\"alert(5)\" style=\"a:b\">bold <img src=\"a.svg\" onerror=\"alert(6)\">\n\n"
      "![\"><i>](a.svg)\n");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(folder.read("out.html"), Not(HasSubstr("<script")));
  EXPECT_THAT(body(),
              AllOf(HasSubstr("&lt;script&gt;alert(3)"), HasSubstr("<b>bold <img alt=\"\" src="),
                    HasSubstr("href=\"https://a.example/&quot;onclick=b\""),
                    Not(ContainsRegex("javascript:|alert.[56]|style="))));
}

TEST_F(Page, TakesNoFileThatIsTheJurysOrOutside) {
  folder.write("outside.tex", "confidential");
  folder.write("p/statement/solution.tex", "confidential");
  fs::create_symlink("../data/secret/1.in", folder / "p/statement/link.tex");
  fs::create_symlink("../../outside.tex", folder / "p/statement/away.tex");
  for (const auto& [name, fault] : {std::pair("../../outside", "lies outside"),
                                    {"away", "lies outside"},
                                    {"../data/secret/1.in", "jury's"},
                                    {"link", "jury's"},
                                    {"solution", "jury's"},
                                    {"../problem.yaml", "jury's"},
                                    {"problem.en", "includes itself"}}) {
    const Ran ran = make_of("tex", fmt::format("Text\n\\input{{{}}}\n", name));
    EXPECT_EQ(ran.exit_code, 2) << name;
    EXPECT_THAT(ran.err, AllOf(HasSubstr("p/statement/problem.en.tex:2: "), HasSubstr(fault)));
  }
  folder.write("p/data/secret/1.svg", square);
  EXPECT_THAT(make_of("md", "![](../data/secret/1.svg)").err, HasSubstr("jury's"));
  EXPECT_THAT(body(), Not(HasSubstr("<img")));
}

TEST_F(Page, NamesTheLineOfBrokenTex) {
  for (const auto& [text, message] :
       {std::pair("a\n\\begin{center}\n\\begin{itemize}\n\\end{center}",
                  ":3: \\begin{itemize} is never closed"),
        {"% {\n\\verb|{|\n\\textbf{a\n", ":3: this { is never closed"},
        {"$a$ \\$\n$b and $c$\nd\n\ne", ":2: a formula is never closed"},
        {"\n\\constant{mots}", ":2: there is no constant \"mots\""},
        {"\\nextsample\n\\nextsample", ":2: no sample is left"}}) {
    const Ran ran = make_of("tex", text);
    EXPECT_EQ(ran.exit_code, 2) << text;
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
  EXPECT_FALSE(fs::exists(folder / "out.html"));
}

TEST_F(Page, IsWrittenInSpiteOfLesserMistakesWhichVerifyAlsoFinds) {
  if (!find_program("node")) GTEST_SKIP() << "node is not installed";
  folder.write("p/submissions/accepted/a.py", "s = input()\nprint(42 if s == '21' else s)\n");
  const Ran ran =
      make_of("md", "Text\n\n![](gone.png)\n{{mots}} `{{code}}`\n\n$a_1^2$ and\n$a^b^c$\n");
  const auto names_all =
      AllOf(HasSubstr("statement/problem.en.md:3: there is no file \"gone.png\""),
            HasSubstr("statement/problem.en.md:4: there is no constant \"mots\""),
            HasSubstr("statement/problem.en.md:7: the formula $a^b^c$"));
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_THAT(ran.err, names_all);
  EXPECT_THAT(ran.out, HasSubstr("3 mistakes"));
  const Ran verified = run_judge({"verify", folder / "p"});
  EXPECT_EQ(verified.exit_code, 1) << verified;
  EXPECT_THAT(verified.out, names_all);
  folder.write("p/statement/gone.png", square);
  EXPECT_EQ(run_judge({"verify", folder / "p"}).exit_code, 0);
}

TEST_F(Page, FindsAnUnknownConstantWithinAFormula) {
  EXPECT_THAT(make_of("md", "Text\n$n \\le {{max_n}}$\n").err,
              HasSubstr(":2: there is no constant \"max_n\""));
  EXPECT_EQ(make_of("md", "$2^{{ab}} \\frac{{ab}}{{cd}} a_{{ij}}$\n").exit_code, 0);
}

TEST_F(Page, ShowsAnInteractionAndNotTheJurysFiles) {
  folder.write("p/problem.yaml",
               "problem_format_version: 2025-09\nname: {en: Guess, sv: Gissa}\ntype: [interactive, "
               "multi-pass]\n");
  folder.write("p/output_validator/a.py", "");
  folder.write("p/data/sample/1.in", "confidential\n");
  folder.write("p/data/sample/1.interaction", "<1\n<2\n>3\n---\n<4\n");
  folder.write("p/statement/problem.sv.md", "Hej");
  const Ran ran = make({"--language", "sv"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("no time limit is shown"));
  EXPECT_THAT(
      body(),
      AllOf(ContainsRegex("Gissa.*Körning 1.*\"read\".*1\n2\n.*\"write\".*3\n.*Körning 2.*4"),
            Not(HasSubstr("confidential"))));
  EXPECT_THAT(make({"--language", "de"}).err, HasSubstr("it has sv"));
}

TEST_F(Page, ListsSubtasksUnlessTheTextDoes) {
  folder.write("q/problem.yaml", "problem_format_version: 2025-09\nname: Q\ntype: scoring\n");
  for (const auto& [group, points] : {std::pair("small", "30"), {"vast", "70"}}) {
    const fs::path place = fs::path("q/data/secret") / group;
    folder.write(place / "test_group.yaml", fmt::format("max_score: {}\n", points));
    folder.write(place / "1.in", "1\n");
    folder.write(place / "1.ans", "1\n");
  }
  folder.write("q/statement/problem.en.md", "Text");
  ASSERT_EQ(make({}, "q").exit_code, 0);
  EXPECT_THAT(body(), ContainsRegex("Subtasks.*small.*30.*vast.*70"));
  folder.write("q/statement/problem.en.md", "## Scoring\nText");
  ASSERT_EQ(make({}, "q").exit_code, 0);
  EXPECT_THAT(body(), Not(HasSubstr("vast")));
}

TEST_F(Page, NeedsOnlyTheSamplesToBeGenerated) {
  fs::remove_all(folder / "p/data");
  folder.write("p/submissions/accepted/a.py", "print(2 * int(input()))\n");
  folder.write("p/generators/fails.py", "raise SystemExit(1)\n");
  folder.write(
      "p/generators/generators.yaml",
      "solution: /submissions/accepted/a.py\ndata:\n  sample:\n    data:\n      a: {in: \"333\"}\n"
      "  secret:\n    data:\n      b: fails.py\n");
  const Ran ran = make_of("md", "{{nextsample}}");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), ContainsRegex("333.*666"));
  EXPECT_FALSE(fs::exists(folder / "p/data"));
}

TEST_F(Page, PrefersASourceToItsPdfAndOffersAPdfThatIsAlone) {
  ASSERT_EQ(make_of("pdf", "%PDF-1.4").exit_code, 0);
  EXPECT_THAT(body(), HasSubstr("download=\"p.pdf\" href=\"data:application/pdf"));
  EXPECT_THAT(make_of("tex", "{").err, HasSubstr("problem.en.tex:1"));
}

TEST_F(Page, ReplacesOnlyItsOwnOutput) {
  folder.write("out.html", "<p>mine");
  EXPECT_THAT(make_of("md", "Text").err, HasSubstr("this command did not write it"));
  EXPECT_EQ(folder.read("out.html"), "<p>mine");
}

TEST_F(Page, OfAContestHasACoverAndTheLettersOfProblemsYaml) {
  for (const std::string name : {"ant", "bee"}) {
    write_shown_problem(folder, "cup/" + name, "The " + name);
    folder.write("cup/" + name + "/statement/problem.en.md", "![](shared.svg)");
  }
  folder.write("cup/shared.svg", square);
  folder.write("cup/contest.yaml", "name: Spring Cup\nstart_time: 2027-03-06T10:00:00Z\n");
  ASSERT_EQ(make({}, "cup").exit_code, 0);
  EXPECT_THAT(body(),
              ContainsRegex(
                  "Spring Cup.*6 March 2027.*Problem A</p><h1>The ant.*Problem B</p><h1>The bee"));
  folder.write("cup/problems.yaml", "- {id: ant, label: Y}\n- {id: bee, label: X}\n");
  ASSERT_EQ(make({}, "cup").exit_code, 0);
  EXPECT_THAT(body(), ContainsRegex("Problem X</p><h1>The bee.*Problem Y</p><h1>The ant"));
  folder.write("cup/problems.yaml", "- {id: ant}\n- {id: wasp}\n");
  EXPECT_THAT(make({}, "cup").err, HasSubstr("problems.yaml:2: there is no problem \"wasp\""));
}

TEST_F(Page, OfEveryBundledProblemIsFaultless) {
  for (const char* name : {"fire", "escape", "blackout"}) {
    const Ran ran = make({}, source_root() / "problems" / name);
    EXPECT_EQ(ran.exit_code, 0) << ran;
    EXPECT_THAT(body(), AllOf(HasSubstr("Time limit"), HasSubstr("Sample")));
  }
}

TEST_F(TexPage, KnowsTheUsualMacros) {
  folder.write("contest.yaml", "");
  folder.write("macros.tex", "\\newcommand{\\maxn}{10^5}");
  folder.write("p/statement/a.svg", square);
  folder.write("p/statement/part.tex", "% secret\nIncluded \\texttt{a--b}\n");
  const Ran ran = make_of("tex", R"(\problemname{Caf\'e $n$}
\illustration{0.3}{a}{Photo}
See~\ref{f}: $n \le \maxn + \constant{most}$. \input{part} \href{javascript:a}{<b>}
\begin{figure}[h]\centering\includegraphics[width=0.5\textwidth]{a.svg}\caption{A box}\label{f}\end{figure}
\begin{Input}\begin{itemize}\item[(x)] {\small one}\end{itemize}\end{Input}
\nextsample
\begin{tabular}{lr} a & b \\ \hline 1 & \mbox{2} \end{tabular}

\includegraphics[scale=0.25]{a} \eqref{e} \begin{equation}\label{e}x\end{equation}
)");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(
      body(),
      ContainsRegex(
          "<h1>Café <span class=\"formula\">n</span>.*illustration w30.*Photo.*See.*1: .*"
          "n .le ?10.5 ?. .100.</span>.*Included <code>a--b</code> &lt;b&gt;.*class=\"w50\".*"
          "Figure 1: <p>A box.*<h2>Input</h2>.*\\(x\\).*smaller\">one.*Sample Input 1.*"
          "<td class=\"right\">2"));
  EXPECT_THAT(body(), ContainsRegex("scaled-w25.* \\(1\\) .*x.tag.1"));
  EXPECT_THAT(body(), Not(ContainsRegex("secret|javascript|judge")));
}

TEST_F(TexPage, KeepsTheTextAfterCommandsThatPandocDoesNotKnow) {
  const Ran ran = make_of("tex", R"(\noindent 5 ants \hfill {bees} \color{red}{cats}
\setlength\parskip{1pt} {dogs} \ifplastex eels\else paper\fi \[a, \quad -1\])");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), AllOf(ContainsRegex("5 ants.*bees.*cats.*dogs.*eels"),
                            Not(ContainsRegex("paper|1pt|textnormal"))));
}

TEST_F(TexPage, ListsOnlyTheLinesThatAreAskedFor) {
  folder.write("p/statement/a.py", "one\ntwo\nthree\nfour");
  const Ran ran = make_of("tex", R"(\lstinputlisting[firstline=2, lastline=2]{a.py}
\inputminted[firstline=4]{python}{a.py})");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), ContainsRegex("<pre>\ntwo\n?</pre><pre>\nfour\n?</pre>"));
}

TEST_F(TexPage, DrawsTikzWithTheDefinitionsBeforeIt) {
  if (!find_program("pdflatex")) GTEST_SKIP() << "pdflatex is not installed";
  folder.write("contest.yaml", "");
  folder.write("preamble.tex", "\\usetikzlibrary{fit}\\newcommand{\\side}{72bp}");
  const Ran ran = make_of("tex", R"(\tikzstyle{plain} = [fill]
\newcommand{\slab}[1]{\begin{tikzpicture}\path[plain] (0,0) rectangle (#1,\side);\end{tikzpicture}}
One \slab{100bp} \nextsample \newpage Two \slab{200bp})");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const auto picture = [](int width) {
    return ContainsRegex(fmt::format(R"(width="{}[.0-9]*pt" height="79[.0-9]*pt")", width));
  };
  std::vector<std::string> drawings;
  const std::string html = body();
  for (const std::string_view part : split(html, '"')) {
    if (!part.starts_with("data:image/svg")) continue;
    const fs::path file = folder.write("drawing", part.substr(part.find(',') + 1));
    drawings.push_back(run_program({"base64", "-d", file}).out);
  }
  EXPECT_THAT(drawings, testing::ElementsAre(picture(107), picture(207)));
  EXPECT_THAT(html, Not(ContainsRegex("fill|unknown")));

  const Ran wrong = make_of("tex", "One\n\\begin{tikzpicture}\n\\drow;\n\\end{tikzpicture}");
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_THAT(wrong.err, HasSubstr("problem.en.tex:3: TeX does not know \\drow"));
  EXPECT_THAT(body(), HasSubstr("class=\"unknown\""));
}

TEST_F(TexPage, NamesTheFileAndLineOfAnUnknownMacroOrAWrongFormula) {
  if (!find_program("node")) GTEST_SKIP() << "node is not installed";
  folder.write("p/statement/part.tex", "\n\n\\[\\fraq{\\n}{2}\\]\n");
  const Ran ran = make_of("tex", "\\newcommand{\\n}{5}\\textbf{a}\n\\input{part}\n\\textb{c}\n");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("problem.en.tex:3: \\textb is unknown"),
                             HasSubstr("part.tex:3: the formula $\\fraq{5}{2}$")));
}

TEST_F(TexPage, KeepsOnlyTheTextOfAnHtmlStatement) {
  const Ran ran = make_of("html",
                          "<script>alert(1)</script><style>p{}</style><h1>Task</h1>"
                          "<p onclick='alert(2)' style='color:red'>Add <b>$n$</b> &lt;i&gt;"
                          "<a href='javascript:alert(3)'>up</a></p>");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(
      body(),
      HasSubstr(
          "<h2>Task</h2><p>Add <strong><span class=\"formula\">n</span></strong> &lt;i&gt;up</p>"));
  EXPECT_THAT(body(), Not(ContainsRegex("alert|style")));
}

TEST_F(TexPage, ReadsPolygonsWholeStatementOrItsSections) {
  folder.write("g/problem.xml", R"(<problem short-name="g"><statements>
<statement language="russian" path="statements/russian/problem.tex"/></statements>
<judging><testset name="tests"><time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test sample="true"/></tests></testset></judging>
<assets><checker type="testlib"><source path="check.cpp" type="cpp.g++17"/></checker></assets></problem>)");
  folder.write("g/check.cpp", "");
  folder.write("g/tests/01", "777\n");
  folder.write("g/tests/01.a", "888\n");
  for (const auto& [name, text] : {std::pair("name", "Сумма"),
                                   {"legend", "Print <<\\t{YES}>>."},
                                   {"input", "One."},
                                   {"notes", "Easy."}}) {
    folder.write(fmt::format("g/statement-sections/russian/{}.tex", name), text);
  }
  const Ran ran = make({"--language", "ru"}, "g");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const std::string of_sections = body();
  EXPECT_THAT(of_sections,
              ContainsRegex("<h1>Сумма.*«<code>YES</code>».*Входные данные.*One.*777.*Easy"));
  folder.write("g/statements/russian/problem.tex",
               "\\begin{problem}{Сумма}{stdin}{stdout}{2 s}{256 MB}\nPrint "
               "<<\\t{YES}>>.\n\n\\InputFile\nOne.\n\n"
               "\\Example\n\\begin{example}\n\\exmp{$}{%\n}\n\\end{example}\n\\Note\nEasy."
               "\n\n\\end{problem}\n");
  fs::remove_all(folder / "g/statement-sections");
  ASSERT_EQ(make({}, "g").exit_code, 0);
  EXPECT_EQ(body(), of_sections);
}

TEST_F(BrowsedPage, TypesetsFormulasFitsAPhoneAndRefreshesWhenWatched) {
  folder.write("p/data/sample/1.in", std::string(200, '7'));
  ASSERT_EQ(make_of("md", "Before").exit_code, 0);
  fs::remove(folder / "out.html");
  setenv("JUDGE_CACHE_DIR", shared_cache().c_str(), 1);
  struct Watching {
    int pid;
    ~Watching() {
      kill(pid, SIGTERM);
      wait_for(pid);
    }
  };
  const Watching watching{start_with_channel(
      {judge_program(), "statement", folder / "p", "--out", folder / "out.html", "--watch"},
      Fd::sealed())};
  Browser browser;
  for (int tries = 0; tries < 600 && !fs::exists(folder / "out.html"); ++tries) usleep(100'000);
  browser.call("Emulation.setDeviceMetricsOverride",
               {{"width", 360}, {"height", 640}, {"deviceScaleFactor", 1}, {"mobile", false}});
  browser.open(folder / "out.html");
  EXPECT_THAT(browser.text_of("main"), HasSubstr("Before"));

  browser.navigate_by(
      [&] { folder.write("p/statement/problem.en.md", "{{nextsample}}\n{{nextsample}}"); });
  EXPECT_THAT(browser.text_of("main"), HasSubstr("problem.en.md:2: no sample is left"));

  browser.navigate_by([&] {
    folder.write("p/statement/problem.en.md",
                 "The $i$-th: $$\\sum_{i=1}^n \\frac{\\mbox{a}}{2}$$ $\\href{javascript:a}{b}$");
  });
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.formula .katex').length"), 3);
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('main a').length"), 0);
  browser.wait_until("[...document.fonts].some((font) => font.status === 'loaded')");
  EXPECT_LE(browser.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_THAT(browser.complaints(), IsEmpty());
}

}  // namespace
}  // namespace judge::test
