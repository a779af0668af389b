// Finding students in the report, linking to what is found, and reading it on a phone or on paper.
#include "classroom/report/class_report.hpp"
#include "classroom/report_fixture.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

/// Each has a mark, and an id that counts from 1.
Classroom class_of(const std::vector<std::string>& names) {
  Classroom classroom{.problems = {Problem{.name = "p", .cases = std::vector<TestCase>(1)}}};
  for (const std::string& name : names) {
    classroom.students.push_back({.id = std::to_string(classroom.students.size() + 1),
                                  .name = name,
                                  .work = {Work{}},
                                  .score = 50});
  }
  return classroom;
}

class ReportView : public Report {
 protected:
  void show(const Classroom& classroom) const {
    std::string page;
    write_report_html(classroom, [&](std::string_view piece) { page += piece; });
    open(folder_.write("report.html", page));
  }
  static void set(const std::string& id, const std::string& value) {
    browser->evaluate(
        fmt::format("byId('{0}').value = {1}; for (const name of ['input', 'change']) "
                    "byId('{0}').dispatchEvent(new Event(name))",
                    id, nlohmann::json(value).dump()));
  }
  static void travel(int steps) {
    browser->evaluate(fmt::format(
        "new Promise((done) => {{ addEventListener('popstate', () => done()); history.go({}); }})",
        steps));
  }
  static std::string controls() {
    return browser->evaluate("`${byId('kind').value}, ${byId('search').value}`");
  }

  Folder folder_;
};

TEST_F(ReportView, SearchTakesWordsInAnyOrderAndAnySpelling) {
  show(class_of({"Farias, Inês", "chenwei", "Bjørn Dahl", "Łukasz Żak", "Eva Strauß", "O’Neil, Jo",
                 "Müller, Jan-Ole", "IŞIK, İlker"}));
  for (const auto& [typed, name] : {std::pair("Inês Farias", "Farias, Inês"),
                                    {"ines,farias", "Farias, Inês"},
                                    {"Wei Chen", "chenwei"},
                                    {"Bjorn", "Bjørn Dahl"},
                                    {"bjoern", "Bjørn Dahl"},
                                    {"zak Lukasz", "Łukasz Żak"},
                                    {"strauss", "Eva Strauß"},
                                    {"o'neil", "O’Neil, Jo"},
                                    {"jan ole mueller", "Müller, Jan-Ole"},
                                    {"ilker ışık", "IŞIK, İlker"},
                                    {" 3 ", "Bjørn Dahl"}}) {
    set("search", typed);
    EXPECT_THAT(names(), ElementsAre(name)) << typed;
  }
  set("search", "Wei Farias");
  EXPECT_THAT(names(), IsEmpty());
}

TEST_F(ReportView, ThoseWhoHandedInNothingAreCountedFilteredAndFound) {
  Classroom classroom = class_of({"Ann"});
  classroom.gradebook.emplace();
  for (int i = 10; i < 30; ++i) {
    classroom.gradebook->handed_in_nothing.push_back(
        {std::to_string(i), fmt::format("Absent {}", i)});
  }
  show(classroom);
  EXPECT_THAT(texts("#figures dt"), ElementsAre("Students", "Mean", "Median"));
  EXPECT_THAT(texts("#attention h2"), ElementsAre("Needs your attention (20)"));
  EXPECT_THAT(texts("#attention li"), SizeIs(5));
  click("#attention .more");
  EXPECT_THAT(texts("#attention li"), SizeIs(20));
  set("kind", "No mark");
  EXPECT_THAT(names(), SizeIs(20));
  set("search", "absent 17");
  click("[role=gridcell]");
  EXPECT_THAT(dialog_text(), HasSubstr("nothing was handed in"));
}

TEST_F(ReportView, BackForwardAndALinkRestoreTheFilterTheSearchAndTheOpenStudent) {
  Classroom classroom = class_of({"Ann", "Bo & Co", "Bob"});
  classroom.students[0].late = classroom.students[1].late = true;
  show(classroom);
  set("kind", "Late");
  press({"/", "b", "o"});
  click("[role=gridcell]");
  const std::string link = browser->evaluate("location.hash");
  EXPECT_EQ(link, "#show=Late&search=bo&student=2");
  travel(-1);
  EXPECT_EQ(dialog_text(), "closed");
  EXPECT_THAT(names(), ElementsAre("Bo & Co"));
  travel(-1);
  EXPECT_THAT(names(), ElementsAre("Ann", "Bo & Co"));
  travel(-1);
  EXPECT_EQ(controls(), "Everyone, ");
  EXPECT_THAT(names(), SizeIs(3));
  travel(3);
  EXPECT_THAT(dialog_text(), HasSubstr("Bo & Co"));

  open(folder_ / "report.html", link);
  EXPECT_THAT(dialog_text(), HasSubstr("Bo & Co"));
  EXPECT_EQ(controls(), "Late, bo");
  press({"Escape"});
  EXPECT_EQ(browser->evaluate("location.hash"), "#show=Late&search=bo");
  open(folder_ / "report.html", "#show=Gone&among=gone&sort=gone&student=gone&case=%");
  EXPECT_THAT(names(), SizeIs(3));
  open(folder_ / "report.html", "#sort=-Name");
  EXPECT_THAT(names(), ElementsAre("Bob", "Bo & Co", "Ann"));
}

