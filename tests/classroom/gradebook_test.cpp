// Gradebooks, filled in with marks that are given. Nothing here is judged.
#include "classroom/gradebook/gradebook.hpp"

#include "base/text.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

Student scoring(double score, const std::string& name, const std::string& id) {
  return {.id = id, .name = name, .score = score};
}

FilledGradebook filled_in(Layout layout, const std::string& text,
                          const std::vector<Student>& students) {
  const Folder folder{{"book.csv", text}};
  return Gradebook({.file = folder / "book.csv", .layout = layout, .out_of = 100}, students)
      .fill(students);
}

std::vector<std::string> cells_under_heading(const FilledGradebook& book) {
  const std::vector<CsvRow> rows = parse_csv(book.csv, ',', "");
  const auto column = std::ranges::find(rows[0].cells, book.column) - rows[0].cells.begin();
  std::vector<std::string> cells;
  for (std::size_t i = 1; i < rows.size(); ++i) cells.push_back(rows[i].cells.at(column));
  return cells;
}

TEST(Worksheet, TeamsGoByNameAndNeverByNumber) {
  const std::string rows =
      "P 1,Ann,-,R&D: night_owls,,10,-\nP 2,Bob,-,Gru\u0308n,,10,-\nP 3,Cy,-,Gr\u00fcn,,10,-\n"
      "P 4,Di,-,Idle,,10,-\nP 5,Ed,-,Default group,,10,-\n";
  const std::vector students{scoring(100, "Ramp;D night owls", "2"), scoring(50, "Gr\u00fcn", "1"),
                             scoring(70, "Renamed since", "4"),
                             scoring(20, "Default group", "Default group")};
  for (const std::string header :
       {"Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)\n",
        "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Modification (note)\n"}) {
    const FilledGradebook book = filled_in(Layout::moodle, header + rows, students);
    EXPECT_THAT(cells_under_heading(book), ElementsAre("10", "5", "5", "", "2"));
    ASSERT_EQ(book.not_matched.size(), 1U);
    EXPECT_EQ(book.not_matched[0].name, "Renamed since");
  }
}

TEST(Worksheet, TeamsThatCannotBeToldApartGetNothing) {
  const FilledGradebook book = filled_in(
      Layout::moodle,
      "Identifier,Full name,Status,Group,Grade,Maximum grade\nP 1,Ann,-,A/B,,10\nP 2,Bob,-,AB,,10\n"
      "P 3,Cy,-,C,,10\nP 4,Di,-,D,,10\n",
      {scoring(100, "AB", "9"), scoring(50, "C-Cy", "3"), scoring(1, "D", "7"),
       scoring(2, "D", "8")});
  EXPECT_THAT(cells_under_heading(book), ElementsAre("", "", "5", ""));
  ASSERT_EQ(book.not_matched.size(), 3U);
  EXPECT_EQ(book.not_matched[0].reason, R"(could be "A/B" or "AB")");
  EXPECT_THAT(book.handed_in_nothing, testing::IsEmpty());
}

TEST(Worksheet, ANumberCountsOnlyIfTheNameAgrees) {
  const std::string sheet =
      "Identifier,Full name,Grade,Maximum grade\nParticipant 1,\"O'Hara, \u00c9va M.\",,10\n"
      "Participant 2,Bob Lee,3,10\n";
  const FilledGradebook book = filled_in(
      Layout::moodle, sheet, {scoring(100, "E\u0301va OHara", "1"), scoring(50, "Ann Lee", "2")});
  EXPECT_THAT(cells_under_heading(book), ElementsAre("10", "3"));
  EXPECT_THAT(book.not_matched.at(0).reason, HasSubstr("is for Bob Lee"));
  EXPECT_THAT(
      cells_under_heading(filled_in(Layout::moodle, sheet, {scoring(50, "Participant", "2")})),
      ElementsAre("", "5"));
  EXPECT_THAT(error_of([&] { filled_in(Layout::moodle, sheet, {scoring(50, "Team 1", "2")}); }),
              HasSubstr("book.csv:1: no row is surely"));
}

TEST(Worksheet, AMarkerWhoHandsInIsNoTeam) {
  const FilledGradebook book =
      filled_in(Layout::moodle,
                "ID,Navn,Status,Retter,Karakter,Maks,Endret (karakter)\nD 1,Ann,-,Tor,,10,-\n"
                "D 2,Tor,-,,,10,-\n",
                {scoring(100, "Tor", "2")});
  EXPECT_THAT(cells_under_heading(book), ElementsAre("", "10"));
}

