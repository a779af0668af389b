// What the server prints once it is ready, as text or as one line of JSON.
#pragma once

#include "server/serve/held_contest.hpp"
#include "server/teaching/teaching.hpp"

namespace judge::server {

/// Alone, in a replay, or for a class.
void announce_start(const Site& site, const fs::path& data, const Enrolment& enrolment, bool json);
void announce_start(const Site& site, const fs::path& data, const HeldContest& contest, bool json);

}  // namespace judge::server
