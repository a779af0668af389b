#include "support/served.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

TEST(Catalogue, PlainFoldersOfTestsAreServedBesidePackages) {
  const Course course;
  for (const char* name :
       {"week10/1.in", "week10/1.ans", "week2/tests/a.in", "week2/tests/a.out", "notes/a.txt"})
    course.write(fs::path("course") / name, "1\n");
  const Served served(course / "course");
  EXPECT_EQ(served.announcement()["problems"],
            nlohmann::json({"double", "lab", "week2", "week10"}));
  Client learner = served.learner();
  EXPECT_THAT(learner.settled(learner.hand_in("week2", "a.py", "print(1)\n")).body,
              HasSubstr("1 of 1 case passed"));
}

TEST(Catalogue, NewTermsLeaveEarlierResultsCurrent) {
  const Course course;
  const Served served = course.serve_class();
  Client ada = served.signed_in("ada");
  const std::string path = ada.hand_in("lab", "lab.py", Course::squares);
  ada.settled(path);
  const auto page_after_adding = [&](const std::string& lines) {
    course.write("course/lab/assignment.yaml", course.read("course/lab/assignment.yaml") + lines);
    ada.settled(ada.hand_in("lab", "lab.py", Course::squares));
    return ada.get(path).body;
  };
  EXPECT_THAT(page_after_adding("due: 2999-01-01\nlate:\n  per_day: 5%\nattempts: 9\n"),
              testing::AllOf(HasSubstr("7 of 9"), testing::Not(HasSubstr("has been changed"))));
  EXPECT_THAT(page_after_adding("time_limit: 7\n"), HasSubstr("has been changed"));
}

}  // namespace
}  // namespace judge::test
