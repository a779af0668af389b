#include <random>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "classroom/classes.hpp"
#include "classroom/gradebook/csv.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const Files two_students{{"ann.sh", right_script}, {"bob.sh", half_right_script}};

TEST(Marks, FollowTheOptions) {
  const Course course(two_students);
  course.grade({"twice", "in", "--points", "7"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "7"}, {"bob", "3.5"}}));
  course.grade({"twice", "in", "--all-or-nothing"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "100"}, {"bob", "0"}}));
}

TEST(Marks, AScoringProblemGivesItsOwn) {
  const Course course(two_students);
  course.add_problem("scored", "type: scoring\n");
  course.write("scored/data/secret/test_group.yaml", "max_score: 40\n");
  const Ran ran = course.grade({"scored", "in"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "40"}, {"bob", "20"}})) << ran;
}

TEST(Marks, AreOutOfWhatTheGroupsGiveUnlessATotalIsStated) {
  const Course course(two_students);
  course.write("p/problem.yaml",
               "problem_format_version: 2025-09\nname: p\ntype: scoring\nlimits: {time_limit: 5}");
  for (const auto& [n, points] : {std::pair(1, 30), {2000, 20}}) {
    const std::string group = fmt::format("p/data/secret/{}/", n);
    course.write(group + "test_group.yaml", fmt::format("max_score: {}", points));
    course.write(group + "a.in", fmt::format("{}\n", n));
    course.write(group + "a.ans", fmt::format("{}\n", 2 * n));
  }
  course.grade({"p", "in", "--points", "10"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "10"}, {"bob", "6"}}));
  EXPECT_THAT(run_judge({"verify", course / "p"}).out, HasSubstr("give at most 50 points"));
  course.write("p/data/secret/test_group.yaml", "max_score: 100");
  EXPECT_THAT(course.grade({"p", "in", "--points", "10"}).err, HasSubstr("nobody can reach"));
  EXPECT_EQ(course.marks(), (Files{{"ann", "5"}, {"bob", "3"}}));
}

TEST(Marks, CasesEarnNothingWhereTheSourceIsRejected) {
  const Course course({{"ann.sh", right_script},
                       {"bob.sh", "read n; let n*=2; echo $n"},
                       {"fails_sample.sh", "read n; let 'n *= n == 7 ? 0 : 2'; echo $n"},
                       {"silent.sh", ":"}});
  course.write("twice/static_validator/v.sh", "grep -q let $2 && exit 43; exit 42");
  course.write("twice/data/secret/test_group.yaml", "static_validation_score: pass-fail");
  course.grade();
  EXPECT_EQ(course.marks(),
            (Files{{"ann", "100"}, {"bob", "0"}, {"fails_sample", "0"}, {"silent", "0"}}));
}

TEST(Marks, SeveralProblemsAddUp) {
  const Course course({{"ann/twice.sh", right_script},
                       {"ann/Again/x.sh", half_right_script},
                       {"bob/bob_again.sh", right_script},
                       {"cat/twice.sh", right_script},
                       {"cat/other.sh", half_right_script}});
  course.add_problem("again");
  const Ran ran = course.grade({"twice", "again", "in", "--points", "20"});
  EXPECT_EQ(course.marks(), (Files{{"ann", "15"}, {"bob", "10"}, {"cat", "ambiguous"}})) << ran;
  EXPECT_THAT(course.students()["bob"]["note"], HasSubstr("twice: nothing was handed in"));
  EXPECT_EQ(course.students()["ann"]["cases"][5]["name"], "again/sample/7");
}

TEST(Marks, AJudgeErrorLeavesABlankEvenAfterAWrongAnswer) {
  const Course course(
      {{"ann.sh", right_script}, {"bob.sh", "read n; echo $((n == 1004 ? 13 : 0))"}});
  course.write(
      "twice/output_validator/check.sh",
      "read got; read want < $2; ((got == 13)) && exit 1; exit $((got == want ? 42 : 43))");
  const Ran ran = course.grade();
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_EQ(course.marks(), (Files{{"ann", "100"}, {"bob", "judge-error"}}));
  EXPECT_THAT(course.read("out/grades.csv"), HasSubstr("bob,bob,,100,JE,"));
}

