#pragma once

#include "server/contest/contest_view.hpp"
#include "server/standings/awards.hpp"

namespace judge::server {

/// By the scoreboard that the viewer sees.
std::vector<Award> awards_of(const ContestView& contest);

}  // namespace judge::server
