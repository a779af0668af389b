#include "base/archive.hpp"
#include "setting/export/tex.hpp"
#include "support/doubling_package.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// A zip, and its content unpacked.
class Exported : public Folder {
 public:
  Exported(const fs::path& problem, const std::string& form)
      : ran(run_judge({"export", problem, "--out", zip(), "--to", form})) {
    if (ran.exit_code == 0) extract_archive(zip(), root());
  }

  fs::path zip() const { return path() / "double.zip"; }
  fs::path root() const { return path() / "double"; }
  std::string text(const fs::path& name) const { return read_file(root() / name); }
  nlohmann::json judge(const fs::path& submission) const {
    return run_judge({"run", zip(), submission, "--json"}).json();
  }

  Ran ran;
};

TEST(Export, IsSelfContainedAndTheSameEachTime) {
  const DoublingPackage package;
  const Folder elsewhere{{"reference/main.py", "print(2 * int(input()))\n"}};
  fs::create_directory_symlink(elsewhere / "reference", package / "submissions/accepted/reference");
  fs::create_directory_symlink(elsewhere / "reference", package / "attachments");
  package.write("data/sample/1.in", "1\r\n");
  package.write("data/sample/1.ans", "2\r\n");
  const Exported first(package.path(), "2025-09");
  ASSERT_EQ(first.ran.exit_code, 0) << first.ran;
  EXPECT_EQ(first.text("data/secret/2-b.ans"), "4\n");
  EXPECT_EQ(first.text("data/sample/1.in"), "1\n");
  EXPECT_THAT(first.text("submissions/accepted/reference/main.py"), HasSubstr("print"));
  EXPECT_FALSE(fs::exists(first.root() / "attachments"));
  EXPECT_EQ(first.judge(package / package.solution)["cases"].size(), 3);

  fs::remove_all(package / "data/secret");
  EXPECT_EQ(read_file(Exported(package.path(), "2025-09").zip()), read_file(first.zip()));
}

TEST(Export, PutsInheritedSettingsWhereTheFormatReadsThem) {
  const Folder package{
      {"problem.yaml", "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}"},
      {"data/test_group.yaml",
       "output_validator_args: [float_tolerance, 0.1]\nfull_feedback: false\nmax_score: 100"},
      {"data/secret/test_group.yaml", "{args: [x], hint: Look.}"},
      {"data/secret/a/test_group.yaml", "max_score: 30"},
      {"data/secret/b/test_group.yaml", "max_score: 70\noutput_validator_args: []"},
      {"data/secret/b/1.yaml", "hint: Own. # stays"},
      {"data/sample/deep/test_group.yaml", "args: [y]"},
      {"data/invalid_input/1.in", "bad\n"}};
  for (const std::string name : {"sample/deep/1", "secret/a/1", "secret/b/1"}) {
    package.write("data/" + name + ".in", "1\n");
    package.write("data/" + name + ".ans", "1\n");
  }
  const Exported exported(package.path(), "2025-09");
  ASSERT_EQ(exported.ran.exit_code, 0) << exported.ran;
  EXPECT_FALSE(fs::exists(exported.root() / "data/test_group.yaml"));
  const std::string tolerance = "output_validator_args: ['float_tolerance', '0.1']\n";
  const std::string in_secret = "args: ['x']\nfull_feedback: false\n";
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"sample/test_group", tolerance},
           {"sample/deep/1", "args: ['y']\n"},
           {"invalid_input/test_group", "full_feedback: false\n" + tolerance},
           {"secret/test_group", "args: ['x']\n"},
           {"secret/a/test_group", in_secret + "max_score: 30\n" + tolerance},
           {"secret/a/1", "hint: Look.\n"},
           {"secret/b/test_group", in_secret + "max_score: 70\noutput_validator_args: []\n"},
           {"secret/b/1", "hint: Own. # stays"}}) {
    EXPECT_EQ(exported.text("data/" + name + ".yaml"), text) << name;
  }
  EXPECT_EQ(exported.judge(package.write("near.py", "print(1.05)"))["score"], 30);
}

