// The teacher's own file is read as it was meant or refused, and is only ever added to.
#include <rapidcheck.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/adjustments/adjustment_sheet.hpp"
#include "classroom/adjustments/id_lookup.hpp"
#include "classroom/marks/lab.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

const Files two_students{{"ann.sh", doubles}, {"bob.sh", doubles_small}};
const std::string our_headings = "id,name,Style,override,extension_days,comment\r\n";

TEST(Adjustments, TheMarkWaitsForPointsByHandAndThenShowsItsSum) {
  const Lab lab(two_students, style_points);
  const Ran first = lab.grade();
  EXPECT_EQ(first.exit_code, 0) << first;
  EXPECT_THAT(
      first.out,
      HasSubstr("No mark yet for 2 students: give their points for Style in out/adjustments.csv,"));
  EXPECT_THAT(lab.results()["remarks"].dump(), HasSubstr("for Style in adjustments.csv,"));
  EXPECT_EQ(lab.adjustments(), "\xef\xbb\xbf" + our_headings + "ann,ann,,,,\r\nbob,bob,,,,\r\n");
  EXPECT_THAT(lab.read("out/grades.csv"),
              HasSubstr("bob,bob,,20,WA,awaiting-points,,4,,,,adjustments.csv has no points yet"));
  EXPECT_THAT(lab.page_of("bob"), AllOf(HasSubstr("No mark yet"), HasSubstr("4 / 16")));

  lab.adjust(our_headings + "ann,ann,,,,\r\nbob,bob,2.5,,,\"Read <b>, twice\"\r\n");
  EXPECT_EQ(lab.marks(), "ann=awaiting-points bob=6.5");
  EXPECT_THAT(lab.page_of("bob"), AllOf(HasSubstr("2.5 / 4"), HasSubstr("Name things well"),
                                        HasSubstr("6.5 / 20"), HasSubstr("Read &lt;b&gt;, twice")));
  EXPECT_THAT(lab.page_of("ann"), Not(HasSubstr("twice</p>")));
  EXPECT_EQ(lab.marks({"--points", "100"}), "ann=awaiting-points bob=32.5");
  EXPECT_EQ(lab.marks({"--all-or-nothing"}), "ann=awaiting-points bob=2.5");
}

TEST(Adjustments, AnOverrideSettlesAnyBlankEvenOnAPlainFolder) {
  const Lab lab(Files{{"ann.sh", doubles}, {"bob.pdf", ""}});
  fs::remove_all(lab / "lab");
  lab.write("lab/1.in", "1\n");
  lab.write("lab/1.ans", "2\n");
  EXPECT_EQ(lab.marks(), "ann=100 bob=no-program");
  lab.adjust("id,name,override,extension_days,comment\nann,,0,,\nbob,,70,,\n");
  EXPECT_EQ(lab.marks(), "ann=0 bob=70");
  EXPECT_THAT(lab.page_of("ann"), HasSubstr("Set by the teacher"));
  EXPECT_THAT(lab.grade({"--points", "80"}).err, HasSubstr("check the overrides"));
}

TEST(Adjustments, AreReadAndExtendedAsSpreadsheetsSaveThem) {
  const Lab lab(Files{{"007.sh", doubles}, {"zo\u00eb.sh", doubles}, {"=x.sh", doubles}},
                style_points);
  const std::string saved =
      "Lab 3;;;;;;\nComment;mine; STYLE ;ID;Override;Extension days;Name\n;;;;;;\n"
      "\"a;\nb\";x;3,5;7;;;7\n;;1;'=x;;;'=x\n";
  const std::string added = ";;;zo\u00eb;;;zo\u00eb\n";
  const auto in_1252 = [](const std::string& text) { return as_windows_1252(text); };
  const auto in_utf16 = [](const std::string& text) { return as_utf16(text, true); };
  const auto in_tabs = [](const std::string& text) {
    return as_utf16(replace_all(replace_all(text, ";", "\t"), "\n", "\r\n"), false);
  };
  for (const auto& form :
       std::vector<std::function<std::string(std::string)>>{in_1252, in_utf16, in_tabs}) {
    lab.adjust(form("\u00e9" + saved));
    EXPECT_EQ(lab.marks(), "007=19.5 =x=17 zo\u00eb=awaiting-points");
    EXPECT_EQ(lab.adjustments(), form("\u00e9" + saved + added));
  }
}

