// A penalty is taken only from work that is known to be late.
#include "classroom/intake/lms_names.hpp"
#include "classroom/marks/lab.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string deadline = "due: 2027-03-04 23:59\nlate: {per_day: 10%, at_most: 50%}\n";

std::pair<std::string, std::string> attempt(const std::string& who, const std::string& time) {
  return {"Lab_" + who + "_attempt_2027-03-" + time + "_a.sh", doubles};
}

TEST(Lateness, EachStartedDayCostsItsShareUpToTheMost) {
  const Lab lab(
      {attempt("a", "04-23-59-59"), attempt("b", "05-00-00-00"), attempt("c", "01-10-00-00"),
       attempt("c", "06-00-00-00"), attempt("d", "30-12-00-00"), attempt("e", "07-12-00-00"),
       attempt("f", "07-12-00-00")},
      style_points + deadline);
  lab.adjust("id,Style,extension_days,override\na,4\nb,4\nc,4\nd,4\ne,4,2\nf,,,19\n");
  EXPECT_EQ(lab.marks(), "a=20 b=18 c=16 d=10 e=18 f=19");
  EXPECT_THAT(lab.page_of("e"), AllOf(HasSubstr("1 day late: 10% off"), HasSubstr("\u22122"),
                                      HasSubstr("With an extension of 2 days")));
  EXPECT_THAT(lab.read("out/grades.csv"), HasSubstr("c,c,16,20,AC,graded,late,16,4,2,4,"));
  lab.write("mended/b/a.sh", doubles_small);
  EXPECT_EQ(lab.marks({"--only", "b"}, "mended"), "a=20 b=7.2 c=16 d=10 e=18 f=19");
}

TEST(Lateness, BrightspaceHasTheTimeInItsNames) {
  const Lab lab(Files{{"1-9 - Al - Mar 4, 2027 1159 PM/a.sh", doubles},
                      {"2-9 - Bo - Mar 5, 2027 1201 AM/a.sh", doubles},
                      {"3-9 - Cy - 9 kwietnia 2027 1201/a.sh", doubles}},
                deadline);
  EXPECT_EQ(lab.marks(), "1=16 2=14.4 3=16");
  EXPECT_THAT(lab.results()["remarks"][0], HasSubstr("No late penalty was taken from Cy (3)"));
}

TEST(Lateness, MoodleHasItInTheWorksheet) {
  const Lab lab(Files{{"Al_71_assignsubmission_file/a.sh", doubles}}, deadline);
  EXPECT_THAT(lab.grade().out, HasSubstr("give it as --gradebook"));
  lab.write(
      "book.csv",
      "ID,Name,Bewertung,Bestwertung,Ge\u00e4ndert (Abgabe),Ge\u00e4ndert (Bewertung),Feedback\n"
      "Teilnehmer/in 71,Al,,16,\"Samstag, 6. M\u00e4rz 2027, 09:07\",-,\n");
  EXPECT_EQ(lab.marks({"--gradebook", "book.csv"}), "71=12.8");
  EXPECT_EQ(lab.marks({"--only", "71"}), "71=12.8");
}

TEST(Lateness, CanvasKeepsItsOwnPenalty) {
  const Lab lab(Files{{"al_LATE_4821_9920_a.sh", doubles}, {"bo_4822_9921_a.sh", doubles}},
                deadline);
  EXPECT_EQ(lab.marks(), "4821=16 4822=16");
  EXPECT_THAT(lab.results()["remarks"][0], HasSubstr("Canvas flags 1 student as late"));
  EXPECT_THAT(lab.page_of("4821"), HasSubstr("Any penalty is taken in Canvas"));
}

TEST(Lateness, ATimeInWordsIsReadRightlyOrNotAtAll) {
  const auto evening = time_of_attempt("2027-03-02-21-07-00");
  ASSERT_EQ(evening, 1'804'021'620);
  for (const char* text :
       {"Tuesday, 2 March 2027, 9:07 PM", "Tuesday, March 2, 2027, 9:07 PM", "March 2, 2027, 21:07",
        "mardi 2 mars 2027, 21:07", "martes, 2 de marzo de 2027, 21:07", "2027-03-02 21:07",
        "2 March 2027, 9:07:33 PM"}) {
    EXPECT_EQ(time_in_words(text), evening) << text;
  }
  for (const char* text : {"-", "", "02/03/2027 21:07", "02.03.2027 21:07",
                           "31 February 2027, 9:07", "tiistai, 2. marraskuuta 2027, 21:07"}) {
    EXPECT_EQ(time_in_words(text), std::nullopt) << text;
  }
}

}  // namespace
}  // namespace judge::test