TEST(Export, KeepsVerdictsThroughLegacyAndBack) {
  const DoublingPackage package;
  package.write("problem.yaml", R"(problem_format_version: 2025-09
name: Jo's 100%
credits: {authors: [Ann <ann@example.org>, {name: Bo}]}
constants: {slack: 1}
limits: {time_limit: 3}
)");
  package.write("statement/problem.en.md", "Within {{slack}}.\n");
  package.write("data/secret/test_group.yaml", "output_validator_args: [lenient]\n");
  package.write("output_validator/check.py", R"(import sys
off = abs(int(input()) - int(open(sys.argv[2]).read()))
sys.exit(42 if off <= {{slack}} and sys.argv[4:] == ["lenient"] else 43)
)");
  const fs::path near = package.write("near.py", "print(2 * int(input()) + 1)\n");
  const fs::path far = package.write("far.py", "print(2 * int(input()) + 2)\n");

  const Exported legacy(package.path(), "legacy");
  ASSERT_EQ(legacy.ran.exit_code, 0) << legacy.ran;
  EXPECT_THAT(legacy.text("problem.yaml"), HasSubstr("author: 'Ann, Bo'"));
  EXPECT_EQ(legacy.text(".timelimit"), "3\n");
  EXPECT_EQ(legacy.text("problem_statement/problem.en.tex"),
            "\\problemname{Jo's 100\\%}\n\nWithin 1.\n");
  const Exported back(legacy.zip(), "2025-09");
  ASSERT_EQ(back.ran.exit_code, 0) << back.ran;
  EXPECT_THAT(back.text("problem.yaml"), HasSubstr("time_limit: 3"));
  for (const Exported* exported : {&legacy, &back}) {
    EXPECT_EQ(exported->judge(near)["verdict"], "AC");
    EXPECT_EQ(exported->judge(far)["verdict"], "WA");
  }
}

TEST(Export, KeepsTheFilesAndArgumentsOfADraftsCase) {
  const Folder package{
      {"problem.yaml", "problem_format_version: 2023-07-draft\nlimits: {time_limit: 2}"},
      {"data/secret/1.in", ""},
      {"data/secret/1.ans", "map rc True\n"},
      {"data/secret/1.yaml", R"(args: [" it's ", "a\nb", ""])"},
      {"data/secret/1.files/map.yaml", "map"},
      {"data/secret/1.files/.rc", "rc"},
      {"reads.py", R"(import sys
print(open("map.yaml").read(), open(".rc").read(), sys.argv[1:] == [" it's ", "a\nb", ""]))"}};
  const Exported exported(package.path(), "2025-09");
  ASSERT_EQ(exported.ran.exit_code, 0) << exported.ran;
  EXPECT_EQ(exported.judge(package / "reads.py")["verdict"], "AC");
}

TEST(Export, RefusesToLoseTheTimeLimitThatAContestGives) {
  const Folder contest{{"problems.yaml", "- {id: p, time_limit: 3.5}"},
                       {"p/problem.yaml", "problem_format_version: 2025-09"},
                       {"p/data/secret/1.in", ""},
                       {"p/data/secret/1.ans", ""}};
  EXPECT_THAT(Exported(contest / "p", "2025-09").ran.err, HasSubstr("export the whole contest"));
  EXPECT_EQ(Exported(contest / "p", "legacy").text(".timelimit"), "3.5\n");
  contest.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 3.5}");
  EXPECT_EQ(Exported(contest / "p", "2025-09").ran.exit_code, 0);
}

TEST(Export, GivesBapctoolsItsStatementsInTex) {
  const DoublingPackage package;
  package.write("problem.yaml", R"(problem_format_version: 2025-09
name: {en: Double, sv: Dubbla}
limits: {time_limit: 2}
)");
  package.write("statement/problem.en.md", "Print *it*.\n");
  package.write("statement/problem.sv.md", "Skriv.\n");
  const Exported converted(package.path(), "bapctools");
  ASSERT_EQ(converted.ran.exit_code, 0) << converted.ran;
  EXPECT_EQ(converted.text("problem.yaml"), read_file(package / "problem.yaml"));
  EXPECT_EQ(converted.text("statement/problem.sv.tex"), "\\problemname{Dubbla}\n\nSkriv.\n");
  EXPECT_THAT(converted.text("statement/problem.en.tex"), HasSubstr("\\emph{it}"));
  EXPECT_FALSE(fs::exists(converted.root() / "statement/problem.en.md"));
  EXPECT_EQ(Exported(package.path(), "2025-09").text("statement/problem.sv.md"), "Skriv.\n");
}

TEST(Export, KeepsScoresAndDependenciesInLegacy) {
  const DoublingPackage package(R"({
      g1: {test_group.yaml: {max_score: 10}, data: {a: echo.c 1}},
      g2: {test_group.yaml: {max_score: 30, require_pass: secret/g1}, data: {b: echo.c 2}},
      g3: {test_group.yaml: {max_score: 60, score_aggregation: sum},
           data: {c: echo.c 3, deep: {data: {d: echo.c 4}}}}})");
  package.write("problem.yaml",
                "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n");
  const Exported legacy(package.path(), "legacy");
  ASSERT_EQ(legacy.ran.exit_code, 0) << legacy.ran;
  for (const auto& [fails_on, score] : {std::pair(0, 100), {1, 60}, {2, 70}, {4, 70}}) {
    const fs::path program = package.write(
        "try.py", "n = int(input())\nprint(2 * n + (n == " + std::to_string(fails_on) + "))\n");
    EXPECT_EQ(legacy.judge(program)["score"], score) << fails_on;
    EXPECT_EQ(run_judge({"run", package.path(), program, "--json"}).json()["score"], score);
  }
}