TEST(Worksheet, NumbersFollowTheFileAndOtherCellsStayAsTheyWere) {
  const std::string rest = ",\"15,000\",-,\"=1;-2\r\n+ gut, \"\"sehr\"\" sch\xf6n\"\r\n";
  const std::string header = "ID,Name,Bewertung,Bestwertung,Ge\xe4ndert (Bewertung),Kommentar\r\n";
  EXPECT_EQ(filled_in(Layout::moodle, header + "Teilnehmer/in7,J\xf6rg," + rest,
                      {scoring(50, "J\u00f6rg", "7")})
                .csv,
            header + "Teilnehmer/in7,J\xf6rg,\"7,5\"" + rest);
}

TEST(Worksheet, AScaleIsRefusedInAnyLanguage) {
  for (const char* sheet : {"Identifier,Full name,Grade,Scale\nParticipant 7,Ann,,Done\n",
                            "ID,Naam,Cijfer,Schaal,Gewijzigd (cijfer)\nD 7,Ann,,\"1\n2\n3\",-\n"}) {
    EXPECT_THAT(error_of([&] { filled_in(Layout::moodle, sheet, {scoring(50, "Ann", "7")}); }),
                HasSubstr("book.csv:2: the assignment is graded on a scale"));
  }
}

TEST(CanvasExport, MaximaAreReadInTheirOwnStyleOrRefused) {
  const auto last_row = [](const std::string& maximum) {
    return filled_in(Layout::canvas,
                     "LastName;FirstName;ID;Section;Lab (5)\n Points Possible;;;;" + maximum +
                         "\nLee;Ann;12;1.2;\n",
                     {scoring(12.5, "leeann", "12")})
        .csv;
  };
  EXPECT_THAT(last_row("20,00"), EndsWith("Lee,Ann,12,1.2,\"2,5\"\r\n"));
  EXPECT_THAT(last_row("1,020.00"), EndsWith(",127.5\r\n"));
  EXPECT_THAT(last_row("1.020,00"), EndsWith(",\"127,5\"\r\n"));
  EXPECT_THAT(error_of([&] { last_row("1.000"); }), HasSubstr("cannot read the maximum"));
  EXPECT_THAT(error_of([&] { last_row("0.00"); }), HasSubstr("give --points"));
}

TEST(Maximum, IsFoundDespiteAnEmptyCell) {
  EXPECT_EQ(filled_in(Layout::canvas, "Student,ID,Section,Lab (5)\n,,,8\nAnn,12,,\n",
                      {scoring(50, "ann", "12")})
                .maximum,
            8);
  EXPECT_EQ(filled_in(Layout::moodle, "Identifier,Grade,Maximum grade\nP 1,,\nP 2,,8\n",
                      {scoring(50, "Ann", "1")})
                .maximum,
            8);
}

TEST(CanvasExport, IsReadFromUtf16) {
  std::string text = "\xff\xfe";
  for (const char c : std::string("Student\tID\tSection\tLab (5)\r\nAnn\t12\t\t\r\n")) {
    text += {c, '\0'};
  }
  EXPECT_THAT(filled_in(Layout::canvas, text, {scoring(40, "ann", "12")}).csv,
              EndsWith("Ann,12,,40\r\n"));
}

TEST(CanvasExport, LoginsMustPointToOnePerson) {
  const std::string sheet =
      "Student,ID,SIS User ID,SIS Login ID,Section,Lab (5)\nAnn,1,2,al,,\nBob,2,1,al,,\n"
      "Cy,3,4,\u00c7y,,\n";
  const FilledGradebook book =
      filled_in(Layout::plain, sheet, {scoring(10, "al", "al"), scoring(20, "\u00e7y", "\u00e7y")});
  EXPECT_THAT(cells_under_heading(book), ElementsAre("", "", "20"));
  EXPECT_EQ(book.not_matched.at(0).reason, R"(could be "Ann" or "Bob")");
  EXPECT_THAT(error_of([&] { filled_in(Layout::plain, sheet, {scoring(10, "1", "1")}); }),
              HasSubstr(R"(fit "ID" as well as "SIS User ID")"));
}

}  // namespace
}  // namespace judge::test
