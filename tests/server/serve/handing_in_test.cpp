#include "base/archive.hpp"
#include "server/state/decisions.hpp"
#include "server/state/submissions.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(HandingIn, AStudentSeesWhatTheFeedbackPageShows) {
  const Course course;
  const std::string program = "def square(n):\n    return n + n  # <script>\n";
  course.write("class/Ada Lovelace/lab.py", program);
  const Ran graded =
      run_judge({"grade", course / "course/lab", course / "class", "--out", course / "marks"});
  const std::string page = read_file(list_folder(course / "marks/feedback").at(0));
  const std::size_t start = page.find("<header>");
  ASSERT_NE(start, std::string::npos) << graded;

  write_zip(course / "work.zip",
            {{"my lab/lab.py", program}, {"__MACOSX/._lab.py", std::string("x")}});
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in("lab", "work.zip", course.read("work.zip"));
  EXPECT_THAT(ada.settled(path).body,
              AllOf(HasSubstr(page.substr(start, page.find("</main>") - start)),
                    HasSubstr("# &lt;script&gt;")));
  EXPECT_EQ(ada.get(path + "/files").body, course.read("work.zip"));
  EXPECT_THAT(ada.settled(ada.hand_in("lab", "report.pdf", "%PDF")).body,
              HasSubstr("Nothing was judged"));
  EXPECT_THAT(ada.get("/problems/lab").body,
              AllOf(HasSubstr("return n + n"), Not(HasSubstr("your turn"))));
}

TEST(HandingIn, OnlyAProgramThatWasJudgedUsesAnAttempt) {
  const Course course("attempts: 2\n");
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const auto page_for = [&](const char* name, const char* content) {
    return ada.settled(ada.hand_in("lab", name, content)).body;
  };
  EXPECT_THAT(page_for("essay.txt", "Dear teacher"),
              HasSubstr("This used no attempt. You have 2 of 2"));
  EXPECT_THAT(page_for("work.zip", "PK damaged"),
              HasSubstr("This used no attempt. You have 2 of 2"));

  course.write("course/lab/solution/lab.py", "def square(n): secret_slip\n");
  const std::string broken = ada.hand_in("lab", "lab.py", Course::squares);
  EXPECT_THAT(ada.settled(broken).body,
              AllOf(HasSubstr("not your fault"), HasSubstr("2 of 2 attempts left"),
                    Not(HasSubstr("secret_slip"))));
  EXPECT_THAT(served.signed_in("teacher").get(broken).body, HasSubstr("secret_slip"));
  course.write("course/lab/solution/lab.py", Course::squares);
  Client teacher = served.signed_in("teacher");
  teacher.post(broken + "/rejudge");
  EXPECT_THAT(ada.settled(broken).body,
              AllOf(HasSubstr("8 / 8"), HasSubstr("This used no attempt. You have 2 of 2")));
  EXPECT_THAT(teacher.get("/class/lab/grades.csv").body, HasSubstr(",AC,"));

  const Fields form{{"form", "one"}, {"name", "lab.py"}, {"source", "def square(n): return 9\r\n"}};
  const std::string first = ada.post("/problems/lab/submit", form).location();
  EXPECT_EQ(ada.post("/problems/lab/submit", form).location(), first);
  EXPECT_THAT(ada.settled(first).body,
              AllOf(HasSubstr("4 / 8"), HasSubstr("1 of 2 attempts left")));
  EXPECT_THAT(page_for("essay.txt", "Dear teacher"), HasSubstr("does not replace your other"));
  ada.hand_in("lab", "lab.py", Course::squares);
  const Answer refused = ada.post("/problems/lab/submit", {{"files", Course::squares, "lab.py"}});
  EXPECT_EQ(refused.status, 409);
  EXPECT_THAT(refused.body, HasSubstr("no attempts left"));
}

TEST(HandingIn, AProblemWhoseOwnSolutionFailsMarksNobodyDown) {
  const Course course;
  course.write("course/double/data/secret/thirty.ans", "1\n");
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in("double", "a.py", Course::doubles);
  EXPECT_THAT(ada.settled(path).body, AllOf(HasSubstr("not your fault"), HasSubstr("No mark yet")));
  EXPECT_THAT(served.signed_in("teacher").get(path).body, HasSubstr("own solution fails"));
}

TEST(HandingIn, WorkIsTakenWhileTheProblemDoesNotOpen) {
  const Course course("due: tomorrow\n");
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  EXPECT_THAT(ada.settled("/problems/lab").body,
              AllOf(HasSubstr("type=\"file\""), Not(HasSubstr("tomorrow"))));
  EXPECT_THAT(ada.settled(ada.hand_in("lab", "lab.py", Course::squares)).body,
              HasSubstr("return n * n"));
}

// In UTC. It is still ahead in a zone twelve hours behind.
std::string due_six_hours_ago() {
  const std::time_t due = std::time(nullptr) - std::time_t{6} * 3600;
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%F %T", gmtime_r(&due, &parts));
  return fmt::format("due: {}\nlate: {{per_day: 10%}}\n", text.data());
}

