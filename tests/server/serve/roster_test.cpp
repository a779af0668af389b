#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/csv.hpp"
#include "server/state/secrets.hpp"
#include "server/teaching/roster_file.hpp"
#include "server/teaching/standing.hpp"
#include "server/teaching/teaching.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

std::string students_in(std::string_view roster) {
  std::vector<std::string> students;
  for (const server::RosterEntry& entry : server::read_roster("r.csv", roster))
    students.push_back(fmt::format("{}|{}|{}", entry.id, entry.login, entry.name));
  return join(students, " + ");
}

TEST(RosterFile, IsReadInEveryFormThatTeachersHave) {
  const std::vector<std::pair<std::string, std::string>> forms{
      {"Student,ID,SIS User ID,SIS Login ID,Section,Lab (305)\n,,,,,Manual Posting\n"
       "    Points Possible,,,,,10\n\"Lee, Ann\",7,S1,ALee,CS,\n\"Ng, Bo\",8,,,CS,\n"
       "\"Student, Test\",9,,0123456789abcdef0123456789abcdef01234567,CS,\n",
       "7|alee|Lee, Ann + 8|8|Ng, Bo"},
      {"First name,Last name,ID number,Email address,Assignment: Lab (Real)\n"
       "Ann,Lee,S1,Ann@x.org,-\nBo,Ng,,bo@x.org,-\n",
       "S1|ann@x.org|Ann Lee + bo@x.org|bo@x.org|Bo Ng"},
      {"First name,Surname,Email address,Groups\nAnn,Lee,ann@x.org,\n",
       "ann@x.org|ann@x.org|Ann Lee"},
      {"Identifier,Full name,Email address,Grade,Last modified (grade)\nParticipant 70,Ann "
       "Lee,ann@x.org,,-\n",
       "70|ann@x.org|Ann Lee"},
      {"ID,Nom complet,Adresse de courriel,Note,Modification (note)\nParticipant 70,Ann "
       "Lee,ann@x.org,,-\n",
       "70|ann@x.org|Ann Lee"},
      {"Class of 2027\r\n\r\nName;E-Mail;Student ID\r\n Zo\xeb  Lee ;zoe@x.org;007\r\n;;\r\n",
       "007|zoe@x.org|Zoë Lee"},
      {as_utf16("login\tname\nann1\tAnn Lee\n", false), "ann1|ann1|Ann Lee"},
      {"username,first_name,last_name\nann1,Ann,Lee\n", "ann1|ann1|Ann Lee"},
      {"\xef\xbb\xbfid\n7.0\n", "7|7|"},
      {"ann\n\nBo\n", "ann|ann| + Bo|bo|"},
      {"Ann Lee,ann\nBo,bo\n", "ann|ann|Ann Lee + bo|bo|Bo"},
      {"Ann Lee <ann@x.org>\n", "ann@x.org|ann@x.org|Ann Lee"}};
  for (const auto& [roster, students] : forms) EXPECT_EQ(students_in(roster), students) << roster;
}

TEST(RosterFile, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"login,name\nann,Ann\nANN,Other\n", "r.csv:3: the id \"ann\" is in line 2 too"},
      {"id,login\n1,ann\n2,Ann\n", "r.csv:3: the login \"ann\" is in line 2 too"},
      {"login,name\n,Ann\n", "r.csv:2: has no id, login or e-mail"},
      {"ann\nTeacher\n", "r.csv:2: the login \"teacher\" is your own"},
      {"name,login\nLee, Ann,ann\n", "r.csv:2: has 3 cells under 2 headings"},
      {"Lee,Ann\nNg,Bo\n", "r.csv:1: cannot tell which column"},
      {"login,name\n", "r.csv:1: lists no student"},
      {"", "r.csv:1: lists no student"},
      {"PK\3\4", "save it as CSV"}};
  for (const auto& [roster, message] : mistakes)
    EXPECT_THAT(error_of([&] { students_in(roster); }), HasSubstr(message));
}

class Enrolling : public testing::Test {
 protected:
  server::Enrolment enrol(const std::string& roster) {
    return server::enrol(database, data.write("roster.csv", roster), data.path(), false);
  }

  /// The enrolled students' accounts and logins.
  std::string logins() {
    std::vector<std::string> all;
    for (const server::Account& one : server::enrolled_students(database))
      all.push_back(fmt::format("{}:{}", one.id, one.login));
    return join(all, " ");
  }

  Folder data;
  server::Database database{data / "judge.sqlite"};
};

