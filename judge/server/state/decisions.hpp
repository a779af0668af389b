// What the teacher has decided: adjustments, the roster, and which problems students may see.
#pragma once

#include "server/state/accounts.hpp"
#include "server/state/judgement.hpp"

namespace judge::server {

Adjustment adjustment_of(Database& database, AccountId account, std::string_view problem);
/// `change` is given the stored one, and may throw to leave it so.
void adjust(Database& database, AccountId account, std::string_view problem,
            const std::function<void(Adjustment&)>& change);

bool is_released(Database& database, std::string_view problem);
void set_released(Database& database, std::string_view problem, bool is_released);

/// The bytes of the latest roster. A database without one is a lone learner's.
std::optional<std::string> stored_roster(Database& database);
void store_roster(Connection& connection, std::string_view bytes);

}  // namespace judge::server
