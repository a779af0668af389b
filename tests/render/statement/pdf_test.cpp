#include "render/statement/pdf/pdf.hpp"

#include <cstdlib>

#include "base/text.hpp"
#include "problem/load.hpp"
#include "sandbox/host.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class PrintedProblem : public Folder {
 public:
  /// `ending` is that of the statement's file.
  PrintedProblem(const std::string& ending, std::string_view text) {
    write("problem.yaml",
          "problem_format_version: 2025-09\nname: Double\nlimits: {time_limit: 2, memory: 256}\n");
    write("statement/problem.en." + ending, text);
    write("data/sample/1.in", "21\n");
    write("data/sample/1.ans", "42\n");
    write("data/secret/1.in", "confidential\n");
    write("data/secret/1.ans", "confidential\n");
  }

  Statement statement() const { return statement_of(load_problem(path())); }
};

struct Warnings : Observer {
  void warn(std::string_view message) override { messages.emplace_back(message); }
  std::vector<std::string> messages;
};

class Pdf : public testing::Test {
 protected:
  static void SetUpTestSuite() { setenv("JUDGE_CACHE_DIR", shared_cache().c_str(), 1); }

  void SetUp() override {
    for (const char* program : {"pdflatex", "pdftotext"}) {
      if (!find_program(program)) GTEST_SKIP() << program << " is not installed";
    }
  }

  /// What `program`, one of Poppler's, prints about a document.
  std::string inspect(const std::string& pdf, std::vector<std::string> program) const {
    const bool needs_output = program[0] == "pdftotext";
    program.push_back(folder.write("out.pdf", pdf));
    if (needs_output) program.emplace_back("-");
    const Ran ran = run_program(program);
    EXPECT_EQ(ran.err, "");
    return ran.out;
  }

  /// Each page's words, with one space between them.
  template <typename Document>
  std::vector<std::string> pages_of(const Document& document) {
    const std::string text = inspect(pdf_of(engine, document), {"pdftotext", "-layout"});
    std::vector<std::string> pages;
    for (const std::string_view page : split(text, '\f'))
      pages.push_back(join(split_words(page), " "));
    pages.pop_back();
    return pages;
  }

  std::string text_of(const Statement& statement) { return join(pages_of(statement), " "); }
  std::string mistake_in(const PrintedProblem& problem) {
    return error_of([&] { pdf_of(engine, problem.statement()); });
  }

  /// A PNG file's content.
  std::string bitmap() {
    const std::string page = pdf_of(engine, PrintedProblem("md", "").statement());
    return inspect(page, {"pdftoppm", "-png", "-scale-to", "20"});
  }

  Folder folder;
  Warnings warnings;
  Engine engine{{}, warnings};
};