TEST(GradesCsv, NoCellIsAFormula) {
  const Course course({{"=1+1.sh", right_script}, {"@李, \"x\";=A1.sh", right_script}});
  course.grade();
  const std::string text = course.read("out/grades.csv");
  ASSERT_THAT(text, StartsWith("\xef\xbb\xbfid,name,score,"));
  const std::vector<CsvRow> rows = parse_csv(text, ',', "");
  EXPECT_EQ(rows.at(1).cells[0], "'=1+1");
  EXPECT_EQ(rows.at(2).cells[1], "'@李, \"x\";'=A1");
}

TEST(GradesCsv, HarmlessCellsReadBackAsWritten) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::vector<std::string> cells{"id", "", "", "-1.5"};
    for (int i = 0; i < 12; ++i) cells[1 + random() % 2] += "a \",;\n\t"[random() % 7];
    EXPECT_EQ(parse_csv(csv_record(cells), ',', "").at(0).cells, cells);
  }
}

const Files canvas_students{{"ann_501_9001_a.sh", right_script},
                            {"bob_502_9002_a.sh", half_right_script},
                            {"cat_503_9003_a.pdf", ""},
                            {"eve_505_9005_a.sh", right_script}};

TEST(Gradebook, FillsCanvasHoweverItWasSaved) {
  const Course course(canvas_students);
  const std::string clean =
      "Student,ID,Section,Quiz (7),Twice (8)\nPoints Possible,,,5,20\n\"A~ Ann\",501,,1,\n"
      "\"B~ Bob\",502,,2,3\nCat,503,,3,9\nDan,504,,4,\nEve,505,,5,EX\n";
  for (const std::string& saved :
       {clean, "\xef\xbb\xbf" + replace_all(clean, "\n", "\r\n"), replace_all(clean, ",", "\t"),
        replace_all(clean, "Section,", " Section ,"),
        "sep=;\nMy class;;\n\n" + replace_all(replace_all(clean, ",", ";"), "\n", ";\n;;;\n")}) {
    course.write("book.csv", replace_all(saved, "~", ","));
    const Ran ran = course.grade({"twice", "in", "--gradebook", "book.csv"});
    EXPECT_THAT(ran.out, HasSubstr("Handed in nothing (1)\n  Dan (504)")) << ran;
    EXPECT_EQ(course.read("out/gradebook.csv"),
              "\xef\xbb\xbfStudent,ID,Section,Quiz (7),Twice (8)\r\nPoints Possible,,,5,20\r\n"
              "\"A, Ann\",501,,1,20\r\n\"B, Bob\",502,,2,10\r\nCat,503,,3,9\r\nDan,504,,4,\r\n"
              "Eve,505,,5,EX\r\n");
  }
}

TEST(Gradebook, ReadsCanvasInAnotherLanguageAndLendsItsNames) {
  const Course course(canvas_students);
  course.write("book.csv",
               "Student,ID,Section,Uno (8)\n,,,Manual\nPuntos posibles,,,8\nRuiz Ann,501.0,,\n");
  course.grade({"twice", "in", "--gradebook", "book.csv"});
  EXPECT_THAT(course.read("out/gradebook.csv"), HasSubstr("Ruiz Ann,501.0,,8\r\n"));
  EXPECT_THAT(course.read("out/feedback/501.html"), HasSubstr("Ruiz Ann"));
}

