// A replay, from a folder of problems and a feed to the moment at which it can be served.
#pragma once

#include "server/serve/held_contest.hpp"

namespace judge::server {

/// After claim_for_replay(). It has neither passwords nor a jury. Throws Error if it cannot be
/// held.
HeldContest hold_replay(const Contest& contest, const fs::path& feed, const ContestVenue& venue);

}  // namespace judge::server