TEST_F(Pdf, SetsTheIcpcFormatsTex) {
  const PrintedProblem problem("tex", R"(\problemname{Twice \emph{over}}
\newcommand{\lt}{less}\def\name{dot}
\illustration{0.1}{dot.png}{By \href{https://example.org/a_b#c}{a friend}}
See Figure~\ref{f}, and \sout{more} \lt.
\begin{Input} One number $n \le 9$. \end{Input}
\nextsample
\begin{figure}\includegraphics[width=1cm]{\name}\caption{A dot}\label{f}\end{figure}
\begin{Output} Twice that. \end{Output}
)");
  problem.write("statement/dot.png", bitmap());
  EXPECT_THAT(
      text_of(problem.statement()),
      AllOf(HasSubstr("Twice over Time limit: 2 s Memory limit: 256 MiB"),
            HasSubstr("See Figure 1, and more less."), HasSubstr("By a friend"),
            HasSubstr("Input One number n ≤ 9."), HasSubstr("Sample Input 1 Sample Output 1 21 42"),
            HasSubstr("Figure 1: A dot"), ContainsRegex("21 42 .*Output Twice that.")));
  const std::string pdf = pdf_of(engine, problem.statement());
  EXPECT_THAT(inspect(pdf, {"pdfinfo", "-url"}), HasSubstr("https://example.org/a_b#c\n"));
  EXPECT_THAT(inspect(pdf, {"pdfimages", "-list"}), ContainsRegex("\n +1 +1 image"));
  EXPECT_THAT(warnings.messages, IsEmpty());
}

TEST_F(Pdf, SetsPolygonsTex) {
  const PrintedProblem problem("tex",
                               R"(\begin{problem}{Sums}{stdin}{stdout}{1 second}{64 megabytes}
Say \t{--yes}.
\InputFile A number.
\OutputFile A word.
\Example \begin{example}\exmp{21}{42}\end{example}
\Note Easy.
\end{problem}
)");
  EXPECT_THAT(text_of(problem.statement()),
              ContainsRegex("^Sums .* Say --yes. Input A number. Output A word. Sample Input 1 "
                            "Sample Output 1 21 42 Notes? Easy."));
}

TEST_F(Pdf, SetsMarkdown) {
  const PrintedProblem problem("md", R"(100% of <<a>> &amp; `\x 'y'`, &eacute;t&#233;[^n].
One <!-- unsaid --> <b>two</b>.

$$\begin{align} x &= 1 \end{align}$$

[^n]: A note.

{{nextsample}}

| Group | Bound |
|---|--:|
| [a] | $|n| < 5$ |

7. seventh

```
\end{verbatim} {{x}}
```
)");
  Statement statement = problem.statement();
  statement.subtasks = {{"small_n", 12.5}};
  EXPECT_THAT(text_of(statement),
              AllOf(HasSubstr(R"(100% of <<a>> & \x 'y', été)"), HasSubstr("A note."),
                    HasSubstr("One two. x=1"),
                    HasSubstr("21 42 Group Bound [a] |n| < 5 7. seventh \\end{verbatim} {{x}}"),
                    HasSubstr("Subtask Points small_n 12.5")));
}

TEST_F(Pdf, SetsEveryEntityThatAPageShows) {
  const PrintedProblem problem("md", "&alpha;&Oslash; &lt;p&gt; &amp;lt; &#x41; &nosuch;");
  EXPECT_THAT(text_of(problem.statement()), HasSubstr("αØ <p> &lt; A &nosuch;"));
}

TEST_F(Pdf, SetsWhatAPageAllowsInHeadingsBoldTextAndFormulas) {
  const PrintedProblem problem("md", R"(## Head[^a]

**Bold[^b]** $$x \\ y$$

[^a]: First.
[^b]: Second.
)");
  EXPECT_THAT(text_of(problem.statement()), ContainsRegex("Head.*Bold.* x y .*First.*Second"));
}

TEST_F(Pdf, WarnsOfATableThatRunsOffThePage) {
  const std::string table = R"(\begin{tabular}{l}\rule{1pt}{40cm}\end{tabular})";
  const std::string text = table + "\n\n\\begin{table}" + table + "\\end{table}\n";
  pdf_of(engine, PrintedProblem("tex", text).statement());
  EXPECT_THAT(warnings.messages,
              testing::UnorderedElementsAre(HasSubstr("en.tex: a table or the like runs off"),
                                            HasSubstr("en.tex:3: a table or the like runs off")));
}

TEST_F(Pdf, KeepsTitlesAndSamplesAsText) {
  const std::string signs = R"(\input{x} #$%&_~^^M "a" 'b' `c` -- << ,, !`)";
  const PrintedProblem problem("md", "Text.");
  problem.write("data/sample/1.in", signs + "\n\a\n");
  Statement statement = problem.statement();
  statement.title = R"($5 & \bye #1 -- $6})";
  EXPECT_THAT(text_of(statement),
              AllOf(testing::StartsWith(statement.title), HasSubstr(signs), HasSubstr("\\x07")));
}

TEST_F(Pdf, BreaksSamplesAcrossLinesAndPages) {
  const PrintedProblem problem("md", "Text.");
  std::string lines;
  for (int line = 1; line <= 80; ++line) lines += fmt::format("row{}\n", line);
  problem.write("data/sample/1.in", lines);
  problem.write("data/sample/1.ans", std::string(300, 'Z') + "\n");
  problem.write("data/sample/2.in", "");
  problem.write("data/sample/2.ans", "");
  problem.write("data/sample/2.interaction", "<ping\n>pong\n");
  const auto pages = pages_of(problem.statement());
  ASSERT_THAT(pages, ElementsAre(HasSubstr("row1 row2"),
                                 AllOf(HasSubstr("row80 Sample Output 1"),
                                       HasSubstr("Read Sample Interaction 2 Write ping pong"))));
  EXPECT_EQ(std::ranges::count(pages[1], 'Z'), 300);
}

TEST_F(Pdf, SetsTheLettersOfOtherLanguages) {
  const std::string letters = "Räksmörgås, œuvre à Noël, Größe, zażółć gęślą, съешь ещё";
  const PrintedProblem problem("md", letters + " **Жук** *ёж*");
  problem.write("data/sample/1.in", "Łódź щи\n");
  EXPECT_THAT(text_of(problem.statement()),
              AllOf(HasSubstr(letters + " Жук ёж"), HasSubstr("Łódź щи")));

  EXPECT_THAT(mistake_in(PrintedProblem("md", "One.\n\nTwo\nand \U0001F40D.\n")),
              HasSubstr("problem.en.md:4: the character \U0001F40D (U+1F40D) cannot be typeset"));
  problem.write("data/sample/1.ans", "\u0E01\n");
  EXPECT_THAT(mistake_in(problem), HasSubstr("(U+0E01) in sample 1 cannot be typeset"));
}

TEST_F(Pdf, NamesTheFileAndLineOfAMistake) {
  const PrintedProblem included("tex", "One.\n\\input{more}\n");
  included.write("statement/more.tex", "% A comment.\nTwo.\n\\textbff{x}\n");
  EXPECT_THAT(mistake_in(included), HasSubstr("more.tex:3: TeX does not know \\textbff; check"));
  EXPECT_THAT(mistake_in(PrintedProblem("tex", "One.\nA & B\n")),
              ContainsRegex("problem.en.tex:2: .*outside a table, write"));
  EXPECT_THAT(mistake_in(PrintedProblem("md", "```\na\n```\n\n- One\n- and\n  $\\lee 3$\n")),
              HasSubstr("problem.en.md:7: TeX does not know \\lee"));
  EXPECT_THAT(mistake_in(PrintedProblem("tex", "\\def\\a{\\a\\a}\n\n\\a\n")),
              ContainsRegex("problem.en.tex:3: .*a command that uses itself"));

  const PrintedProblem damaged("md", "One.\n\n![](dot.png)\n");
  damaged.write("statement/dot.png", bitmap().substr(0, 30));
  EXPECT_THAT(mistake_in(damaged), ContainsRegex("problem.en.md:3: .*damaged"));

  pdf_of(engine,
         PrintedProblem("tex", "One.\nSee \\ref{none}.\n\n\\rule{30cm}{1pt}\n").statement());
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("en.tex:2: there is no label \"none\""),
                                             HasSubstr("en.tex:4: this is too wide")));
}

