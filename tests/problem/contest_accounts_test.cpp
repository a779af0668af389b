#include "problem/contest_accounts.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/folder.hpp"

namespace judge {
namespace {

ContestPeople people_in(const test::Folder& folder) {
  return read_contest_people(folder.path(), find_accounts_file(folder.path()));
}

TEST(ContestAccounts, AreTheirOwnTeamsAndKeepTheirPasswordsAsTyped) {
  const ContestPeople people = people_in({{"accounts.yaml", R"(
- {username: ada, password: 007, type: team, team_id: t1, name: Ada}
- {id: t1, username: one, password: 1e3, type: Team, name: Owls}
- {username: eve, password: 0x10, type: judge}
- {username: b1, type: balloon}
- {username: b2, type: balloon}
)"}});
  using testing::_;
  using testing::FieldsAre;
  EXPECT_THAT(people.accounts, testing::ElementsAre(FieldsAre("ada", "007", "Owls", "t1", _),
                                                    FieldsAre("one", "1e3", "Owls", "t1", _),
                                                    FieldsAre("eve", "0x10", "eve", "", _)));
  ASSERT_EQ(people.participants.teams.size(), 1);
  EXPECT_EQ(people.participants.teams[0].name, "Owls");
  EXPECT_THAT(people.warnings,
              testing::ElementsAre(testing::HasSubstr(":5: accounts of the type")));
}

TEST(ContestAccounts, BelongToTeamsWithOrganizationsAndGroups) {
  const ContestPeople people = people_in(
      {{"accounts.json", R"([{"username": "a", "password": "p", "type": "team", "team_id": 7}])"},
       {"teams.json", R"([{"id": "7", "name": "\ud83e\udd89 \\ud83e\/", "organization_id": "u"},
                          {"id": "8", "hidden": true}, {"id": "9", "group_ids": ["staff"]}])"},
       {"organizations.yaml", "- {id: u, formal_name: University}"},
       {"groups.yaml", "- {id: staff, hidden: true}"}});
  const std::vector<Team>& teams = people.participants.teams;
  ASSERT_EQ(teams.size(), 3);
  EXPECT_EQ(teams[0].name, "🦉 \\ud83e/");
  EXPECT_EQ(teams[0].organization, "u");
  EXPECT_FALSE(teams[0].is_hidden);
  EXPECT_TRUE(teams[1].is_hidden && teams[2].is_hidden);
  EXPECT_EQ(people.participants.organizations.at(0).name, "University");
  EXPECT_EQ(people.accounts.at(0).team, "7");
}

TEST(ContestAccounts, NameTheLineOfAFault) {
  for (const auto& [entry, message] : std::map<std::string, std::string>{
           {"id: b, username: ADA, password: p, type: team", "\"ada\" is in line 1 too"},
           {"id: a, username: b, password: p, type: team", "\"a\" is in line 1 too"},
           {"username: a, password: p, type: team", "\"a\" is in line 1 too"},
           {"id: b c, username: b, password: p, type: team", "cannot be an id"},
           {"id: b, username: b c, password: p, type: team", "no space or colon"},
           {"id: b, password: null, type: team", "needs a `password`"},
           {"id: b, password: p, type: team, name: Salt, Pepper", "a comma ends the `name`"},
           {"id: b, password: p, type: team, name: Sel, Poivré ", "a comma ends the `name`"},
           {"id: b, password: p,q, type: team", "a comma ends the `password`"},
           {"id: b, login: c, password: p, type: team", "write `username`"},
           {"id: b, password: p", "has no `type`"},
           {"id: b, password: p, type: team, team_id: z", "teams.yaml has no id \"z\""}}) {
    const test::Folder folder{
        {"teams.yaml", "- {id: y}"},
        {"accounts.yaml", "- {id: a, username: ada, password: p, type: team}\n- {" + entry + "}"}};
    EXPECT_THAT([&] { people_in(folder); },
                testing::ThrowsMessage<Error>(testing::AllOf(
                    testing::HasSubstr("accounts.yaml:2: "), testing::HasSubstr(message))));
  }
}

TEST(ContestAccounts, ATeamsGroupMustExistOnceThereAreGroups) {
  const test::Folder folder{{"teams.yaml", "- {id: y, group_ids: [g]}"}};
  EXPECT_THAT(people_in(folder).participants.teams.at(0).groups, testing::IsEmpty());
  EXPECT_EQ(people_in(folder).warnings.size(), 1);
  folder.write("groups.yaml", "- {id: h}");
  EXPECT_THAT(
      [&] { people_in(folder); },
      testing::ThrowsMessage<Error>(testing::HasSubstr("teams.yaml:1: groups.yaml has no")));
}

TEST(ContestAccounts, HideATeamThatHasAnEntryOfItsOwnAndMayBeLatin1) {
  const ContestPeople people =
      people_in({{"teams.yaml", "- {id: y}"},
                 {"accounts.yaml", "- {id: y, password: \xe9t\xe9, type: team, hidden: true}"}});
  EXPECT_TRUE(people.participants.teams.at(0).is_hidden);
  EXPECT_EQ(people.accounts.at(0).password, "été");
}

TEST(ContestAccounts, WarnOfSlips) {
  using testing::HasSubstr;
  const ContestPeople people = people_in({{"accounts.yaml", R"(
- {id: t1, password: p, type: team, name: Owls, hiden: true}
- {id: t2, password: p, type: team, name: owls}
- {id: ada, password: p, type: team, team_id: tl, room: null, email: , floor: ~}
- {id: bob, password: p, type: team, team_id: tm, name: OWLS}
)"}});
  EXPECT_THAT(people.warnings, testing::ElementsAre(HasSubstr("mean \"hidden\""),
                                                    HasSubstr(":4: no team has the id \"tl\""),
                                                    HasSubstr("t1 and t2 are both called")));
}

}  // namespace
}  // namespace judge
