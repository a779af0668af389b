#include "base/text.hpp"
#include "base/unicode.hpp"
#include "page_fixture.hpp"
#include "sandbox/host.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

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

TEST_F(Page, KeepsWhatOnlyLooksLikeATagOrFollowsACommentInAFormula) {
  write_shown_problem(folder, "p", "$n$ for $5-$10");
  ASSERT_EQ(make_of("md", "If a<b and c>d:\n\n$$\nx % why\ny\n$$\n").exit_code, 0);
  EXPECT_THAT(body(), AllOf(HasSubstr("n</span> for $5-$10</h1>"),
                            HasSubstr("If a&lt;b and c&gt;d:"), HasSubstr("x % why\ny")));
}

TEST_F(Page, FindsAPictureHoweverItsNameIsQuoted) {
  for (const char* name : {"é.svg", "it's.svg", "5%20.svg"})
    folder.write(fs::path("p/statement") / name, square);
  const Ran ran = make_of(
      "md", "![](%c3%a9.svg) ![](5%2520.svg) <img src=\"it's.svg\"> <img src=é.svg width=9>");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(body(), HasSubstr("width=\"9\""));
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

}  // namespace
}  // namespace judge::test
