// Edits of a contest's files that would change the standings of work already done.
#pragma once

#include "server/contest/contest_state.hpp"
#include "server/state/database.hpp"

namespace judge::server {

/// How the penalty, the problems and the ranked teams differ from the stored ones, as far as that
/// alters the standings. Throws Error instead if the results are final, or if a problem with
/// submissions seems to have been renamed.
std::vector<std::string> ranking_changes(const ContestSetup& setup, const ContestState& stored,
                                         Database& database);
void store_ranking(const ContestSetup& setup, Database& database);

}  // namespace judge::server
