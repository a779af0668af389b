// What the teacher has decided: adjustments, the roster, and which problems students may see.
#pragma once

#include "server/state/accounts.hpp"
#include "server/state/judgement.hpp"

namespace judge::server {

std::optional<std::string> setting_called(Database& database, std::string_view name);
void store_setting(Connection& connection, std::string_view name, std::string_view bytes);
/// Writes only if it differs, so that a restart that changes nothing works on a full disk too.
void update_setting(Database& database, std::string_view name, std::string_view bytes);

Adjustment adjustment_of(Database& database, AccountId account, std::string_view problem);
/// `change` is given the stored one, and may throw to leave it so.
void adjust(Database& database, AccountId account, std::string_view problem,
            const std::function<void(Adjustment&)>& change);

bool is_released(Database& database, std::string_view problem);
void set_released(Database& database, std::string_view problem, bool is_released);

/// The bytes of the latest roster. A database without one is a lone learner's.
std::optional<std::string> stored_roster(Database& database);
void store_roster(Connection& connection, std::string_view bytes);

/// Only the database of a replay has one.
std::optional<AccountId> replaying_learner(Database& database);
void add_replaying_learner(Connection& connection);

}  // namespace judge::server