TEST(Export, HasAShapeValidatorThatKnowsEachSubtask) {
  const auto group = [](const std::string& bound) {
    return "{a: {test_group.yaml: {input_validator_args: ['" + bound +
           "']}, data: {x: input.yaml max}}}";
  };
  const DoublingPackage package(group("N<=5"));
  fs::remove_all(package / "input_validators");
  package.write("generators/input.yaml", "- line: {N: 1..99}\n");
  const Exported legacy(package.path(), "legacy");
  ASSERT_EQ(legacy.text("data/secret/a/x.in"), "5\n") << legacy.ran;
  fs::remove_all(legacy.root() / "generators");
  write_file(legacy.root() / "data/secret/a/x.in", "6\n");
  EXPECT_THAT(run_judge({"verify", legacy.root()}).out, HasSubstr("N is 6, but must be at most"));

  package.set_secret(group("N <= 5"));
  EXPECT_THAT(Exported(package.path(), "legacy").ran.err, HasSubstr("holds a space"));
}

TEST(Export, RefusesAFormThatWouldChangeVerdicts) {
  const DoublingPackage package("{a: {in: 1, yaml: {args: [9]}}}");
  const Exported legacy(package.path(), "legacy");
  EXPECT_EQ(legacy.ran.exit_code, 2);
  EXPECT_THAT(legacy.ran.err, HasSubstr("data/secret/a: the legacy format cannot express"));
  EXPECT_FALSE(fs::exists(legacy.zip()));
}

TEST(Export, LeavesAnAuthorsCommentsOutOfTheTex) {
  EXPECT_EQ(tex_of_statement("T", "<!-- sort\n\nfirst -->\nA<!-- greedy --> `<!-- b -->`\n"),
            tex_of_statement("T", "A `<!-- b -->`\n"));
  EXPECT_THAT(tex_of_statement("T", "`<!-- code -->` <kept>"),
              AllOf(HasSubstr("code"), HasSubstr("kept")));
}

TEST(Export, WritesAnEntityAsItsCharacter) {
  EXPECT_THAT(tex_of_statement("T", "&eacute; &amp; &quot;&apos; `&amp;`"),
              HasSubstr("é \\& \"' \\texttt{\\&amp;}"));
}

