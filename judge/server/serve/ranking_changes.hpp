// Edits of a contest's files that would change the standings of work already done.
#pragma once

#include "server/contest/contest_state.hpp"
#include "server/state/database.hpp"

namespace judge::server {

/// Compares the penalty, the problems and the ranked teams with those of the last start, logs what
/// alters the standings, and stores them. Throws Error instead if the results are final, or if a
/// problem with submissions seems to have been renamed.
void check_ranking_changes(const ContestSetup& setup, const ContestState& stored,
                           Database& database);

}  // namespace judge::server
