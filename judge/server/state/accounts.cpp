#include "server/state/accounts.hpp"

#include <ctime>

#include "base/hash.hpp"
#include "server/state/secrets.hpp"
#include "server/state/settings.hpp"

namespace judge::server {
namespace {

constexpr int most_sessions = 20;

Account account_in(const Row& row) {
  return {.id = row.integer(0),
          .login = row.bytes(1),
          .roster_id = row.bytes(2),
          .name = row.bytes(3),
          .role = row.bytes(4) == "teacher" ? Role::teacher : Role::student,
          .password_hash = row.bytes(5),
          .is_enrolled = row.integer(6) != 0};
}

std::optional<Account> one_account(Database& database, const char* sql, SqlValues values) {
  std::optional<Account> found;
  database.read(sql, values, [&](const Row& row) { found = account_in(row); });
  return found;
}

}  // namespace

std::optional<Account> find_account(Database& database, AccountId id) {
  return one_account(database, "SELECT * FROM accounts WHERE id = ?", {id});
}

std::optional<Account> find_login(Database& database, std::string_view login) {
  return one_account(database, "SELECT * FROM accounts WHERE login = ?", {login});
}

std::vector<Account> all_accounts(Database& database) {
  std::vector<Account> accounts;
  database.read("SELECT * FROM accounts ORDER BY id", {},
                [&](const Row& row) { accounts.push_back(account_in(row)); });
  return accounts;
}

AccountId save_account(Connection& connection, const Account& account) {
  const std::string_view role = account.role == Role::teacher ? "teacher" : "student";
  return connection.number(
      "INSERT INTO accounts VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (id) DO"
      " UPDATE SET (login, roster_id, name, role, password, is_enrolled) = (?2, ?3, ?4, ?5, ?6, ?7)"
      " RETURNING id",
      {account.id, account.login, account.roster_id, account.name, role, account.password_hash,
       account.is_enrolled});
}

Account teacher_account(Database& database) {
  Account teacher{.login = "teacher", .name = "Teacher", .role = Role::teacher};
  if (auto stored = find_login(database, teacher.login)) return std::move(*stored);
  database.write([&](Connection& connection) { teacher.id = save_account(connection, teacher); });
  return teacher;
}

std::optional<AccountId> replaying_learner(Database& database) {
  const auto id = setting_called(database, "replaying learner");
  return id ? std::optional(std::stoll(*id)) : std::nullopt;
}

void add_replaying_learner(Connection& connection) {
  const AccountId id =
      save_account(connection, {.login = "learner", .name = "You", .role = Role::student});
  store_setting(connection, "replaying learner", std::to_string(id));
}

void set_password(Database& database, AccountId account, std::string_view hash) {
  database.write([&](Connection& connection) {
    connection.run("UPDATE accounts SET password = ? WHERE id = ?", {hash, account});
    end_sessions_of(connection, account);
  });
}

std::string start_session(Database& database, AccountId account) {
  std::string token = random_token();
  const auto expires = std::time(nullptr) + std::chrono::seconds(session_length).count();
  database.write([&](Connection& connection) {
    connection.run(
        "DELETE FROM sessions WHERE rowid IN"
        " (SELECT rowid FROM sessions WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        {account, most_sessions - 1});
    connection.run("INSERT INTO sessions VALUES (?, ?, ?)", {sha256(token), account, expires});
  });
  return token;
}

std::optional<Account> account_of_session(Database& database, std::string_view token) {
  if (token.empty()) return std::nullopt;
  return one_account(database,
                     "SELECT accounts.* FROM sessions JOIN accounts ON account = id"
                     " WHERE token = ? AND expires > ? AND is_enrolled",
                     {sha256(token), std::time(nullptr)});
}

void end_session(Database& database, std::string_view token) {
  database.write("DELETE FROM sessions WHERE token = ?", {sha256(token)});
}

void end_sessions_of(Connection& connection, AccountId account) {
  connection.run("DELETE FROM sessions WHERE account = ?", {account});
}

}  // namespace judge::server