TEST_F(Enrolling, GivesEachAccountOnePasswordInAPrivateFile) {
  const fs::path first = enrol("login,name\nann,=Ann()\n").passwords_file.value();
  EXPECT_EQ(first, data / "first-passwords.csv");
  EXPECT_EQ(fs::status(first).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::vector<CsvRow> rows = parse_csv(read_file(first), ',', "");
  ASSERT_EQ(rows.size(), 3);
  EXPECT_EQ(rows[1].cells[0], "teacher");
  EXPECT_EQ(rows[2].cells[1], "'=Ann()");

  EXPECT_EQ(enrol("login,name\nann,=Ann()\n").passwords_file, std::nullopt);
  EXPECT_EQ(enrol("ann\nbo\n").passwords_file, data / "first-passwords-2.csv");
  EXPECT_EQ(parse_csv(data.read("first-passwords-2.csv"), ',', "").size(), 2);
  EXPECT_TRUE(
      server::is_password_of(server::find_login(database, "ann")->password_hash, rows[2].cells[2]));

  const std::string session = server::start_session(database, server::teacher_account(database).id);
  EXPECT_EQ(server::enrol(database, {}, data.path(), true).students, 2);
  EXPECT_THAT(data.read("first-passwords-3.csv"), HasSubstr("teacher"));
  EXPECT_FALSE(server::account_of_session(database, session));
}

TEST_F(Enrolling, ALaterRosterKeepsEachStudentsAccount) {
  enrol("id,email,name\n1,ann@x,Ann Lee\n2,bo@x,Bo Ng\n3,cy@x,Cy Orr\n");
  // Ann marries, Cy leaves and Di comes.
  enrol("id,email,name\n1,ann@x,Ann Fox\n2,bo@x,Bo Ng\n3,cy@x,Cy Orr\n");
  enrol("id,email,name\n1,fox@x,Ann Fox\n2,bo@x,Bo Ng\n4,di@x,Di Poe\n");
  EXPECT_EQ(logins(), "2:fox@x 3:bo@x 5:di@x");
  // It is numbered anew, and Cy is back.
  enrol("id,email,name\n1,bo@x,Bo Ng\n2,cy@x,Cy Orr\n3,di@x,Di Poe\n4,fox@x,Ann Fox\n");
  EXPECT_EQ(logins(), "2:fox@x 3:bo@x 4:cy@x 5:di@x");
  // Another class has the same numbers.
  EXPECT_THAT(error_of([&] { enrol("id,email,name\n1,eve@x,Eve\n2,gus@x,Gus\n"); }),
              HasSubstr("has none of the 4"));
  // Two addresses were mixed up, and a third passes to a newcomer.
  enrol("id,email,name\n1,cy@x,Bo Ng\n2,bo@x,Cy Orr\n9,di@x,Dinah Roe\n4,fox@x,Ann Fox\n");
  EXPECT_EQ(logins(), "2:fox@x 3:cy@x 4:bo@x 6:di@x");
  // Another kind of export changes no login.
  enrol("Username,Email address,Full name\nafox,fox@x,Ann Fox\n");
  enrol("Username,Email address,Full name\nafox,fox@x,Ann Fox\nzed,zed@x,Zed\n");
  EXPECT_EQ(logins(), "2:fox@x 7:zed");
  EXPECT_THAT(error_of([&] { enrol("id,name\n1,Some Other\n"); }),
              HasSubstr("roster.csv: has none of the 2 students of this class"));
  EXPECT_EQ(logins(), "2:fox@x 7:zed");
}

TEST_F(Enrolling, ANewcomerDoesNotTakeOverANumberThatHasMoved) {
  enrol("id,login,name\n1,ann,Ann\n2,bo,Bo\n");
  enrol("id,login,name\n1,al,Al\n2,ann,Ann\n");
  EXPECT_EQ(logins(), "4:al 2:ann");
  enrol("id,login,name\n1,ann,Ann\n2,cy,Cy\n");
  EXPECT_EQ(logins(), "2:ann 5:cy");
}

TEST_F(Enrolling, AKnownIdWithANewNameAndANewLoginIsRefused) {
  enrol("id,login,name\n1,ann,Ann Lee\n2,bo,Bo Ng\n");
  const std::string later = "id,login,name\n1,ann,Ann Lee\n2,cy,Cy Orr\n";
  EXPECT_THAT(error_of([&] { enrol(later); }),
              testing::AllOf(HasSubstr("roster.csv:3: the id \"2\" was that of Bo Ng (bo)"),
                             HasSubstr("only the name changed"), HasSubstr("without this row")));
  EXPECT_EQ(logins(), "2:ann 3:bo");
  enrol("id,login,name\n1,ann,Ann Lee\n");
  enrol(later);
  EXPECT_EQ(logins(), "2:ann 4:cy");
}

}  // namespace
}  // namespace judge::test
