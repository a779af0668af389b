// From a contest's files to what the server holds the contest by.
#pragma once

#include "problem/contest.hpp"
#include "server/contest/contest_state.hpp"

namespace judge::server {

/// All but the people. `installed` are this machine's languages, and `stored` is what `database`
/// holds. Throws Error for what cannot be in a contest, or would not fit the submissions so far.
/// Once teams may be at work, a problem that does not load is taken to be as it last was.
ContestSetup contest_setup_of(const Contest& contest, std::vector<Language> installed,
                              const ContestState& stored, Database& database);

}  // namespace judge::server
