#include "base/text.hpp"
#include "page_fixture.hpp"
#include "sandbox/host.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class TexPage : public Page {
 protected:
  void SetUp() override {
    if (!find_program("pandoc")) GTEST_SKIP() << "pandoc is not installed";
  }
};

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
\setlength\parskip{1pt} {dogs} \ifplastex eels\else paper\fi \[a, \quad -1\]
\vspace*{1mm}{\bf foxes}\newline 7 gnus)");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), AllOf(ContainsRegex("5 ants.*bees.*cats.*dogs.*eels.*foxes.*<br>7 gnus"),
                            Not(ContainsRegex("paper|1pt|textnormal"))));
}

TEST_F(TexPage, TypewriterTextKeepsItsFormulasAndHasNoLigatures) {
  const Ran ran = make_of("tex", R"(\texttt{? $a_i$ \(j\)} {\ttfamily x << --y})");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), AllOf(HasSubstr("<code>? <span class=\"formula\">a_i</span> <span "
                                      "class=\"formula\">j</span></code>"),
                            HasSubstr("x &lt;&lt; --y")));
}

TEST_F(TexPage, ALabelNeverTakesTheNumberOfAnEarlierFigure) {
  const Ran ran = make_of("tex", R"(\begin{figure}\caption{One}\end{figure}
\begin{figure}\begin{subfigure}{1cm}\caption{Left}\end{subfigure}
\begin{subfigure}{1cm}\caption{Right}\label{r}\end{subfigure}\caption{Two}\label{f}\end{figure}
\begin{enumerate}\item\label{i} Step\end{enumerate} See \ref{r}, \ref{f}, \ref{i}.)");
  EXPECT_THAT(ran.err, HasSubstr("has the label \"i\""));
  EXPECT_THAT(body(), AllOf(HasSubstr("(b) <p>Right"), HasSubstr("See 2b, 2, ??.")));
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

TEST_F(TexPage, AnHtmlStatementKeepsItsCaptionsAndSigns) {
  folder.write("p/statement/a b.svg", square);
  const Ran ran = make_of("html",
                          "<p>1 &lt;&lt; n</p><table><caption>Costs</caption>"
                          "<tr><td>1</td></tr></table>"
                          "<figure><img src='a%20b.svg'><figcaption>A box</figcaption></figure>");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), ContainsRegex("1 &lt;&lt; n.*<caption>Costs.*<img.*<figcaption>A box"));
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

TEST_F(TexPage, AlignsTheCellsBesideOneOfSeveralRows) {
  const Ran ran = make_of("tex", R"(\begin{tabular}{lcr}
\multirow{2}{*}{a} & b & c \\ \hline
& d & e \\
f & \multirow{2}{*}{g} & h \\
i & & j \\
k & l & m
\end{tabular})");
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), AllOf(HasSubstr(R"(<td class="centre">d</td><td class="right">e</td>)"),
                            HasSubstr(R"(<td>i</td><td class="right">j</td>)"),
                            HasSubstr(R"(<td>k</td><td class="centre">l</td>)")));
}

}  // namespace
}  // namespace judge::test
