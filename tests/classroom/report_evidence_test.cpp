// Any failed cell of a report opens its own evidence, and the file's size is bounded.
#include "classroom/marks/lab.hpp"
#include "classroom/report_fixture.hpp"
#include "render/html/case_lists.hpp"
#include "render/html/page.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* triples = "read n; echo é$((3 * n))\n";

TEST_F(Report, ACellOpensItsOwnEvidenceAfterShardsAndAfterGradingOneAgain) {
  const Course course({{"ann.sh", triples}, {"bob.sh", half_right_script}});
  course.grade({"twice", "in", "--shard", "1/2"});
  course.grade({"twice", "in", "--shard", "2/2"});
  for (const char* option : {"--merge", "--only=bob"}) {
    ASSERT_EQ(course.grade({"twice", "in", option}).exit_code, 0);
    open(course / "out/report.html");
    click_cell(0, 4);
    EXPECT_THAT(panes(), ElementsAre("1004", "2008", "é3012"));
    EXPECT_THAT(texts("details[open] mark"), ElementsAre("2008", "é3012"));
    press({"ArrowRight"});
    EXPECT_THAT(panes(), ElementsAre("1004", "2008", "0"));
    click("[data-case='secret/n1003'] summary");
    EXPECT_THAT(panes(), Contains("2006"));
  }
}

TEST_F(Report, AStudentOpensAtTheCaseThatWasChosen) {
  const Course course({{"ann.sh", triples}, {"bob.sh", "read n; echo $((n == 1004 ? 0 : 2 * n))"}});
  course.grade();
  open(course / "out/report.html");
  click("#hardest button");
  click("[role=gridcell]");
  EXPECT_THAT(panes(), ElementsAre("1004", "2008", "é3012"));
}

TEST_F(Report, ACellOfAPlainFolderOrOfAnAssignmentsFortiethTestOpensToo) {
  std::string tests;
  for (int n = 101; n <= 138; ++n)
    tests += fmt::format("  - {{name: t{0}, stdin: '{0}', visible: true}}\n", n);
  const Lab lab(Files{{"ann/lab.sh", triples}, {"ann/plain.sh", triples}}, tests);
  for (const int n : {1, 2, 3, 4, 5}) {
    lab.write(fmt::format("plain/{}.in", n), std::to_string(n));
    lab.write(fmt::format("plain/{}.ans", n), std::to_string(2 * n));
  }
  const Ran ran = run_judge({"grade", "lab", "plain", "in", "--out", "out"}, {lab.path()});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  open(lab / "out/report.html");
  click_cell(0, 39);
  EXPECT_THAT(panes(), AllOf(Contains("276"), Contains("é414")));
  press({"Escape"});
  click_cell(0, 44);
  EXPECT_THAT(panes(), ElementsAre("5", "10", "é15"));
}

TEST_F(Report, WhatIsLeftOutComesWithACommandThatShowsIt) {
  const Course course(Files{{"ann o'neil.sh", triples}});
  course.write("twice/output_visualizer/draw.sh", "echo '<svg/>' > $3judgeimage.svg");
  course.grade({"twice", "in", "--sources", "code"});
  open(course / "out/report.html");
  click_cell(0, 4);
  const std::string command = texts(".command").at(0);
  const Ran ran =
      run_program({"sh", "-c", judge_program().native() + command.substr(5)}, {course.path()});
  EXPECT_THAT(ran.out, HasSubstr("é3012")) << command << ran;
  EXPECT_EQ(course.read("case.svg"), "<svg/>\n");
}

SubmissionResult failing_all(int student, int cases) {
  SubmissionResult result{.verdict = Verdict::WA};
  for (int i = 0; i < cases; ++i) {
    const Evidence evidence{
        .input = {.text = fmt::format("input {:<2000}.", i)},
        .expected = {.text = fmt::format("answer {:<2000}.", i), .mark = student, .mark_length = 1},
        .actual = {.text = fmt::format("output {} {:<2000}.", student, i)}};
    result.cases.push_back({.name = fmt::format("case {}", i),
                            .verdict = Verdict::WA,
                            .message = fmt::format("message {} {}", student, i),
                            .evidence = evidence});
  }
  return result;
}

