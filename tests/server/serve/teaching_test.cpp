#include <thread>

#include "base/text.hpp"
#include "problem/load.hpp"
#include "server/teaching/standing.hpp"
#include "support/browser.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using server::Counting;
using server::Submission;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* squares_three = "def square(n):\n    return 9\n";
constexpr const char* canvas_export =
    "Student,ID,SIS Login ID,Section,Squares (305),Essay (306)\nPoints Possible,,,,\"25,0\",5\n"
    "\"Lovelace, Ada\",11,ada,CS,,4\n\"Bold, Bob\",12,bob,CS,1,\n\"Young, Cy\",13,cy,CS,,\n"
    "\"Zorn, Di\",14,di,CS,,\n";

std::string judged_for(const Served& served, const std::string& login, const std::string& program,
                       const std::string& problem = "lab") {
  Client student = served.signed_in(login);
  std::string path = student.hand_in(problem, problem + ".py", program);
  student.settled(path);
  return path;
}

class CountedAttempt : public testing::Test {
 protected:
  CountedAttempt() { classroom.problems.push_back(load_problem(course / "course/lab")); }

  Submission earning(double points, int days_late = 0) const {
    return {.clock_time = due_date_of(classroom.problems[0])->last_second + days_late * 86400,
            .is_queued = false,
            .was_run = true,
            .status = Status::graded,
            .verdict = Verdict::AC,
            .test_points = points,
            .test_maximum = 8};
  }

  Submission ending_in(Status status, int days_late = 0) const {
    return {.clock_time = earning(0, days_late).clock_time, .is_queued = false, .status = status};
  }

  /// The place of the attempt that counts, and the mark.
  std::string choice(Counting counting, std::vector<Submission> attempts) {
    for (std::size_t i = 0; i < attempts.size(); ++i) attempts[i].id = static_cast<int>(i) + 1;
    const server::Standing standing =
        server::standing_of(database, classroom, {}, adjustment, std::move(attempts), counting);
    return fmt::format("#{} {}", standing.counted->id,
                       standing.student.score ? mark_text(standing.student.score) : "blank");
  }

  Course course{"due: 2027-03-04 23:59\nlate: {per_day: 25%}\n"};
  server::Database database{course / "judge.sqlite"};
  Classroom classroom;
  server::Adjustment adjustment{.hand_points = {{"style", 2}}};
};

TEST_F(CountedAttempt, IsTheLastThatWasRun) {
  EXPECT_EQ(choice(Counting::last, {earning(8), earning(4), ending_in(Status::no_program)}),
            "#2 6");
  EXPECT_EQ(choice(Counting::last, {ending_in(Status::unreadable), ending_in(Status::no_program)}),
            "#2 blank");
}

TEST_F(CountedAttempt, IsTheBestAfterThePenaltyAndTheLaterOfEquals) {
  EXPECT_EQ(choice(Counting::best, {earning(6), earning(8, 1), earning(2)}), "#1 8");
  EXPECT_EQ(choice(Counting::best, {earning(4), earning(4), earning(2)}), "#2 6");
  adjustment.extension_days = 1;
  EXPECT_EQ(choice(Counting::best, {earning(6), earning(8, 1)}), "#2 10");
  adjustment.override_mark = 3;
  EXPECT_EQ(choice(Counting::best, {earning(8), earning(2)}), "#1 3");
}

TEST_F(CountedAttempt, WhereLowerIsBetterIsNoFailure) {
  classroom.problems[0].lower_score_is_better = true;
  Submission failure = earning(0);
  failure.verdict = Verdict::WA;
  EXPECT_EQ(choice(Counting::best, {earning(5), earning(3), earning(4), failure}), "#2 5");
}

TEST_F(CountedAttempt, GivesNoMarkWhileAnotherCouldChangeIt) {
  Submission outdated = earning(4);
  outdated.test_maximum = 4;
  Submission rejudged = earning(1);
  rejudged.is_queued = true;
  for (const Submission& open :
       {Submission(), ending_in(Status::judge_error), outdated, rejudged}) {
    EXPECT_THAT(choice(Counting::last, {earning(8), open}), testing::EndsWith("blank"));
    EXPECT_EQ(choice(Counting::last, {open, earning(4)}), "#2 6");
    EXPECT_EQ(choice(Counting::best, {open, earning(4)}), "#2 blank");
    EXPECT_EQ(choice(Counting::best, {earning(8), open}), "#1 10");
    EXPECT_EQ(choice(Counting::best, {open}), "#1 blank");
  }
  EXPECT_EQ(choice(Counting::best, {earning(4), ending_in(Status::judge_error, 2)}), "#1 6");
}

