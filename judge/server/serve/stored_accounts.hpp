// A contest's accounts in the database, where `roster_id` is the id of the team.
#pragma once

#include "problem/contest_accounts.hpp"
#include "server/contest/contest_state.hpp"

namespace judge::server {

/// Brings the database in line with `listed`, and returns ContestSetup::team_of_account. Writes
/// nothing if they agree. Throws Error, and changes nothing, if what a team has sent in `stored`
/// might pass to a newcomer.
std::map<AccountId, std::string> store_accounts(Database& database,
                                                const std::vector<ContestAccount>& listed,
                                                const ContestState& stored);

}  // namespace judge::server