TEST(CaseLists, HoldWhatIsCommonOnceAndShareTheRestOfTheRoomEqually) {
  CaseLists lists(20, {.common = kib(50), .own = kib(200)});
  std::string page;
  for (int student = 0; student < 20; ++student) {
    const std::string list = lists.add(failing_all(student, 10), {});
    EXPECT_THAT(list, AllOf(HasSubstr(fmt::format("output {} 3", student)),
                            Not(HasSubstr(fmt::format("output {} 9", student))),
                            HasSubstr(fmt::format("message {} 9", student))));
    page += list;
  }
  EXPECT_LT(page.size(), kib(250).count);
  for (const char* common : {"input 2", "answer 2"})
    EXPECT_EQ(page.find(common), page.rfind(common));
}

TEST_F(Report, ACaseForWhichThereWasNoRoomSaysSo) {
  CaseLists lists(1, {.own = kib(3)});
  const Folder folder;
  const std::string list =
      lists.add(failing_all(0, 4), {.command = "judge run p ann", .preparation = "run"});
  open(folder.write(
           "page.html",
           report_start("") + "<template id=t><div class=cases data-list=0></div></template>" +
               list +
               report_end({}, "new Details('row').follow(() => [[{key: 'a', details: 't'}]]);")),
       "#row=a&case=case+3");
  EXPECT_THAT(texts("details[open]"),
              ElementsAre(AllOf(HasSubstr("message 0 3"), HasSubstr("left out"),
                                HasSubstr("judge run p ann --case 'case 3'"))));
}

TEST_F(Report, TracebacksBeginInTheStudentsOwnCode) {
  const Course course(
      {{"ann.py", "eval('1 / 0')\n"},
       {"bob/main.py", "from parts import sums\nif __name__ == '__main__': sums.go()\n"},
       {"bob/parts/sums.py", "from . import names\ndef go(): return [][names.first]\n"},
       {"bob/parts/names.py", "first = 0\n"},
       {"cy/src/main.py", "import helper\nif __name__ == '__main__': helper.go()\n"},
       {"cy/lib/helper.py", "def go(): return {}[0]\n"}});
  course.grade();
  open(course / "out/report.html");
  for (const auto& [row, file] : {std::pair(0, "ann"), {1, "main"}, {2, "main"}}) {
    click_cell(row, 1);
    EXPECT_THAT(panes().at(3), testing::ContainsRegex(
                                   fmt::format("^Traceback[^\n]*\n  File \"[a-z/]*{}.py\"", file)));
    press({"Escape"});
  }
  click_cell(0, 1);
  EXPECT_THAT(panes().at(3), HasSubstr("File \"<string>\", line 1"));
  EXPECT_THAT(course.read("out/feedback/cy.html"),
              AllOf(HasSubstr("KeyError"), Not(HasSubstr("runpy")), Not(HasSubstr("__start__"))));
}

TEST_F(Report, VerifyShowsAFailuresEvidenceAndPictureAndNamesTheSlowestCase) {
  const Course course;
  course.write(
      "twice/submissions/accepted/right.sh",
      "read n; [ $n = 1002 ] && for ((i = 0; i < 100000; ++i)); do :; done; echo $((2 * n))");
  course.write("twice/submissions/wrong_answer/half.sh", half_right_script);
  course.write("twice/output_visualizer/draw.sh", "echo '<svg/>' > $3judgeimage.svg");
  // What a run without --html remembers has no evidence.
  run_judge({"verify", "twice", "--all"}, {course.path()});
  run_judge({"verify", "twice", "--all", "--html", "v.html"}, {course.path()});
  open(course / "v.html");
  EXPECT_THAT(texts(".plot .slowest").at(1), testing::EndsWith(" on secret/n1002"));
  click_cell(1, 4);
  EXPECT_THAT(panes(), ElementsAre("1004", "2008", "0"));
  EXPECT_EQ(texts("details[open] img").size(), 1);

  const std::string close_times =
      "timePlot({limit: 1, rows: [{name: 'a', times: [{name: 'slow', verdict: 'AC', cpu: 0.5001}, "
      "{name: 'next', verdict: 'AC', cpu: 0.5}]}]})";
  EXPECT_EQ(browser->evaluate(close_times + ".querySelector('i').title"),
            "slow: AC, 500 ms\nnext: AC, 500 ms");
  set_width(390);
  open(course / "v.html");
  EXPECT_THAT(texts(".plot .slowest"), Contains(HasSubstr("secret/n1002")));
  EXPECT_LE(browser->evaluate("document.documentElement.scrollWidth"), 390);
}

}  // namespace
}  // namespace judge::test