TEST(Teaching, TheGradebookIsTheOneThatGradeWrites) {
  const Course course;
  course.write("roster.csv", canvas_export);
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  judged_for(served, "ada", Course::squares);
  const std::string adas = judged_for(served, "ada", squares_three);
  const std::string bobs = judged_for(served, "bob", Course::squares);
  EXPECT_EQ(teacher.post(adas, {{"points:style", "1,5"}}).status, 303);
  EXPECT_EQ(teacher.post(bobs, {{"points:style", "0"}}).status, 303);
  EXPECT_EQ(teacher.post("/class/lab/students/4", {{"override", "3"}}).status, 303);

  course.write("work/12/lab.py", Course::squares);
  course.write("marks/adjustments.csv", "id,style,override\n11,1.5,\n12,0,\n13,,3\n");
  const auto by_grade = [&](const char* adas_program) {
    course.write("work/11/lab.py", adas_program);
    const Ran ran = run_judge({"grade", course / "course/lab", course / "work", "--out",
                               course / "marks", "--gradebook", course / "roster.csv"});
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return course.read("marks/gradebook.csv");
  };
  const std::string last = teacher.get("/class/lab/gradebook.csv").body;
  EXPECT_THAT(last, HasSubstr("ada,CS,\"13,75\",4"));
  EXPECT_EQ(last, by_grade(squares_three));
  EXPECT_EQ(teacher.get("/class/lab/gradebook.csv?count=best").body, by_grade(Course::squares));
  EXPECT_THAT(
      teacher.get("/class/lab/grades.csv").body,
      AllOf(HasSubstr("11,\"Lovelace, Ada\",5.5,10,WA,graded"), HasSubstr("3,10,,overridden")));

  EXPECT_THAT(
      teacher
          .post("/class/lab/gradebook.csv",
                {{"export", replace_all(canvas_export, "\"Bold, Bob\",12,bob", "Eve,12,eve"),
                  "new.csv"}})
          .body,
      AllOf(HasSubstr("cannot be entered"), HasSubstr("Bold, Bob")));

  // This export has other ids, lacks two students, and gives neither the assignment nor its
  // maximum.
  const std::string path = "/class/lab/gradebook.csv";
  const Answer which =
      teacher.post(path, {{"export", "ID number,Username,Week 1\n12,ada,\n", "new.csv"}});
  EXPECT_THAT(which.body, HasSubstr("<option value=\"Week 1\">"));
  Fields answers{{"upload", which.find("name=\"upload\" value=\"(\\w+)")}, {"column", "Week 1"}};
  EXPECT_THAT(teacher.post(path, answers).body, HasSubstr("What is that column out of?"));
  answers.push_back({"out_of", "20"});
  EXPECT_THAT(teacher.post(path, answers).body,
              AllOf(HasSubstr("cannot be entered"), HasSubstr("Bold, Bob")));
  answers.push_back({"anyway", "yes"});
  EXPECT_THAT(teacher.post(path, answers).body, HasSubstr("\r\n12,ada,11\r\n"));
}

TEST(Teaching, ARejudgeFollowsAMendedTestButNotABrokenProblem) {
  const Course course;
  course.write("roster.csv", "ada\nbob\n");
  fs::remove(course / "course/double/submissions/accepted/model.py");
  course.write("course/double/data/secret/thirty.ans", "1\n");
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  const std::string path = judged_for(served, "ada", Course::doubles, "double");
  const auto grades = [&] { return teacher.get("/class/double/grades.csv").body; };
  EXPECT_THAT(grades(), HasSubstr("ada,ada,50,100,WA"));
  EXPECT_THAT(teacher.get("/class/double/gradebook.csv").body,
              HasSubstr("grades.csv needs no export"));

  course.write("course/double/submissions/accepted/model.py", Course::doubles);
  const Answer refusal = teacher.post("/class/double/rejudge", {{"which", "all"}});
  EXPECT_EQ(refusal.status, 409);
  EXPECT_THAT(refusal.body, HasSubstr("secret/thirty"));
  const std::string bobs = judged_for(served, "bob", Course::doubles, "double");
  EXPECT_THAT(teacher.get("/").body, HasSubstr("1 judge error"));
  EXPECT_THAT(teacher.get("/class/double").body,
              AllOf(HasSubstr("secret/thirty"), HasSubstr("1 student with results from before")));

  course.write("course/double/data/secret/thirty.ans", "6666\n");
  EXPECT_EQ(teacher.post("/class/double/rejudge", {{"which", "errors"}}).status, 303);
  teacher.settled(bobs);
  EXPECT_THAT(grades(), AllOf(HasSubstr("ada,ada,50,100,WA"), HasSubstr("bob,bob,100,100,AC")));
  EXPECT_EQ(teacher.post("/class/double/rejudge", {{"which", "all"}}).status, 303);
  teacher.settled(path);
  teacher.settled(bobs);
  EXPECT_THAT(grades(), HasSubstr("ada,ada,100,100,AC"));
  EXPECT_THAT(teacher.get("/class/double").body, Not(HasSubstr("Needs your attention")));
}