TEST(Adjustments, ANewHeadingGetsAColumn) {
  const Lab lab(two_students, std::string(style_points) + "  - {manual: Comment, points: 1}\n");
  lab.adjust(our_headings + "bob,B,1,,,\"x\r\ny\"");
  EXPECT_EQ(lab.marks(), "ann=awaiting-points bob=awaiting-points");
  EXPECT_EQ(lab.adjustments(),
            "id,name,Style,override,extension_days,comment,Comment (points)\r\n"
            "bob,B,1,,,\"x\r\ny\",\r\nann,ann,,,,,\r\n");
}

TEST(Adjustments, AMistakeIsRefusedWithItsLineBeforeAnyJudging) {
  const Lab lab(two_students, style_points);
  for (const auto& [rows, message] :
       Files{{"cat,,1,,,", "no student has the id \"cat\""},
             {"ANN,,1,,,", "ann has a row already, in line 2"},
             {"bob,,4.5,,,", "Style is \"4.5\"; give a number from 0 to 4"},
             {"bob,,-1,,,", "Style is \"-1\""},
             {"bob,,,21,,", "override is \"21\""},
             {"bob,,,80%,,", "override is \"80%\""},
             {"bob,,,,soon,", "extension_days is \"soon\""},
             {"bob,,3,5,,,", "has 7 cells under 6 headings"},
             {",Bob,3,,,", "the row has no id"}}) {
    const std::string text = our_headings + "ann,,,,,\r\n" + rows;
    lab.adjust(text);
    EXPECT_THAT(lab.marks(), HasSubstr("adjustments.csv:3: " + message));
    EXPECT_EQ(lab.adjustments(), text);
  }
  EXPECT_FALSE(fs::exists(lab / "out/.judge/all/store"));
}

TEST(Adjustments, RowsOutlastTheirStudentsDownloadButNotTheProblem) {
  const Lab lab(two_students, style_points);
  lab.grade();
  const std::string filled = our_headings + "ann,,4,,,\r\nbob,,1,9,,\r\n";
  lab.adjust(filled);
  lab.write("later/cat.sh", doubles);
  EXPECT_EQ(lab.marks({}, "later"), "cat=awaiting-points bob=9");
  EXPECT_THAT(lab.page_of("bob"), HasSubstr("Try four digits"));
  EXPECT_EQ(lab.adjustments(), filled + "cat,cat,,,,\r\n");
  EXPECT_EQ(lab.marks(), "ann=20 bob=9");
  fs::rename(lab / "lab", lab / "next");
  EXPECT_THAT(run_judge({"grade", "next", "in", "--out", "out"}, {lab.path()}).err,
              HasSubstr("was filled in for other problems"));
}

TEST(Adjustments, ReachMoodleEvenForThoseWhoHandedInNothing) {
  const Lab lab(Files{{"Ann Lee_71_assignsubmission_file/a.sh", doubles}});
  const std::string top =
      "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\r\n";
  lab.write("book.csv", top +
                            "Participant 71,Ann Lee,,8,-,\nParticipant 72,Bo Li,,8,-,old\n"
                            "Participant 73,Cy Wu,,8,-,old\n");
  EXPECT_EQ(lab.marks({"--gradebook", "book.csv"}), "71=16");
  EXPECT_THAT(lab.adjustments(), HasSubstr("72,Bo Li,"));
  lab.adjust("id,name,override,extension_days,comment\n71,,,,'- a<b\n72,,10,,Was ill\n73,,,,\n");
  EXPECT_EQ(lab.marks({"--gradebook", "book.csv"}), "71=16 72=10");
  EXPECT_THAT(
      lab.read("out/gradebook.csv"),
      HasSubstr("Ann Lee,8,8,-,\"<p>- a&lt;b</p>\"\r\nParticipant 72,Bo Li,5,8,-,Was ill\r\n"
                "Participant 73,Cy Wu,,8,-,old\r\n"));
  EXPECT_THAT(lab.page_of("72"), AllOf(HasSubstr("In the gradebook"), HasSubstr("5 / 8")));
}

TEST(Adjustments, MayBeMadeBetweenTheShardsAndTheMerge) {
  const Lab lab(two_students, style_points);
  lab.write("earlier/cat.sh", doubles);
  lab.grade({}, "earlier");
  const std::string before = lab.adjustments();
  lab.grade({"--shard", "1/2"});
  lab.grade({"--shard", "2/2", "--no-cache"});
  EXPECT_EQ(lab.adjustments(), before);
  lab.adjust(our_headings + "cat,,,3,,\r\nbob,,1,,,\r\n");
  EXPECT_EQ(lab.marks({"--merge"}), "ann=awaiting-points bob=5 cat=3");
}

