// Grading into a used folder loses no mark, shows no stale one and writes over no input.
#include "classroom/classes.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const Files ann_and_bob{{"ann.sh", right_script}, {"bob.sh", half_right_script}};

TEST(EarlierRun, GradingPartOfAClassKeepsTheOthersMarksAndPages) {
  const Course course(ann_and_bob);
  course.grade();
  const std::string before = course.read("out/grades.csv");
  course.write("late/bob.sh", half_right_script);
  EXPECT_THAT(course.grade({"twice", "late"}).out,
              HasSubstr("with 1 student that this one lacks, is kept in out/earlier/1"));
  course.write("later/cat.sh", right_script);
  course.grade({"twice", "later"});
  EXPECT_EQ(course.read("out/earlier/1/grades.csv"), before);
  EXPECT_THAT(course.read("out/earlier/2/grades.csv"), HasSubstr("bob,bob,50"));
  EXPECT_TRUE(fs::exists(course / "out/feedback/ann.html"));
}

TEST(EarlierRun, AnotherProblemMovesTheFirstOnesPagesOutOfTheWay) {
  const Course course(ann_and_bob);
  course.grade();
  course.add_problem("again");
  fs::remove(course / "in/ann.sh");
  const Ran ran = course.grade({"again", "in"});
  EXPECT_THAT(ran.out, HasSubstr("was of another problem")) << ran;
  EXPECT_THAT(course.read("out/earlier/1/feedback/bob.html"), HasSubstr("twice"));
  EXPECT_TRUE(fs::exists(course / "out/earlier/1/feedback/ann.html"));
  EXPECT_FALSE(fs::exists(course / "out/feedback/ann.html"));
}

TEST(EarlierRun, AMarkThatChangesOrTurnsBlankIsKept) {
  const Course course(ann_and_bob);
  course.grade();
  course.grade({"twice", "in", "--points", "10"});
  EXPECT_THAT(course.read("out/earlier/1/grades.csv"), HasSubstr("bob,bob,50,"));
  course.write("twice/output_validator/check.sh", "exit 1");
  EXPECT_EQ(course.grade({"twice", "in", "--points", "10"}).exit_code, 2);
  EXPECT_THAT(course.read("out/earlier/2/grades.csv"), HasSubstr("bob,bob,5,"));
}

TEST(EarlierRun, NothingIsCopiedWhenMarksAreOnlyAdded) {
  const Course course(ann_and_bob);
  course.grade();
  course.write("in/cat.sh", right_script);
  EXPECT_THAT(course.grade().out, Not(HasSubstr("is kept")));
  EXPECT_FALSE(fs::exists(course / "out/earlier"));
}

TEST(EarlierRun, NoStoredResultComesBackAfterNoCache) {
  const Course course(ann_and_bob);
  course.grade({"twice", "in", "--shard", "1/1"});
  EXPECT_THAT(course.grade({"twice", "in", "--no-cache"}).out, HasSubstr("10 cases run"));
  course.grade({"twice", "in", "--shard", "1/1"});
  EXPECT_THAT(course.grade({"twice", "in", "--merge"}).out, HasSubstr("10 cases run, 0 remem"));
}

TEST(EarlierRun, NorDoesOneOfVerifys) {
  const Course course;
  course.write("twice/submissions/accepted/model.sh", right_script);
  const Place place{course.path(), {"JUDGE_CACHE_DIR=" + (course / "cache").native()}};
  const auto is_remembered = [&] {
    return run_judge({"verify", "twice", "--json"}, place).out.find("\"remembered\":true") !=
           std::string::npos;
  };
  EXPECT_FALSE(is_remembered());
  EXPECT_TRUE(is_remembered());
  run_judge({"verify", "twice", "--no-cache"}, place);
  EXPECT_FALSE(is_remembered());
}

TEST(EarlierRun, AResultIsNotRememberedAcrossTiersOrRules) {
  const Course course(ann_and_bob);
  course.grade({"twice", "in", "--sandbox", "none"});
  EXPECT_THAT(course.grade().out, HasSubstr("10 cases run"));
  course.add_problem("twice", "allow_file_writing: false\n");
  EXPECT_THAT(course.grade().out, HasSubstr("10 cases run"));
  course.write("twice/data/secret/n1001.yaml", "hint: only words\n");
  EXPECT_THAT(course.grade().out, HasSubstr("0 cases run, 10 remembered"));
}

TEST(GradeOutputs, NeverLieOverAnInput) {
  const Course course(Files{{"ann/a.sh", right_script}, {"bob/a.sh", right_script}});
  const std::string book = "Student,ID,SIS Login ID,Section,Twice (8)\nAnn,1,ann,,3\n";
  course.write("marks/gradebook.csv", book);
  course.write("marks/feedback/cat.sh", right_script);
  fs::create_directory_symlink("in", course / "link");
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"in", "--out", "marks", "--gradebook", "marks/gradebook.csv"},
           {"marks/feedback", "--out", "marks"},
           {"in", "--out", "link"},
           {"in", "--out", "twice"},
           {"in", "--out", "in/ann"},
           {"in", "--out", "marks", "--sources", "."},
           {"in", "--out", "marks", "--sources", "in/bob"}}) {
    words.insert(words.begin(), {"grade", "twice"});
    const Ran ran = run_judge(words, {course.path()});
    EXPECT_EQ(ran.exit_code, 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr("give another"));
  }
  EXPECT_EQ(course.read("marks/gradebook.csv"), book);
  EXPECT_EQ(list_folder(course / "in/ann").size(), 1);
}

}  // namespace
}  // namespace judge::test