TEST(Export, WritesMarkdownAsTex) {
  EXPECT_EQ(tex_of_statement("T", R"(## Input

$a_i \le 10^9$, `#_`, *50%* \\input

- [x]

| a | b |
|---|---|
| 1 | 2 |
)"),
            R"(\problemname{T}

\section*{Input}

$a_i \le 10^9$, \texttt{\#\_}, \emph{50\%} \textbackslash{}input

\begin{itemize}
\item{} [x]
\end{itemize}

\begin{tabular}{ll}
{}a & b \\
\hline
{}1 & 2 \\
\end{tabular}
)");
}

TEST(Export, KeepsBarsWithinAFormulaInATable) {
  EXPECT_THAT(
      tex_of_statement("T", "| $|x|$ | b |\n|---|---|\n| $a | b$ | $$|S| < 9$$ |\n| $5 | $6 |\n"),
      HasSubstr("{}$|x|$ & b \\\\\n\\hline\n{}$a | b$ & \\[|S| < 9\\] \\\\\n{}\\$5 & \\$6 \\\\\n"));
}

TEST(Export, GivesDomjudgeItsSettingsWhereItsReleasesLook) {
  const DoublingPackage package;
  package.write("problem.yaml", R"(problem_format_version: 2025-09
type: [pass-fail]
name: Double
allow_file_writing: false
limits: {time_limit: 2.5, memory: 99.5}
)");
  package.write("domjudge-problem.ini", "color = red\ntimelimit = 7\n");
  package.write("statement/problem.en.md", "Twice.\n");
  package.write("data/test_group.yaml", "output_validator_args: [float_tolerance, 0.1]");
  const Exported exported(package.path(), "domjudge");
  ASSERT_EQ(exported.ran.exit_code, 0) << exported.ran;
  EXPECT_EQ(exported.text("problem.yaml"),
            "name: 'Double'\nvalidator_flags: 'float_tolerance 0.1'\nallow_file_writing: false\n"
            "limits:\n  memory: 100\n  output: 8\n");
  EXPECT_EQ(exported.text(".timelimit"), "2.5\n");
  EXPECT_EQ(exported.text("domjudge-problem.ini"), "color = red\n");
  EXPECT_EQ(exported.text("problem.txt"), "Twice.\n");
  EXPECT_EQ(exported.judge(package.write("near.py", "print(2.1 * int(input()))"))["verdict"], "AC");
}

TEST(Export, GivesDomjudgeAnInteractorButTeamsNoneOfItsSecrets) {
  const Folder package{
      {"problem.yaml",
       "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1}"},
      {"output_validator/talk.cpp", ""},
      {"output_validator/talk.h", ""},
      {"data/sample/1.in", "secret\n"},
      {"data/sample/1.ans", ""},
      {"data/sample/1.interaction", "<go\n"}};
  const Exported exported(package.path(), "domjudge");
  ASSERT_EQ(exported.ran.exit_code, 0) << exported.ran;
  EXPECT_THAT(exported.text("problem.yaml"), HasSubstr("validation: 'custom interactive'"));
  EXPECT_EQ(list_folder(exported.root() / "output_validators/validator").size(), 2U);
  EXPECT_FALSE(fs::exists(exported.root() / "data/sample"));
  EXPECT_EQ(exported.text("data/secret/0-sample/1.in"), "secret\n");
  EXPECT_EQ(exported.text("attachments/sample-1.interaction"), "<go\n");
}

TEST(Export, GivesDomjudgeOnlyTheNamesAndValidatorThatCount) {
  const Folder package{{"problem.yaml", "validation: default"},
                       {".timelimit", "1"},
                       {"output_validators/unused/v.cpp", ""},
                       {"data/secret/a/1.in", "1\n"},
                       {"data/secret/a/1.out", "2\n"}};
  const Exported exported(package.path(), "domjudge");
  ASSERT_EQ(exported.ran.exit_code, 0) << exported.ran;
  EXPECT_EQ(exported.text("data/secret/a/1.ans"), "2\n");
  EXPECT_FALSE(fs::exists(exported.root() / "output_validators"));
}

TEST(Export, RefusesWhatTheOtherJudgeWouldDrop) {
  const std::string start = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";
  for (const auto& [form, file, content, message] : std::vector<std::array<std::string, 4>>{
           {"domjudge", "problem.yaml", start + "type: scoring", "type: scoring"},
           {"domjudge", "problem.yaml", start + "allow_file_writing: true", "allow_file_writing"},
           {"domjudge", "data/secret/1.yaml", "output_validator_args: [case_sensitive]",
            "different"},
           {"domjudge", "data/test_group.yaml", "output_validator_args: [line_sensitive]",
            "line_sens"},
           {"domjudge", "data/secret/1.yaml", "args: [x]", "arguments or files"},
           {"domjudge", "include/cpp/main.cpp", "", "include/"},
           {"domjudge", "output_validator/v.rs", "", "`build` script"},
           {"legacy", "problem.yaml", start + "allow_file_writing: false", "allow_file_writing"},
           {"legacy", "data/sample/1.ans.statement", "other", "shown otherwise"},
           {"2025-09", "problem.yaml", start + "memory_limit: 64", "would drop this limit"}}) {
    const Folder package{{"problem.yaml", start},   {"data/sample/1.in", ""},
                         {"data/sample/1.ans", ""}, {"data/secret/1.in", ""},
                         {"data/secret/1.ans", ""}, {file, content}};
    const Exported exported(package.path(), form);
    EXPECT_THAT(exported.ran.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(exported.zip())) << message;
  }
}

}  // namespace
}  // namespace judge::test
