#pragma once

#include "server/contest/contest_view.hpp"
#include "server/standings/awards.hpp"

namespace judge::server {

/// By the scoreboard that the viewer sees. `board` is that one, for a caller who has it at hand.
std::vector<Award> awards_of(const ContestView& contest);
std::vector<Award> awards_of(const ContestView& contest, const Scoreboard& board);

}  // namespace judge::server