TEST(Gradebook, FillsMoodleInAnyLanguage) {
  const Course course(Files{{"Ann_71_assignsubmission_file/a.sh", half_right_script}});
  course.write("en.csv",
               "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
               "Participant 71,Ann,,15.00,-\n");
  course.grade({"twice", "in", "--gradebook", "en.csv"});
  EXPECT_THAT(course.read("out/gradebook.csv"), HasSubstr("Participant 71,Ann,7.5,15.00,-\r\n"));
  course.write("de.csv", "Kennung;Name;Bewertung;Bestwertung\nTeilnehmer/in71;Ann;;10,00\n");
  EXPECT_THAT(course.grade({"twice", "in", "--gradebook", "de.csv"}).err,
              HasSubstr("give --column"));
  course.grade({"twice", "in", "--gradebook", "de.csv", "--column", "bewertung"});
  EXPECT_THAT(course.read("out/gradebook.csv"), HasSubstr("Teilnehmer/in71,Ann,5,\"10,00\"\r\n"));
}

TEST(Gradebook, IsRefusedBeforeAnythingIsJudged) {
  const Course course(canvas_students);
  for (const auto& [text, message] :
       Files{{"Student,ID,Section,A (1),B (2)\nAnn,501,,,\n", R"x(one of: "A (1)", "B (2)")x"},
             {"Student,ID,Section,A (1)\nZed,9,,\n", "book.csv:1: no row has the id"},
             {"Student,ID,Section,A (1)\nA, Ann,501,x,1\n", "book.csv:2: has 5 cells"},
             {"Student,ID,Section,A (1)\n\"Ann,501,,\n", "book.csv:2: a quote is never closed"}}) {
    course.write("book.csv", text);
    const Ran ran = course.grade({"twice", "in", "--gradebook", "book.csv"});
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(course / "out/grades.csv"));
  }
}

TEST(Feedback, HoldsNothingFromASecretCaseUnlessReleased) {
  const Course course({{"echo.sh", "read n; echo got$n; echo err$n >&2"},
                       {"exit.sh", "read n; ((n > 9)) && exit $((n - 800)); echo 14"}});
  course.write("twice/data/secret/n1002.yaml", "hint: think twice\n");
  course.write(
      "twice/output_validator/check.sh",
      "read got; read want < $2; [[ $got == $want ]] && exit 42\n"
      "echo private $want > $3judgemessage.txt; echo not quite > $3teammessage.txt; exit 43");
  course.grade();
  const auto shown = [&](const std::string& id) {
    const std::string page = course.read("out/feedback/" + id + ".html");
    return page.substr(page.find("<body>"));
  };
  for (const char* secret : {"1001", "2002", "201", "private", "secret/"}) {
    EXPECT_THAT(shown("echo") + shown("exit"), Not(HasSubstr(secret)));
    EXPECT_THAT(course.read("out/report.html"), HasSubstr(secret));
  }
  for (const char* fair :
       {"got7", "err7", "think twice", "not quite", "0 of 4 hidden cases passed"}) {
    EXPECT_THAT(shown("echo"), HasSubstr(fair));
  }
  course.grade({"twice", "in", "--release", "secret/*3"});
  EXPECT_THAT(shown("echo"), HasSubstr("got1003"));
  EXPECT_THAT(shown("echo"), Not(HasSubstr("1004")));
}

TEST(Feedback, TheCasesOfAPlainFolderAreSecret) {
  const Course course(Files{{"echo.sh", "read n; echo got$n"}});
  course.write("plain/1.in", "4242\n");
  course.write("plain/1.out", "8484\n");
  const Ran ran = course.grade({"plain", "in"});
  EXPECT_THAT(course.read("out/feedback/echo.html"), Not(HasSubstr("4242"))) << ran;
}

TEST(Regrade, RunsOnlyWhatChangedAndSaysWhoseMarkDid) {
  const Course course(two_students);
  EXPECT_THAT(course.grade().out, HasSubstr("10 cases run, 0 remembered"));
  EXPECT_THAT(course.grade().out, HasSubstr("0 cases run, 10 remembered"));
  course.write("twice/data/secret/n1004.in", "4\n");
  course.write("twice/data/secret/n1004.ans", "8\n");
  course.write("in/cat.sh", "echo 8");
  const Ran ran = course.grade();
  EXPECT_THAT(ran.out, HasSubstr("7 cases run, 8 remembered"));
  EXPECT_THAT(ran.out, HasSubstr("(2)\n  bob: 50 -> 75\n  cat: new -> 25\n"));
}