TEST(Teaching, WorkThatIsRejudgedWhileItRunsWaitsUntilItsSecondJudgement) {
  const Course course;
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  server::Database database(course.database());
  const auto number = [&](const char* query) {
    std::int64_t value = 0;
    database.read(query, {}, [&](const server::Row& row) { value = row.integer(0); });
    return value;
  };
  const std::string path = served.signed_in("ada").hand_in(
      "double", "slow.py", "import time\ntime.sleep(0.3)\n"s + Course::doubles);
  while (number("SELECT starts + times_judged FROM submissions") == 0) std::this_thread::yield();
  ASSERT_EQ(teacher.post(path + "/rejudge").status, 303);
  const char* const judged_once_done = "SELECT times_judged FROM submissions WHERE NOT is_queued";
  std::int64_t times = 0;
  while ((times = number(judged_once_done)) == 0) std::this_thread::yield();
  EXPECT_EQ(times, 2);
}

TEST(Teaching, ADownloadFollowsAnEditOfAMomentAgo) {
  const Course course("due: 2001-03-04 23:59\n");
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  judged_for(served, "ada", Course::squares);
  const std::string settings = course.read("course/lab/assignment.yaml");
  const auto grades_if_due = [&](const char* day) {
    course.write("course/lab/assignment.yaml", replace_all(settings, "2001-03-04", day));
    return teacher.get("/class/lab/grades.csv");
  };
  EXPECT_THAT(grades_if_due("2002-03-04").body, HasSubstr(",late,8,"));
  EXPECT_THAT(grades_if_due("2999-03-04").body,
              AllOf(HasSubstr(",AC,"), Not(HasSubstr(",late,8,"))));
  const Answer refusal = grades_if_due("soon");
  EXPECT_EQ(refusal.status, 409);
  EXPECT_THAT(refusal.body, HasSubstr("assignment.yaml:2"));
}

TEST(Teaching, AFailureThatTheClassSharesGivesNoMarks) {
  const Course course;
  const Served served = course.serve_class();
  for (const char* login : {"ada", "bob", "cy"})
    judged_for(served, login, "import absent_library\n", "double");
  EXPECT_THAT(served.signed_in("teacher").get("/class/double/grades.csv").body,
              HasSubstr("Lovelace,,100,JE,judge-error,,\"judge error: 3 of 3 programs fail alike"));
}

TEST(Teaching, AFormSavesOnlyWhatWasChangedInIt) {
  const Course course;
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  teacher.settled("/problems/lab");
  const std::string path = "/class/lab/students/2";
  teacher.post(path, {{"comment", "From one tab"}, {"was:comment", ""}});
  teacher.post(path, {{"comment", ""}, {"was:comment", ""}, {"extra_attempts", "2"}});
  EXPECT_EQ(teacher.post(path, {{"comment", "Lost"}, {"extra_attempts", "1.5"}}).status, 422);
  EXPECT_THAT(teacher.get(path).body,
              AllOf(HasSubstr(">From one tab<"), HasSubstr("\"extra_attempts\" value=\"2\"")));
  EXPECT_THAT(teacher.get("/backup").body,
              AllOf(testing::StartsWith("SQLite format 3"), HasSubstr("From one tab")));
}

TEST(Teaching, OneWhoHandedInNothingSeesTheOverrideAndTheComment) {
  const Course course;
  const Served served = course.serve_class();
  Client teacher = served.signed_in("teacher");
  teacher.settled("/problems/lab");
  teacher.post("/class/lab/students/2", {{"override", "0"}, {"comment", "<i>See me</i>"}});
  EXPECT_THAT(served.signed_in("ada").settled("/problems/lab").body,
              AllOf(HasSubstr("<b>0 / 10</b>"), HasSubstr("&lt;i&gt;See me")));
  EXPECT_THAT(served.signed_in("bob").settled("/problems/lab").body,
              Not(HasSubstr("From your teacher")));
}

