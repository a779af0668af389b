#include "server/serve/team_roster.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"

namespace judge::server {
namespace {

std::string teams_in(std::string_view text) {
  std::string teams;
  for (const RosterTeam& team : read_team_roster("teams.csv", text))
    teams += team.name + (team.login.empty() ? "" : "=" + team.login) + '|';
  return teams;
}

TEST(TeamRoster, IsANameOnEachLine) {
  EXPECT_EQ(teams_in("Null Pointers\nVeni, Vidi\n東京 Coders\n"),
            "Null Pointers|Veni, Vidi|東京 Coders|");
  EXPECT_EQ(teams_in("\xef\xbb\xbfTeam name;\r\n\"Veni, \"\"Vidi\"\"\";\r\n;\r\n Owls ;\r\n"),
            "Veni, \"Vidi\"|Owls|");
  EXPECT_EQ(teams_in("\"Open quote\nOwls\n"), "\"Open quote|Owls|");
  EXPECT_EQ(teams_in("Veni, Vidi\n"), "Veni, Vidi|");
}

TEST(TeamRoster, IsAColumnHeadedTeam) {
  EXPECT_EQ(teams_in("Sign-ups\nLogin;Team\nOwl;Owls\nbat;Bats\n"), "Owls=owl|Bats=bat|");
  EXPECT_EQ(teams_in("\xc9quipe;Classe\nLes Hiboux;3A\nLes Chats;3B\n"), "Les Hiboux|Les Chats|");
  EXPECT_EQ(teams_in("login,team\nada,Owls\nbob,Bats\ncy,owls\n"), "Owls|Bats|");
}

TEST(TeamRoster, MakesATeamOfEachStudentAndShowsNoAddress) {
  EXPECT_EQ(teams_in("id,login,name\n1,ada,Ada L\n2,al,Ada L\n"), "Ada L=ada|Ada L=al|");
  EXPECT_EQ(teams_in("ada@example.org\nbob@example.org\n"),
            "ada=ada@example.org|bob=bob@example.org|");
  EXPECT_EQ(teams_in("Email\nada@example.org\n"), "ada=ada@example.org|");
}

TEST(TeamRoster, NamesTheLineOfAFault) {
  for (const auto& [text, message] : std::map<std::string, std::string>{
           {"\n", ":1: lists no team"},
           {"Owls\n\nOWLS\n", ":3: \"OWLS\" is in line 1 too"},
           {"Sign-ups\nteam\nOwls\n", ":2: looks like a heading"},
           {"name,team\nAda,\n", ":2: has no team"},
           {"team,Password\nOwls,x\n", ":1: the server makes the passwords"},
           {"team,room\nVeni, Vidi,4\n", ":2: has more cells"},
           {"Owls\nBats\x1b[2J\n", ":2: a name is"},
           {"Big Owls,North School\nBig Bats,South School\n", "head the column"}}) {
    EXPECT_THAT([&text = text] { teams_in(text); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace judge::server