TEST_F(ReportView, PrintHasEveryStudentWithinThePagesWidth) {
  Classroom classroom = class_of(std::vector<std::string>(150, "Someone"));
  classroom.problems[0].cases.resize(100);
  show(classroom);
  browser->evaluate("addEventListener('beforeprint', () => window.printed = " +
                    all("[role=gridcell] bdi") + ".length)");
  const std::string pdf = browser->call("Page.printToPDF", {{"pageRanges", "4"}})["data"];
  EXPECT_THAT(pdf, testing::Not(IsEmpty()));
  EXPECT_EQ(browser->evaluate("printed"), 150);
  EXPECT_LT(names().size(), 100);
  set_width(720);
  browser->call("Emulation.setEmulatedMedia", {{"media", "print"}});
  EXPECT_LE(browser->evaluate("document.documentElement.scrollWidth"), 720);
  browser->call("Emulation.setEmulatedMedia", {{"media", ""}});
}

TEST_F(ReportView, LongNamesOfCasesKeepWhatTellsThemApart) {
  Classroom classroom = class_of({"Ann"});
  classroom.problems[0].cases.clear();
  for (const char* name :
       {"secret/large_random_graph_with_many_edges_01",
        "secret/large_random_graph_with_many_edges_02",
        "secret/small_random_graph_with_many_edges_01",
        "secret/small_random_graph_with_many_edges_02", "test_a/test_mean", "test_b/test_mean"}) {
    classroom.problems[0].cases.emplace_back().name = name;
  }
  show(classroom);
  EXPECT_THAT(texts(".head .cell"),
              ElementsAre("large_…many_edges_01", "large_…many_edges_02", "small_…many_edges_01",
                          "small_…many_edges_02", "test_a/test_mean", "test_b/test_mean"));
  EXPECT_EQ(
      browser->evaluate(all(".head .cell") + ".some((one) => one.scrollHeight > one.clientHeight)"),
      false);
}

TEST_F(ReportView, NothingIsCutOffOrSqueezedOnAPhone) {
  const std::string long_name = "a_case_with_a_very_long_name_that_goes_on_and_on";
  Classroom classroom = class_of({"Wolfeschlegelsteinhausen-Bergerdorff, Maximiliane"});
  classroom.request.problems = {"p"};
  classroom.problems[0].cases[0].name = long_name;
  Student& student = classroom.students[0];
  student.late = true;
  student.work[0].folder = folder_ / "work";
  const CaseResult failure{
      .name = long_name, .verdict = Verdict::RTE, .message = "it ended with the exit code 1"};
  student.work[0].set_result({.verdict = Verdict::RTE,
                              .cases = {failure, failure},
                              .groups = {{long_name, Verdict::RTE, 12.5, 100}}});
  set_width(390);
  show(classroom);
  // Each ends within the screen and within its parent, and is no taller than a few lines.
  const auto misfits = [](const std::string& selector) {
    EXPECT_THAT(texts(selector), testing::Not(IsEmpty())) << selector;
    return browser->evaluate(all(selector) + R"(.filter((one) => {
      const box = one.getBoundingClientRect();
      return box.right > Math.min(378, one.parentNode.getBoundingClientRect().right + 1) || box.height > 130;
    }).map((one) => one.textContent))");
  };
  EXPECT_LE(browser->evaluate("document.documentElement.scrollWidth"), 390);
  EXPECT_THAT(texts(".heat .badge"), ElementsAre("late", "RTE"));
  EXPECT_THAT(misfits(".heat .badge, .ranking span"), IsEmpty());
  click("[role=gridcell]");
  EXPECT_THAT(misfits("dialog td, dialog summary > *"), IsEmpty());
  EXPECT_LE(browser->evaluate("details.dialog.scrollWidth"), 390);
}

}  // namespace
}  // namespace judge::test
