#include "server/state/decisions.hpp"

#include "server/state/settings.hpp"

namespace judge::server {
namespace {

std::string withheld_setting(std::string_view problem) {
  return "withheld " + std::string(problem);
}

}  // namespace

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

}  // namespace judge::server