TEST(Teaching, AloneThereIsNoClass) {
  const Course course;
  const Served served(course / "course");
  for (const char* path : {"/students", "/backup", "/class/lab"})
    EXPECT_EQ(served.learner().settled(path).status, 404) << path;
}

TEST(Teaching, ATeachersWholeJourney) {
  if (const std::string obstacle = Browser::obstacle(); !obstacle.empty()) GTEST_SKIP() << obstacle;
  const Course course("due: 2001-03-04 23:59\nattempts: 3\n");
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  ada.settled("/problems/lab");
  Browser browser;
  const auto follow = [&](const std::string& selector) {
    browser.navigate_by([&] { browser.click(selector); });
  };
  const auto enter = [&](const std::string& name, const std::string& text) {
    browser.click(fmt::format("[name='{}']", name));
    browser.evaluate("document.activeElement.select()");
    browser.type(text);
  };
  const auto wait_for = [&](const std::string& text) {
    browser.wait_until(fmt::format("document.body.innerText.includes('{}')", text));
    EXPECT_EQ(browser.evaluate("document.documentElement.scrollWidth"), 360) << text;
  };
  browser.call("Emulation.setDeviceMetricsOverride",
               {{"width", 360}, {"height", 700}, {"deviceScaleFactor", 1}, {"mobile", true}});
  browser.go_to(served.url("/"));
  enter("login", "teacher");
  enter("password", served.password_of("teacher"));
  browser.navigate_by([&] { browser.press("Enter"); });
  follow("[action='/class/double/release'] button");
  wait_for("Hidden from students");
  EXPECT_EQ(ada.get("/problems/double").status, 404);

  follow("a[href='/class/lab']");
  const std::string copied =
      std::string(Course::squares) +
      "def total(xs):\n    s = 0\n    for x in xs:\n        if x > 0 and x % 2 == 1:\n"
      "            s += square(x) - 1\n        else:\n            s -= x // 3\n    return s\n";
  const std::string adas = judged_for(served, "ada", copied);
  judged_for(served, "bob", copied);
  wait_for("2 students awaiting your points");

  follow("#attention a");
  enter("points:style", "7");
  enter("comment", "<i>Neat</i>");
  follow("[value=next]");
  wait_for("give a number from 0 to 2");
  EXPECT_EQ(browser.evaluate("document.querySelector('textarea').value"), "<i>Neat</i>");
  enter("points:style", "1,5");
  browser.navigate_by([&] { browser.press("Enter"); });
  EXPECT_THAT(ada.get(adas).body, AllOf(HasSubstr("9.5"), HasSubstr("&lt;i&gt;Neat")));
  EXPECT_EQ(browser.text_of("#marking h2 a"), "Bob <b>Bold</b>");
  enter("points:style", "2");
  follow("[value=next]");
  wait_for("2 with a mark");

  // News leaves alone what is being typed.
  follow("a[href='/class/lab/students/4']");
  enter("extension_days", "2");
  judged_for(served, "cy", squares_three);
  wait_for("4 / 8");
  follow("#terms button");
  wait_for("due Tue 6 Mar 2001");

  follow("a[href='/class/lab']");
  follow("#report");
  wait_for("give their points for style from the class page");
  EXPECT_THAT(browser.text_of("#similar"), HasSubstr("Identical"));
  EXPECT_EQ(
      browser.evaluate("document.querySelector('#histogram button:last-child i').offsetHeight"),
      136);
  browser.evaluate("view.go({student: '13'})");
  wait_for("square(4321)");
  browser.press("Escape");
  EXPECT_EQ(browser.evaluate("byId('outdated').hidden"), true);
  judged_for(served, "ada", squares_three);
  wait_for("out of date");
  follow("#outdated button");

  follow("#served a");
  wait_for("whose points you gave on another attempt");
  follow("a[href='/class/lab?count=best']");
  EXPECT_THAT(browser.text_of("#standings"), HasSubstr("9.5"));
  EXPECT_THAT(browser.text_of("#attention"), Not(HasSubstr("another attempt")));

  follow("a[href='/students']");
  follow("a[href='/students/2/password']");
  follow("main button");
  wait_for("not shown again");
  EXPECT_EQ(ada.get("/").location(), "/sign-in");
  EXPECT_EQ(ada.sign_in("ada", browser.text_of("#password")).status, 303);
  // That is for the points that were out of range.
  EXPECT_THAT(browser.complaints(), testing::ElementsAre(HasSubstr("a status of 422")));
}

}  // namespace
}  // namespace judge::test
