// The zip gives each page to its own student, and is never older than the marks beside it.
#include "base/archive.hpp"
#include "classroom/marks/lab.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Pair;

Files zipped_pages(const Lab& lab) {
  const Folder folder;
  extract_archive(lab / "out/feedback.zip", folder.path());
  Files files;
  for (const auto& entry : list_folder(folder.path())) {
    files[entry.path().filename()] = read_file(entry.path());
  }
  return files;
}

TEST(FeedbackZip, MoodleGetsThePagesOfThoseWithAMark) {
  const Lab lab(Files{{"In\u00eas_71_assignsubmission_file/a.sh", doubles},
                      {". Bo_72_assignsubmission_file_a.sh", doubles_small},
                      {"Cy_73_assignsubmission_file_/a.sh", doubles},
                      {"Default group_assignsubmission_file/a.sh", doubles}},
                style_points);
  lab.grade();
  EXPECT_FALSE(fs::exists(lab / "out/feedback.zip"));
  lab.adjust("id,Style\n71,4\n72,1\nDefault group,2\n");
  const Ran ran = lab.grade();
  EXPECT_THAT(ran.out, HasSubstr("2 pages, and none for the 1 without a mark"));
  EXPECT_THAT(ran.out, HasSubstr("no zip can reach them: Default group"));
  EXPECT_THAT(
      zipped_pages(lab),
      ElementsAre(Pair("Bo_72_assignsubmission_file_feedback.html", lab.page_of("72")),
                  Pair("In\u00eas_71_assignsubmission_file_feedback.html", lab.page_of("71"))));
}

TEST(FeedbackZip, ANumberThatMayBeSomeoneElsesIsLeftOut) {
  const Lab lab(Files{{"Al_71_assignsubmission_file/a.sh", doubles},
                      {"Bo_72_assignsubmission_file/a.sh", doubles}});
  lab.write("book.csv",
            "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n"
            "Participant 71,Al,,16,-\nParticipant 72,Cy,,16,-\n");
  lab.grade({"--gradebook", "book.csv"});
  EXPECT_THAT(zipped_pages(lab), ElementsAre(Key("Al_71_assignsubmission_file_feedback.html")));
}

TEST(FeedbackZip, CanvasGetsTheNumberOfAFileThroughShardsAndARegrade) {
  const Lab lab(Files{{"al_LATE_4821_9920_a.sh", doubles_small},
                      {"team_7_4822_9921_a.sh", doubles},
                      {"LATE_anon_x3Fk9_9922_a.sh", doubles},
                      {"di_4824_text.html", "<p>Sorry"}});
  lab.adjust("id,override\n4824,1\n");
  const auto names =
      ElementsAre(Key("al_4821_9920_feedback.html"), Key("anon_x3Fk9_9922_feedback.html"),
                  Key("team 7_4822_9921_feedback.html"));
  for (const char* option : {"--shard=1/2", "--shard=2/2", "--merge"}) lab.grade({option});
  EXPECT_THAT(zipped_pages(lab), names);
  lab.write("mended/4821/a.sh", doubles);
  EXPECT_THAT(lab.marks({"--only", "4821"}, "mended"), HasSubstr("4821=16"));
  EXPECT_THAT(zipped_pages(lab), names);
  EXPECT_EQ(zipped_pages(lab)["al_4821_9920_feedback.html"], lab.page_of("4821"));
}

TEST(FeedbackZip, NoneIsWrittenForMoodlesTeams) {
  const Lab lab(Files{{"Owls_2_assignsubmission_file/a.sh", doubles}});
  lab.write("book.csv",
            "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade)\n"
            "Participant 1,Al,Owls,,16,-\nParticipant 2,Cy,Larks,,16,-\n");
  EXPECT_THAT(lab.grade({"--gradebook", "book.csv"}).out, HasSubstr("can reach them: Owls"));
  EXPECT_FALSE(fs::exists(lab / "out/feedback.zip"));
}

TEST(FeedbackZip, AnEarlierOneIsRemovedButTheTeachersOwnStays) {
  const Lab lab(Files{{"al_4821_9920_a.sh", doubles}});
  lab.grade();
  ASSERT_TRUE(fs::exists(lab / "out/feedback.zip"));
  lab.write("plain/al.sh", doubles);
  lab.grade({}, "plain");
  EXPECT_FALSE(fs::exists(lab / "out/feedback.zip"));
  lab.write("out/feedback.zip", "mine");
  lab.grade({}, "plain");
  EXPECT_EQ(lab.read("out/feedback.zip"), "mine");
}

}  // namespace
}  // namespace judge::test