TEST(AdjustedIds, AreFoundOnlyWhereThatIsCertain) {
  const std::vector<ListedStudent> students{
      {"12000001", "Ann Lee"}, {"12000002", "Bo Li"}, {"0042", "0042"}, {"\u0141ukasz", "L"}};
  const IdLookup lookup(students);
  EXPECT_THAT(lookup.find("1.2E+07", "Bo Li"), ElementsAre(1));
  EXPECT_THAT(lookup.find("1,2000001E+07", ""), ElementsAre(0));
  EXPECT_THAT(lookup.find("1.2E+07", "1.2E+07"), ElementsAre(0, 1));
  EXPECT_THAT(lookup.find("1.2E+07", "Cy Wu"), IsEmpty());
  EXPECT_THAT(lookup.find("42.0", ""), ElementsAre(2));
  EXPECT_THAT(lookup.find("=\"0042\"", ""), ElementsAre(2));
  EXPECT_THAT(lookup.find("?ukasz", ""), ElementsAre(3));
  EXPECT_THAT(lookup.find("43", "0042"), IsEmpty());
}

TEST(AdjustedIds, AreFoundAgainWhateverTheyHold) {
  EXPECT_TRUE(rc::check([] {
    const auto piece = rc::gen::element<std::string>("a", "B", "0", "7", "=", "-", "'", "\"", ",",
                                                     ";", "\n", "\u00e9", "\xff", "x y", "e1");
    const std::string id =
        "k" + join(*rc::gen::container<std::vector<std::string>>(piece), "") + "k";
    const std::vector<ListedStudent> students{{id.substr(*rc::gen::inRange(0, 2)), id}, {"z", "z"}};
    RC_PRE(trim(students[0].id) == students[0].id);
    const Folder folder;
    AdjustmentSheet(folder / "a.csv", {"id", "name"}).extend(students);
    const AdjustmentSheet sheet(folder / "a.csv", {"id", "name"});
    RC_ASSERT(sheet.rows().size() == 2U);
    RC_ASSERT(IdLookup(students).find(sheet.cell(sheet.rows()[0], "id"), "") ==
              std::vector<std::size_t>{0});
  }));
}

TEST(Only, OneStudentIsJudgedAndTheOthersStayAsTheyWere) {
  const Lab lab(Files{{"ann.sh", doubles_small}, {"bob.sh", doubles_small}, {"cat.sh", doubles}});
  EXPECT_THAT(lab.marks({"--only", "bob"}), HasSubstr("grade the whole class"));
  lab.grade();
  const std::string page = lab.page_of("ann");
  // The hidden test's name now belongs to a visible one.
  lab.write("lab/assignment.yaml",
            "tests:\n  - {name: large, stdin: '5', points: 16, visible: true}\n");
  fs::remove(lab / "in/cat.sh");
  EXPECT_EQ(lab.marks({"--only", "bob"}), "ann=4 bob=16 cat=16");
  EXPECT_THAT(lab.grade({"--only", "bob"}).out, HasSubstr("judged only bob; the others keep"));
  lab.write("late/al.sh", doubles);
  EXPECT_EQ(lab.marks({"--only", "al"}, "late"), "al=16 ann=4 bob=16 cat=16");
  EXPECT_EQ(lab.page_of("ann"), page);
  EXPECT_THAT(lab.read("out/report.html"), HasSubstr("4321"));

  EXPECT_THAT(lab.marks({"--only", "bobb"}), HasSubstr("did you mean \"bob\""));
  EXPECT_THAT(lab.marks({"--only", "bob", "--points", "5"}), HasSubstr("neither --points"));
  lab.describe("  - {stdin: '1'}\n");
  EXPECT_THAT(lab.marks({"--only", "bob"}), HasSubstr("had 16 points for the tests of lab"));
}

TEST(Only, AFailureThatTheClassSharedStaysAJudgeError) {
  const std::string needs = "absent_tool; exit 1";
  const Lab lab(Files{{"a.sh", needs}, {"b.sh", needs}, {"c.sh", needs}});
  EXPECT_EQ(lab.marks(), "a=judge-error b=judge-error c=judge-error");
  EXPECT_EQ(lab.marks({"--only", "a"}), "a=judge-error b=judge-error c=judge-error");
  lab.write("in/a.sh", doubles);
  EXPECT_THAT(lab.marks({"--only", "a"}), StartsWith("a=16 b=judge-error"));
}

}  // namespace
}  // namespace judge::test