TEST_F(Pdf, IsKnownAsOursWithoutTheCache) {
  const PrintedProblem problem("md", "Text.");
  const std::string pdf = pdf_of(engine, problem.statement());
  const auto replace = [&](const std::string& content) {
    return run_judge({"statement", problem.path(), "--out", folder.write("out.pdf", content)});
  };
  EXPECT_EQ(replace(pdf + "\n").exit_code, 0);
  EXPECT_THAT(replace(pdf + "% Notes\nstartxref\n0\n%%EOF\n").err, HasSubstr("did not write it"));
  EXPECT_THAT(replace(replace_all(pdf, "(judge ", "(other ")).err, HasSubstr("did not write it"));
}

TEST_F(Pdf, NamesWhatToInstall) {
  Statement statement = PrintedProblem("tex", "Text.").statement();
  statement.preamble.append("\\usepackage{nosuchpackage}\n", {"preamble.tex", 1});
  EXPECT_THAT(
      [&] { pdf_of(engine, statement); },
      testing::ThrowsMessage<MissingTool>(ContainsRegex("nosuchpackage.sty .* apt install")));

  const std::string path = environment("PATH").value();
  setenv("PATH", folder.path().c_str(), 1);
  const std::string message = error_of([&] { pdf_of(engine, statement); });
  setenv("PATH", path.c_str(), 1);
  EXPECT_THAT(message, HasSubstr("apt install texlive-latex-base texlive-fonts-recommended"));
}

TEST_F(Pdf, ShowsTexNothingButTheStatementsFiles) {
  const PrintedProblem problem("tex", "");
  problem.write("data/secret/1.png", bitmap());
  problem.write("statement/problem.en.tex", "Shell \\the\\pdfshellescape, size [\\pdffilesize{" +
                                                (problem / "data/secret/1.in").native() + "}].");
  for (const Tier tier : {engine.sandbox.tier(), Tier::landlock}) {
    Engine confined({.tier = tier, .use_cache = false}, warnings);
    EXPECT_THAT(inspect(pdf_of(confined, problem.statement()), {"pdftotext"}),
                HasSubstr("Shell 0, size []."));
  }
  problem.write("statement/problem.en.tex",
                "\\def\\name{../data/secret/1}\n\\includegraphics{\\name}");
  EXPECT_THAT(mistake_in(problem), ContainsRegex("problem.en.tex:2: .*jury's files"));
}

TEST_F(Pdf, BindsABookletInWhichProblemsCannotAffectEachOther) {
  const std::string definitions = R"(\newcounter{shared}\newlength{\gap}\newcommand{\own}{x}
\begin{table}[h]\caption{T}\label{t}\end{table} See \ref{t}. \ifdefined\leak Leaked.\fi\gdef\leak{})";
  const PrintedProblem first("tex", "\\problemname{First}" + definitions);
  const PrintedProblem second("tex", "\\problemname{Second}\\null\\newpage" + definitions);
  const PrintedProblem ready("pdf",
                             pdf_of(engine, PrintedProblem("md", "Made before.").statement()));
  Booklet booklet{.title = "R&D Cup",
                  .date = "1 May 2030",
                  .words = statement_words("en"),
                  .logo = folder.write("logo.png", bitmap()),
                  .statements = {first.statement(), second.statement(), ready.statement()}};
  char letter = 'A';
  for (Statement& statement : booklet.statements) statement.letter = letter++;

  EXPECT_THAT(
      pages_of(booklet),
      ElementsAre(
          ContainsRegex("^R&D Cup 1 May 2030 .*A First[ .]*3 B Second[ .]*5 C Double[ .]*7$"), "",
          ContainsRegex("^R&D Cup 1 May 2030 Problem A First .*See A.1.* Problem A: First 3$"),
          "R&D Cup 1 May 2030 Problem A: First 4", HasSubstr("Problem B Second"),
          AllOf(HasSubstr("See B.1."), Not(HasSubstr("Leaked"))),
          ContainsRegex("Made before.* Problem C: Double 7$")));
  Engine afresh({.use_cache = false}, warnings);
  EXPECT_TRUE(pdf_of(afresh, booklet) == pdf_of(engine, booklet));
}

}  // namespace
}  // namespace judge::test