TEST(HandingIn, LatenessGoesByTheServersClockAndTheExtension) {
  for (const auto& [zone, is_late] : {std::pair{"TZ=AAA0", true}, {"TZ=BBB12", false}}) {
    const Course course(due_six_hours_ago());
    const Served served(course / "course", {"--roster", course / "roster.csv"}, {zone});
    Client ada = served.signed_in("ada");
    const std::string path = ada.hand_in("lab", "lab.py", Course::squares);
    EXPECT_EQ(testing::Value(ada.settled(path).body, HasSubstr("1 day late: 10% off")), is_late);
    EXPECT_EQ(testing::Value(ada.get("/problems/lab").body, HasSubstr("loses 10%")), is_late);

    server::Database database(course.database());
    server::adjust(database, server::find_login(database, "ada").value().id, "lab",
                   [](server::Adjustment& adjustment) { adjustment.extension_days = 1; });
    EXPECT_THAT(ada.get(path).body, HasSubstr("On time"));
    EXPECT_THAT(ada.get("/problems/lab").body,
                AllOf(HasSubstr("with your extension"), Not(HasSubstr("loses"))));
  }
}

TEST(HandingIn, MendingTheZoneMendsEarlierLateness) {
  const Course course(due_six_hours_ago());
  Served in_utc(course / "course", {"--roster", course / "roster.csv"}, {"TZ=AAA0"});
  Client ada = in_utc.signed_in("ada");
  const std::string path = ada.hand_in("lab", "lab.py", Course::squares);
  EXPECT_THAT(ada.settled(path).body, HasSubstr("1 day late"));
  in_utc.end();

  const Served mended(course / "course", {}, {"TZ=BBB12"});
  EXPECT_THAT(mended.log(), HasSubstr("1 submission came in while the server had another time"));
  Client again(mended.port());
  again.sign_in("ada", in_utc.password_of("ada"));
  EXPECT_THAT(again.settled(path).body, AllOf(HasSubstr("Accepted"), Not(HasSubstr("day late"))));
}

TEST(HandingIn, WhatCannotBeTakenIsRefusedWithTheReason) {
  const Course course;
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const auto expect_refusal = [&](const Fields& fields, unsigned status, const char* reason) {
    const Answer answer = ada.post("/problems/double/submit", fields);
    EXPECT_EQ(answer.status, status) << reason;
    EXPECT_THAT(answer.body, HasSubstr(reason));
  };
  expect_refusal({{"name", "a.py"}, {"source", " \r\n"}}, 400, "write a program");
  expect_refusal({{"files", "", "a.py"}}, 400, "empty");
  expect_refusal({{"files", "1", "a.py"}, {"files", "2", "./a.py"}}, 400,
                 "two files are called a.py");
  expect_refusal({{"files", "1", "a"}, {"files", "2", "a/b.py"}}, 400, "two files are called a");
  expect_refusal({{"files", "1", "../.."}}, 400, "cannot be a file");
  expect_refusal(Fields(201, {"files", "1", "a.py"}), 413, "more than 200 files");
  expect_refusal({{"files", std::string(mib(8).count + 1, '#'), "a.py"}}, 413, "larger than 8 MiB");
  expect_refusal({{"files", std::string(mib(9).count, '#'), "a.py"}}, 413, "larger than");

  EXPECT_THAT(ada.settled(ada.hand_in("double", "../../up.py", Course::doubles)).body,
              HasSubstr("Judged: up.py"));
  // Which of the two limits on rate comes first depends on how quickly they are judged.
  unsigned status = 303;
  for (int i = 0; i < 20 && status == 303; ++i)
    status = ada.post("/problems/double/submit", {{"files", "Dear teacher", "a.txt"}}).status;
  EXPECT_EQ(status, 429);
  Client bob = served.signed_in("bob");
  EXPECT_THAT(bob.settled(bob.hand_in("double", "a.py", Course::doubles)).body,
              AllOf(HasSubstr("Accepted"), HasSubstr("Bob &lt;b&gt;Bold")));
}

TEST(HandingIn, TheDataFolderWithinAProblemIsNoPartOfIt) {
  const Course course;
  const fs::path problem = course / "course/double";
  const Served served(problem, {"--roster", course / "roster.csv"});
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in("double", "a.py", Course::doubles);
  ada.settled(path);
  ada.settled(ada.hand_in("double", "a.py", Course::doubles));
  EXPECT_THAT(ada.get(path).body, Not(HasSubstr("has been changed")));
  course.write("course/double/data/secret/thirty.in", "3333 \n");
  ada.settled(ada.hand_in("double", "a.py", Course::doubles));
  EXPECT_THAT(ada.get(path).body, HasSubstr("has been changed"));
}

}  // namespace
}  // namespace judge::test
