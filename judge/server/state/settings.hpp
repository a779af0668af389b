// Values that the database keeps by name, as they need no table of their own.
#pragma once

#include "server/state/database.hpp"

namespace judge::server {

std::optional<std::string> setting_called(Database& database, std::string_view name);
void store_setting(Connection& connection, std::string_view name, std::string_view bytes);
/// Writes only if it differs, so that a restart that changes nothing works on a full disk too.
void update_setting(Database& database, std::string_view name, std::string_view bytes);

}  // namespace judge::server