TEST(Regrade, KeepsWhatTheTeacherMadeOrEdited) {
  const Course course(two_students);
  course.write("out/report.html", "mine");
  EXPECT_THAT(course.grade({"twice", "in", "--sources", "src"}).err,
              HasSubstr("report.kept-1.html"));
  EXPECT_EQ(course.read("out/report.kept-1.html"), "mine");
  EXPECT_EQ(course.read("src/bob/bob.sh"), half_right_script);
  course.write("out/grades.csv", "edited");
  course.write("out/feedback/notes.txt", "mine");
  fs::remove(course / "in/bob.sh");
  const Ran ran = course.grade({"twice", "in", "--sources", "src"});
  EXPECT_THAT(ran.err, HasSubstr("grades.kept-1.csv"));
  EXPECT_EQ(course.read("out/grades.kept-1.csv"), "edited");
  EXPECT_FALSE(fs::exists(course / "out/report.kept-2.html"));
  EXPECT_FALSE(fs::exists(course / "src/bob"));
  EXPECT_EQ(list_folder(course / "out/feedback").size(), 3);
}

Files varied_class(int size) {
  Files files;
  for (int i = 0; i < size; ++i) {
    files[fmt::format("s{:02}.sh", i)] =
        fmt::format("read n; echo $((n > {} ? 0 : 2 * n)) # {}", 1000 + i % 5, i);
  }
  return files;
}

TEST(Regrade, ResumesAfterBeingKilled) {
  const Course calm(varied_class(12));
  calm.grade();
  const Course killed(varied_class(12));
  for (const char* delay : {"0.01", "0.02", "0.03", "0.05", "0.07", "0.1", "0.15"}) {
    run_program({"timeout", "--foreground", "-s", "KILL", delay, judge_program(), "grade", "twice",
                 "in", "--out", "out"},
                {killed.path()});
  }
  const Ran ran = killed.grade();
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, Not(HasSubstr("by hand")));
  EXPECT_EQ(killed.read("out/grades.csv"), calm.read("out/grades.csv"));
}

TEST(Shards, FromSeparateFoldersMergeIntoTheSameMarks) {
  Files submissions = varied_class(5);
  submissions["pdf.pdf"] = "";
  const Course whole(submissions);
  whole.grade();
  const Course merged(submissions);
  for (const std::string number : {"1", "2", "3"}) {
    const Ran early = merged.grade({"twice", "in", "--merge"});
    EXPECT_EQ(early.exit_code, 2);
    EXPECT_THAT(early.err, HasSubstr(number == "1" ? "no shards" : "missing: " + number + "/3"));
    const Course node(submissions);
    EXPECT_EQ(node.grade({"twice", "in", "--shard", number + "/3"}).exit_code, 0);
    const std::string file = "out/shards/" + number + "-of-3.shard";
    merged.write(file, node.read(file));
  }
  EXPECT_EQ(merged.grade({"twice", "in", "--merge"}).exit_code, 0);
  EXPECT_EQ(merged.read("out/grades.csv"), whole.read("out/grades.csv"));
  EXPECT_EQ(merged.read("out/report.html"), whole.read("out/report.html"));
}

TEST(Shards, OfAnotherJobOrDamagedAreRefused) {
  const Course course(two_students);
  course.grade({"twice", "in", "--shard", "1/1"});
  const auto refusal = [&] { return course.grade({"twice", "in", "--merge"}).err; };
  for (const char* file : {"in/bob.sh", "twice/data/secret/n1001.ans", "out/shards/1-of-1.shard"}) {
    const std::string before = course.read(file);
    course.write(file, before.substr(0, before.size() - 2));
    EXPECT_THAT(refusal(), HasSubstr(*file == 'o' ? "is damaged" : "different job"));
    course.write(file, before);
  }
  course.grade({"twice", "in", "--shard", "1/2"});
  EXPECT_THAT(refusal(), HasSubstr("different jobs"));
  EXPECT_THAT(course.grade({"twice", "in", "--shard", "0/2"}).err, HasSubstr("K from 1 to N"));
}

