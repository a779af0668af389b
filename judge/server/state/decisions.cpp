#include "server/state/decisions.hpp"

namespace judge::server {
namespace {

std::string withheld_setting(std::string_view problem) {
  return "withheld " + std::string(problem);
}

}  // namespace

std::optional<std::string> setting_called(Database& database, std::string_view name) {
  std::optional<std::string> value;
  database.read("SELECT value FROM settings WHERE name = ?", {name},
                [&](const Row& row) { value = row.bytes(0); });
  return value;
}

void store_setting(Connection& connection, std::string_view name, std::string_view bytes) {
  connection.run("REPLACE INTO settings VALUES (?, ?)", {name, Blob{bytes}});
}

void update_setting(Database& database, std::string_view name, std::string_view bytes) {
  if (setting_called(database, name) == bytes) return;
  database.write([&](Connection& connection) { store_setting(connection, name, bytes); });
}

Adjustment adjustment_of(Database& database, AccountId account, std::string_view problem) {
  Adjustment adjustment;
  database.read("SELECT record FROM adjustments WHERE problem = ? AND account = ?",
                {problem, account},
                [&](const Row& row) { adjustment = adjustment_in(row.bytes(0)); });
  return adjustment;
}

void adjust(Database& database, AccountId account, std::string_view problem,
            const std::function<void(Adjustment&)>& change) {
  database.write([&](Connection& connection) {
    // No other write can come between this read and ours.
    Adjustment adjustment = adjustment_of(database, account, problem);
    change(adjustment);
    connection.run("REPLACE INTO adjustments VALUES (?, ?, ?)",
                   {account, problem, Blob{record_of(adjustment)}});
  });
}

bool is_released(Database& database, std::string_view problem) {
  return !setting_called(database, withheld_setting(problem));
}

void set_released(Database& database, std::string_view problem, bool is_released) {
  database.write(
      is_released ? "DELETE FROM settings WHERE name = ?" : "REPLACE INTO settings VALUES (?, '')",
      {withheld_setting(problem)});
}

std::optional<std::string> stored_roster(Database& database) {
  return setting_called(database, "roster");
}

void store_roster(Connection& connection, std::string_view bytes) {
  store_setting(connection, "roster", bytes);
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

}  // namespace judge::server
