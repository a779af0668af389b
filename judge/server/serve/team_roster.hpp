// The teams in a list of names, in a table's column headed "team", or in a class's roster, where
// each student is a team.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::server {

struct RosterTeam {
  std::size_t line = 0;
  std::string name;
  /// Folded. Empty if the file has none, and then no other team has that name.
  std::string login;
};

/// Throws Error, with `file` and the line, unless there are teams and all can be told apart.
std::vector<RosterTeam> read_team_roster(const std::string& file, std::string_view bytes);

}  // namespace judge::server
