#pragma once

#include "server/contest/contest_view.hpp"

namespace judge::server::api {

/// The endpoint's JSON. With a group, its teams are ranked among themselves.
std::string scoreboard_text(const ContestView& contest, std::string_view group = {});

/// For a spreadsheet: a row for each team, and two columns for each problem.
std::string standings_csv(const ContestView& contest);

}  // namespace judge::server::api
