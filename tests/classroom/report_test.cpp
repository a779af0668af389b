#include "classroom/marks/lab.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report_fixture.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Report, MarkupInNamesSourcesAndOutputStaysText) {
  const std::string name = "<b class=planted>\"&amp;<!--<script>";
  const std::string markup = "</pre></template></script><b class=planted>";
  const Course course({{name + ".sh", "echo '" + markup + "'; echo '" + markup + "' >&2"},
                       {"z/" + name + ".pdf", ""}});
  course.write("twice/data/secret/<b class=planted>.in", "1\n");
  course.write("twice/data/secret/<b class=planted>.ans", "2\n");
  course.grade();
  open(course / "out/report.html");
  EXPECT_THAT(names(), ElementsAre(name, "z"));
  browser->evaluate("document.querySelector('[role=gridcell]').click()");
  EXPECT_THAT(dialog_text(), HasSubstr("echo '" + markup + "'"));
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('.planted').length"), 0);

  open(course / "out" / course.students()[name]["feedback"].get<std::string>());
  EXPECT_THAT(browser->evaluate("document.body.textContent"), HasSubstr(markup));
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('.planted, script').length"), 0);
}

TEST_F(Report, AnAssignmentsPointsShowBeforeItsMarksAndFitAPhone) {
  const Lab lab(
      {{"ann.sh", doubles}, {"bob.sh", doubles_small}},
      "  - {name: " + std::string(90, 'x') + ", stdin: '99', visible: true}\n" + style_points);
  lab.grade();
  set_width(390);
  open(lab / "out/feedback/bob.html");
  EXPECT_LE(browser->evaluate("document.documentElement.scrollWidth"), 390);
  open(lab / "out/report.html");
  EXPECT_THAT(browser->evaluate("document.querySelector('#figures').textContent"),
              HasSubstr("Mean of tests10.5"));
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('#attention li').length"), 1);
  browser->evaluate("details.open(students[1], 'large')");
  EXPECT_THAT(dialog_text(), HasSubstr("8642"));
  EXPECT_EQ(browser->evaluate("details.dialog.scrollWidth > details.dialog.clientWidth"), false);
}

TEST_F(Report, SortsFiltersAndOpensByKeyboardAlone) {
  const Course course({{"ann.sh", right_script},
                       {"bob.sh", half_right_script},
                       {"Chloé.sh", half_right_script},
                       {"dan.pdf", ""},
                       {"eve.sh", "echo 2002"}});
  course.grade();
  open(course / "out/report.html");
  press({"/", "c", "h", "l", "o", "e"});
  EXPECT_THAT(names(), ElementsAre("Chloé"));

  open(course / "out/report.html");
  press({"/", "Tab", "Tab", "ArrowUp", "ArrowRight", "Enter"});
  EXPECT_THAT(names(), ElementsAre("eve", "bob", "Chloé", "ann", "dan"));
  press({"ArrowDown", "ArrowDown", "Enter"});
  EXPECT_THAT(texts("details[open] .name"), ElementsAre("secret/n1003"));
  EXPECT_EQ(browser->evaluate("document.querySelector('dialog mark').textContent"), "2006");
  press({"ArrowRight"});
  EXPECT_THAT(dialog_text(), HasSubstr("Chloé"));
  press({"Escape"});
  EXPECT_EQ(dialog_text(), "closed");

  browser->evaluate("document.querySelector('#groups button').focus()");
  press({"Enter"});
  EXPECT_THAT(names(), ElementsAre("bob", "Chloé"));
  EXPECT_EQ(browser->evaluate("document.querySelector('#hardest button').textContent"),
            "secret/n10033");
}

TEST_F(Report, HoldsOnlyAScreenfulOfALargeClassAndFollowsDarkMode) {
  Classroom classroom{.problems = {Problem{.name = "p", .cases = std::vector<TestCase>(100)}}};
  for (int i = 0; i < 1000; ++i) {
    classroom.students.push_back(
        {.name = fmt::format("s{}", i), .work = {Work{}}, .score = i % 101});
  }
  std::string page;
  write_report_html(classroom, [&](std::string_view piece) { page += piece; });
  const Folder folder;
  open(folder.write("report.html", page));
  EXPECT_LT(browser->evaluate("document.querySelectorAll('[role=row]').length"), 100);
  browser->evaluate("document.querySelector('[role=grid]').focus()");
  press({"End"});
  EXPECT_EQ(names().back(), "s999");

  const auto red_in = [&](const char* scheme) {
    browser->call("Emulation.setEmulatedMedia",
                  {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
    return browser->evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))");
  };
  EXPECT_LT(red_in("dark"), 50);
  EXPECT_GT(red_in("light"), 200);
}

TEST_F(Report, VerifyShowsTheGridAndTheTimes) {
  const Course course;
  course.write("twice/submissions/accepted/half.sh", half_right_script);
  course.write("twice/submissions/accepted/right.sh", right_script);
  EXPECT_EQ(run_judge({"verify", "twice", "--all", "--html", "v.html"}, {course.path()}).exit_code,
            1);
  open(course / "v.html");
  EXPECT_THAT(names(), ElementsAre("accepted/half.sh", "accepted/right.sh"));
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('.cell.vW').length"), 2);
  EXPECT_EQ(browser->evaluate("document.querySelectorAll('.track').length"), 3);
  browser->evaluate("document.querySelector('[role=gridcell]').click()");
  EXPECT_THAT(texts("details[open] .name"), ElementsAre("secret/n1003"));
}

}  // namespace
}  // namespace judge::test
