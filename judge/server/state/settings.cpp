#include "server/state/settings.hpp"

namespace judge::server {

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

}  // namespace judge::server
