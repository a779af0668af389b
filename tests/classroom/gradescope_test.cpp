// The service's own limits never become a student's mark.
#include "base/archive.hpp"
#include "classroom/classes.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

class Autograder : public testing::Test {
 protected:
  Ran export_with(std::vector<std::string> options) const {
    options.insert(options.begin(), {"export", "twice", "--to", "gradescope", "--out", "a.zip"});
    return run_judge(options, {course.path()});
  }

  void install(const std::vector<std::string>& options) const {
    ASSERT_EQ(export_with(options).exit_code, 0);
    fs::remove_all(course / "source");
    extract_archive(course / "a.zip", course / "source");
  }

  void expect_no_mark(const std::string& reason) const {
    const Ran ran = run_program({"source/run_autograder"}, {course.path()});
    EXPECT_NE(ran.exit_code, 0);
    EXPECT_THAT(ran.err, HasSubstr(reason));
    EXPECT_FALSE(fs::exists(course / "results/results.json"));
  }

  Course course;
};

TEST_F(Autograder, TheTeacherIsToldWhatDoesNotFit) {
  const Ran ran = export_with({"--memory-limit=1024", "--time-limit=60"});
  EXPECT_THAT(ran.err, HasSubstr("768 MB"));
  EXPECT_THAT(ran.err, HasSubstr("--container-minutes"));
  EXPECT_EQ(export_with({"--memory-limit=1024", "--time-limit=60", "--container-memory=1500",
                         "--container-minutes=20"})
                .err,
            "");
}

TEST_F(Autograder, OnlyTheProblemsOwnMemoryLimitCostsMarks) {
  course.write("submission/a.py", "hoard = b'x' * (300 << 20)\nprint(2 * int(input()))");
  install({"--container-memory=384", "--memory-limit=1024", "--time-limit=10"});
  expect_no_mark("384 MB ran out");
  install({"--container-memory=384", "--memory-limit=64", "--time-limit=10"});
  EXPECT_EQ(run_program({"source/run_autograder"}, {course.path()}).exit_code, 0);
  EXPECT_EQ(nlohmann::json::parse(course.read("results/results.json"))["score"], 0);
}

TEST_F(Autograder, RunningOutOfTheServicesTimeGivesNoMark) {
  course.write("submission/a.sh", "sleep 100");
  install({"--time-limit=60"});
  EXPECT_EQ(course.read("source/seconds"), "570\n");
  course.write("source/seconds", "0.5");
  expect_no_mark("s ran out");
}

}  // namespace
}  // namespace judge::test
