#include "server/serve/stored_accounts.hpp"

#include <gmock/gmock.h>

#include "base/files.hpp"
#include "server/state/secrets.hpp"
#include "support/folder.hpp"

namespace judge::server {
namespace {

/// The Owls have submitted, and both teams are signed in.
class StoredAccounts : public testing::Test {
 protected:
  StoredAccounts() {
    store({owls, bats});
    state.submissions.push_back(
        std::make_shared<ContestSubmission>(ContestSubmission{.team = "t1"}));
    owls_session = start_session(database, login("one").id);
    bats_session = start_session(database, login("two").id);
  }

  std::map<AccountId, std::string> store(const std::vector<ContestAccount>& accounts) {
    return store_accounts(database, accounts, state);
  }
  Account login(std::string_view name) { return find_login(database, name).value(); }
  bool is_signed_in(const std::string& session) {
    return account_of_session(database, session).has_value();
  }
  void expect_refused(const std::vector<ContestAccount>& accounts) {
    EXPECT_THAT([&] { store(accounts); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("t1 has the work of \"Owls\"")));
  }

  const ContestAccount owls{"One", "owl", "Owls", "t1"};
  const ContestAccount bats{"two", "bat", "Bats", "t2"};
  test::Folder folder;
  Database database{folder / "judge.sqlite"};
  ContestState state;
  std::string owls_session;
  std::string bats_session;
};

TEST_F(StoredAccounts, AreNotWrittenAgainIfNothingHasChanged) {
  const std::string before = read_file(folder / "judge.sqlite-wal");
  EXPECT_EQ(store({bats, owls}).at(login("one").id), "t1");
  EXPECT_TRUE(read_file(folder / "judge.sqlite-wal") == before);
}

TEST_F(StoredAccounts, ANewPasswordEndsOnlyThatAccountsSessions) {
  store({{"one", "new", "Owls", "t1"}, bats});
  EXPECT_TRUE(is_password_of(login("one").password_hash, "new"));
  EXPECT_FALSE(is_signed_in(owls_session));
  EXPECT_TRUE(is_signed_in(bats_session));
}

TEST_F(StoredAccounts, OneThatIsRemovedIsLockedOutUntilItComesBack) {
  const AccountId id = login("one").id;
  EXPECT_EQ(store({bats}).size(), 1);
  EXPECT_FALSE(login("one").is_enrolled);
  EXPECT_EQ(store({owls, bats}).at(id), "t1");
  EXPECT_FALSE(is_signed_in(owls_session));
}

TEST_F(StoredAccounts, ALoginThatMovesToAnotherTeamOrTheJuryTakesNothingAlong) {
  const AccountId id = login("one").id;
  store({{"one", "owl", "Cats", "t3"}, {"two", "bat", "Jury", ""}});
  EXPECT_NE(login("one").id, id);
  EXPECT_EQ(login("two").role, Role::teacher);
  EXPECT_FALSE(is_signed_in(owls_session) || is_signed_in(bats_session));
}

TEST_F(StoredAccounts, ATeamMayBeRenamedButItsWorkDoesNotPassToANewcomer) {
  expect_refused({{"one", "cat", "Cats", "t1"}, bats});
  expect_refused({{"one", "owl", "Cats", "t1"}, {"two", "bat", "Owls", "t2"}});
  store({bats});
  expect_refused({{"one", "owl", "Cats", "t1"}, bats});
  store({owls, {"two", "cat", "Cats", "t2"}});
  store({{"one", "owl", "Night Owls", "t1"}});
  EXPECT_EQ(login("one").name, "Night Owls");
}

}  // namespace
}  // namespace judge::server