// scripts/test-slurm uses a real cluster. This stand-in runs each job at once, to check the
// quoting.
TEST(Slurm, CommandsSurviveTheShell) {
  const Course course;
  course.write("it's $(here)/ann.sh", half_right_script);
  const fs::path sbatch = course.write("bin/sbatch", R"(#!/bin/bash
for word; do case $word in --wrap=*) script=${word#*=};; --array=*) tasks=${word##*-};; esac; done
cd / && for task in $(seq "${tasks:-1}"); do SLURM_ARRAY_TASK_ID=$task sh -c "$script" >&2; done
echo "7;cluster")");
  fs::permissions(sbatch, fs::perms::owner_all);
  const Ran ran =
      run_judge({"grade", "twice", "it's $(here)", "--out", "out", "--slurm", "2", "--points", "10",
                 "--json"},
                {course.path(), {"PATH=" + sbatch.parent_path().native() + ":/usr/bin:/bin"}});
  EXPECT_EQ(ran.json()["merge"], "7") << ran;
  EXPECT_EQ(course.marks(), (Files{{"ann", "5"}}));
}

TEST(Gradescope, TheAutograderNeedsNothingButItsZip) {
  const Course course;
  const Ran exported =
      run_judge({"export", "twice", "--to", "gradescope", "--points", "8", "--out", "a.zip"},
                {course.path()});
  ASSERT_EQ(exported.exit_code, 0) << exported;
  fs::remove_all(course / "twice");
  extract_archive(course / "a.zip", course / "source");
  EXPECT_THAT(course.read("source/setup.sh"), StartsWith("#!"));
  const auto results = [&] {
    const Ran ran = run_program({"source/run_autograder"}, {course.path()});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return nlohmann::json::parse(course.read("results/results.json"));
  };
  course.write("submission/a.sh", "read n; echo $((n > 1001 ? n : 2 * n)); echo $n >&2");
  const nlohmann::json marked = results();
  EXPECT_EQ(marked["score"], 2);
  EXPECT_EQ(marked["output_format"], "text");
  EXPECT_EQ(marked["tests"][0]["status"], "passed");
  EXPECT_THAT(marked["tests"][1]["output"],
              HasSubstr("1 of 4 hidden cases passed (3 wrong answer)\n\nWrong answer: "));
  EXPECT_THAT(marked.dump(), Not(HasSubstr("1002")));
  course.write("submission/b.sh", right_script);
  EXPECT_THAT(results()["output"], HasSubstr("rival programs: a.sh, b.sh"));
}

TEST(Pictures, OfSecretCasesAreInTheTeachersReportAlone) {
  const Course course(Files{{"ann.sh", "echo 14"}});
  course.write("twice/output_visualizer/draw.sh", "echo '<svg/>' > $3judgeimage.svg");
  course.grade({"twice", "in", "--shard", "1/1"});
  const Ran ran = course.grade({"twice", "in", "--merge"});
  EXPECT_THAT(course.read("out/report.html"), HasSubstr("svg+xml;base64,PHN2Zy8+Cg==")) << ran;
  EXPECT_THAT(course.read("out/feedback/ann.html"), Not(HasSubstr("base64")));
}

TEST(Example, GivesTheMarksThatItsGuideShows) {
  const Course course;
  const fs::path example = source_root() / "examples/class";
  const Ran ran = course.grade(
      {example / "median", example / "submissions", "--gradebook", example / "gradebook.csv"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(course.read("out/gradebook.csv"),
              HasSubstr("\"Okafor, Mina\",48213,s213,CS 101,5,20\r\n"));
  EXPECT_THAT(ran.out, HasSubstr("Moreau, Paul (48211)"));
  EXPECT_EQ(course.marks()["48203"], "90");
}

}  // namespace
}  // namespace judge::test
