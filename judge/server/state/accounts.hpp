// Who may sign in, and who has.
#pragma once

#include <chrono>
#include <vector>

#include "server/state/database.hpp"

namespace judge::server {

using AccountId = std::int64_t;

/// Somebody who serves problems alone is their own teacher. In a contest a team is a student, and
/// the jury are teachers.
enum class Role { visitor, student, teacher };

struct Account {
  /// 0 for a visitor, and for an account that is not stored yet.
  AccountId id = 0;
  /// Folded, as by folded_cell().
  std::string login;
  /// As the gradebook has it.
  std::string roster_id;
  std::string name;
  Role role = Role::visitor;
  /// Empty if no password signs it in.
  std::string password_hash;
  /// One who has left the roster cannot sign in. Their work is kept.
  bool is_enrolled = true;
};

inline constexpr std::chrono::days session_length{30};

std::optional<Account> find_account(Database& database, AccountId id);
std::optional<Account> find_login(Database& database, std::string_view login);
/// In the order in which they were made.
std::vector<Account> all_accounts(Database& database);
/// Adds it, or changes the one with its id.
AccountId save_account(Connection& connection, const Account& account);

/// The account that the first start makes, with no password.
Account teacher_account(Database& database);

/// Only the database of a replay has one.
std::optional<AccountId> replaying_learner(Database& database);
void add_replaying_learner(Connection& connection);
/// Ends all of the account's sessions too.
void set_password(Database& database, AccountId account, std::string_view hash);

/// Returns the token for the cookie. An account's oldest sessions end once it has many.
std::string start_session(Database& database, AccountId account);
std::optional<Account> account_of_session(Database& database, std::string_view token);
void end_session(Database& database, std::string_view token);
void end_sessions_of(Connection& connection, AccountId account);

}  // namespace judge::server
